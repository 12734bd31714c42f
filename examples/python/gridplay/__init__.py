"""gridplay from Python, through ctypes and NumPy. gridplay.h documents each function.

Each name is imported when it is first used, so that the command loads only what it needs, and can
take charge of Ctrl-C before NumPy is loaded.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._arrays import Doubles
    from ._board import (
        FORCED,
        MOVE_DTYPE,
        NO_RESIDUE,
        OPTIONAL,
        Board,
        Move,
        Overshoot,
    )
    from ._grid import Grid
    from ._loader import LoadError
    from ._native import MAX_CELLS, Error, Options, Status, status_text, vector_level, version
    from .board import (
        Length,
        Summary,
        board_distribution,
        board_length,
        board_mode,
        board_quantiles,
        board_solve,
        board_summary,
        board_uses,
        board_visits,
        board_win_chances,
    )
    from .exact import board_exact_mean, board_exact_means, board_solve_modulo
    from .game import GOAL, Game, Outcome
    from .graph import Graph, GraphEvent, GraphExploit, GraphFinding, GraphPlay, GraphVerdict
    from .ladders import ladders_solve, ladders_solve_batch, ladders_strategy, ladders_to_jumps
    from .maze import (
        FOREVER,
        NO_ROUTE,
        WALL,
        Cell,
        Diagonals,
        Direction,
        Event,
        EventKind,
        Finding,
        Link,
        MazeRules,
        Play,
        maze_audit,
        maze_best_move,
        maze_chase,
        maze_fix,
        maze_gates,
        maze_play,
        maze_solve,
        maze_steps,
        maze_steps_and_links,
    )
    from .tuning import JumpChange, Tuning, board_tune
    from .verdict import Exploit, Verdict, VerdictKind, maze_check, maze_exploit

__all__ = [
    "FORCED",
    "FOREVER",
    "GOAL",
    "MAX_CELLS",
    "MOVE_DTYPE",
    "NO_RESIDUE",
    "NO_ROUTE",
    "OPTIONAL",
    "WALL",
    "Board",
    "Cell",
    "Diagonals",
    "Direction",
    "Doubles",
    "Error",
    "Event",
    "EventKind",
    "Exploit",
    "Finding",
    "Game",
    "Graph",
    "GraphEvent",
    "GraphExploit",
    "GraphFinding",
    "GraphPlay",
    "GraphVerdict",
    "Grid",
    "JumpChange",
    "Length",
    "Link",
    "LoadError",
    "MazeRules",
    "Move",
    "Options",
    "Outcome",
    "Overshoot",
    "Play",
    "Status",
    "Summary",
    "Tuning",
    "Verdict",
    "VerdictKind",
    "board_distribution",
    "board_exact_mean",
    "board_exact_means",
    "board_length",
    "board_mode",
    "board_quantiles",
    "board_solve",
    "board_solve_modulo",
    "board_summary",
    "board_tune",
    "board_uses",
    "board_visits",
    "board_win_chances",
    "ladders_solve",
    "ladders_solve_batch",
    "ladders_strategy",
    "ladders_to_jumps",
    "maze_audit",
    "maze_best_move",
    "maze_chase",
    "maze_check",
    "maze_exploit",
    "maze_fix",
    "maze_gates",
    "maze_play",
    "maze_solve",
    "maze_steps",
    "maze_steps_and_links",
    "status_text",
    "vector_level",
    "version",
]

_MODULES = (
    "_arrays",
    "_loader",
    "_native",
    "_grid",
    "maze",
    "verdict",
    "graph",
    "ladders",
    "_board",
    "board",
    "exact",
    "game",
    "tuning",
)


def __dir__() -> list[str]:
    return list({*globals(), *__all__})


# A type checker that saw this would accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES if name in __all__ else ():
            if name in (names := vars(import_module(f".{module}", __name__))):
                return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

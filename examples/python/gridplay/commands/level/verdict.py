"""Asks the library whether a level is safe, how it is exploited, and which doors to fix."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from ... import maze
from ..._native import Error, Options
from ..files import InputError
from ..progress import showing_progress
from .doors import Cells, Doors
from .drawing import Mask
from .layout import DOOR, EXIT, FLOOR, WALL, Level, place_of


class Verdict(StrEnum):
    SAFE = "safe"
    EXPLOITABLE = "exploitable"
    NO_ROUTE = "no route"


@dataclass(frozen=True)
class Event:
    kind: maze.EventKind
    cells: Cells
    """The cell stepped to, or all those of the door that is switched."""


@dataclass(frozen=True)
class Exploit:
    start: maze.Cell
    lead: list[Event]
    loop: list[Event]
    """It repeats for ever after the lead. It is empty if the enemy ends sealed in."""


@dataclass(frozen=True)
class Finding:
    level: Level
    rules: maze.MazeRules
    door_count: int
    moves: NDArray[np.int32]
    starts: Mask
    """The spawns, or without any, every cell that an enemy can stand on."""
    verdict: Verdict
    exploit: Exploit | None
    fix: list[Cells]

    def starts_with(self, moves: int) -> Mask:
        return np.asarray(self.starts & (self.moves == moves))

    def most_moves(self) -> int | None:
        """The longest that a player can delay an enemy, unless that is for ever or none arrives."""
        most = int(self.moves.max(initial=-1, where=self.starts))
        return None if self.exploit or most < 0 else most


def _first(cells: Mask) -> maze.Cell:
    return divmod(int(cells.argmax()), int(cells.shape[1]))


def _exploit(start: maze.Cell, play: maze.Play, doors: Doors) -> Exploit:
    switched = doors.switched([cell for kind, cell in play.events if kind != maze.EventKind.STEP])
    events = [
        Event(
            kind,
            np.array([cell]) if kind == maze.EventKind.STEP else switched[int(doors.numbers[cell])],
        )
        for kind, cell in play.events
    ]
    return Exploit(start, events[: play.loop_start], events[play.loop_start :])


def _shortest_telling(
    level: Level, start: maze.Cell, rules: maze.MazeRules, options: Options
) -> tuple[maze.Cell, maze.Play]:
    """With no spawn to start from, the walk up to the trap is of no interest."""
    play = maze.maze_play(level.grid, start, rules, options)
    walked = [cell for kind, cell in play.events[: play.loop_start] if kind == maze.EventKind.STEP]
    if level.spawns.any() or not walked:
        return start, play
    return walked[-1], maze.maze_play(level.grid, walked[-1], rules, options)


def _judge(level: Level, rules: maze.MazeRules) -> Finding:
    grid, has_spawns = level.grid, level.spawns.any()
    with showing_progress("solving") as options:
        moves = maze.maze_solve(grid, rules, options)
    starts = level.spawns if has_spawns else (grid != WALL) & (grid != EXIT)
    endless, stranded = starts & (moves == maze.FOREVER), starts & (moves == maze.NO_ROUTE)
    doors = Doors.find(grid == DOOR, level.gates, rules.join_lifts)

    exploit, fix, verdict = None, [], Verdict.SAFE
    if endless.any():
        with showing_progress("playing") as options:
            exploit = _exploit(*_shortest_telling(level, _first(endless), rules, options), doors)
        sources = [(row, col) for row, col in np.argwhere(endless)] if has_spawns else []
        with showing_progress("fixing") as options:
            fixed = "".join(maze.maze_fix(grid, sources, rules, options)).encode()
        floor = np.frombuffer(fixed, np.uint8).reshape(grid.shape) == FLOOR
        fix, verdict = doors.among(floor & (grid == DOOR)), Verdict.EXPLOITABLE
    # Most levels have pockets that nobody walks in, so without spawns only a total lack counts.
    if stranded.any() and (has_spawns or (stranded == starts).all()):
        verdict = Verdict.NO_ROUTE
    return Finding(level, rules, doors.count, moves, starts, verdict, exploit, fix)


def judge(level: Level, rules: maze.MazeRules) -> Finding:
    try:
        return _judge(level, replace(rules, costs=level.costs, gates=level.gates))
    except Error as error:
        places = [place_of(level.name)]
        if error.index is not None and error.array in ("grid", "costs", "gates"):
            places.append("cell {},{}".format(*level.box.xy(divmod(error.index, level.box.width))))
        raise InputError(level.path, ", ".join(filter(None, places)), error.message) from None

"""Mazes whose keeper switches lifts to delay a runner."""

import ctypes
import operator
from collections.abc import Callable, Collection, Iterable, Sequence
from ctypes import byref, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Integer, integers, member, whole
from ._grid import Grid, read_grid
from ._native import SIZE_MAX, Options, call, call_with

FOREVER, NO_ROUTE, WALL = -1, -2, -3
_NO_CELL = 0xFFFF_FFFF
_FINDING = np.dtype(
    [
        ("gate", np.uint32),
        ("start", np.uint32),
        ("target", np.uint32),
        ("seals", np.uint32),
        ("detour", np.uint64),
    ]
)

Cell = tuple[int, int]
"""A row and a column."""
Starts = Iterable[Cell] | NDArray[np.integer[Any]]
"""Cells, or an n x 2 array of them."""


class Direction(IntFlag):
    UP = 1
    DOWN = 2
    LEFT = 4
    RIGHT = 8
    UP_LEFT = 16
    UP_RIGHT = 32
    DOWN_LEFT = 64
    DOWN_RIGHT = 128


class Diagonals(IntEnum):
    """When a diagonal step is allowed, by the two corners that it passes."""

    NEVER = 0
    BOTH_CLEAR = 1
    EITHER_CLEAR = 2
    ALWAYS = 3


class Link(NamedTuple):
    """One step, one way, such as a stair or a teleporter."""

    source: Cell
    target: Cell
    cost: int = 1


Links = Collection[tuple[Cell, Cell] | tuple[Cell, Cell, int]] | NDArray[np.integer[Any]]
"""Links or tuples like them, or an n x 3 array of flat source, flat target and cost."""


@dataclass(frozen=True)
class MazeRules:
    step_order: Sequence[int] = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
    cut_off: bool = False
    costs: ArrayLike | None = None
    """By cell, what entering it costs, from 1."""
    gates: ArrayLike | None = None
    """By cell: lifts with one nonzero number move as one."""
    join_lifts: bool = False
    """Whether lifts that share a side move as one."""
    diagonals: Diagonals | int | str = Diagonals.NEVER
    straight_cost: int = 0
    """Multiplies the cell's cost. 0 means 1."""
    diagonal_cost: int = 0
    """Multiplies the cell's cost. 0 means `straight_cost`."""
    closed_cost: int = 0
    """0 makes a closed lift a wall. Otherwise it is floor that costs this much more to enter."""
    links: Links = ()
    links_only: bool = False
    """Whether the links are the only steps, so that cells which touch are not joined."""
    any_ties: bool = False
    """Whether the runner may take any cheapest step, and not just the first in `step_order`."""
    chase: bool = False
    """Whether the runner hunts a player, who stands on any cell of floor, and needs no exit."""


class EventKind(IntEnum):
    STEP = 0
    CLOSE = 1
    OPEN = 2


class Event(NamedTuple):
    kind: EventKind
    cell: Cell
    """The cell stepped to, or any one lift of the gate that is switched."""


class Play(NamedTuple):
    events: list[Event]
    loop_start: int | None
    """The events from here on repeat for ever. None if the runner gets out or has no route."""


class Finding(NamedTuple):
    """A gate that is an exploit by itself, with every other gate held open."""

    gate: Cell
    """Its first lift."""
    start: Cell
    """A cell from which it keeps the runner walking for ever."""
    target: Cell | None
    """In a chase, where the player stands."""
    seals: bool
    """Whether cut-offs are allowed, and closing it leaves some cell with no route."""
    detour: int
    """The most that closing it adds to the cost of a route."""


class _MazeRules(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("step_order", c_uint8 * 4),
        ("cut_off", c_uint32),
        ("costs", c_void_p),
        ("gates", c_void_p),
        ("join_lifts", c_uint32),
        ("diagonals", c_uint32),
        ("straight_cost", c_uint16),
        ("diagonal_cost", c_uint16),
        ("closed_cost", c_uint32),
        ("links", c_void_p),
        ("link_count", c_size_t),
        ("links_only", c_uint32),
        ("ties", c_uint32),
        ("chase", c_size_t),
    )


def _for_each_cell(
    name: str, values: ArrayLike, dtype: type[Integer], shape: tuple[int, ...]
) -> NDArray[Integer]:
    array = integers(name, values, dtype, 2)
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but the grid has {shape}")
    return array


def flat_index(cell: Cell, shape: tuple[int, ...], name: str = "the cell") -> int:
    rows, cols = shape
    row, col = map(operator.index, cell)
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(f"{name} {cell} is off the {rows} x {cols} grid")
    return row * cols + col


def _flat_link(number: int, link: Any, shape: tuple[int, ...]) -> tuple[int, int, int]:
    try:
        source, target, cost = Link(*link)
        return (
            flat_index(source, shape, f"link {number}: the source"),
            flat_index(target, shape, f"link {number}: the target"),
            whole(f"link {number}: the cost", cost),
        )
    except TypeError:
        raise TypeError(
            f"link {number} is {link!r}; it must be two (row, column) cells and a whole cost"
        ) from None


def _links(links: Links, shape: tuple[int, ...]) -> NDArray[np.uint32]:
    # A second call with the same rules would find an iterator empty, and answer for another level.
    if not isinstance(links, Collection):
        raise TypeError(f"links must be a list or an array, not a {type(links).__name__}")
    if not isinstance(links, np.ndarray):
        rows = [_flat_link(number, link, shape) for number, link in enumerate(links)]
        return np.array(rows, np.uint32).reshape(-1, 3)
    table = integers("links", links, np.uint32, 2)
    if table.shape[1] != 3:
        raise ValueError(f"an array of links must have 3 columns, not the shape {table.shape}")
    return table


def _step_order(order: Sequence[int]) -> list[int]:
    if len(order) != 4:
        raise ValueError(f"step_order must have 4 directions, not {len(order)}")
    directions = [whole("a direction", step, 8) for step in order]
    # The usual order goes as zeros, which mean the same, since links_only allows nothing else.
    return [0, 0, 0, 0] if directions == list(MazeRules.step_order) else directions


def _rules(rules: MazeRules, shape: tuple[int, ...]) -> _MazeRules:
    costs = None if rules.costs is None else _for_each_cell("costs", rules.costs, np.uint16, shape)
    gates = None if rules.gates is None else _for_each_cell("gates", rules.gates, np.uint32, shape)
    links = _links(rules.links, shape)
    native = _MazeRules(
        ctypes.sizeof(_MazeRules),
        (c_uint8 * 4)(*_step_order(rules.step_order)),
        whole("cut_off", rules.cut_off),
        None if costs is None else costs.ctypes.data,
        None if gates is None else gates.ctypes.data,
        whole("join_lifts", rules.join_lifts),
        member("diagonals", rules.diagonals, Diagonals),
        whole("straight_cost", rules.straight_cost, 16),
        whole("diagonal_cost", rules.diagonal_cost, 16),
        whole("closed_cost", rules.closed_cost),
        links.ctypes.data if len(links) else None,
        len(links),
        whole("links_only", rules.links_only),
        whole("any_ties", rules.any_ties),
        whole("chase", rules.chase),
    )
    native.keep_alive = costs, gates, links
    return native


def maze_inputs(cells: NDArray[np.uint8], rules: MazeRules | None) -> tuple[Any, ...]:
    """The arguments that every maze function begins with."""
    return cells, *cells.shape, None if rules is None else byref(_rules(rules, cells.shape))


def flat_starts(starts: Starts, shape: tuple[int, ...]) -> tuple[NDArray[np.uintp], int]:
    if isinstance(starts, np.ndarray) and starts.shape[1:] == (2,):
        cells = integers("starts", starts, np.intp, 2)
        if ((cells >= 0) & (cells < shape)).all():
            return (cells[:, 0] * shape[1] + cells[:, 1]).astype(np.uintp), len(cells)
    indices = np.array([flat_index(start, shape) for start in starts], np.uintp)
    return indices, len(indices)


def cell_or_none(index: int, cols: int) -> Cell | None:
    return None if index == _NO_CELL else divmod(index, cols)


def read_script(
    write: Callable[[NDArray[np.uint32]], int], cells: NDArray[np.uint8]
) -> list[Event]:
    """`write` fills as much of a script as it has room for, and gives the whole one's length."""
    # Asking again costs a second solve, and room that is never written costs nothing.
    count, room = 2 * cells.size, -1
    while count > room:
        room = count
        script = np.empty((room, 2), np.uint32)
        count = write(script)
    cols = cells.shape[1]
    return [Event(EventKind(kind), divmod(cell, cols)) for kind, cell in script[:count].tolist()]


def _lines(cells: NDArray[np.uint8]) -> list[str]:
    return [line.tobytes().decode() for line in cells]


def _by_cell(
    name: str, dtype: type[Integer], grid: Grid, rules: MazeRules | None, options: Options | None
) -> NDArray[Integer]:
    cells = read_grid(grid)
    answers = np.empty(cells.shape, dtype)
    call_with(name, maze_inputs(cells, rules), options, answers)
    return answers


def maze_solve(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> NDArray[np.int32]:
    """By cell, the most steps that the keeper can force, or FOREVER, NO_ROUTE or WALL."""
    return _by_cell("maze_solve", np.int32, grid, rules, options)


def maze_steps(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> NDArray[np.uint8]:
    """By cell, the Direction bits of the steps that the keeper can force."""
    return maze_steps_and_links(grid, rules, options)[0]


def maze_steps_and_links(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """What `maze_steps` gives, and for each link whether the keeper can force it."""
    cells = read_grid(grid)
    inputs = maze_inputs(cells, rules)
    steps = np.empty(cells.size + (0 if rules is None else len(rules.links)), np.uint8)
    call_with("maze_steps", inputs, options, steps)
    return steps[: cells.size].reshape(cells.shape), steps[cells.size :].view(np.bool_)


def maze_gates(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> NDArray[np.uint32]:
    """By cell, its gate's number: from 1 in the order of their first lifts, and 0 off lifts."""
    return _by_cell("maze_gates", np.uint32, grid, rules, options)


def maze_best_move(
    grid: Grid, moves: ArrayLike, cell: Cell, rules: MazeRules | None = None
) -> tuple[Cell, list[str]]:
    """The runner's next (row, column), and the rows with each lift set to '.' or '#'."""
    cells = read_grid(grid)
    answers = _for_each_cell("moves", moves, np.int32, cells.shape)
    following, setting = c_size_t(), np.empty(cells.shape, np.uint8)
    inputs = *maze_inputs(cells, rules), answers, flat_index(cell, cells.shape)
    call("maze_best_move", *inputs, byref(following), setting)
    return divmod(following.value, cells.shape[1]), _lines(setting)


def maze_play(
    grid: Grid, start: Cell, rules: MazeRules | None = None, options: Options | None = None
) -> Play:
    """The keeper's best play from `start`, as a script. All gates start open."""
    cells = read_grid(grid)
    inputs = *maze_inputs(cells, rules), flat_index(start, cells.shape)
    count, loop_start = c_size_t(), c_size_t()

    def write(script: NDArray[np.uint32]) -> int:
        outputs = script, len(script), byref(count), byref(loop_start)
        call_with("maze_play", inputs, options, *outputs)
        return count.value

    events = read_script(write, cells)
    return Play(events, None if loop_start.value == SIZE_MAX else loop_start.value)


def maze_fix(
    grid: Grid,
    starts: Starts = (),
    rules: MazeRules | None = None,
    options: Options | None = None,
) -> list[str]:
    """The rows with gates turned to floor, so that no start (by default, no cell) is FOREVER."""
    cells = read_grid(grid)
    fixed = np.empty(cells.shape, np.uint8)
    call_with(
        "maze_fix", (*maze_inputs(cells, rules), *flat_starts(starts, cells.shape)), options, fixed
    )
    return _lines(fixed)


def _findings(
    name: str, cells: NDArray[np.uint8], inputs: Sequence[Any], options: Options | None
) -> list[Finding]:
    cols = cells.shape[1]
    # No gate is listed twice, so room for every lift is always enough.
    found, count = np.empty(np.count_nonzero(cells == ord("?")), _FINDING), c_size_t()
    call_with(name, inputs, options, found, len(found), byref(count))
    return [
        Finding(
            divmod(gate, cols),
            divmod(start, cols),
            cell_or_none(target, cols),
            bool(seals),
            detour,
        )
        for gate, start, target, seals, detour in found[: count.value].tolist()
    ]


def maze_audit(
    grid: Grid,
    starts: Starts = (),
    rules: MazeRules | None = None,
    options: Options | None = None,
) -> list[Finding]:
    """The gates that alone make some start (by default, any cell) FOREVER, longest detour first."""
    cells = read_grid(grid)
    inputs = *maze_inputs(cells, rules), *flat_starts(starts, cells.shape)
    return _findings("maze_audit", cells, inputs, options)


def maze_chase(
    grid: Grid, rules: MazeRules | None = None, options: Options | None = None
) -> list[Finding]:
    """The gates with which a player who stands beside them can keep a hunter away for ever."""
    cells = read_grid(grid)
    return _findings("maze_chase", cells, maze_inputs(cells, rules), options)

"""Whether a maze is safe, and if it is not, an exploit to show."""

import ctypes
from ctypes import byref, c_size_t, c_uint32
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._grid import Grid, read_grid
from ._native import SIZE_MAX, Options, call_with
from .maze import (
    Cell,
    Event,
    MazeRules,
    Starts,
    cell_or_none,
    flat_index,
    flat_starts,
    maze_inputs,
    read_script,
)

_ANY_GATE = SIZE_MAX
_CUE_CLOSE, _CUE_OPEN = 1, 2


class VerdictKind(IntEnum):
    SAFE = 0
    EXPLOITABLE = 1
    NO_ROUTE = 2


class Verdict(NamedTuple):
    kind: VerdictKind
    is_exploitable: bool
    """A maze can be so, and have a start with no route as well."""
    start: Cell | None
    """If it is exploitable, a start from which the runner is kept walking for ever."""
    target: Cell | None
    """If a chase is exploitable, where the player stands."""
    most_steps: int
    """The longest walk from a start that has a route. 0 if it is exploitable, or a chase."""
    gates_in_play: int
    """The gates that have a route. In a chase, those that a step enters from outside."""
    gate_count: int
    stranded_start: Cell | None
    """The start whose lack of a route makes the kind NO_ROUTE, if that is the cause."""
    moves: NDArray[np.int32] | None
    """What `maze_solve` gives, if `with_moves` asked for it."""


class Exploit(NamedTuple):
    start: Cell
    target: Cell | None
    """In a chase, where the player stands."""
    gate: Cell | None
    """The first lift of the one gate that is worked. None if it takes several."""
    needs_luck: bool
    """Whether it may count on how the runner breaks ties."""
    events: list[Event]
    """All gates start open. Where the runner has a choice of steps, these follow one."""
    loop_start: int
    """The events from here on repeat for ever. If there are none, the runner is sealed in."""
    close_at: list[Cell] | None
    open_at: list[Cell] | None
    """The cues, which hold the runner whichever cheapest steps he takes: before each step, close
    or open the gate if he is on one of these. None if it needs luck, or several gates."""


class _Verdict(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("kind", c_uint32),
        ("is_exploitable", c_uint32),
        ("start", c_uint32),
        ("target", c_uint32),
        ("most_steps", c_uint32),
        ("gates_in_play", c_uint32),
        ("gate_count", c_uint32),
        ("stranded_start", c_uint32),
    )


class _ExploitInfo(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("event_count", c_size_t),
        ("loop_start", c_size_t),
        ("start", c_uint32),
        ("target", c_uint32),
        ("gate", c_uint32),
        ("needs_luck", c_uint32),
    )


def maze_check(
    grid: Grid,
    starts: Starts = (),
    rules: MazeRules | None = None,
    options: Options | None = None,
    *,
    with_moves: bool = False,
) -> Verdict:
    """Whether the keeper can keep a runner from some start (by default, any cell) out for ever."""
    cells = read_grid(grid)
    inputs = *maze_inputs(cells, rules), *flat_starts(starts, cells.shape)
    moves = np.empty(cells.shape, np.int32) if with_moves else None
    verdict, cols = _Verdict(ctypes.sizeof(_Verdict)), cells.shape[1]
    call_with("maze_check", inputs, options, moves, byref(verdict))
    return Verdict(
        VerdictKind(verdict.kind),
        bool(verdict.is_exploitable),
        cell_or_none(verdict.start, cols),
        cell_or_none(verdict.target, cols),
        verdict.most_steps,
        verdict.gates_in_play,
        verdict.gate_count,
        cell_or_none(verdict.stranded_start, cols),
        moves,
    )


def _cells_with(cue: int, cues: NDArray[np.uint8]) -> list[Cell]:
    return [divmod(index, cues.shape[1]) for index in np.flatnonzero(cues == cue).tolist()]


def maze_exploit(
    grid: Grid,
    starts: Starts = (),
    rules: MazeRules | None = None,
    options: Options | None = None,
    *,
    gate: Cell | None = None,
) -> Exploit | None:
    """An exploit, with one gate and no luck if it can be. `gate` is a lift of the one to work."""
    cells = read_grid(grid)
    lift = _ANY_GATE if gate is None else flat_index(gate, cells.shape, "the gate")
    inputs = *maze_inputs(cells, rules), *flat_starts(starts, cells.shape), lift
    info, cues = _ExploitInfo(ctypes.sizeof(_ExploitInfo)), np.empty(cells.shape, np.uint8)

    def write(script: NDArray[np.uint32]) -> int:
        call_with("maze_exploit", inputs, options, script, len(script), cues, byref(info))
        return int(info.event_count)

    events, cols = read_script(write, cells), cells.shape[1]
    if (start := cell_or_none(info.start, cols)) is None:
        return None
    worked = cell_or_none(info.gate, cols)
    has_cues = worked is not None and not info.needs_luck
    return Exploit(
        start,
        cell_or_none(info.target, cols),
        worked,
        bool(info.needs_luck),
        events,
        info.loop_start,
        _cells_with(_CUE_CLOSE, cues) if has_cues else None,
        _cells_with(_CUE_OPEN, cues) if has_cues else None,
    )

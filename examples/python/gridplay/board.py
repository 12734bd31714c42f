"""Race games: snakes and ladders, or any table of moves."""

import ctypes
import operator
from ctypes import byref, c_double, c_size_t, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, doubles, integers, whole
from ._native import MAX_CELLS, Options, call_with

FORCED, OPTIONAL = 0, 1


class Overshoot(IntEnum):
    STAY = 0
    WIN = 1
    BOUNCE = 2


@dataclass(frozen=True)
class Board:
    goal: int
    jumps: ArrayLike = ()
    """Rows of (source, target), which are forced, or of (source, target, kind)."""
    die: int | ArrayLike = 6
    """The number of faces on a fair die, or a weight for each face."""
    overshoot: Overshoot = Overshoot.STAY
    chain: bool = False
    extra_roll_face: int = 0


class Summary(NamedTuple):
    mean: float
    variance: float
    fewest_turns: float
    finish_chance: float


class _Board(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("jumps", c_void_p),
        ("jump_count", c_size_t),
        ("face_weights", c_void_p),
        ("faces", c_size_t),
        *((name, c_uint32) for name in ("goal", "overshoot", "chain", "extra_roll_face")),
    )


class _Summary(ctypes.Structure):
    _fields_ = (("struct_size", c_size_t), *((name, c_double) for name in Summary._fields))


def _board(board: Board) -> _Board:
    jumps = integers(
        "jumps", board.jumps if np.size(board.jumps) else np.empty((0, 3)), np.uint32, 2
    )
    if jumps.shape[1] == 2:
        jumps = np.ascontiguousarray(np.pad(jumps, ((0, 0), (0, 1)), constant_values=FORCED))
    elif jumps.shape[1] != 3:
        raise ValueError(f"a jump must have 2 or 3 numbers, not {jumps.shape[1]}")
    weights = doubles("die", board.die) if np.ndim(board.die) else None
    native = _Board(
        ctypes.sizeof(_Board),
        jumps.ctypes.data,
        len(jumps),
        None if weights is None else weights.ctypes.data,
        whole("the number of faces", board.die if weights is None else len(weights), least=1),
        whole("goal", board.goal, MAX_CELLS.bit_length() - 1),
        whole("overshoot", board.overshoot),
        whole("chain", board.chain),
        whole("extra_roll_face", board.extra_roll_face),
    )
    native.keep_alive = jumps, weights
    return native


def board_solve(board: Board, options: Options | None = None) -> tuple[Doubles, NDArray[np.bool_]]:
    """The expected turns by square, and whether to take each jump."""
    native = _board(board)
    turns, take = np.empty(native.goal + 1), np.empty(native.jump_count, np.bool_)
    call_with("board_solve", (byref(native),), options, turns, take)
    return turns, take


def _from(board: Board, start: int) -> tuple[Any, c_uint32]:
    return byref(_board(board)), c_uint32(whole("start", start))


def board_summary(board: Board, start: int = 0, options: Options | None = None) -> Summary:
    summary = _Summary(ctypes.sizeof(_Summary))
    call_with("board_summary", _from(board, start), options, byref(summary))
    return Summary(*(getattr(summary, name) for name in Summary._fields))


def board_distribution(
    board: Board, count: int, start: int = 0, options: Options | None = None
) -> tuple[Doubles, float]:
    """The chance of finishing on each turn from 0 to count - 1, and the chance that is left."""
    chances, left = np.empty(whole("count", count)), c_double()
    inputs = *_from(board, start), len(chances)
    call_with("board_distribution", inputs, options, chances, byref(left))
    return chances, left.value


def board_quantiles(
    board: Board, levels: ArrayLike, start: int = 0, options: Options | None = None
) -> Doubles:
    chances = doubles("levels", levels)
    turns = np.empty(len(chances))
    call_with("board_quantiles", (*_from(board, start), chances, len(chances)), options, turns)
    return turns


def board_mode(board: Board, start: int = 0, options: Options | None = None) -> float:
    turn = c_double()
    call_with("board_mode", _from(board, start), options, byref(turn))
    return turn.value


def board_visits(board: Board, start: int = 0, options: Options | None = None) -> Doubles:
    inputs = _from(board, start)
    visits = np.empty(operator.index(board.goal) + 1)
    call_with("board_visits", inputs, options, visits)
    return visits


def board_win_chances(
    board: Board, positions: ArrayLike, options: Options | None = None
) -> Doubles:
    squares = integers("positions", positions, np.uint32, 1)
    chances = np.empty(len(squares))
    call_with("board_win_chances", (byref(_board(board)), squares, len(squares)), options, chances)
    return chances

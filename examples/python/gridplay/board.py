"""The best play and the odds in a race game."""

import ctypes
import operator
from collections.abc import Sequence
from ctypes import byref, c_double, c_size_t, c_uint32
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, Weight, doubles, integers, whole
from ._board import Board, native_board
from ._native import Options, call_with


class Summary(NamedTuple):
    mean: float
    variance: float
    fewest_turns: float
    finish_chance: float


class _Summary(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("mean", c_double),
        ("variance", c_double),
        ("fewest_turns", c_double),
        ("finish_chance", c_double),
    )


class Length(NamedTuple):
    """Turns are everybody's, up to the winner's last. Rounds are the winner's own turns."""

    mean_turns: float
    variance_turns: float
    mean_rounds: float
    variance_rounds: float
    quantiles: Doubles
    """In turns, one for each level."""


_MOMENTS = Length._fields[:-1]


class _Length(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("mean_turns", c_double),
        ("variance_turns", c_double),
        ("mean_rounds", c_double),
        ("variance_rounds", c_double),
    )


def board_solve(board: Board, options: Options | None = None) -> tuple[Doubles, NDArray[np.bool_]]:
    """The expected turns by square, and whether to take each jump or row of moves."""
    native = native_board(board)
    turns, take = (
        np.empty(native.goal + 1),
        np.empty(native.jump_count + native.move_count, np.bool_),
    )
    call_with("board_solve", (byref(native),), options, turns, take)
    return turns, take


def _from(board: Board, start: int) -> tuple[Any, c_uint32]:
    return byref(native_board(board)), c_uint32(whole("start", start))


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


@overload
def board_quantiles(
    board: Board, levels: Weight, start: int = 0, options: Options | None = None
) -> float: ...
@overload
def board_quantiles(
    board: Board,
    levels: ArrayLike | Sequence[Weight],
    start: int = 0,
    options: Options | None = None,
) -> Doubles: ...
def board_quantiles(
    board: Board, levels: Any, start: int = 0, options: Options | None = None
) -> float | Doubles:
    """The first turn by which the game is over with each chance, or with a single one."""
    chances = doubles("levels", np.atleast_1d(levels))
    turns = np.empty(len(chances))
    call_with("board_quantiles", (*_from(board, start), chances, len(chances)), options, turns)
    return turns if np.ndim(levels) else float(turns[0])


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
    call_with(
        "board_win_chances", (byref(native_board(board)), squares, len(squares)), options, chances
    )
    return chances


def board_length(
    board: Board,
    positions: ArrayLike,
    levels: ArrayLike | Sequence[Weight] = (),
    options: Options | None = None,
) -> Length:
    """How long a game lasts among players on these squares, who move in this order."""
    squares = integers("positions", positions, np.uint32, 1)
    chances = doubles("levels", np.atleast_1d(np.asarray(levels)))
    length, turns = _Length(ctypes.sizeof(_Length)), np.empty(len(chances))
    inputs = byref(native_board(board)), squares, len(squares), chances, len(chances)
    call_with("board_length", inputs, options, byref(length), turns)
    return Length._make([*(getattr(length, name) for name in _MOMENTS), turns])


def board_uses(board: Board, start: int = 0, options: Options | None = None) -> Doubles:
    """How often each jump is ridden, or each row of moves drawn, in a game."""
    native = native_board(board)
    uses = np.empty(native.jump_count + native.move_count)
    call_with("board_uses", (byref(native), c_uint32(whole("start", start))), options, uses)
    return uses

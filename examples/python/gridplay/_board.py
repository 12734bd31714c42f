"""A race game's description, and its form in C."""

import ctypes
from collections.abc import Collection, Mapping, Sequence
from ctypes import c_size_t, c_uint32, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Weight, doubles, integers, member, whole
from ._native import MAX_CELLS

FORCED, OPTIONAL = 0, 1
NO_RESIDUE = (1 << 64) - 1
DEFAULT_FACES = 6

Jumps = ArrayLike | Collection[Sequence[int | str]] | Mapping[int, int | tuple[int, int | str]]


class _JumpKind(IntEnum):
    FORCED = FORCED
    OPTIONAL = OPTIONAL


class Overshoot(IntEnum):
    STAY = 0
    WIN = 1
    BOUNCE = 2


class Move(NamedTuple):
    """On `source` the player picks a `choice`, and one of its rows is drawn by `weight`."""

    source: int
    choice: int
    target: int
    turns: int = 1
    weight: Weight = 1


MOVE_DTYPE = np.dtype(
    [
        ("source", np.uint32),
        ("choice", np.uint32),
        ("target", np.uint32),
        ("turns", np.uint32),
        ("weight", np.float64),
    ]
)
"""An array of this type is passed as `moves` without a copy."""


@dataclass(frozen=True)
class Board:
    goal: int
    jumps: Jumps = ()
    """Rows of (source, target), which are forced, or of (source, target, kind); or a dict."""
    die: int | ArrayLike | Sequence[Weight] = DEFAULT_FACES
    """The number of faces on a fair die, or a weight for each face."""
    overshoot: Overshoot | str = Overshoot.STAY
    chain: bool = False
    extra_roll_face: int = 0
    moves: Sequence[Sequence[Weight]] | NDArray[Any] | None = None
    """Rows in the order of `Move`. They are the whole game, so give only `goal` with them."""


class BoardWithKnownStart(Board):
    """A board whose jump from square 0, if it has one, is known not to be meant as a first move."""


class NativeBoard(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("jumps", c_void_p),
        ("jump_count", c_size_t),
        ("face_weights", c_void_p),
        ("faces", c_size_t),
        ("goal", c_uint32),
        ("overshoot", c_uint32),
        ("chain", c_uint32),
        ("extra_roll_face", c_uint32),
        ("moves", c_void_p),
        ("move_count", c_size_t),
    )


def _triple(jump: Any) -> tuple[Any, Any, int]:
    if not isinstance(jump, Sequence | np.ndarray) or len(jump) not in (2, 3):
        raise ValueError(f"a jump must have 2 or 3 numbers, not be {jump!r}")
    kind = member("a jump's kind", jump[2], _JumpKind) if len(jump) == 3 else FORCED
    return jump[0], jump[1], kind


def jump_table(given: Any) -> NDArray[np.uint32]:
    if isinstance(given, Mapping):
        given = [
            (source, *rest) if isinstance(rest, tuple | list) else (source, rest)
            for source, rest in given.items()
        ]
    try:
        rows = np.asarray(given)
    except ValueError:
        rows = np.asarray(None)  # Pairs are mixed with triples.
    if rows.dtype.kind in "OU" and isinstance(given, Collection):
        rows = np.asarray([_triple(jump) for jump in given])
    jumps = integers("jumps", rows if rows.size else np.empty((0, 3)), np.uint32, 2)
    if jumps.shape[1] == 2:
        return np.ascontiguousarray(np.pad(jumps, ((0, 0), (0, 1)), constant_values=FORCED))
    if jumps.shape[1] != 3:
        raise ValueError(f"a jump must have 2 or 3 numbers, not {jumps.shape[1]}")
    return jumps


def move_columns(moves: Sequence[Sequence[Weight]] | NDArray[Any]) -> list[Any]:
    """The values of each of `Move`'s fields, as they were given."""
    if isinstance(moves, np.ndarray) and moves.dtype.names:
        return [moves[name] for name in Move._fields]
    for number, move in enumerate(moves):
        if len(move) != len(Move._fields):
            raise ValueError(f"move {number} must have a {', '.join(Move._fields)}")
    return [[move[field] for move in moves] for field in range(len(Move._fields))]


def move_table(moves: Sequence[Sequence[Weight]] | NDArray[Any]) -> NDArray[np.void]:
    if isinstance(moves, np.ndarray) and moves.dtype == MOVE_DTYPE and moves.ndim == 1:
        return np.require(moves, MOVE_DTYPE, ["C", "A"])
    table = np.empty(len(moves), MOVE_DTYPE)
    *counts, weights = move_columns(moves)
    for name, column in zip(Move._fields, counts, strict=False):
        table[name] = integers(f"the moves' {name}", column, np.uint32, 1)
    table["weight"] = doubles("the moves' weight", weights)
    return table


def native_board(board: Board) -> NativeBoard:
    jumps, die = jump_table(board.jumps), np.asarray(board.die)
    weights = doubles("die", die) if die.ndim else None
    faces = whole("the number of faces", len(die) if die.ndim else board.die, least=1)
    moves = None if board.moves is None else move_table(board.moves)
    has_usual_die = weights is None and faces == DEFAULT_FACES
    native = NativeBoard(
        ctypes.sizeof(NativeBoard),
        jumps.ctypes.data if len(jumps) else None,
        len(jumps),
        None if weights is None else weights.ctypes.data,
        0 if has_usual_die else faces,
        whole("goal", board.goal, MAX_CELLS.bit_length() - 1),
        member("overshoot", board.overshoot, Overshoot),
        whole("chain", board.chain),
        whole("extra_roll_face", board.extra_roll_face),
        None if moves is None else moves.ctypes.data,
        0 if moves is None else len(moves),
    )
    native.keep_alive = jumps, weights, moves
    bounces_to_zero = native.overshoot == Overshoot.BOUNCE and faces > native.goal
    can_land_on_zero = bounces_to_zero or (native.chain and 0 in jumps[:, 1])
    leaves_zero = jumps[jumps[:, 0] == 0, 1].any()
    if leaves_zero and not (can_land_on_zero or isinstance(board, BoardWithKnownStart)):
        raise ValueError(
            "the jump from square 0 would never be taken, since no roll lands there; leave it out, "
            "and give its target as the start if the game begins by taking it"
        )
    return native

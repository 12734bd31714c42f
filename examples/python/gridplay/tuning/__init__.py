"""Moves a board's jumps until its games last as long as its designer wants."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from .._board import Board
from .._native import Options
from ..board import Length, board_length
from ._search import search
from ._variants import Aim, Variants


class JumpChange(NamedTuple):
    source: int
    old_target: int
    new_target: int


class Tuning(NamedTuple):
    board: Board
    """The new board. Its jumps are rows of (source, target, kind), in their old order."""
    changes: list[JumpChange]
    before: Length
    after: Length
    is_reached: bool
    """If not, the board is the nearest that was found."""
    is_proven_best: bool
    """Whether every board that might have been better was tried."""


def board_tune(
    board: Board,
    players: int,
    rounds: float,
    spread: float | None = None,
    keep: Iterable[int] = (),
    start: int = 0,
    options: Options | None = None,
) -> Tuning:
    """A board on which `players` finish in a mean of `rounds`, to within 1%.

    `spread` is the most that the rounds' standard deviation may be. As few targets move as the
    search can manage, and then by as few squares. The jumps from the squares in `keep` stay.
    """
    variants = Variants(board, players, start, {*keep}, Aim(rounds, spread), options or Options())
    seats = [start] * players
    before = board_length(board, seats, options=variants.options)
    best, is_proven_best = search(variants)
    rows = zip(variants.sources, variants.original, best, strict=True)
    return Tuning(
        replace(board, jumps=[tuple(row) for row in variants.jumps(best).tolist()]),
        [JumpChange(source, old, new) for source, old, new in rows if new != old],
        before,
        board_length(variants.board(best), seats, options=variants.options),
        variants.rank(best).miss == 0,
        is_proven_best,
    )

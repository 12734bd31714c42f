"""Asks the package for a board of the length that the flags want."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...._board import jump_table
from ....tuning import Tuning, board_tune
from ...progress import showing_progress
from .question import Question
from .sheet import Place
from .values import positive, whole


class Wish(NamedTuple):
    rounds: float
    spread: float | None
    keep: list[int]


@dataclass(frozen=True)
class Tuned:
    wish: Wish
    tuning: Tuning
    old: Question
    new: Question


def read_wish(rounds: str | None, spread: str | None, keep: Sequence[str]) -> Wish | None:
    if rounds is None:
        if spread is not None or keep:
            flag = "--keep" if keep else "--tune-spread"
            raise Place(None, flag).error("this is for tuning, so give --tune-rounds too")
        return None
    with Place(None, "--tune-rounds").reading():
        mean = positive(rounds, "the mean of the rounds")
    with Place(None, "--tune-spread").reading():
        deviation = None if spread is None else positive(spread, "the standard deviation")
    with Place(None, "--keep").reading():
        return Wish(mean, deviation, sorted({whole(square) for square in keep}))


def tune(old: Question, wish: Wish) -> Tuned:
    with showing_progress("tuning") as options:
        tuning = board_tune(old.board, old.players, *wish, old.start, options)
    targets = jump_table(tuning.board.jumps)[:, 1].tolist()
    jumps = [jump._replace(target=target) for jump, target in zip(old.jumps, targets, strict=True)]
    return Tuned(wish, tuning, old, replace(old, board=tuning.board, jumps=jumps))

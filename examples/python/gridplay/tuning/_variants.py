"""The boards that moving targets can make of one board, and how good each is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import whole
from .._board import DEFAULT_FACES, Board, BoardWithKnownStart, jump_table, native_board
from .._native import Error, Options, Status
from ..board import board_length, board_summary

MAX_GOAL, MAX_JUMPS, MAX_FACES = 400, 60, 24
TOLERANCE = 0.01
DIGITS = 9
"""Figures are rounded, so that a last bit which differs between CPUs does not break a tie."""
_LEAST_GAIN = 1e-4
"""Coming nearer to the aim by less than this share is not worth a change."""

Targets = tuple[int, ...]
"""A variant: each jump's target."""


@dataclass(frozen=True)
class Aim:
    rounds: float
    spread: float | None

    def __post_init__(self) -> None:
        for name, value in ("rounds", self.rounds), ("spread", self.spread):
            if value is not None and not 0 < value < math.inf:
                raise ValueError(f"{name} is {value}; it must be a number above 0")

    def miss(self, log_mean: Any, log_deviation: Any, margin: float = 0) -> Any:
        """How far these figures are from the aim, as a share. `margin` narrows the aim."""
        excess = log_mean - math.log(self.rounds)
        too_long, too_short = excess - math.log1p(TOLERANCE), math.log1p(-TOLERANCE) - excess
        off = np.maximum(np.maximum(too_long, too_short) + margin, 0)
        if self.spread is None:
            return off
        return np.hypot(off, np.maximum(log_deviation - math.log(self.spread) + margin, 0))


class Rank(NamedTuple):
    """The lesser is the better."""

    miss: float
    """0 if the aim is reached, and infinite if a game may never end."""
    changes: int
    distance: int


class Figures(NamedTuple):
    """Of the rounds. As logarithms, the effects of several changes very nearly add up."""

    log_mean: float
    log_deviation: float


def _check_size(board: Board) -> None:
    if board.moves is not None:
        raise ValueError("a table of moves has no jumps to tune")
    native = native_board(board)
    for name, count, limit in (
        ("squares", native.goal, MAX_GOAL),
        ("jumps", native.jump_count, MAX_JUMPS),
        ("faces", native.faces or DEFAULT_FACES, MAX_FACES),
    ):
        if count > limit:
            raise ValueError(f"tuning takes at most {limit} {name}, and this board has {count}")


class Variants:
    def __init__(
        self, board: Board, players: int, start: int, keep: set[int], aim: Aim, options: Options
    ) -> None:
        _check_size(board)
        self._rows = jump_table(board.jumps)
        self._board = BoardWithKnownStart(**vars(board))
        self._seats = np.full(whole("players", players, least=1), whole("start", start), np.uint32)
        self._figures: dict[Targets, Figures] = {}
        self._progress, self._done = options.progress, 0.0
        self.options = replace(options, progress=lambda _: self.advance(0))
        """For the library's calls, which report the search's progress and not their own."""
        self.goal, self.aim = board.goal, aim
        self.sources: list[int] = self._rows[:, 0].tolist()
        self.original: Targets = tuple(self._rows[:, 1].tolist())
        if strays := keep - {*self.sources}:
            raise ValueError(f"square {min(strays)} has no jump to keep")
        self.choices = [
            [target] if source in keep else self._allowed(source, target, start)
            for source, target in zip(self.sources, self.original, strict=True)
        ]
        """The targets that each jump may have, with its own first."""

    def _allowed(self, source: int, target: int, start: int) -> list[int]:
        # Square 0 is off the board, unless games begin there.
        below, above = range(min(start, 1), source), range(source + 1, self.goal + 1)
        same_way = above if target > source else below if target < source else ()
        return [target, *sorted({*same_way} - {target, *self.sources})]

    def squares_measured(self) -> int:
        """The effort so far."""
        return len(self._figures) * (self.goal + 1)

    def advance(self, done: float) -> None:
        self._done = max(self._done, done)
        if self._progress:
            self._progress(self._done)

    def jumps(self, targets: Targets) -> NDArray[np.uint32]:
        rows = self._rows.copy()
        rows[:, 1] = targets
        return rows

    def board(self, targets: Targets) -> Board:
        return replace(self._board, jumps=self.jumps(targets))

    def figures(self, targets: Targets) -> Figures:
        if targets not in self._figures:
            self._figures[targets] = self._measure(targets)
            self.advance(0)
        return self._figures[targets]

    def _measure(self, targets: Targets) -> Figures:
        try:
            length = board_length(self.board(targets), self._seats, options=self.options)
        except Error as error:
            if error.status not in (Status.LIMIT_EXCEEDED, Status.INACCURATE):
                raise
            return Figures(math.inf, math.inf)
        # A game of fixed length has no deviation, and so no logarithm of it.
        mean, variance = max(length.mean_rounds, 1e-9), max(length.variance_rounds, 1e-18)
        return Figures(round(math.log(mean), DIGITS), round(math.log(variance) / 2, DIGITS))

    def finish_chance(self, targets: Targets) -> float:
        summary = board_summary(self.board(targets), self._seats[0], self.options)
        return round(summary.finish_chance, DIGITS)

    def rank(self, targets: Targets) -> Rank:
        miss = float(np.ceil(self.aim.miss(*self.figures(targets)) / _LEAST_GAIN)) * _LEAST_GAIN
        shifts = [abs(new - old) for new, old in zip(targets, self.original, strict=True)]
        return Rank(miss, len(shifts) - shifts.count(0), sum(shifts))

    def with_changes(self, count: int, most_distance: float) -> Iterator[Targets]:
        """Every variant that moves so many targets, by at most so many squares in all."""

        def extend(targets: Targets, first: int, count: int, left: float) -> Iterator[Targets]:
            if count == 0:
                yield targets
                return
            for row in range(first, len(targets) - count + 1):
                for target in self.choices[row][1:]:
                    rest = left - abs(target - self.original[row])
                    if rest >= count - 1:
                        yield from extend(moved(targets, row, target), row + 1, count - 1, rest)

        return extend(self.original, 0, count, most_distance)


def moved(targets: Targets, row: int, target: int) -> Targets:
    return (*targets[:row], target, *targets[row + 1 :])

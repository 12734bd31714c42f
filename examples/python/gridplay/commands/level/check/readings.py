"""A level is safe only if it is so by every reading of its file."""

import itertools
import math
from collections.abc import Iterator, Sequence

from ...files import InputError
from ..roles.doubts import Doubt, doubts_about
from ..roles.layout import Layout
from ..roles.level import Leg, Level
from .verdict import Judgement, is_safe, judge_reading

MAX_READINGS = 64
SHOWN_QUESTIONS = 5

Choice = tuple[int, ...]
"""For each doubt, 0 for the first reading, or the number of another from 1."""


def _fingerprint(level: Level) -> int:
    cells = level.grid, level.spawns, level.costs, level.levers, level.slots
    return hash(tuple(None if each is None else each.tobytes() for each in cells))


class Question(InputError):
    """What the user must settle before a level has a verdict."""


class _Readings:
    def __init__(self, layout: Layout, first: Judgement, doubts: Sequence[Doubt]) -> None:
        self._layout, self._first, self._doubts = layout, first, doubts
        self._changes = [doubt.other_readings() for doubt in doubts]
        self.count = math.prod(1 + len(changes) for changes in self._changes)

    def _levels(self) -> Iterator[tuple[Choice, Level]]:
        choices = itertools.product(*(range(1 + len(changes)) for changes in self._changes))
        for choice in filter(any, choices):
            reading = self._layout.first
            for changes, number in zip(self._changes, choice, strict=True):
                reading = changes[number - 1](reading) if number else reading
            try:
                yield choice, self._layout.level(reading, self._first.level.leg)
            except InputError:
                # No game reads it so: it leaves no exit, or puts a --spawn in a wall.
                continue

    def _deciding(self, outcomes: dict[Choice, int]) -> list[Doubt]:
        """The doubts that alone part two readings with different outcomes."""
        deciding = []
        for index, doubt in enumerate(self._doubts):
            others = {(c[:index] + c[index + 1 :], outcome) for c, outcome in outcomes.items()}
            if len(others) > len({choice for choice, _ in others}):
                deciding.append(doubt)
        return deciding or list(self._doubts) * (len(set(outcomes.values())) > 1)

    def try_all(self) -> tuple[list[Doubt], list[Doubt]]:
        """The doubts that change the level, and those that change whether it is safe."""
        first = _fingerprint(self._first.level)
        levels, verdicts = {(0,) * len(self._doubts): first}, {first: self._first.is_safe}
        for choice, level in self._levels():
            levels[choice] = key = _fingerprint(level)
            if key not in verdicts:
                verdicts[key] = is_safe(level)
        safety: dict[Choice, int] = {choice: verdicts[key] for choice, key in levels.items()}
        return self._deciding(levels), self._deciding(safety)


def _question(layout: Layout, why: str, doubts: Sequence[Doubt], leg: Leg | None) -> Question:
    rest = len(doubts) - SHOWN_QUESTIONS
    more = [f"{rest:,} more doubts, which --names lists"] if rest > 0 else []
    questions = [doubt.question() for doubt in doubts[:SHOWN_QUESTIONS]] + more
    return Question(*layout.error(f"{why}, as {'; and '.join(questions)}", leg).args)


def _judge(layout: Layout, doubts: Sequence[Doubt], leg: Leg | None) -> Judgement:
    judgement = judge_reading(layout.level(leg=leg))
    if not (doubts := [each for each in doubts if judgement.is_safe or not each.only_if_safe]):
        return judgement
    if (readings := _Readings(layout, judgement, doubts)).count > MAX_READINGS:
        raise _question(layout, "it has too many readings to try", doubts, leg)
    changing, deciding = readings.try_all()
    if deciding:
        raise _question(layout, "it is safe by one reading and not by another", deciding, leg)
    if not judgement.is_safe:
        judgement.level.warnings.extend(doubt.question() for doubt in changing)
    return judgement


def judge(layout: Layout) -> list[Judgement]:
    """The level's one judgement, or one for each leg of its routes."""
    doubts = doubts_about(layout)
    if untried := [doubt for doubt in doubts if not doubt.other_readings()]:
        raise _question(layout, "it seems misread", untried, None)
    legs: Sequence[Leg | None] = layout.legs or [None]
    return [_judge(layout, doubts, leg) for leg in legs]

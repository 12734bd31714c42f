"""Asks the library whether a level is safe, however its file is read."""

import math
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .... import verdict as library
from ...._native import Error, Options
from ...progress import TooSlow, showing_progress
from ..geometry.drawing import Mask
from ..options.settings import Settings
from ..roles.level import EXIT, WALL, Level
from .game import Game


class Verdict(StrEnum):
    """The library's kinds, in the reports' words."""

    SAFE = "safe"
    EXPLOITABLE = "exploitable"
    NO_ROUTE = "no route"


class Walks(NamedTuple):
    """How enemies that head for the exits fare."""

    moves: NDArray[np.int32]
    starts: Mask
    """The spawns, or without any, every cell that an enemy can stand on."""

    def starts_with(self, moves: int) -> Mask:
        return np.asarray(self.starts & (self.moves == moves))


@dataclass(frozen=True)
class Judgement:
    level: Level
    game: Game
    """With every door in play."""
    accepted: list[int]
    """The doors that count as held open."""
    answer: library.Verdict

    @property
    def verdict(self) -> Verdict:
        return Verdict[self.answer.kind.name]

    @property
    def is_safe(self) -> bool:
        return self.verdict is Verdict.SAFE

    @property
    def is_exploitable(self) -> bool:
        """A level can be so, and have a spawn with no route as well."""
        return self.answer.is_exploitable

    @cached_property
    def walks(self) -> Walks | None:
        """None in a chase."""
        if self.answer.moves is None:
            return None
        grid, spawns = self.level.grid, self.level.spawns
        return Walks(self.answer.moves, spawns if spawns.any() else (grid != WALL) & (grid != EXIT))


def asking(
    title: str, settings: Settings, seconds: float | None = None
) -> AbstractContextManager[Options]:
    """Options for the library. A chase gets every processor, and by default --chase-seconds."""
    if not settings.chase:
        return showing_progress(title, seconds or math.inf)
    return showing_progress(title, seconds or settings.chase_seconds, os.cpu_count() or 1)


@contextmanager
def _as_bad_input(level: Level) -> Iterator[None]:
    try:
        yield
    except Error as error:
        is_at_cell = error.index is not None and error.array in ("grid", "costs", "gates")
        cell = divmod(error.index or 0, level.box.width) if is_at_cell else None
        raise level.error(error.message, cell) from None
    except TooSlow as stop:
        raise level.error(
            f"the chase was given up after --chase-seconds {level.settings.chase_seconds}, with "
            f"{math.floor(100 * stop.fraction)}% of the player's cells tried and no verdict; "
            "give it longer"
        ) from None


def _check(game: Game, accepted: list[int], options: Options, with_moves: bool) -> library.Verdict:
    grid, kinds = game.holding(accepted).grid, library.VerdictKind
    answer = library.maze_check(grid, game.spawns, game.rules, options, with_moves=with_moves)
    if not accepted or answer.gates_in_play or answer.stranded_start:
        return answer
    # The library took the accepted doors for floor, but they count for whether any is in play.
    if not library.maze_check(game.grid, game.spawns, game.rules, options).gates_in_play:
        return answer._replace(kind=kinds.NO_ROUTE)
    return answer._replace(kind=kinds.EXPLOITABLE if answer.is_exploitable else kinds.SAFE)


def _judgement(level: Level, with_moves: bool) -> Judgement:
    settings = level.settings
    with _as_bad_input(level):
        game = Game.of(level)
        cells = filter(None, (level.box.cell(*xy) for xy in level.accepted))
        accepted = sorted(set(map(game.doors.at, cells)) - {0})
        with asking("chasing" if settings.chase else "solving", settings) as options:
            return Judgement(level, game, accepted, _check(game, accepted, options, with_moves))


def judge_reading(level: Level) -> Judgement:
    return _judgement(level, with_moves=not level.settings.chase)


def is_safe(level: Level) -> bool:
    """The verdict alone, which takes less work."""
    return _judgement(level, with_moves=False).is_safe

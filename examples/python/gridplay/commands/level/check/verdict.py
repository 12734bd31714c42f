"""Asks the library whether a level is safe, however its file is read."""

import itertools
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from .... import maze
from ...._native import Error
from ...files import InputError
from ...progress import showing_progress
from ..geometry.drawing import Mask
from ..roles.layout import Layout
from ..roles.level import DOOR, EXIT, WALL, Level
from .game import Game


class Verdict(StrEnum):
    SAFE = "safe"
    EXPLOITABLE = "exploitable"
    NO_ROUTE = "no route"


@dataclass(frozen=True)
class Walks:
    """How enemies that head for the exits fare."""

    moves: NDArray[np.int32]
    starts: Mask
    """The spawns, or without any, every cell that an enemy can stand on."""

    def starts_with(self, moves: int) -> Mask:
        return np.asarray(self.starts & (self.moves == moves))

    def most_moves(self) -> int | None:
        """The longest that a player can delay an enemy, unless that is for ever or none arrives."""
        most = int(self.moves.max(initial=-1, where=self.starts))
        return None if most < 0 or self.starts_with(maze.FOREVER).any() else most


@dataclass(frozen=True)
class Judgement:
    level: Level
    game: Game
    """With every door in play."""
    accepted: list[int]
    """The doors that count as held open."""
    verdict: Verdict
    is_exploitable: bool
    """A level can be so, and have a spawn with no route as well."""
    walks: Walks | None = None
    chase: list[maze.Finding] | None = None
    """There is either this or `walks`."""

    @property
    def is_safe(self) -> bool:
        return self.verdict is Verdict.SAFE


def walks_of(level: Level, game: Game) -> Walks:
    with showing_progress("solving") as options:
        moves = maze.maze_solve(game.grid, game.rules, options)
    everywhere = (level.grid != WALL) & (level.grid != EXIT)
    return Walks(moves, level.spawns if level.spawns.any() else everywhere)


def lacks_a_route(level: Level, walks: Walks) -> bool:
    """Most levels have pockets that nobody walks in, so without spawns only a total lack counts."""
    stranded = walks.starts_with(maze.NO_ROUTE)
    return bool(stranded.any() and (level.spawns.any() or (stranded == walks.starts).all()))


def _has_only_cut_off_doors(level: Level, walks: Walks) -> bool:
    """Then nothing was checked: the walls or the exits were probably misread."""
    at_doors = walks.moves[level.grid == DOOR]
    return bool(at_doors.size and (at_doors == maze.NO_ROUTE).all())


def _judgement(level: Level) -> Judgement:
    game = Game.of(level)
    cells = filter(None, (level.box.cell(*xy) for xy in level.settings.accept))
    accepted = sorted(set(map(game.doors.at, cells)) - {0})
    if level.settings.chase:
        with showing_progress("chasing") as options:
            chase = maze.maze_chase(game.grid, game.rules, options)
        is_exploitable = bool({game.doors.at(finding.gate) for finding in chase} - set(accepted))
        verdict = Verdict.EXPLOITABLE if is_exploitable else Verdict.SAFE
        return Judgement(level, game, accepted, verdict, is_exploitable, chase=chase)
    walks = walks_of(level, game.holding(accepted))
    is_exploitable = bool(walks.starts_with(maze.FOREVER).any())
    if lacks_a_route(level, walks) or _has_only_cut_off_doors(level, walks):
        verdict = Verdict.NO_ROUTE
    else:
        verdict = Verdict.EXPLOITABLE if is_exploitable else Verdict.SAFE
    return Judgement(level, game, accepted, verdict, is_exploitable, walks)


def _judge_reading(level: Level) -> Judgement:
    try:
        return _judgement(level)
    except Error as error:
        is_at_cell = error.index is not None and error.array in ("grid", "costs", "gates")
        cell = divmod(error.index or 0, level.box.width) if is_at_cell else None
        raise level.error(error.message, cell) from None


def judge(layout: Layout) -> Judgement:
    """A doubt is refused only if one reading is safe and another is not."""
    judgement, doubts = _judge_reading(layout.level()), layout.doubts
    for count in range(1, len(doubts) + 1):
        for reading in itertools.combinations(doubts, count):
            try:
                level = layout.level(reading)
            except InputError:
                # It goes against the flags, as by putting a --spawn in a wall.
                continue
            if _judge_reading(level).is_safe != judgement.is_safe:
                questions = "; and ".join(doubts[doubt] for doubt in reading)
                raise layout.error(f"it is safe by one reading and not by another, as {questions}")
    if not judgement.is_safe:
        judgement.level.warnings.extend(doubts.values())
    return judgement

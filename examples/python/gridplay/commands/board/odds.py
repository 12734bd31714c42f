"""Asks the library each question about a board."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

import numpy as np

from ..._arrays import Doubles
from ..._board import DEFAULT_FACES, Board, move_table, native_board
from ..._native import Error, Options, Status
from ...board import (
    Summary,
    board_distribution,
    board_mode,
    board_quantiles,
    board_solve,
    board_summary,
    board_uses,
    board_win_chances,
)
from ...exact import board_exact_mean
from ..progress import showing_progress
from .question import Question

LEVELS = 0.05, 0.25, 0.5, 0.75, 0.95
MAX_WALK, MAX_TURNS = 4_000_000_000, 1 << 22
_TOLERANCE = 1e-8
Answer = TypeVar("Answer")


@dataclass
class Odds:
    """A figure that the library cannot vouch for is None, and `unknown` says why."""

    summary: Summary
    quantiles: list[float] | None = None
    mode: float | None = None
    win_chances: list[float] | None = None
    mean_rounds: float | None = None
    median_rounds: float | None = None
    uses: list[float] | None = None
    take: list[bool] | None = None
    exact: Fraction | float | None = None
    unknown: dict[str, str] = field(default_factory=dict)


def packed(board: Board) -> Board:
    """The same board, in the form that is quickest to ask about again and again."""
    return board if board.moves is None else replace(board, moves=move_table(board.moves))


def longest_walk(board: Board) -> int:
    """How many turns of the distribution are worth waiting for."""
    native = native_board(board)
    work = native.move_count or (native.goal + 1) * (native.faces or DEFAULT_FACES)
    return min(MAX_TURNS, MAX_WALK // int(work))


def mean_rounds(
    board: Board, start: int, summary: Summary, players: int, options: Options
) -> float:
    """The mean of the least of `players` lengths: the sum of S(t) ** players over all turns t.

    S is the chance of not having finished. Its own sum is `mean`, which tells what the turns not
    yet walked must add up to: that bounds the rest, and gives its ratio once it is geometric.
    """
    mean = summary.mean
    if players == 1 or math.isinf(mean):
        return mean
    count, limit = 256 + int(summary.fewest_turns), longest_walk(board)
    while count <= limit:
        chances, left = board_distribution(board, count + 1, start, options)
        surviving: Doubles = left + np.cumsum(chances[:0:-1])[::-1]
        walked, rest = float(np.sum(surviving**players)), mean - float(surviving.sum())
        if rest * left ** (players - 1) <= _TOLERANCE * walked:
            return walked
        share = left / rest
        if share < 1 and np.allclose(chances[-16:], share * surviving[-16:], _TOLERANCE, 0):
            return walked + left**players / -math.expm1(players * math.log1p(-share))
        count *= 2
    raise Error(Status.LIMIT_EXCEEDED, None, "the game is too long to follow turn by turn")


def work_out(question: Question, wants_exact: bool) -> Odds:
    board, start, players = packed(question.board), question.start, question.players
    with showing_progress("mean") as options:
        odds = Odds(board_summary(board, start, options))

    def ask(name: str, answer: Callable[[Options], Answer]) -> Answer | None:
        try:
            with showing_progress(name.replace("_", " ")) as options:
                return answer(options)
        except Error as error:
            if error.status not in (Status.LIMIT_EXCEEDED, Status.INACCURATE):
                raise
            odds.unknown[name] = str(error)
            return None

    if wants_exact:
        odds.exact = ask("exact", lambda o: board_exact_mean(question.board, start, o))
    seats, summary = [start] * players, odds.summary
    someone_by_half = -math.expm1(math.log(0.5) / players)
    odds.quantiles = ask("quantiles", lambda o: board_quantiles(board, LEVELS, start, o).tolist())
    odds.mode = ask("mode", lambda o: board_mode(board, start, o))
    odds.win_chances = ask("win_chances", lambda o: board_win_chances(board, seats, o).tolist())
    odds.mean_rounds = ask("mean_rounds", lambda o: mean_rounds(board, start, summary, players, o))
    odds.median_rounds = ask(
        "median_rounds", lambda o: board_quantiles(board, someone_by_half, start, o)
    )
    odds.uses = ask("uses", lambda o: board_uses(board, start, o).tolist())
    odds.take = ask("take", lambda o: board_solve(board, o)[1].tolist())
    return odds

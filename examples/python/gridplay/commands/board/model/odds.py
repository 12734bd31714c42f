"""Asks the library each question about a board."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

import numpy as np

from ...._board import DEFAULT_FACES, Board, jump_table, native_board
from ...._native import Error, Options, Status
from ....board import (
    Length,
    Summary,
    board_length,
    board_mode,
    board_quantiles,
    board_solve,
    board_summary,
    board_uses,
    board_visits,
    board_win_chances,
)
from ....exact import board_exact_mean
from ...progress import showing_progress
from .question import Question

LEVELS = 0.05, 0.25, 0.5, 0.75, 0.95
TABLE_LEVELS = 0.05, 0.25, 0.5, 0.75, 0.9, 0.95
MOST_JUMPS_VALUED, MOST_WORK_TO_VALUE = 100, 100_000_000
_MEAN_ERROR = 1e-9
Answer = TypeVar("Answer")


@dataclass
class Odds:
    """A figure that the library cannot vouch for is None, and `unknown` says why."""

    summary: Summary
    quantiles: list[float] | None = None
    mode: float | None = None
    exact: Fraction | float | None = None
    traps: list[int] | None = None
    uses: list[float] | None = None
    take: list[bool] | None = None
    worth: list[float] | None = None
    """For each jump, the mean without it less the mean with it. NaN where that cannot be told."""
    length: Length | None = None
    """This and the win chances are of the whole table, and all the rest of one player."""
    win_chances: list[float] | None = None
    unknown: dict[str, str] = field(default_factory=dict)


def work_of_a_turn(board: Board) -> int:
    """How many moves the board has, which a turn of a walk or a sweep must look at."""
    native = native_board(board)
    return int(native.move_count or (native.goal + 1) * (native.faces or DEFAULT_FACES))


def rounds(turns: float, players: int) -> float:
    """The round in which the table's turn falls."""
    return turns if math.isinf(turns) else math.ceil(turns / players)


def _worth(board: Board, start: int, mean: float, options: Options) -> list[float]:
    jumps, worth = jump_table(board.jumps), []
    for row in range(len(jumps)):
        without = float(board_solve(replace(board, jumps=np.delete(jumps, row, 0)))[0][start])
        # The report gives two decimals, or three digits.
        is_blurred = _MEAN_ERROR * (without + mean) > max(5e-3, 1e-3 * abs(without - mean))
        worth.append(math.nan if is_blurred else without - mean)
        if options.progress:
            options.progress((row + 1) / len(jumps))
    return worth


def _traps(question: Question, uses: list[float], options: Options) -> list[int]:
    """The squares that the piece can reach, and then circles on or never leaves."""
    board, start = question.board, question.start
    traps = set(np.flatnonzero(np.isinf(board_visits(board, start, options))).tolist())
    if question.moves:
        reached = {move.target for move, use in zip(question.moves, uses, strict=False) if use}
        traps |= (reached | {start}) - {board.goal, *(move.source for move in question.moves)}
    return sorted(traps)


def work_out(question: Question, wants_exact: bool) -> Odds:
    board, start, seats = question.board, question.start, [question.start] * question.players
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
        as_written = replace(board, moves=question.moves or None)
        odds.exact = ask("exact", lambda o: board_exact_mean(as_written, start, o))
    odds.quantiles = ask("quantiles", lambda o: board_quantiles(board, LEVELS, start, o).tolist())
    odds.mode = ask("mode", lambda o: board_mode(board, start, o))
    odds.length = ask("length", lambda o: board_length(board, seats, TABLE_LEVELS, o))
    odds.win_chances = ask("win_chances", lambda o: board_win_chances(board, seats, o).tolist())
    odds.uses = ask("uses", lambda o: board_uses(board, start, o).tolist())
    odds.take = ask("take", lambda o: board_solve(board, o)[1].tolist())
    mean, jumps = odds.summary.mean, len(question.jumps)
    odds.traps = ask(
        "traps", lambda o: _traps(question, odds.uses or [], o) if math.isinf(mean) else []
    )
    if 0 < jumps <= MOST_JUMPS_VALUED and jumps * work_of_a_turn(board) <= MOST_WORK_TO_VALUE:
        odds.worth = ask("worth", lambda o: _worth(board, start, mean, o))
    return odds

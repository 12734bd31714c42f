"""Draws how long a board's games last."""

import math
from typing import TYPE_CHECKING

import numpy as np

from ...._arrays import Doubles
from ...._board import Board
from ...._native import Error, Options
from ....board import board_distribution, board_length, board_quantiles
from ...progress import showing_progress
from ...wording import counted
from ..model.odds import LEVELS, TABLE_LEVELS, Odds, rounds, work_of_a_turn
from ..model.question import Question
from ..model.tuning import Tuned
from .text import figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RED, PALE, BLUE, DARK = "#c1121f", "#999999", "#3b75af", "#30343b"
MOST_BARS = 400
WIDEST_WALK, LONGEST_WALK, MOST_WORK = 100_000, 1 << 22, 4_000_000_000
_CURVE_LEVELS = np.linspace(0.0025, 0.995, 398)


def _density(
    board: Board, start: int, finishing: float, options: Options
) -> tuple[Doubles, Doubles]:
    """The chance a turn between edges, for 99.5% of the games that finish."""
    levels = finishing * np.r_[1e-6, np.linspace(0.005, 0.995, 199)]
    turns = board_quantiles(board, levels, start, options)
    is_short = turns[-1] <= min(LONGEST_WALK, MOST_WORK // work_of_a_turn(board))
    if is_short and turns[-1] - turns[0] <= WIDEST_WALK:
        first, end = int(turns[0]), int(turns[-1]) + 1
        chances, _ = board_distribution(board, end, start, options)
        bars = np.r_[first : end : math.ceil((end - first) / MOST_BARS), end]
        return np.add.reduceat(chances, bars[:-1]) / np.diff(bars), bars - 0.5
    # Too long to walk: each stretch between two quantiles holds a known share of the games.
    edges, last = np.unique(turns[::-1], return_index=True)
    return np.diff(levels[::-1][last]) / np.diff(edges), edges


def _say_why_empty(axes: "Axes", odds: Odds) -> None:
    reason = "too long to follow" if odds.summary.finish_chance else "no game finishes"
    axes.text(0.5, 0.5, reason, ha="center", transform=axes.transAxes)


def draw_one_player(axes: "Axes", board: Board, start: int, odds: Odds) -> None:
    axes.set(title="For one player alone", xlabel="own turns", ylabel="% of games that end then")
    axes.spines[["top", "right"]].set_visible(False)
    try:
        with showing_progress("distribution") as options:
            chances, edges = _density(board, start, odds.summary.finish_chance, options)
    except Error:
        _say_why_empty(axes, odds)
        return
    axes.stairs(100 * chances, edges, fill=True, color=BLUE)
    median = odds.quantiles[LEVELS.index(0.5)] if odds.quantiles else None
    marks = (
        ("mode", odds.mode, DARK, ":"),
        ("median", median, DARK, "--"),
        ("mean", odds.summary.mean, RED, "-"),
    )
    for name, turn, colour, line in marks:
        if turn is not None and math.isfinite(turn):
            axes.axvline(turn, color=colour, ls=line, label=f"{name} {figure(turn, 4)}")
    if math.isinf(odds.summary.mean):
        axes.plot([], [], " ", label=f"{100 * odds.summary.finish_chance:.4g}% ever finish")
    axes.legend(frameon=False)


def _curve(question: Question) -> Doubles | None:
    """The table's turn by which each share of the games is over, if that can be told."""
    seats = [question.start] * question.players
    try:
        with showing_progress("length") as options:
            turns = board_length(question.board, seats, _CURVE_LEVELS, options).quantiles
    except Error:
        return None
    return None if math.isinf(turns[0]) else turns


def draw_table(axes: "Axes", question: Question, odds: Odds) -> None:
    players, length = question.players, odds.length
    title = f"For a table of {counted(players, 'player')}, until the first one finishes"
    axes.set(
        title=title, xlabel="everybody's turns", ylabel="% of games over by then", ylim=(0, 100)
    )
    axes.spines[["top", "right"]].set_visible(False)
    if length is None or (turns := _curve(question)) is None:
        _say_why_empty(axes, odds)
        return
    axes.step(turns, 100 * _CURVE_LEVELS, where="pre", color=BLUE, lw=2)
    for level, name, line in (0.5, "half", "--"), (0.9, "9 in 10", ":"):
        if math.isfinite(turn := length.quantiles[TABLE_LEVELS.index(level)]):
            when = f"turn {figure(turn, 6)}, round {figure(rounds(turn, players), 6)}"
            axes.axvline(turn, color=DARK, ls=line, label=f"{name} by {when}")
    if math.isfinite(length.mean_turns):
        mean = f"mean {figure(length.mean_turns, 4)} turns, {figure(length.mean_rounds, 4)} rounds"
        axes.axvline(length.mean_turns, color=RED, label=mean)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="lower right", edgecolor="none", framealpha=0.9, fontsize="small")


def draw_before_tuning(axes: "Axes", tuned: Tuned) -> None:
    """Beneath what `draw_table` draws."""
    if (turns := _curve(tuned.old)) is not None:
        label = f"before: mean {figure(tuned.tuning.before.mean_rounds, 4)} rounds"
        axes.step(turns, 100 * _CURVE_LEVELS, where="pre", color=PALE, lw=2, label=label)

"""Draws a board, and the length of its games."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ...._arrays import Doubles
from ...._board import Board
from ...._native import Error, Options
from ....board import board_distribution, board_length, board_quantiles, board_solve
from ...output import picture, printable
from ...progress import showing_progress
from ..model.odds import LEVELS, TABLE_LEVELS, Odds, rounds, work_of_a_turn
from ..model.question import Question
from .text import contents, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GREEN, RED, GREY, BLUE, DARK = "#007a3d", "#c1121f", "#666666", "#3b75af", "#30343b"
MOST_NUMBERED, MOST_ARROWS, MOST_BARS = 400, 60, 400
WIDEST_WALK, LONGEST_WALK, MOST_WORK = 100_000, 1 << 22, 4_000_000_000


def _place(square: int, width: int) -> tuple[int, int]:
    """Square 1 is bottom left, and the path turns back on each row. Square 0 is off the board."""
    if square == 0:
        return -1, 0
    row, along = divmod(square - 1, width)
    return width - 1 - along if row % 2 else along, row


def _draw_squares(axes: "Axes", question: Question, turns: Doubles, width: int) -> None:
    from matplotlib import colormaps
    from matplotlib.colors import ListedColormap
    from matplotlib.patheffects import withStroke

    goal, rows = question.board.goal, max(1, math.ceil(question.board.goal / width))
    grid = np.pad(turns[1:], (0, rows * width - goal), constant_values=np.nan).reshape(rows, width)
    grid[1::2] = grid[1::2, ::-1]
    grid = np.pad(grid, ((0, 0), (1, 0)), constant_values=np.nan)
    grid[0, 0] = turns[0]
    extent = -1.5, width - 0.5, -0.5, rows - 0.5
    pale_blues = ListedColormap(colormaps["Blues"](np.linspace(0.05, 0.55, 128)))
    image = axes.imshow(grid, pale_blues, origin="lower", extent=extent, vmin=0)
    axes.figure.colorbar(image, shrink=0.6, label="one player's mean turns still to go")
    if np.isinf(turns).any():
        endless = np.where(np.isinf(grid), 1, np.nan)
        axes.imshow(endless, ListedColormap(["#cccccc"]), origin="lower", extent=extent)
        axes.plot([], [], "s", color="#cccccc", label="may never finish")
    names = {square: str(square) for square in range(goal + 1 if goal <= MOST_NUMBERED else 0)}
    size = min(11, 100 / width) if names else 8
    halo = [withStroke(linewidth=2.5, foreground="white")]
    for square, name in (names | {question.start: "start", goal: "goal"}).items():
        x, y = _place(square, width)
        weight = "normal" if name.isdigit() else "bold"
        axes.text(
            x,
            y,
            name,
            ha="center",
            va="center",
            size=size,
            weight=weight,
            path_effects=halo,
            zorder=4,
        )
    # With square cells, the layout may push the title off the picture.
    axes.set_aspect("auto")
    axes.set_axis_off()


def _draw_traps(axes: "Axes", traps: list[int], width: int) -> None:
    x, y = zip(*(_place(square, width) for square in traps), strict=True)
    size = min(24, max(4, 240 / width))
    axes.plot(x, y, "o", mfc="none", mec=RED, mew=2, ms=size)
    axes.plot([], [], "o", mfc="none", mec=RED, mew=2, label="trap")


def _draw_jumps(axes: "Axes", question: Question, odds: Odds, width: int) -> None:
    jumps = question.jumps
    uses, take = odds.uses or [1.0] * len(jumps), odds.take or [True] * len(jumps)
    busiest = max((use for use in uses if math.isfinite(use)), default=0) or 1
    shown = sorted(range(len(jumps)), key=lambda row: -uses[row])[:MOST_ARROWS]
    styles = {"ladder": (GREEN, "-"), "snake": (RED, "-"), "best declined": (GREY, ":")}
    drawn = set()
    for row in shown:
        source, target = jumps[row][:2]
        kind = "best declined" if not take[row] else "ladder" if target > source else "snake"
        colour, line = styles[kind]
        gap = min(8, 80 / width)
        arrow = {"arrowstyle": "-|>", "color": colour, "ls": line, "shrinkA": gap, "shrinkB": gap}
        arrow["lw"] = 1 + 3 * min(1, uses[row] / busiest)
        axes.annotate("", _place(target, width), _place(source, width), arrowprops=arrow)
        drawn.add(kind)
    for kind, (colour, line) in styles.items():
        if kind in drawn:
            axes.plot([], [], color=colour, ls=line, lw=2.5, label=kind)
    if axes.get_legend_handles_labels()[0]:
        some = f"the {MOST_ARROWS} most used; " if len(jumps) > MOST_ARROWS else ""
        title = f"{some}a thicker arrow is used more often" if jumps else None
        axes.legend(
            loc="upper center", bbox_to_anchor=(0.5, 0), ncols=5, frameon=False, title=title
        )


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


def _draw_one_player(axes: "Axes", board: Board, start: int, odds: Odds) -> None:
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


def _draw_table(axes: "Axes", question: Question, odds: Odds) -> None:
    players, length = question.players, odds.length
    title = f"For a table of {players} players, until the first one finishes"
    axes.set(
        title=title, xlabel="everybody's turns", ylabel="% of games over by then", ylim=(0, 100)
    )
    axes.spines[["top", "right"]].set_visible(False)
    levels = np.linspace(0.0025, 0.995, 398)
    try:
        with showing_progress("length") as options:
            turns = board_length(
                question.board, [question.start] * players, levels, options
            ).quantiles
    except Error:
        length = None
    if length is None or math.isinf(turns[0]):
        _say_why_empty(axes, odds)
        return
    axes.step(turns, 100 * levels, where="pre", color=BLUE, lw=2)
    for level, name, line in (0.5, "half", "--"), (0.9, "9 in 10", ":"):
        if math.isfinite(turn := length.quantiles[TABLE_LEVELS.index(level)]):
            when = f"turn {figure(turn, 6)}, round {figure(rounds(turn, players), 6)}"
            axes.axvline(turn, color=DARK, ls=line, label=f"{name} by {when}")
    if math.isfinite(length.mean_turns):
        mean = f"mean {figure(length.mean_turns, 4)} turns, {figure(length.mean_rounds, 4)} rounds"
        axes.axvline(length.mean_turns, color=RED, label=mean)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="lower right", edgecolor="none", framealpha=0.9)


def draw(path: Path, question: Question, odds: Odds) -> None:
    board = question.board
    width = math.isqrt(max(board.goal - 1, 0)) + 1
    with picture(path, 13, 6.5) as canvas:
        cells = canvas.add_gridspec(min(2, question.players), 2, width_ratios=[1.25, 1])
        left = canvas.add_subplot(cells[:, 0])
        with showing_progress("board") as options:
            turns, _ = board_solve(board, options)
        _draw_squares(left, question, turns, width)
        if odds.traps:
            _draw_traps(left, odds.traps, width)
        _draw_jumps(left, question, odds, width)
        names = printable(", ".join(file.name for file in question.files))
        left.set_title(f"{names[:50]}\n{contents(question)}")
        _draw_one_player(canvas.add_subplot(cells[0, 1]), board, question.start, odds)
        if question.players > 1:
            _draw_table(canvas.add_subplot(cells[1, 1]), question, odds)

"""Draws a board's squares and jumps."""

import math
from typing import TYPE_CHECKING

import numpy as np

from ...._arrays import Doubles
from ....board import board_solve
from ....tuning import JumpChange
from ...progress import showing_progress
from ..model.odds import Odds
from ..model.question import Question
from .text import jump_kind

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GREEN, RED, GREY, AMBER = "#007a3d", "#c1121f", "#666666", "#ffb703"
MOST_NUMBERED, MOST_ARROWS = 400, 60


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


def _draw_changes(axes: "Axes", changes: list[JumpChange], width: int) -> None:
    """A band beneath each jump that moved, and a dashed line to where it went before."""
    for number, change in enumerate(changes):
        (x, y), (old_x, old_y), (new_x, new_y) = (_place(square, width) for square in change)
        moved, before = (None, None) if number else ("moved", "its old way")
        axes.plot([x, new_x], [y, new_y], color=AMBER, lw=9, solid_capstyle="round", label=moved)
        axes.plot([x, old_x], [y, old_y], "--", color=GREY, lw=1.2, label=before)
        axes.plot(old_x, old_y, "o", mfc="none", mec=GREY, ms=min(24, 240 / width))


def _draw_jumps(axes: "Axes", question: Question, odds: Odds, width: int) -> None:
    jumps = question.jumps
    uses, take = odds.uses or [1.0] * len(jumps), odds.take or [True] * len(jumps)
    busiest = max((use for use in uses if math.isfinite(use)), default=0) or 1
    shown = sorted(range(len(jumps)), key=lambda row: -uses[row])[:MOST_ARROWS]
    styles = {"ladder": (GREEN, "-"), "snake": (RED, "-"), "best declined": (GREY, ":")}
    drawn = set()
    for row in shown:
        source, target = jumps[row][:2]
        kind = jump_kind(source, target) if take[row] else "best declined"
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


def draw_track(axes: "Axes", question: Question, odds: Odds, changes: list[JumpChange]) -> None:
    width = math.isqrt(max(question.board.goal - 1, 0)) + 1
    with showing_progress("board") as options:
        turns, _ = board_solve(question.board, options)
    _draw_squares(axes, question, turns, width)
    if odds.traps:
        _draw_traps(axes, odds.traps, width)
    if changes:
        _draw_changes(axes, changes, width)
    _draw_jumps(axes, question, odds, width)

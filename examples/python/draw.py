# /// script
# requires-python = ">=3.11"
# dependencies = ["matplotlib", "numpy", "tqdm"]
# ///
"""Draws a board's expected turns, the length of its games, and a maze's answers."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gridplay
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from tqdm import tqdm

LEVEL = Path(__file__).parent / "../samples/level.txt"
RULES = gridplay.MazeRules(any_ties=True)
LADDERS = [(2, 23), (8, 13), (14, 55), (29, 37), (35, 77), (43, 58), (51, 69), (62, 81), (79, 98)]
SNAKES = [(25, 5), (60, 39), (59, 38), (72, 49), (84, 45), (94, 74)]
BOARD = gridplay.Board(
    goal=99,
    jumps=[(*ends, gridplay.OPTIONAL) for ends in LADDERS]
    + [(*ends, gridplay.FORCED) for ends in SNAKES],
)
GREEN, GREY, RED, PINK, BLUE, DARK = (
    "#007a3d",
    "#666666",
    "#c1121f",
    "#fbd5d0",
    "#3b75af",
    "#30343b",
)
MOST_LABELS = 600


@contextmanager
def progress_bar(title: str) -> Iterator[gridplay.Options]:
    """Options that show a bar once a call has lasted half a second."""
    layout = "{l_bar}{bar}| {elapsed}"
    with tqdm(desc=title, total=1.0, delay=0.5, leave=False, bar_format=layout) as bar:
        yield gridplay.Options(progress=lambda fraction: bar.update(fraction - bar.n))


def legend_below(axes: Axes, handles: list[Line2D | Patch]) -> None:
    axes.legend(
        handles=handles, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=5, frameon=False
    )
    axes.set(xticks=[], yticks=[])


def place(square: int) -> tuple[int, int]:
    """A square's x and y, on a path that turns back on each row."""
    row, along = divmod(square, 10)
    return 9 - along if row % 2 else along, row


def draw_board(axes: Axes) -> None:
    with progress_bar("board") as options:
        turns, take = gridplay.board_solve(BOARD, options)
    picture, halo = np.empty((10, 10)), withStroke(linewidth=2, foreground="white")
    for square, value in enumerate(turns):
        x, y = place(square)
        picture[y, x] = value
        label = {0: f"start\n{value:.1f}", BOARD.goal: "goal"}.get(square, f"{value:.1f}")
        axes.text(x, y, label, ha="center", va="center", size=8, zorder=4, path_effects=[halo])
    axes.imshow(picture, origin="lower", cmap="Blues", vmax=2.2 * turns.max())
    styles = {"take": (GREEN, "-"), "decline": (GREY, ":"), "snake": (RED, "-")}
    for (source, target), taken in zip(LADDERS + SNAKES, take, strict=True):
        colour, line = styles["snake" if target < source else "take" if taken else "decline"]
        arrow = {
            "arrowstyle": "-|>",
            "color": colour,
            "ls": line,
            "lw": 2,
            "shrinkA": 9,
            "shrinkB": 9,
        }
        axes.annotate("", place(target), place(source), arrowprops=arrow)
    axes.set_title("Expected turns from each square")
    names = {"take": "ladder to take", "decline": "ladder to decline", "snake": "snake"}
    legend_below(
        axes, [Line2D([], [], c=c, ls=ls, lw=2, label=names[k]) for k, (c, ls) in styles.items()]
    )


def draw_lengths(axes: Axes) -> None:
    with progress_bar("quantiles") as options:
        median, last = gridplay.board_quantiles(BOARD, [0.5, 0.995], options=options)
    with progress_bar("distribution") as options:
        chances, _ = gridplay.board_distribution(BOARD, int(last) + 1, options=options)
    mean = gridplay.board_summary(BOARD).mean
    axes.bar(np.arange(len(chances)), 100 * chances, color=BLUE)
    axes.axvline(median, color=DARK, ls="--", label=f"median {median:.0f}")
    axes.axvline(mean, color=RED, label=f"mean {mean:.1f}")
    axes.set(title="Length of a game on that board", xlabel="turns", ylabel="% of games")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def endless_route(rows: list[str], start: gridplay.Cell) -> tuple[list[gridplay.Cell], int]:
    """The cells that the keeper's play leads through, and the place among them of its loop."""
    with progress_bar("play") as options:
        events, loop_start = gridplay.maze_play(rows, start, RULES, options)

    def steps(part: list[gridplay.Event]) -> list[gridplay.Cell]:
        return [event.cell for event in part if event.kind == gridplay.EventKind.STEP]

    return [start, *steps(events)], len(steps(events[:loop_start]))


def draw_maze(axes: Axes, rows: list[str]) -> None:
    with progress_bar("maze") as options:
        moves = gridplay.maze_solve(rows, RULES, options)
    cells = np.array([list("".join(row.split())) for row in rows])
    axes.imshow(moves, cmap=ListedColormap([DARK, "#bbbbbb", PINK]), vmin=-3.5, vmax=-0.5)
    counts = np.ma.masked_less(moves, 0)
    axes.imshow(counts, cmap=colormaps["Blues"], vmin=0, vmax=2.2 * max(1, moves.max()))
    size = min(17.0, 340 / cells.shape[1], 200 / cells.shape[0])
    for mark, colour in (("?", "#e08e00"), ("E", GREEN)):
        y, x = np.nonzero(cells == mark)
        axes.plot(x, y, "s", ms=max(size, 2), mfc="none", mec=colour, mew=max(size / 8, 0.5))
    if moves.size <= MOST_LABELS:
        for row, col in np.argwhere(moves >= 0):
            axes.text(col, row, moves[row, col], ha="center", va="center", size=size / 2)
    handles: list[Line2D | Patch] = [
        Patch(color=PINK, label="endless"),
        Patch(fc="none", ec="#e08e00", lw=2, label="door"),
        Patch(fc="none", ec=GREEN, lw=2, label="exit"),
    ]
    if len(endless := np.argwhere(moves == gridplay.FOREVER)):
        route, loop = endless_route(rows, (int(endless[0, 0]), int(endless[0, 1])))
        y, x = np.transpose(route)
        handles += axes.plot(x, y, ".-", c=DARK, markevery=[0], ms=12, label="a runner's route")
        handles += axes.plot(x[loop:], y[loop:], "o-", c=RED, lw=4, label="its endless loop")
    axes.set_title("Most moves that switching doors can force")
    legend_below(axes, handles)


def draw(rows: list[str]) -> Figure:
    figure = Figure(figsize=(12, 7), layout="constrained")
    panels = figure.subplot_mosaic(
        [["board", "maze"], ["board", "lengths"]], height_ratios=[1.2, 1]
    )
    draw_maze(panels["maze"], rows)
    draw_board(panels["board"])
    draw_lengths(panels["lengths"])
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the file to write: .png, .svg or .pdf")
    parser.add_argument("--level", type=Path, default=LEVEL, help="rows of . # ? and E")
    arguments = parser.parse_args()
    try:
        rows = arguments.level.read_text("utf-8-sig").splitlines()
        draw([row for row in rows if row.strip()]).savefig(arguments.picture, dpi=90)
    except (OSError, ValueError, gridplay.Error) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()

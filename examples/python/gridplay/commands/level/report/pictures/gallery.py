"""Sets the levels of a run side by side, over one legend."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....output import picture
from ...check.advice import Advice
from ...geometry.drawing import Box
from ...geometry.lattice import Points
from .canvas import MARGIN_PIXELS, Canvas
from .panel import Panel
from .plane import Plane
from .styles import DPI, INK, LEGEND_ORDER, READABLE_CELL_PIXELS

MAX_PANELS = 24
CELL_PIXELS, FEWEST_CELLS = 32, 7
LONE_PANEL_PIXELS, SHARED_PANEL_PIXELS, LEAST_PANEL_PIXELS = 1300, 720, 400
CLOSE_UP_CELLS, CLOSE_UP_PIXELS = 31, 500
GAP_PIXELS, TITLE_PIXELS, LEGEND_PIXELS = 12, 55, 85
LEAST_PICTURE_PIXELS, LEGEND_COLUMN_PIXELS = 780, 255


class _View(NamedTuple):
    panel: Panel
    title: str
    box: Box
    room: int
    """The most pixels that its longer side may take."""

    @property
    def size(self) -> Points:
        low, high = Plane(self.panel.lattice, self.panel.box).extent(self.box)
        return high - low

    @property
    def cell_pixels(self) -> float:
        side = max(float(self.size.max()), FEWEST_CELLS)
        return min(max(CELL_PIXELS, LEAST_PANEL_PIXELS / side), self.room / side)


def _around_loop(panel: Panel) -> Box:
    (top, left), (bottom, right) = panel.story.loop.min(axis=0), panel.story.loop.max(axis=0)
    side = max(CLOSE_UP_CELLS, int(bottom - top) + 9, int(right - left) + 9)
    x, y = panel.box.xy(((top + bottom) // 2, (left + right) // 2))
    return Box(x - side // 2, y - side // 2, side, side).overlap(panel.box)


def _views(panels: list[Panel]) -> list[_View]:
    if len(panels) > 1:
        return [_View(panel, panel.title, panel.box, SHARED_PANEL_PIXELS) for panel in panels]
    (panel,) = panels
    whole = _View(panel, panel.title, panel.box, LONE_PANEL_PIXELS)
    if whole.cell_pixels >= READABLE_CELL_PIXELS or not len(panel.story.loop):
        return [whole]
    return [whole, _View(panel, "The exploit, close up", _around_loop(panel), CLOSE_UP_PIXELS)]


def _table(views: list[_View]) -> tuple[list[float], list[float]]:
    """The pixels for each column and each row."""
    columns = math.ceil(math.sqrt(len(views)))
    sizes = np.array([view.size * view.cell_pixels + 2 * MARGIN_PIXELS for view in views])
    widths, heights = sizes[:, 0].clip(LEAST_PANEL_PIXELS), sizes[:, 1]
    return (
        [max(widths[column::columns]) for column in range(columns)],
        [max(heights[first : first + columns]) for first in range(0, len(views), columns)],
    )


class Gallery:
    """The levels of one picture. Past its limit, safe ones make room for the others."""

    def __init__(self) -> None:
        self._panels: list[Panel] = []
        self._count = 0

    def add(self, advice: Advice) -> None:
        self._count += 1
        self._panels.append(Panel.of(advice))
        if len(self._panels) > MAX_PANELS:
            safe = [index for index, panel in enumerate(self._panels) if panel.safe]
            del self._panels[safe[-1] if safe else -1]

    def save(self, path: Path) -> None:
        views = _views(self._panels)
        widths, heights = _table(views)
        width = max(sum(widths) + GAP_PIXELS * len(widths), LEAST_PICTURE_PIXELS)
        height = sum(heights) + TITLE_PIXELS * len(heights) + LEGEND_PIXELS
        with picture(path, width / DPI, height / DPI, DPI) as figure:
            from matplotlib.legend_handler import HandlerTuple

            table = figure.add_gridspec(
                len(heights), len(widths), width_ratios=widths, height_ratios=heights
            )
            legend: dict[str, Any] = {}
            for index, view in enumerate(views):
                axes = figure.add_subplot(table[divmod(index, len(widths))], anchor="N")
                axes.set_title(view.title, loc="left", fontsize=11, color=INK)
                legend |= Canvas(axes, view.panel, view.box, view.cell_pixels).draw()
            if self._count > len(self._panels):
                shown = f"{len(self._panels)} of {self._count:,} levels"
                figure.suptitle(f"{shown}, with safe ones left out first")
            labels = sorted(legend, key=LEGEND_ORDER.index)
            figure.legend(
                [legend[label] for label in labels],
                labels,
                handler_map={tuple: HandlerTuple(ndivide=None, pad=0)},
                loc="outside lower center",
                ncols=int(width / LEGEND_COLUMN_PIXELS),
                frameon=False,
                fontsize=9,
            )

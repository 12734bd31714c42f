"""Draws levels for their designer. matplotlib is imported only once there is a figure."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..output import picture
from .doors import Cells
from .drawing import Box
from .panel import Panel, Shade
from .verdict import Finding

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

MAX_PANELS = 24
MAX_MARKS, MAX_RINGS, MAX_LABELS, FEW_SPAWNS = 20_000, 500, 3, 50
DPI, POINTS_PER_INCH = 100, 72
CELL_PIXELS, READABLE_CELL_PIXELS, FEWEST_CELLS = 32, 8, 7
LONE_PANEL_PIXELS, SHARED_PANEL_PIXELS, LEAST_PANEL_PIXELS = 1300, 720, 400
CLOSE_UP_CELLS, CLOSE_UP_PIXELS = 31, 500
RULER_PIXELS, TITLE_PIXELS, LEGEND_PIXELS = 45, 75, 95
LEAST_PICTURE_PIXELS, LEGEND_COLUMN_PIXELS = 720, 210

INK, LOOP, FIX = "#22252b", "#c2183c", "#1565e0"
SHADES = {
    Shade.FLOOR: ("#f7f4ec", "Safe floor"),
    Shade.ENDLESS: ("#f9c9b8", "Endless: exploitable from here"),
    Shade.NO_ROUTE: ("#c4c7cf", "No route to an exit"),
    Shade.WALL: ("#454b59", "Wall"),
    Shade.DOOR: ("#e0a526", "Door"),
    Shade.FIX: (FIX, "Door to hold open"),
    Shade.EXIT: ("#1e9e62", "Exit"),
}
MARKS: dict[str, dict[str, Any]] = {
    "Costs more": {"marker": "_", "color": "#17849f", "mew": 1.4, "ls": ""},
    "Spawn": {"marker": "o", "color": "#7b3fb8", "mec": "white", "ls": ""},
    "The enemy's way in": {"color": INK, "ls": (0, (1, 1.6)), "dash_capstyle": "round"},
    "The loop": {"color": LOOP, "solid_capstyle": "round", "solid_joinstyle": "round"},
    "The enemy, as a door moves": {"marker": "o", "color": LOOP, "mec": "white", "ls": ""},
    "Sealed in": {"marker": "s", "color": LOOP, "ls": ""},
    "The player closes": {"marker": "X", "color": "white", "mec": INK, "mew": 0.6, "ls": ""},
}
LEGEND_ORDER = [*(label for _, label in SHADES.values()), *MARKS]


def _thinned(cells: Cells) -> Cells:
    return cells[:: 1 + len(cells) // MAX_MARKS]


class _Canvas:
    """One view of a level. It notes what it draws, for the legend."""

    def __init__(self, axes: "Axes", panel: Panel, view: Box, cell_pixels: float) -> None:
        self.axes, self.panel, self.view, self.cell_pixels = axes, panel, view, cell_pixels
        self.cell_points = cell_pixels * POINTS_PER_INCH / DPI
        self.is_readable = cell_pixels >= READABLE_CELL_PIXELS
        self.legend: dict[str, Artist] = {}

    def xy(self, cells: Cells) -> Any:
        return (cells[:, ::-1] + (self.panel.box.left, self.panel.box.top)).T

    def cells(self) -> None:
        from matplotlib.colors import to_rgb
        from matplotlib.patches import Patch

        view, panel = self.view, self.panel
        stride = math.ceil(1 / self.cell_pixels)
        window = panel.box.slices(view)
        shades = panel.shades[window]
        # Where cells share a pixel, a thin wall must not vanish.
        for axis in 0, 1:
            shades = np.maximum.reduceat(shades, np.arange(0, shades.shape[axis], stride), axis)
        colours = np.array([to_rgb(SHADES[shade][0]) for shade in Shade], np.float32)[shades]
        for shade in np.unique(panel.shades[window]):
            colour, label = SHADES[Shade(shade)]
            self.legend[label] = Patch(facecolor=colour, edgecolor=INK, linewidth=0.4)
        extent = view.left - 0.5, view.right - 0.5, view.bottom - 0.5, view.top - 0.5
        self.axes.imshow(colours, extent=extent, interpolation="nearest")
        self.axes.set(xlim=extent[:2], ylim=extent[2:])

    def rulers(self) -> None:
        from matplotlib.ticker import MaxNLocator

        axes, view = self.axes, self.view
        for axis, cells in (axes.xaxis, view.width), (axes.yaxis, view.height):
            ticks = max(1, int(cells * self.cell_pixels / 50))
            axis.set_major_locator(
                MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
            )
        axes.ticklabel_format(style="plain", useOffset=False)
        axes.tick_params(labelsize=8, length=2, colors="#666a73")
        axes.spines[:].set_color("#999ca3")
        if self.is_readable:
            style: dict[str, Any] = {
                "color": "black",
                "alpha": 0.08,
                "linewidth": 0.6,
                "snap": True,
            }
            axes.vlines(np.arange(view.left, view.right) - 0.5, *axes.get_ylim(), **style)
            axes.hlines(np.arange(view.top, view.bottom) - 0.5, *axes.get_xlim(), **style)

    def mark(self, label: str, cells: Cells, size: float, least: float) -> None:
        """`size` is a share of a cell, and `least` is in points."""
        from matplotlib.lines import Line2D

        if len(cells):
            points = max(size * self.cell_points, least)
            self.axes.plot(*self.xy(cells), **MARKS[label], ms=points, lw=max(points / 2.4, 1.2))
            self.legend[label] = Line2D([], [], **MARKS[label], ms=7, lw=2)

    def ring(self, cells: Cells, colour: str, label: str = "") -> None:
        """Makes a few cells easy to find, however small they are drawn."""
        from matplotlib.patches import FancyBboxPatch

        (left, top), (right, bottom) = self.xy(cells).min(axis=1), self.xy(cells).max(axis=1)
        pad = max(0.72, 7 / self.cell_pixels)
        ring = FancyBboxPatch(
            (left, top),
            right - left,
            bottom - top,
            f"round,pad={pad}",
            fill=False,
            ec=colour,
            lw=1.6,
        )
        self.axes.add_artist(ring).set_in_layout(False)
        if label:
            # Beside the ring, on the side of the view's middle, where there is room.
            is_left = left < self.view.left + self.view.width / 2
            gap = pad * self.cell_points + 4
            self.axes.annotate(
                label,
                (right if is_left else left, top),
                (gap if is_left else -gap, 0),
                textcoords="offset points",
                ha="left" if is_left else "right",
                va="center",
                color="white",
                fontsize=8,
                fontweight="bold",
                bbox={"boxstyle": "round,pad=0.2", "color": colour},
                in_layout=False,
            )

    def marks(self) -> None:
        panel, spawns = self.panel, np.argwhere(self.panel.spawns)
        if panel.costly is not None:
            self.mark("Costs more", _thinned(np.argwhere(panel.costly)), 0.5, 1)
        if len(panel.lead) > 1:
            self.mark("The enemy's way in", panel.lead, 0.22, 2)
        if len(spawns) <= FEW_SPAWNS:
            self.mark("Spawn", spawns, 0.66, 6)
        else:
            self.mark("Spawn", _thinned(spawns), 0.45, 1.5)
        if len(panel.loop) == 1:
            self.mark("Sealed in", panel.loop, 0.6, 4)
        else:
            self.mark("The loop", panel.loop, 0.4, 4)
            self.mark("The enemy, as a door moves", panel.turns, 0.6, 4)
        if panel.switched and self.is_readable:
            self.mark("The player closes", _thinned(np.concatenate(panel.switched)), 0.6, 5)

    def pointers(self) -> None:
        panel = self.panel
        for door in panel.fix[:MAX_RINGS]:
            label = "{},{}".format(*panel.box.xy(door[0])) if len(panel.fix) <= MAX_LABELS else ""
            is_scattered = np.ptp(door, axis=0).sum() >= len(door)
            self.ring(door[:1] if is_scattered else door, FIX, label)
        if not self.is_readable:
            if len(panel.loop):
                self.ring(panel.loop, LOOP)
            exits = _thinned(np.argwhere(panel.shades == Shade.EXIT))
            self.axes.plot(*self.xy(exits), "s", color=SHADES[Shade.EXIT][0], ms=5)

    def draw(self) -> dict[str, "Artist"]:
        self.cells()
        self.rulers()
        self.pointers()
        self.marks()
        return self.legend


class _View(NamedTuple):
    panel: Panel
    title: str
    box: Box
    room: int
    """The most pixels that its longer side may take."""

    @property
    def cell_pixels(self) -> float:
        side = max(self.box.width, self.box.height, FEWEST_CELLS)
        return min(max(CELL_PIXELS, LEAST_PANEL_PIXELS / side), self.room / side)


def _around_loop(panel: Panel) -> Box:
    (top, left), (bottom, right) = panel.loop.min(axis=0), panel.loop.max(axis=0)
    side = max(CLOSE_UP_CELLS, int(bottom - top) + 9, int(right - left) + 9)
    x, y = panel.box.xy(((top + bottom) // 2, (left + right) // 2))
    return Box(x - side // 2, y - side // 2, side, side).overlap(panel.box)


def _views(panels: list[Panel]) -> list[_View]:
    if len(panels) > 1:
        return [_View(panel, panel.title, panel.box, SHARED_PANEL_PIXELS) for panel in panels]
    (panel,) = panels
    whole = _View(panel, panel.title, panel.box, LONE_PANEL_PIXELS)
    if whole.cell_pixels >= READABLE_CELL_PIXELS or not len(panel.loop):
        return [whole]
    return [whole, _View(panel, "The exploit, close up", _around_loop(panel), CLOSE_UP_PIXELS)]


def _table(views: list[_View]) -> tuple[list[float], list[float]]:
    """The pixels for each column and each row."""
    columns = math.ceil(math.sqrt(len(views)))
    widths = [max(view.box.width * view.cell_pixels, LEAST_PANEL_PIXELS) for view in views]
    heights = [max(view.box.height * view.cell_pixels, CELL_PIXELS) for view in views]
    return (
        [max(widths[column::columns]) for column in range(columns)],
        [max(heights[first : first + columns]) for first in range(0, len(views), columns)],
    )


class Gallery:
    """The levels of one picture. Past its limit, safe ones make room for the others."""

    def __init__(self) -> None:
        self._panels: list[Panel] = []
        self._count = 0

    def add(self, finding: Finding) -> None:
        self._count += 1
        self._panels.append(Panel.of(finding))
        if len(self._panels) > MAX_PANELS:
            safe = [index for index, panel in enumerate(self._panels) if panel.safe]
            del self._panels[safe[-1] if safe else -1]

    def save(self, path: Path) -> None:
        views = _views(self._panels)
        widths, heights = _table(views)
        width = max(sum(widths) + RULER_PIXELS * len(widths), LEAST_PICTURE_PIXELS)
        height = sum(heights) + TITLE_PIXELS * len(heights) + LEGEND_PIXELS
        with picture(path, width / DPI, height / DPI, DPI) as figure:
            table = figure.add_gridspec(
                len(heights), len(widths), width_ratios=widths, height_ratios=heights
            )
            legend: dict[str, Artist] = {}
            for index, view in enumerate(views):
                axes = figure.add_subplot(table[divmod(index, len(widths))], anchor="N")
                axes.set_title(view.title, loc="left", fontsize=11, color=INK)
                legend |= _Canvas(axes, view.panel, view.box, view.cell_pixels).draw()
            if self._count > len(self._panels):
                shown = f"{len(self._panels)} of {self._count:,} levels"
                figure.suptitle(f"{shown}, with safe ones left out first")
            labels = sorted(legend, key=LEGEND_ORDER.index)
            figure.legend(
                [legend[label] for label in labels],
                labels,
                loc="outside lower center",
                ncols=int(width / LEGEND_COLUMN_PIXELS),
                frameon=False,
                fontsize=9,
            )

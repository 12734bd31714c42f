"""Draws one view of a level."""

import itertools
import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ....output import printable
from ...geometry.drawing import Box, Cells
from ...geometry.lattice import Points
from .panel import Badge, Panel, Shade
from .plane import Plane
from .styles import (
    COLOURS,
    DPI,
    FAINT_INK,
    FAULTS,
    GRADE_COLOURS,
    INK,
    LINK,
    LOOP,
    MARKS,
    POINTS_PER_INCH,
    READABLE_CELL_PIXELS,
    SHADES,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_MARKS, MAX_ARROWS, MAX_PART_NAMES, FEW_SPAWNS = 20_000, 200, 100, 50
MAX_BADGES, BADGES_WITH_DETOURS, MAX_KEPT_CLEAR = 60, 10, 500
MARGIN_PIXELS, RULER_GAP_PIXELS, TICK_PIXELS = 30, 13, 45
BADGE_HEIGHT_PIXELS, DIGIT_PIXELS = 19, 8

_TEXT: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8, "in_layout": False}
_BADGE_SIDES = (0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)
_BADGE_SAMPLES = np.array(list(itertools.product((-1, -0.5, 0, 0.5, 1), (-1, 0, 1))))


def _thinned(cells: Cells) -> Cells:
    return cells[:: 1 + len(cells) // MAX_MARKS]


def _round_step(least: float) -> int:
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


class Canvas:
    """It notes what it draws, for the legend."""

    def __init__(self, axes: "Axes", panel: Panel, view: Box, cell_pixels: float) -> None:
        self.axes, self.panel, self.view, self.cell_pixels = axes, panel, view, cell_pixels
        self.plane = Plane(panel.lattice, panel.box)
        self.low, self.high = self.plane.extent(view)
        self.is_readable = cell_pixels >= READABLE_CELL_PIXELS
        self.legend: dict[str, Any] = {}

    def _in_view(self, cells: Cells) -> NDArray[np.bool_]:
        rows, cols = self.panel.box.slices(self.view)
        is_inside = (cells >= (rows.start, cols.start)) & (cells < (rows.stop, cols.stop))
        return np.asarray(is_inside.all(axis=-1))

    def cells(self) -> None:
        from .raster import Raster

        shades = self.panel.shades[self.panel.box.slices(self.view)]
        self._note_shades(shades)
        self.axes.add_artist(Raster(shades, self.plane, self.view, self.cell_pixels))
        self.axes.set_aspect("equal")
        (left, top), (right, bottom) = self.low, self.high
        margin = MARGIN_PIXELS / self.cell_pixels
        self.axes.set(xlim=(left - margin, right + margin), ylim=(bottom + margin, top - margin))
        self.axes.set_axis_off()

    def _note_shades(self, shades: NDArray[np.uint8]) -> None:
        from matplotlib.patches import Patch

        for shade in map(int, np.unique(shades)):
            if shade >= Shade.FAULT:
                self.legend[FAULTS] = tuple(Patch(color=colour) for colour in GRADE_COLOURS)
            elif shade != Shade.VOID:
                colour, label = SHADES[Shade(shade)]
                self.legend[label] = Patch(facecolor=colour, edgecolor=INK, linewidth=0.4)

    def _text(self, point: Points, text: str, **style: Any) -> None:
        self.axes.text(point[0], point[1], text, **_TEXT | style)

    def rulers(self) -> None:
        """X runs along the first row, and Y along the first column, however those lie."""
        corner, sizes = np.array(self.view[:2]), self.view[2:]
        for axis, (along, outwards) in enumerate([((2, 0), (0, -2)), ((0, 2), (-2, 0))]):
            ahead, out = (
                self.plane.at(corner + way) - self.plane.at(corner) for way in (along, outwards)
            )
            step = _round_step(2 * TICK_PIXELS / (math.hypot(*ahead) * self.cell_pixels))
            gap = out / math.hypot(*out) * (RULER_GAP_PIXELS / self.cell_pixels + 0.6)
            for number in range(
                corner[axis] + -corner[axis] % step, corner[axis] + sizes[axis], step
            ):
                cell = np.where(np.arange(2) == axis, number, corner)
                self._text(self.plane.at(cell) + gap, str(number), color=FAINT_INK)

    def parts(self) -> None:
        for part in self.panel.parts[:MAX_PART_NAMES]:
            if (shown := part.placed.overlap(self.view)).area:
                corners = self.plane.outline(shown)
                self.axes.fill(*corners.T, fill=False, ec=INK, lw=0.8)
                box = {"boxstyle": "square,pad=0.15", "fc": "white", "ec": "none", "alpha": 0.85}
                inset = corners[0] + 4 / self.cell_pixels
                self._text(inset, printable(part.name), ha="left", va="top", fontsize=7, bbox=box)

    def _note_mark(self, label: str) -> None:
        from matplotlib.lines import Line2D

        self.legend[label] = Line2D([], [], **MARKS[label], ms=7, lw=2)

    def mark(self, label: str, cells: Cells, size: float, least: float) -> None:
        """`size` is a share of a cell, and `least` is in points."""
        if (is_shown := self._in_view(cells)).any():
            points = max(size * self.cell_pixels * POINTS_PER_INCH / DPI, least)
            centres = np.where(is_shown[:, None], self.plane.of(cells), np.nan)
            self.axes.plot(*centres.T, **MARKS[label], ms=points, lw=max(points / 2.4, 1.2))
            self._note_mark(label)

    def links(self) -> None:
        from matplotlib.patches import FancyArrowPatch

        flat = self.panel.links[:: 1 + len(self.panel.links) // MAX_ARROWS].astype(np.intp)
        ends = np.stack(np.divmod(flat, self.panel.box.width), axis=-1)
        for source, target in self.plane.of(ends[self._in_view(ends).any(axis=1)]):
            curve = {"connectionstyle": "arc3,rad=0.15", "arrowstyle": "-|>", "mutation_scale": 12}
            arrow = FancyArrowPatch(source, target, **curve, color=LINK, ls="--", lw=1.2)  # type: ignore[arg-type]
            self.axes.add_artist(arrow).set_in_layout(False)
            self._note_mark("Link")

    def marks(self) -> None:
        panel, story, spawns = self.panel, self.panel.story, np.argwhere(self.panel.spawns)
        if panel.costly is not None:
            self.mark("Costs more", _thinned(np.argwhere(panel.costly)), 0.5, 1)
        if len(story.lead) > 1:
            self.mark("The enemy's way in", story.lead, 0.22, 2)
        if len(spawns) <= FEW_SPAWNS:
            self.mark("Spawn", spawns, 0.66, 6)
        else:
            self.mark("Spawn", _thinned(spawns), 0.45, 1.5)
        stranded = spawns[panel.shades[*spawns.T] == Shade.NO_ROUTE]
        self.mark("Spawn with no route", stranded[:FEW_SPAWNS], 1.1, 11)
        if len(story.loop) == 1:
            self.mark("Sealed in", story.loop, 0.6, 4)
        else:
            self.mark("The loop", story.loop, 0.4, 4)
        self.mark("Enemy here: close", _thinned(story.close_at), 0.6, 4)
        self.mark("Enemy here: open", _thinned(story.open_at), 0.55, 4)
        if self.is_readable:
            self.mark("The player closes", _thinned(story.switched), 0.6, 5)
        self.mark("The player", story.player, 1, 9)

    def pointers(self) -> None:
        """Makes a few cells easy to find, however small they are drawn."""
        panel = self.panel
        exits = _thinned(np.argwhere(panel.shades == Shade.EXIT))
        self.axes.plot(*self.plane.of(exits).T, "s", color=COLOURS[Shade.EXIT], ms=5)
        if badges := panel.badges[:MAX_MARKS][::-1]:
            xs, ys = self.plane.of(np.array([badge.cell for badge in badges])).T
            self.axes.scatter(xs, ys, s=14, c=[COLOURS[badge.shade] for badge in badges], lw=0)
        if len(panel.story.loop):
            middle = self.plane.of(panel.story.loop[0])
            self.axes.plot(*middle, "o", ms=16, mfc="none", mec=LOOP, mew=1.6)

    def _cells_hidden(self, places: Points, half: Points) -> NDArray[np.intp]:
        """For a badge at each of these places, how much it would cover of a door, exit or spawn."""
        box, panel = self.panel.box, self.panel
        xy = self.plane.cells_at(places[:, None] + _BADGE_SAMPLES * half) - box[:2]
        cols, rows = xy.clip(0, (box.width - 1, box.height - 1)).transpose(2, 0, 1)
        is_hidden = (panel.shades[rows, cols] >= Shade.DOOR) | panel.spawns[rows, cols]
        return np.asarray(is_hidden.sum(axis=1))

    def _badge(self, badge: Badge, taken: list[tuple[Points, Points]]) -> None:
        """On the side of its door where it hides least. `taken` has centres and half sizes."""
        text = str(badge.rank)
        if badge.rank <= BADGES_WITH_DETOURS:
            text += "  seals" if badge.seals else f"  +{badge.detour:,}"
        pixels = np.array([DIGIT_PIXELS * (len(text) + 1), BADGE_HEIGHT_PIXELS])
        half, door = pixels / 2 / self.cell_pixels, self.plane.of(badge.cell)
        near = np.array(_BADGE_SIDES) * (half + max(0.7, 4 / self.cell_pixels))
        places = door + np.concatenate([near, 2 * near])
        centres, halves = np.array(taken).transpose(1, 0, 2)
        clashes = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        if clashes.all() and badge.rank > BADGES_WITH_DETOURS:
            return
        is_off_the_map = ((places < self.low) | (places > self.high)).any(axis=1)
        best = np.lexsort([self._cells_hidden(places, half), is_off_the_map, clashes])[0]
        place, colour = places[best], COLOURS[badge.shade]
        taken.append((place, half))
        self.axes.plot(*np.array([place, door]).T, color=INK, lw=0.8, zorder=1.5)
        is_dark = colour in GRADE_COLOURS[len(GRADE_COLOURS) // 2 :]
        box = {"boxstyle": "round,pad=0.25", "fc": colour, "ec": "white", "lw": 0.8}
        self._text(
            place, text, color="white" if is_dark else INK, weight="bold", bbox=box, zorder=5
        )

    def badges(self) -> None:
        story = self.panel.story
        in_view = (badge for badge in self.panel.badges if self._in_view(badge.cell))
        shown = list(itertools.islice(in_view, MAX_BADGES))
        walked = np.concatenate([story.loop, story.close_at, story.open_at])
        walked = walked[:: 1 + len(walked) // MAX_KEPT_CLEAR]
        busy = [*(badge.cell for badge in shown), *walked, *story.player]
        taken = [(self.plane.of(cell), np.full(2, 0.5)) for cell in busy]
        for badge in shown:
            self._badge(badge, taken)

    def draw(self) -> dict[str, Any]:
        self.cells()
        self.rulers()
        self.parts()
        self.links()
        if not self.is_readable:
            self.pointers()
        self.marks()
        self.badges()
        return self.legend

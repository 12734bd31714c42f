"""Which cells of a staggered or hexagonal map an object takes. The rules are those of `shapes`."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from ..limits import CELLS_PER_POINT
from .drawing import Box, Mask, Shape
from .lattice import Lattice, Points
from .shapes import Line, Outline, mark

SAMPLES_PER_UNIT = 8
SHRINKING = 1e-4
"""A rectangle around one diamond has four other centres at its corners, and takes none of them."""


def _bounds(points: Points) -> Box:
    left, top = (math.floor(edge) - 1 for edge in points.min(axis=0))
    right, bottom = (math.floor(edge) + 1 for edge in points.max(axis=0))
    return Box(left, top, right - left, bottom - top)


@dataclass(frozen=True)
class _Path:
    """The cells under a line."""

    points: Points
    lattice: Lattice

    def _samples(self) -> list[int]:
        lengths = np.abs(np.diff(self.points, axis=0)).max(axis=1)
        return [math.ceil(length * SAMPLES_PER_UNIT) + 1 for length in lengths]

    def bounds(self) -> Box:
        return _bounds(self.points)

    def work(self, window: Box) -> int:
        return window.area + sum(self._samples()) * CELLS_PER_POINT

    def mask(self, window: Box) -> Mask:
        passed = np.zeros((window.height, window.width), np.bool_)
        for ends, count in zip(itertools.pairwise(self.points), self._samples(), strict=True):
            mark(passed, self.lattice.cells_at(np.linspace(*ends, count)) - window[:2])
        return passed

    def least(self) -> None:
        return None


@dataclass(frozen=True)
class _Area:
    outline: Outline
    lattice: Lattice

    def bounds(self) -> Box:
        return _bounds(self.outline.points)

    def work(self, window: Box) -> int:
        return 2 * self.outline.work(window)

    def mask(self, window: Box) -> Mask:
        """The lines that are moved make one square grid, and those that are not make another."""
        points = self.outline.points
        points = points + np.sign(points.mean(axis=0) - points) * SHRINKING
        moved, unmoved = (
            self.outline.with_points(points - self.lattice.displacement(is_moved)).mask(window)
            for is_moved in (True, False)
        )
        lines = np.ogrid[window.top : window.bottom, window.left : window.right]
        return np.where(self.lattice.is_moved(lines[1 - self.lattice.axis]), moved, unmoved)

    def least(self) -> _Path:
        low, high = self.outline.points.min(axis=0), self.outline.points.max(axis=0)
        reach = (high - low - 1).clip(0) / 2
        return _Path((low + high) / 2 + np.array([-reach, reach]), self.lattice)


def on_lattice(outline: Outline, lattice: Lattice) -> Shape:
    if not lattice.is_staggered:
        return outline
    if isinstance(outline, Line) and len(outline.points) > 1:
        return _Path(outline.points, lattice)
    return _Area(outline, lattice)

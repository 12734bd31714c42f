"""Which cells a shape takes: those whose centres it covers, and at least one.

Lengths are in cells, so a cell's centre is at X + 0.5, Y + 0.5. A centre on a shape's left or top
edge is covered, and one on its right or bottom edge is not.
"""

import copy
import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..limits import CELLS_PER_POINT
from .drawing import Box, Mask
from .lattice import Indices, Points

UNIT_SQUARE: Points = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
DIGITS = 6
"""Positions are rounded, or a quarter turn would move an edge just off a centre."""
_SLACK = 10.0**-DIGITS / 2


def first_centre(edge: float) -> int:
    """The first cell whose centre is at or after `edge`."""
    return math.ceil(edge - 0.5 - _SLACK)


def centres(start: int, stop: int) -> NDArray[np.float64]:
    return np.arange(start, stop, dtype=np.float64) + 0.5


def mark(mask: Mask, cells: Indices) -> None:
    """Sets those of the cells, given as X and Y, that are in it."""
    cols, rows = cells[((cells >= 0) & (cells < mask.shape[::-1])).all(axis=1)].T
    mask[rows, cols] = True


class Rectangle(NamedTuple):
    """An upright one, which most objects are. It needs no arrays, which are slow at this size."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def at(x: float, y: float, width: float, height: float) -> "Rectangle":
        """A negative size reaches to the left, or up."""
        left, top = x + min(width, 0), y + min(height, 0)
        return Rectangle(left, top, left + abs(width), top + abs(height))

    def corners(self) -> Points:
        left, top, right, bottom = self
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float64)

    def bounds(self) -> Box:
        col, row = first_centre(self.left), first_centre(self.top)
        return Box(col, row, first_centre(self.right) - col, first_centre(self.bottom) - row)

    def work(self, window: Box) -> int:
        return window.area

    def mask(self, window: Box) -> Mask:
        return np.ones((window.height, window.width), np.bool_)

    def least(self) -> "Rectangle":
        """The cell under its middle, or the row of them if it is long and thin, as doors are."""
        x = math.floor((self.left + self.right) / 2 + _SLACK)
        y = math.floor((self.top + self.bottom) / 2 + _SLACK)
        spanned = self.bounds()
        if spanned.width and not spanned.height:
            return self._replace(top=y, bottom=y + 1)
        if spanned.height and not spanned.width:
            return self._replace(left=x, right=x + 1)
        return Rectangle(x, y, x + 1, y + 1)


class Outline:
    def __init__(self, points: Points) -> None:
        self.points = points

    def mask(self, window: Box) -> Mask:
        raise NotImplementedError

    def with_points(self, points: Points) -> "Outline":
        other = copy.copy(self)
        other.points = points
        return other

    def extent(self) -> Rectangle:
        return Rectangle(*self.points.min(0).tolist(), *self.points.max(0).tolist())

    def bounds(self) -> Box:
        return self.extent().bounds()

    def least(self) -> Rectangle:
        return self.extent().least()

    def work(self, window: Box) -> int:
        return window.area + len(self.points) * (window.width + window.height + CELLS_PER_POINT)


class Polygon(Outline):
    def mask(self, window: Box) -> Mask:
        """A centre is inside if an odd number of edges cross its row at or before it."""
        crossings = np.zeros((window.height, window.width + 1), np.bool_)
        corners = (self.points - (window.left, window.top)).tolist()
        for (x0, y0), (x1, y1) in itertools.pairwise([*corners, corners[0]]):
            first, stop = first_centre(min(y0, y1)), first_centre(max(y0, y1))
            rows = np.arange(max(first, 0), min(stop, window.height))
            if rows.size:
                xs = x0 + (rows + 0.5 - y0) * (x1 - x0) / (y1 - y0)
                cols = np.ceil(xs.round(DIGITS) - 0.5).clip(0, window.width)
                crossings[rows, cols.astype(np.intp)] ^= True
        return np.logical_xor.accumulate(crossings[:, :-1], axis=1)


class Rounded(Outline):
    """An ellipse, or a capsule, in the frame with these four corners."""

    def __init__(self, corners: Points, radii: tuple[float, float]) -> None:
        """`radii` are those of its corners, as shares of the frame's sides."""
        super().__init__(corners)
        self._radii = np.array(radii)

    def mask(self, window: Box) -> Mask:
        inside = np.zeros((window.height, window.width), np.bool_)
        sides = self.points[[1, 3]] - self.points[0]
        if abs(np.linalg.det(sides)) < 10**-DIGITS:
            return inside
        to_frame, middle = np.linalg.inv(sides), self.points.mean(axis=0)
        along_row = np.outer(centres(window.left, window.right) - middle[0], to_frame[0])
        for row, y in enumerate(centres(window.top, window.bottom) - middle[1]):
            past_straight = (np.abs(along_row + y * to_frame[1]) - (0.5 - self._radii)).clip(0)
            inside[row] = np.square(past_straight / self._radii).sum(axis=1).round(DIGITS) <= 1
        return inside

    def work(self, window: Box) -> int:
        return 4 * window.area + window.height * CELLS_PER_POINT


class Line(Outline):
    """It has no inside, so it takes the cells that it passes through."""

    def bounds(self) -> Box:
        left, top, right, bottom = self.extent()
        col, row = math.floor(left), math.floor(top)
        return Box(col, row, max(math.ceil(right) - col, 1), max(math.ceil(bottom) - row, 1))

    def mask(self, window: Box) -> Mask:
        passed = np.zeros((window.height, window.width), np.bool_)
        size, corner, bounds = (
            (window.width, window.height),
            (window.left, window.top),
            self.bounds(),
        )
        last = np.subtract((bounds.right - 1, bounds.bottom - 1), corner)
        for start, end in itertools.pairwise(self.points - corner):
            # Between two crossings of the grid's lines, it stays in one cell.
            crossings = [
                (np.arange(lines + 1) - origin) / length
                for lines, origin, length in zip(size, start, end - start, strict=True)
                if length
            ]
            times = np.unique(np.concatenate([[0, 1], *crossings]).clip(0, 1).round(12))
            cells = np.floor(start + np.outer((times[:-1] + times[1:]) / 2, end - start))
            # A stretch along its far edge belongs to the last cell of its bounds.
            mark(passed, np.minimum(cells, last).astype(np.int64))
        return passed

"""Puts the levels of a world on one grid of cells, though LDtk places and sizes them in pixels.

Each goes to the nearest cell. A level that ends within a cell takes all of it, so those after it
move on to make room. No cell is lost, and levels touch where they do in the editor.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...geometry.drawing import Box


class OutOfStep(Exception):
    """Its arguments are the indices of two levels that touch, and cannot be lined up."""


class _Axis:
    """Where each level starts and ends along X or along Y."""

    def __init__(self, starts: NDArray[np.int64], lengths: NDArray[np.int64], cell: int) -> None:
        self.starts, self.ends, self._cell = starts, starts + lengths, cell
        self.nearest = (2 * starts + cell) // (2 * cell)
        self.cells, self.counts = self.nearest.copy(), -(-lengths // cell)

    def level_with(self, index: int) -> NDArray[np.bool_]:
        return np.asarray((self.starts < self.ends[index]) & (self.ends > self.starts[index]))

    def make_room(self, across: "_Axis") -> None:
        for index in np.argsort(self.starts).tolist():
            before = np.flatnonzero(across.level_with(index) & (self.ends <= self.starts[index]))
            stays_apart = self.nearest[before] + self.counts[before] < self.nearest[index]
            stays_apart |= self.ends[before] + self._cell <= self.starts[index]
            free = self.cells[before] + self.counts[before] + stays_apart
            self.cells[index] = free.max(initial=self.nearest[index])

    def check_seams(self, across: "_Axis") -> None:
        """Levels that touch must still do so, and must not have slid a cell along each other."""
        slips = across.cells * self._cell - across.starts
        for index, start in enumerate(self.starts.tolist()):
            for other in np.flatnonzero(across.level_with(index) & (self.ends == start)).tolist():
                is_parted = self.cells[other] + self.counts[other] != self.cells[index]
                if is_parted or abs(slips[other] - slips[index]) >= self._cell:
                    raise OutOfStep(other, index)


def corners_in_cells(pixels: Sequence[Box], cell: int) -> list[tuple[int, int]]:
    left, top, width, height = np.array(pixels, np.int64).T
    x, y = _Axis(left, width, cell), _Axis(top, height, cell)
    x.make_room(y)
    y.make_room(x)
    x.check_seams(y)
    y.check_seams(x)
    return list(zip(x.cells.tolist(), y.cells.tolist(), strict=True))

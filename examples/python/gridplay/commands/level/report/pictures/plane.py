"""Where a level's cells lie in a picture: as on the editor's screen, and each of area 1."""

import math

import numpy as np

from ...geometry.drawing import Box, Cells
from ...geometry.lattice import Indices, Lattice, Points
from ...geometry.shapes import UNIT_SQUARE


class Plane:
    def __init__(self, lattice: Lattice, box: Box) -> None:
        self._lattice, self._corner = lattice, (box.left, box.top)
        self._from_units = lattice.to_pixels / math.sqrt(abs(np.linalg.det(lattice.to_pixels)))

    def at(self, xy: Indices) -> Points:
        """The centres of cells that are given as X and Y."""
        return np.asarray(self._lattice.centres(xy) @ self._from_units)

    def of(self, cells: Cells) -> Points:
        """The centres of cells that are given as a row and a column."""
        return self.at(cells[..., ::-1] + self._corner)

    def cells_at(self, points: Points) -> Indices:
        return self._lattice.cells_at(points @ np.linalg.inv(self._from_units))

    def outline(self, box: Box) -> Points:
        """The corners of a frame around these cells."""
        far = np.array((box.width, box.height), np.float64)
        if self._lattice.is_staggered:
            far += self._lattice.displacement(True) + self._lattice.displacement(False)
        return np.asarray((UNIT_SQUARE * far + (box.left, box.top)) @ self._from_units)

    def extent(self, box: Box) -> tuple[Points, Points]:
        corners = self.outline(box)
        return corners.min(axis=0), corners.max(axis=0)

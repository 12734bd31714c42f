"""How a map's cells lie on the editor's screen, and which of them touch.

Two measures are used. *Pixels* are the screen's. *Units* count steps from one cell to the next along
X and Y, so that the cell X,Y has its centre at X + 0.5, Y + 0.5. In a staggered or hexagonal map,
every other row or column is then moved on by half a unit.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""X and Y, along the last axis."""
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Lattice:
    """The fields are those of a Tiled map."""

    orientation: str = "orthogonal"
    tile_size: tuple[int, int] = (1, 1)
    skew: tuple[float, float] = (0, 0)
    stagger_axis: str | None = None
    """With "y", every other row is moved to the right; with "x", every other column down."""
    stagger_index: str | None = None
    side_length: int = 0

    @property
    def is_staggered(self) -> bool:
        """Hexagonal maps are too."""
        return self.stagger_axis is not None

    @property
    def is_seen_from_above(self) -> bool:
        """Then a picture covers cells. Otherwise it stands upright on them."""
        return self.orientation in ("orthogonal", "oblique")

    @property
    def is_hexagonal(self) -> bool:
        return self.orientation == "hexagonal"

    @property
    def axis(self) -> int:
        """Of X and Y, the one that counts the staggered lines."""
        return int(self.stagger_axis == "y")

    @property
    def _tip(self) -> int:
        """The pixels by which a staggered line reaches into the next."""
        return (self.tile_size[self.axis] - self.side_length) // 2

    @cached_property
    def to_pixels(self) -> Points:
        """Units, times this, are pixels."""
        (width, height), (skew_x, skew_y) = self.tile_size, self.skew
        if self.orientation == "isometric":
            return np.array([(width / 2, height / 2), (-width / 2, height / 2)])
        matrix = np.array([(width, skew_y), (skew_x, height)], np.float64)
        if self.is_staggered:
            along = 1 - self.axis
            matrix[self.axis, self.axis] = max(self._tip + self.side_length, 1)
            # Tiled moves a line by a whole number of pixels, and spaces its tiles twice as far.
            matrix[along, along] = max(self.tile_size[along] // 2 * 2, 1)
        return matrix

    @cached_property
    def to_units(self) -> Points:
        return np.asarray(np.linalg.inv(self.to_pixels), np.float64)

    def is_moved(self, lines: Indices) -> NDArray[np.bool_]:
        return np.asarray(lines % 2 == (self.stagger_index == "odd"))

    def displacement(self, is_moved: bool | NDArray[np.bool_]) -> Points:
        """How far a staggered line's centres are from X + 0.5, Y + 0.5."""
        overhang = self._tip / self.to_pixels[self.axis, self.axis]
        across, along = np.eye(2)[[self.axis, 1 - self.axis]]
        return np.asarray((across * overhang + np.multiply.outer(is_moved, along)) / 2)

    def centres(self, cells: Indices) -> Points:
        """In units, of cells given as X and Y."""
        centres = cells.astype(np.float64) + 0.5
        if self.is_staggered:
            centres += self.displacement(self.is_moved(cells[..., self.axis]))
        return centres

    def cells_at(self, points: Points) -> Indices:
        """The X and Y of the cell under each point, which is in units."""
        first = np.floor(points).astype(np.int64)
        if not self.is_staggered:
            return first
        # The point is in this line, or in a tip of the line before.
        candidates, distances = [], []
        for line in first[..., self.axis], first[..., self.axis] - 1:
            cells = np.floor(points - self.displacement(self.is_moved(line))).astype(np.int64)
            cells[..., self.axis] = line
            gap = np.abs(points - self.centres(cells))
            across = gap[..., self.axis] * self.to_pixels[self.axis, self.axis]
            candidates.append(cells)
            distances.append(across + gap[..., 1 - self.axis] * 2 * self._tip)
        return np.where((distances[0] <= distances[1])[..., None], *candidates)

    def whole_cells(self, units: Points) -> Points:
        """The part of an offset that moves tiles to other cells. The rest only nudges them."""
        period = np.ones(2)
        period[self.axis] += self.is_staggered
        return np.asarray(np.trunc((units / period).round(6)) * period)

    def neighbours(self, is_moved: bool, diagonal: bool = False) -> list[tuple[int, int]]:
        """From a staggered cell, X and Y to those that share a side, or else only a corner."""
        in_line = [(-1, 0), (1, 0)]
        if diagonal:
            steps = [*in_line, (0, -2), (0, 2)]
        else:
            steps = [(along + is_moved, across) for across in (-1, 1) for along in (-1, 0)]
            steps += in_line if self.is_hexagonal else []
        return steps if self.axis else [(across, along) for along, across in steps]

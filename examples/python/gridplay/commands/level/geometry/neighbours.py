"""Which cells touch. The library knows that of square cells, and is told it of staggered ones."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .drawing import Drawing, Mask

Offset = tuple[int, int]
"""Along X and Y."""

_BRICK_LENGTH = 4


def seen_at(cells: NDArray[Any], offset: Offset) -> NDArray[Any]:
    """For each cell, the value of the one at this offset from it, or zero if that is off the map."""
    (across, down), (height, width) = offset, cells.shape
    padded = np.pad(cells, 2)
    return padded[2 + down : 2 + down + height, 2 + across : 2 + across + width]


def _moved_lines(drawing: Drawing) -> Mask:
    """It broadcasts over the cells."""
    box, lattice = drawing.box, drawing.lattice
    lines = np.ogrid[box.top : box.bottom, box.left : box.right]
    return lattice.is_moved(lines[1 - lattice.axis])


def offsets(drawing: Drawing, diagonal: bool = False) -> Iterator[tuple[Mask, Offset]]:
    """Each way to a staggered cell's neighbour, after the cells for which it holds."""
    moved = _moved_lines(drawing)
    for is_moved in False, True:
        for offset in drawing.lattice.neighbours(is_moved, diagonal):
            yield moved == is_moved, offset


def in_blocks(cells: Mask, drawing: Drawing) -> Mask:
    """A cell of each block of two by two among them, which on a staggered map is a rhombus."""
    lattice = drawing.lattice
    if not lattice.is_staggered:
        right, below, between = (seen_at(cells, offset) for offset in ((1, 0), (0, 1), (1, 1)))
        return np.asarray(cells & right & below & between)
    blocks = np.zeros_like(cells)
    for is_moved in False, True:
        *in_line, _, beyond = lattice.neighbours(is_moved, diagonal=True)
        left, right = (seen_at(cells, each) for each in lattice.neighbours(is_moved)[2:4])
        for fourth in [beyond, *in_line] if lattice.is_hexagonal else [beyond]:
            blocks |= (_moved_lines(drawing) == is_moved) & left & right & seen_at(cells, fourth)
    return np.asarray(cells & blocks)


class Bricks:
    """Staggered cells as bricks in a wall of square cells, where they share the same sides.

    Diamonds in one line share only a corner, so their bricks have a gap between them.
    """

    def __init__(self, drawing: Drawing) -> None:
        self._is_turned = not drawing.lattice.axis
        self._filled = _BRICK_LENGTH - (not drawing.lattice.is_hexagonal)
        self._moved = _moved_lines(drawing).ravel()

    def _parts(self, length: int) -> Iterator[tuple[Mask, slice]]:
        """For the first square of each brick, then the second, and so on: its lines and places."""
        for square, is_moved in itertools.product(range(self._filled), (False, True)):
            start = square + is_moved * _BRICK_LENGTH // 2
            yield (
                self._moved == is_moved,
                slice(start, start + length * _BRICK_LENGTH, _BRICK_LENGTH),
            )

    def lay(self, cells: NDArray[Any], between: int) -> NDArray[Any]:
        lines = cells.T if self._is_turned else cells
        count, length = lines.shape
        wall = np.full((count, (length + 1) * _BRICK_LENGTH), between, cells.dtype)
        for chosen, places in self._parts(length):
            wall[chosen, places] = lines[chosen]
        return wall

    def take(self, wall: NDArray[Any]) -> NDArray[Any]:
        """The reverse of `lay`."""
        length = wall.shape[1] // _BRICK_LENGTH - 1
        lines = np.empty((len(wall), length), wall.dtype)
        for chosen, places in self._parts(length):
            lines[chosen] = wall[chosen, places]
        return lines.T if self._is_turned else lines

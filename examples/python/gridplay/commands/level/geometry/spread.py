"""The cells under tiles that are larger than their own."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..limits import CELLS_PER_POINT
from .drawing import Box, Mask
from .lattice import Indices
from .shapes import mark
from .tiles import Tiles


@dataclass(frozen=True)
class Stamp:
    """Tiles that each take the same cells around them."""

    tiles: Tiles
    steps: list[Indices]
    """X and Y, from a tile's cell. A staggered map has those of an even line, and of an odd one."""
    axis: int
    """The one that counts the lines."""

    def stays_in_its_cell(self) -> bool:
        return not any(steps.any() for steps in self.steps)

    def bounds(self) -> Box:
        box, steps = self.tiles.bounds(), np.concatenate(self.steps)
        return Box.around([box.moved(*step.tolist()) for step in (steps.min(0), steps.max(0))])

    def terms(self) -> Iterator[list[Indices]]:
        """Pairs of lists, the shorter first. A cell is the sum of any two, one from each."""
        places = self.tiles.places()
        for line, steps in enumerate(self.steps):
            yield sorted((places[places[:, self.axis] % len(self.steps) == line], steps), key=len)


@dataclass(frozen=True)
class Spread:
    stamps: list[Stamp]

    def bounds(self) -> Box:
        return Box.around([stamp.bounds() for stamp in self.stamps])

    def work(self, window: Box) -> int:
        terms = (pair for stamp in self.stamps for pair in stamp.terms())
        unpacking = sum(stamp.tiles.work(window) for stamp in self.stamps)
        return unpacking + sum(len(few) * (len(many) + CELLS_PER_POINT) for few, many in terms)

    def mask(self, window: Box) -> Mask:
        taken = np.zeros((window.height, window.width), np.bool_)
        for few, many in (pair for stamp in self.stamps for pair in stamp.terms()):
            for one in few:
                mark(taken, many + one - window[:2])
        return taken

    def least(self) -> None:
        return None

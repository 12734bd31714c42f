"""The cells under tiles that are larger than their own."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..limits import CELLS_PER_POINT
from .drawing import Box, Mask
from .lattice import Indices
from .shapes import mark
from .tiles import TileLayer

CELLS_PER_PLACE = 16
"""What a cell counts as when it is kept as X and Y, for the memory that it takes."""


@dataclass(frozen=True)
class Stamp:
    """Tiles that each take the same cells around them."""

    layer: TileLayer
    number: int
    steps: list[Indices]
    """X and Y, from a tile's cell. A staggered map has those of an even line, and of an odd one."""
    axis: int
    """The one that counts the lines."""

    def stays_in_its_cell(self) -> bool:
        return not any(steps.any() for steps in self.steps)

    def bounds(self) -> Box:
        places, steps = self.layer.places[self.number], np.concatenate(self.steps)
        first, last = places.min(0) + steps.min(0), places.max(0) + steps.max(0)
        return Box(*first.tolist(), *(last - first + 1).tolist())

    def terms(self) -> Iterator[list[Indices]]:
        """Pairs of lists, the shorter first. A cell is the sum of any two, one from each."""
        places = self.layer.places[self.number]
        for line, steps in enumerate(self.steps):
            yield sorted((places[places[:, self.axis] % len(self.steps) == line], steps), key=len)


@dataclass(frozen=True)
class Spread:
    stamps: list[Stamp]

    def bounds(self) -> Box:
        return Box.around([stamp.bounds() for stamp in self.stamps])

    def work(self, window: Box) -> int:
        terms = (pair for stamp in self.stamps for pair in stamp.terms())
        marking = sum(len(few) * (len(many) + CELLS_PER_POINT) for few, many in terms)
        places = sum(len(stamp.layer.places[stamp.number]) for stamp in self.stamps)
        # Most of the window stays blank, and a layer may have hundreds of kinds.
        return marking + places * CELLS_PER_PLACE + window.area // CELLS_PER_PLACE

    def mask(self, window: Box) -> Mask:
        taken = np.zeros((window.height, window.width), np.bool_)
        for few, many in (pair for stamp in self.stamps for pair in stamp.terms()):
            for one in few:
                mark(taken, many + one - window[:2])
        return taken

    def least(self) -> None:
        return None

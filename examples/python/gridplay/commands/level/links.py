"""Teleporters and stairs: objects that are a step to the object that they refer to."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ..files import InputError
from .drawing import Cells, Feature, Mask
from .limits import MAX_LINKS, TOO_MANY_LINKS
from .painter import Painter


class Teleporters:
    def __init__(
        self, picked: Sequence[Feature], features: Sequence[Feature], painter: Painter
    ) -> None:
        by_identity = {feature.identity: feature for feature in features} if picked else {}
        self._painter = painter
        self.pairs = [
            (source, by_identity[reference])
            for source in picked
            for reference in source.references
            if reference in by_identity
        ]
        self.unlinked = [
            source
            for source in picked
            if source.is_object and by_identity.keys().isdisjoint(source.references)
        ]

    def steps(self, walls: Mask, error: Callable[[str], InputError]) -> NDArray[np.uint32]:
        """From each cell of a source to the middle of its target, as flat cells."""

        def open_cells(feature: Feature) -> Cells:
            stroke = self._painter.stroke(feature)
            cells = stroke.cells() if stroke else np.empty((0, 2), np.intp)
            if not len(cells := cells[~walls[tuple(cells.T)]]):
                where = "inside a wall" if stroke else "outside the map"
                raise error(f"{feature.place} ends a link, but is {where}; --links NAME chooses")
            return np.asarray(cells)

        steps, count, flat = [np.empty((0, 2), np.uint32)], 0, (walls.shape[1], 1)
        for source, target in self.pairs:
            sources, targets = open_cells(source) @ flat, open_cells(target)
            if (count := count + len(sources)) > MAX_LINKS:
                raise error(TOO_MANY_LINKS)
            middle = targets[np.square(targets - targets.mean(axis=0)).sum(axis=1).argmin()] @ flat
            sources = sources[sources != middle]
            steps.append(np.stack([sources, np.full_like(sources, middle)], 1).astype(np.uint32))
        return np.concatenate(steps)

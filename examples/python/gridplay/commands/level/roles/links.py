"""Teleporters and stairs: objects that are a step to the object that they refer to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ...files import InputError
from ..geometry.drawing import Cells, Feature, Mask, Part
from ..geometry.painter import Painter
from ..limits import MAX_LINKS, TOO_MANY_LINKS
from .names import Kind
from .obvious import names_a_map


def _properties(feature: Feature) -> Iterator[list[str]]:
    """Each key and value."""
    return (name.text.split("=", 1) for name in feature.names if name.kind is Kind.PROPERTY)


def may_leave_the_map(source: Feature) -> bool:
    return bool(source.references) or any(names_a_map(*each) for each in _properties(source))


class _Objects:
    """Finds what an object refers to. Before Tiled 1.4, only its name could say so."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self._by_identity = {feature.identity: feature for feature in features}
        self._by_label = defaultdict[tuple[Part | None, str], list[Feature]](list)
        for feature in features:
            if feature.label:
                self._by_label[feature.part, feature.label].append(feature)

    def targets_of(self, source: Feature) -> list[Feature]:
        if may_leave_the_map(source):
            return list(filter(None, map(self._by_identity.get, source.references)))
        values = dict.fromkeys(value for _, value in _properties(source) if value != source.label)
        namesakes = (self._by_label.get((source.part, value), []) for value in values)
        return [each[0] for each in namesakes if len(each) == 1]


class Teleporters:
    def __init__(
        self, picked: Sequence[Feature], features: Sequence[Feature], painter: Painter
    ) -> None:
        objects = _Objects(features if picked else [])
        targets = {source: objects.targets_of(source) for source in picked if source.is_object}
        self._painter = painter
        self.pairs = [(source, target) for source in targets for target in targets[source]]
        arrivals = {target for _, target in self.pairs}
        self.unlinked = [each for each in targets if not targets[each] and each not in arrivals]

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

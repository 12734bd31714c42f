"""Joins the maps or levels of a world into one drawing."""

from dataclasses import replace

import numpy as np

from ...wording import quoted
from ..geometry.drawing import Box, Drawing, Part
from ..limits import MAX_WORLD_PARTS, check_size
from .record import Record


def check_part_count(world: Record, count: int) -> None:
    if not count:
        raise world.error("the world has no maps")
    if count > MAX_WORLD_PARTS:
        raise world.error(f"the world is past the limit of {MAX_WORLD_PARTS:,} maps")


class World:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._placed: list[tuple[Part, Drawing]] = []
        self._box: Box | None = None

    def add(self, name: str, drawing: Drawing, shift: tuple[int, int]) -> None:
        """A world that grows past a map's limits is refused here, before more of it is read."""
        part = Part(name, drawing.box, shift)
        if self._placed and drawing.lattice != self._placed[0][1].lattice:
            first = quoted(self._placed[0][0].name)
            raise self._record.error(f"{first} and {quoted(name)} differ in their grids")
        self._box = Box.around([self._box or part.placed, part.placed])
        check_size(self._record.path, "the world", self._box.width, self._box.height)
        self._placed.append((part, drawing))

    def _refuse_overlaps(self, box: Box, parts: list[Part]) -> None:
        taken = np.zeros((box.height, box.width), np.bool_)
        for part in parts:
            if taken[window := box.slices(part.placed)].any():
                other = next(each for each in parts if each.placed.overlap(part.placed).area)
                names = f"{quoted(other.name)} and {quoted(part.name)}"
                raise self._record.error(f"{names} overlap, so they cannot be one map")
            taken[window] = True

    def joined(self, name: str | None) -> Drawing:
        parts = [part for part, _ in self._placed]
        box = Box.around([part.placed for part in parts])
        self._refuse_overlaps(box, parts)
        features = [
            replace(feature, part=part, place=f"{quoted(part.name)}, {feature.place}")
            for part, drawing in self._placed
            for feature in drawing.features
        ]
        return Drawing(name, box, features, self._placed[0][1].lattice, parts)

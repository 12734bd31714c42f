"""Turns a drawing's features into its cells."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ....maze import Cell
from ..limits import Budget
from .drawing import Cells, Drawing, Feature, Mask, Shape
from .tiles import by_layer


class Stroke(NamedTuple):
    """The cells of one feature: those of `mask`, which lies at `window` in the drawing."""

    window: tuple[slice, slice]
    mask: Mask

    def first(self) -> Cell:
        row, col = divmod(int(self.mask.argmax()), self.mask.shape[1])
        return self.window[0].start + row, self.window[1].start + col

    def cells(self) -> Cells:
        return np.asarray(np.argwhere(self.mask) + [side.start for side in self.window])


class Painter:
    def __init__(self, drawing: Drawing, budget: Budget) -> None:
        self._drawing, self._budget = drawing, budget
        self.outside: dict[str, None] = {}
        """The places of the objects that were asked for, and are not on the map."""

    def blank(self) -> Mask:
        return np.zeros((self._drawing.box.height, self._drawing.box.width), np.bool_)

    def _clipped(self, feature: Feature, shape: Shape | None) -> Stroke | None:
        box, part = self._drawing.box, feature.part
        if shape is None or not (window := shape.bounds().overlap(part.box if part else box)).area:
            return None
        self._budget.spend(shape.work(window), feature.place)
        mask = shape.mask(window)
        placed = window.moved(*part.shift) if part else window
        return Stroke(box.slices(placed), mask) if mask.any() else None

    def stroke(self, feature: Feature) -> Stroke | None:
        shape = feature.shape
        stroke = self._clipped(feature, shape) or self._clipped(feature, shape.least())
        if stroke is None and feature.is_object:
            self.outside[feature.place] = None
        return stroke

    def paint(self, features: Iterable[Feature]) -> Mask:
        cells = self.blank()
        for window, mask in filter(None, map(self.stroke, by_layer(features))):
            cells[window] |= mask
        return cells

"""A layer of numbered tiles, and the shape of those that have certain numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import zstandard
from numpy.typing import NDArray

from ..limits import CELLS_PER_POINT
from .drawing import Box, Feature, Mask
from .lattice import Indices
from .shapes import Rectangle, centres

Numbers = NDArray[np.uint32]


class _Patch:
    """A rectangle of tiles. It stays compressed until a name picks some, which few layers see."""

    def __init__(self, numbers: Numbers, left: float, top: float, scale: float) -> None:
        rows, cols = np.flatnonzero(numbers.any(axis=1)), np.flatnonzero(numbers.any(axis=0))
        numbers = numbers[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        left, top = left + int(cols[0]) * scale, top + int(rows[0]) * scale
        height, width = numbers.shape
        self.box = Rectangle.at(left, top, width * scale, height * scale).bounds()
        self.size = numbers.size
        self._left, self._top, self._scale, self._width = left, top, scale, width
        # The compressor's own result keeps room for the worst case.
        self._packed = bytearray(zstandard.compress(numbers.tobytes(), 1))

    def numbers(self) -> Numbers:
        return np.frombuffer(zstandard.decompress(self._packed), np.uint32).reshape(-1, self._width)

    def mask(self, window: Box, wanted: list[int]) -> Mask:
        filled = np.isin(self.numbers(), np.array(wanted, np.uint32))
        rows = (centres(window.top, window.bottom) - self._top) // self._scale
        cols = (centres(window.left, window.right) - self._left) // self._scale
        filled = filled.take(rows.astype(np.intp), axis=0, mode="clip")
        return filled.take(cols.astype(np.intp), axis=1, mode="clip")


class TileLayer:
    """It is filled by `add` before its box is asked for. The number 0 is no tile."""

    def __init__(self) -> None:
        self.patches: list[_Patch] = []

    def add(self, numbers: Numbers, left: float = 0, top: float = 0, scale: float = 1) -> None:
        """Each of these tiles is `scale` cells wide."""
        if numbers.any():
            self.patches.append(_Patch(numbers, left, top, scale))

    @cached_property
    def box(self) -> Box:
        return Box.around([patch.box for patch in self.patches])

    @cached_property
    def places(self) -> dict[int, Indices]:
        """For each number, the X and Y of its tiles, if they are one cell wide."""
        numbers, cells = [], []
        for patch in self.patches:
            unpacked = patch.numbers()
            numbers.append(unpacked[unpacked != 0])
            cells.append(np.argwhere(unpacked)[:, ::-1] + patch.box[:2])
        order = np.argsort(flat := np.concatenate(numbers))
        kinds = distinct(flat)
        groups = np.split(np.concatenate(cells)[order], np.searchsorted(flat[order], kinds[1:]))
        return dict(zip(kinds.tolist(), groups, strict=True))


def _without_repeats(flat: Numbers) -> Numbers:
    return np.append(flat[:1], flat[1:][flat[1:] != flat[:-1]])


def distinct(numbers: Numbers) -> Numbers:
    """The tiles that occur. Most repeat their neighbour, and need not be sorted."""
    found = _without_repeats(np.sort(_without_repeats(numbers.ravel())))
    return np.asarray(found[found != 0], np.uint32)


@dataclass(frozen=True)
class Tiles:
    layer: TileLayer
    numbers: list[int]

    def bounds(self) -> Box:
        return self.layer.box

    def work(self, window: Box) -> int:
        return max(window.area, sum(patch.size + CELLS_PER_POINT for patch in self.layer.patches))

    def mask(self, window: Box) -> Mask:
        cells = np.zeros((window.height, window.width), np.bool_)
        for patch in self.layer.patches:
            if (shared := patch.box.overlap(window)).area:
                cells[window.slices(shared)] |= patch.mask(shared, self.numbers)
        return cells

    def least(self) -> None:
        return None


def by_layer(features: Iterable[Feature]) -> Iterator[Feature]:
    """The same cells, with all of a layer's kinds of tile as one feature, to unpack it once."""
    layers: dict[TileLayer, list[int]] = {}
    merged = []
    for feature in features:
        if not isinstance(tiles := feature.shape, Tiles):
            yield feature
            continue
        if tiles.layer not in layers:
            layers[tiles.layer] = []
            shape = Tiles(tiles.layer, layers[tiles.layer])
            merged.append(Feature((), shape, feature.place, part=feature.part))
        layers[tiles.layer] += tiles.numbers
    yield from merged

"""Where Tiled draws a tile that is larger than its cell: from the cell's bottom left corner."""

import numpy as np

from ...geometry.drawing import Shape
from ...geometry.lattice import Indices, Lattice
from ...geometry.shapes import Outline, Polygon, Rectangle
from ...geometry.spread import CELLS_PER_PLACE, Spread, Stamp
from ...geometry.staggered import on_lattice
from ...geometry.tiles import Numbers, TileLayer, distinct
from ...limits import Budget, check_size
from ..record import Record
from ..tile_data import MAX_NUMBER
from .objects import footing, placed_outline
from .sources import TILE_BITS, Tile

FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
_IN_PIXELS = Lattice()


def _is_large(tile: Tile, lattice: Lattice) -> bool:
    """An upright picture takes no more room by being tall."""
    is_wide, is_tall = (own > cell for own, cell in zip(tile.size, lattice.tile_size))
    return not tile.is_fitted and (is_wide or (is_tall and lattice.is_seen_from_above))


def _flipped(outline: Outline, tile: Tile, number: int) -> Outline:
    """From the bottom left corner of its picture, where `outline` is from the top left."""
    points, size = outline.points, np.array(tile.size)
    if number & FLIPPED_DIAGONALLY:
        points, size = points[:, ::-1], size[::-1]
    is_flipped = [bool(number & bit) for bit in (FLIPPED_ACROSS, FLIPPED_DOWN)]
    return outline.with_points(np.where(is_flipped, size - points, points) - (0, size[1]))


class LargeTiles:
    """Those of one layer. It keeps their flips, which matter to no other tile."""

    def __init__(self, layer: Record, lattice: Lattice, budget: Budget) -> None:
        self._layer, self._lattice, self._budget = layer, lattice, budget
        self._tiles: dict[int, Tile] = {}
        self._written, self._used = TileLayer(), set[int]()

    def consider(self, number: int, tile: Tile) -> None:
        if _is_large(tile, self._lattice):
            self._tiles[number] = tile

    def add(self, written: Numbers, left: float, top: float) -> None:
        """Each of these tiles has been considered."""
        if self._tiles:
            large = written * np.isin(written & np.uint32(TILE_BITS), list(self._tiles))
            self._written.add(large, left, top)
            self._used.update(distinct(large).tolist())

    def spread(self, number: int) -> Spread | None:
        """Once all are added. It is None for a tile that takes only its own cell."""
        if number not in self._tiles:
            return None
        flips = self._used.intersection(range(number, MAX_NUMBER + 1, TILE_BITS + 1))
        stamps = [self._stamp(self._tiles[number], flipped) for flipped in sorted(flips)]
        return None if all(stamp.stays_in_its_cell() for stamp in stamps) else Spread(stamps)

    def _outlines(self, tile: Tile, number: int) -> list[Outline]:
        """In units, from the centre of its cell. Its collision shapes count before its picture."""
        (cell_width, cell_height), (width, height) = self._lattice.tile_size, tile.size
        x, y = tile.offset[0] - cell_width / 2, tile.offset[1] + cell_height / 2
        if not self._lattice.is_seen_from_above:
            return [footing((x, y - height, width, height), self._lattice)]
        outlines = [
            placed_outline(shape, None, _IN_PIXELS, np.zeros(2), self._budget)
            for shape in tile.collision_shapes
        ] or [Polygon(Rectangle.at(0, 0, width, height).corners())]
        flipped = (_flipped(outline, tile, number) for outline in outlines)
        return [
            each.with_points((each.points + (x, y)) / self._lattice.tile_size) for each in flipped
        ]

    def _cells(self, shape: Shape | None) -> Indices:
        if shape is None:
            return np.empty((0, 2), np.int64)
        box = shape.bounds()
        check_size(self._layer.path, self._layer.inside("a tile"), box.width, box.height)
        self._budget.spend(shape.work(box) + CELLS_PER_PLACE * box.area, self._layer.place)
        if box.area and (mask := shape.mask(box)).any():
            return np.asarray(np.argwhere(mask)[:, ::-1] + box[:2])
        return self._cells(shape.least())

    def _steps(self, outlines: list[Outline], cell: Indices) -> Indices:
        centre = self._lattice.centres(cell)
        placed = (each.with_points(each.points + centre) for each in outlines)
        return (
            np.concatenate([self._cells(on_lattice(each, self._lattice)) for each in placed]) - cell
        )

    def _stamp(self, tile: Tile, number: int) -> Stamp:
        outlines = self._outlines(tile, number)
        lines = range(1 + self._lattice.is_staggered)
        steps = [self._steps(outlines, np.array([line, line])) for line in lines]
        return Stamp(self._written, number, steps, self._lattice.axis)

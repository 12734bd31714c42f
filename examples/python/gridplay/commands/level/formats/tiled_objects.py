"""The shape of a Tiled object, in cells."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from ..drawing import Shape, quoted
from ..limits import CELLS_PER_POINT, Budget
from ..shapes import UNIT_SQUARE, Line, Points, Polygon, Rounded
from .record import Record
from .tiled_sources import Tile

ANCHORS = {
    (vertical + horizontal or "center"): (x, y)
    for vertical, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for horizontal, x in (("left", 0), ("", 0.5), ("right", 1))
}


@dataclass(frozen=True)
class Projection:
    """Offsets, turns and images are in the screen's pixels, and objects in the map's own."""

    tile_width: int
    tile_height: int
    isometric: bool

    def from_screen(self) -> Points:
        """A row of X and Y, times this, is in cells."""
        across, down = 1 / self.tile_width, 1 / self.tile_height
        return np.array(
            [(across, -across), (down, down)] if self.isometric else [(across, 0), (0, down)]
        )

    def from_map(self, points: Points) -> Points:
        across = self.tile_height if self.isometric else self.tile_width
        return np.asarray(points / (across, self.tile_height))

    def turn(self, cells: Points, degrees: float) -> Points:
        if not degrees:
            return cells
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        screen = cells @ np.linalg.inv(self.from_screen())
        return np.asarray(screen @ np.array([(cos, sin), (-sin, cos)]) @ self.from_screen())


def _points(item: Record, key: str, budget: Budget) -> Points:
    written = item.get(key)
    if isinstance(written, str):
        budget.spend(len(written) * CELLS_PER_POINT // 4, item.place)
        pairs = (word[0].partition(",") for word in re.finditer(r"\S+", written))
        points = (replace(item, fields={"x": x, "y": y}) for x, _, y in pairs)
    else:
        points = (point for point in item.records(key))
    result = np.fromiter(((p.number("x"), p.number("y")) for p in points), (np.float64, 2))
    budget.spend(len(result) * CELLS_PER_POINT, item.place)
    if not len(result):
        raise item.error(f"its {key} has no points")
    return result


def _image(item: Record, tile: Tile, projection: Projection) -> Points:
    """The corners of a tile object, from its anchor."""
    width = item.number("width", 0) or tile.tileset.tile_size[0] or projection.tile_width
    height = item.number("height", 0) or tile.tileset.tile_size[1] or projection.tile_height
    alignment = tile.tileset.alignment
    if alignment == "unspecified":
        alignment = "bottom" if projection.isometric else "bottomleft"
    if alignment not in ANCHORS:
        raise item.error(f"its tileset has the unknown objectalignment {quoted(alignment)}")
    corners: Points = (UNIT_SQUARE - ANCHORS[alignment]) * (width, height)
    if projection.isometric:
        # The image stands upright, on the diamond that is as wide as it is.
        depth = width * projection.tile_height / projection.tile_width
        base = np.array([(0, -depth), (width / 2, -depth / 2), (0, 0), (-width / 2, -depth / 2)])
        corners = corners[2:].mean(axis=0) + base
    return corners @ projection.from_screen()


def object_shape(
    item: Record, tile: Tile | None, projection: Projection, offset: Points, budget: Budget
) -> Shape:
    """`offset` is its layer's, in cells."""
    anchor = projection.from_map(np.array([item.number("x", 0), item.number("y", 0)])) + offset

    def placed(cells: Points) -> Points:
        return anchor + projection.turn(cells, item.number("rotation", 0))

    if tile:
        return Polygon(placed(_image(item, tile, projection)))
    if "polygon" in item:
        return Polygon(placed(projection.from_map(_points(item, "polygon", budget))))
    if "polyline" in item:
        return Line(placed(projection.from_map(_points(item, "polyline", budget))))
    width, height = (
        (0.0, 0.0) if item.flag("point") else (item.number("width", 0), item.number("height", 0))
    )
    corners = placed(projection.from_map(UNIT_SQUARE * (width, height)))
    if item.flag("ellipse"):
        return Rounded(corners, (0.5, 0.5))
    if item.flag("capsule") and (radius := min(width, height) / 2) > 0:
        return Rounded(corners, (radius / width, radius / height))
    return Polygon(corners)

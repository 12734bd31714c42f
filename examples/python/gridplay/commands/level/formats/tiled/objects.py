"""The shape of a Tiled object, in cells."""

import math
import re
from dataclasses import replace

import numpy as np

from ....wording import quoted
from ...geometry.drawing import Shape
from ...geometry.lattice import Lattice, Points
from ...geometry.shapes import DIGITS, UNIT_SQUARE, Line, Outline, Polygon, Rounded
from ...geometry.staggered import on_lattice
from ...limits import CELLS_PER_POINT, Budget
from ..record import Record
from .sources import Tile

ANCHORS = {
    (vertical + horizontal or "center"): (x, y)
    for vertical, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for horizontal, x in (("left", 0), ("", 0.5), ("right", 1))
}
DIAMOND = np.array([(0, -1), (0.5, -0.5), (0, 0), (-0.5, -0.5)])
MAX_REACH = 1 << 40
"""In cells. Past it, a float could no longer tell one from the next."""


def _in_units(points: Points, lattice: Lattice) -> Points:
    """Objects are in the map's own pixels, which a skewed or isometric screen's are not."""
    width, height = lattice.tile_size
    if lattice.is_staggered:
        return points @ lattice.to_units
    return np.asarray(points / (height if lattice.orientation == "isometric" else width, height))


def _turned(units: Points, degrees: float, lattice: Lattice) -> Points:
    if not degrees:
        return units
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn: Points = np.array([(cos, sin), (-sin, cos)])
    return units @ lattice.to_pixels @ turn @ lattice.to_units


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


def _image(item: Record, tile: Tile, lattice: Lattice) -> Points:
    """The corners of a tile object, from its anchor."""
    natural = np.where(tile.size, tile.size, lattice.tile_size)
    written = item.number("width", 0), item.number("height", 0)
    size = np.where(written, written, natural)
    alignment = tile.alignment
    if alignment == "unspecified":
        alignment = "bottom" if lattice.orientation == "isometric" else "bottomleft"
    if alignment not in ANCHORS:
        raise item.error(f"its tileset has the unknown objectalignment {quoted(alignment)}")
    corners: Points = (UNIT_SQUARE - ANCHORS[alignment] + tile.offset / natural) * size
    if lattice.orientation in ("orthogonal", "oblique"):
        return _in_units(corners, lattice)
    # The image stands upright, on the diamond that is as wide as it is.
    depth = size[0] * lattice.tile_size[1] / lattice.tile_size[0]
    return np.asarray((corners[2:].mean(axis=0) + DIAMOND * (size[0], depth)) @ lattice.to_units)


def _outline(item: Record, tile: Tile | None, lattice: Lattice, budget: Budget) -> Outline:
    """From its anchor, and not yet turned."""
    if tile:
        return Polygon(_image(item, tile, lattice))
    if "polygon" in item:
        return Polygon(_in_units(_points(item, "polygon", budget), lattice))
    if "polyline" in item:
        return Line(_in_units(_points(item, "polyline", budget), lattice))
    width, height = (
        (0.0, 0.0) if item.flag("point") else (item.number("width", 0), item.number("height", 0))
    )
    corners = _in_units(UNIT_SQUARE * (width, height), lattice)
    if item.flag("ellipse"):
        return Rounded(corners, (0.5, 0.5))
    if item.flag("capsule") and (radius := min(width, height) / 2) > 0:
        return Rounded(corners, (radius / width, radius / height))
    return Polygon(corners)


def object_shape(
    item: Record, tile: Tile | None, lattice: Lattice, offset: Points, budget: Budget
) -> Shape:
    """`offset` is its layer's, in units."""
    anchor = _in_units(np.array([item.number("x", 0), item.number("y", 0)]), lattice) + offset
    outline = _outline(item, tile, lattice, budget)
    points = anchor + _turned(outline.points, item.number("rotation", 0), lattice)
    if not np.abs(points).max() <= MAX_REACH:
        raise item.error("it lies too far from the map to be placed")
    return on_lattice(outline.with_points(points.round(DIGITS)), lattice)

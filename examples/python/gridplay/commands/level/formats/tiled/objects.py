"""The shape of a Tiled object, in cells."""

import math
import re
from dataclasses import replace

import numpy as np

from ....wording import quoted
from ...geometry.drawing import Shape
from ...geometry.lattice import Lattice, Points
from ...geometry.shapes import DIGITS, Line, Outline, Polygon, Rectangle, Rounded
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
_ROUND = "ellipse", "capsule"

Frame = tuple[float, float, float, float]
"""X and Y from an anchor, and a width and a height, in pixels."""


def _cell_size(lattice: Lattice) -> tuple[int, int]:
    """Objects are in the map's own pixels, which a skewed or isometric screen's are not."""
    width, height = lattice.tile_size
    return height if lattice.orientation == "isometric" else width, height


def _in_units(points: Points, lattice: Lattice) -> Points:
    return points @ lattice.to_units if lattice.is_staggered else points / _cell_size(lattice)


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


def _frame(item: Record, tile: Tile | None, lattice: Lattice) -> Frame:
    if item.flag("point"):
        return 0, 0, 0, 0
    width, height = item.number("width", 0), item.number("height", 0)
    if not tile:
        return 0, 0, width, height
    alignment = tile.alignment
    if alignment == "unspecified":
        alignment = "bottom" if lattice.orientation == "isometric" else "bottomleft"
    if alignment not in ANCHORS:
        raise item.error(f"its tileset has the unknown objectalignment {quoted(alignment)}")
    natural = [own or usual for own, usual in zip(tile.size, lattice.tile_size)]
    width, height = width or natural[0], height or natural[1]
    x, y = (by / size - at for at, by, size in zip(ANCHORS[alignment], tile.offset, natural))
    return x * width, y * height, width, height


def footing(picture: Frame, lattice: Lattice) -> Polygon:
    """A picture that is upright stands on the diamond that is as wide as it is."""
    x, y, width, height = picture
    depth = width * lattice.tile_size[1] / lattice.tile_size[0]
    return Polygon((DIAMOND * (width, depth) + (x + width / 2, y + height)) @ lattice.to_units)


def _outline(item: Record, tile: Tile | None, lattice: Lattice, budget: Budget) -> Outline:
    """From its anchor, and not yet turned."""
    if "polygon" in item and not tile:
        return Polygon(_in_units(_points(item, "polygon", budget), lattice))
    if "polyline" in item and not tile:
        return Line(_in_units(_points(item, "polyline", budget), lattice))
    _, _, width, height = frame = _frame(item, tile, lattice)
    if tile and not lattice.is_seen_from_above:
        return footing(frame, lattice)
    corners = _in_units(Rectangle.at(*frame).corners(), lattice)
    if item.flag("ellipse"):
        return Rounded(corners, (0.5, 0.5))
    if item.flag("capsule") and (radius := min(width, height) / 2) > 0:
        return Rounded(corners, (radius / width, radius / height))
    return Polygon(corners)


def placed_outline(
    item: Record, tile: Tile | None, lattice: Lattice, offset: Points, budget: Budget
) -> Outline:
    """`offset` is its layer's, in units."""
    anchor = _in_units(np.array([item.number("x", 0), item.number("y", 0)]), lattice) + offset
    outline = _outline(item, tile, lattice, budget)
    points = anchor + _turned(outline.points, item.number("rotation", 0), lattice)
    if not np.abs(points).max() <= MAX_REACH:
        raise item.error("it lies too far from the map to be placed")
    return outline.with_points(points.round(DIGITS))


def _is_upright_rectangle(item: Record, tile: Tile | None, lattice: Lattice) -> bool:
    if lattice.is_staggered or item.number("rotation", 0) or any(map(item.fields.get, _ROUND)):
        return False
    return lattice.is_seen_from_above if tile else "polygon" not in item and "polyline" not in item


def object_shape(
    item: Record, tile: Tile | None, lattice: Lattice, offset: Points, budget: Budget
) -> Shape:
    if not _is_upright_rectangle(item, tile, lattice):
        return on_lattice(placed_outline(item, tile, lattice, offset, budget), lattice)
    (x, y, width, height), (across, down) = _frame(item, tile, lattice), _cell_size(lattice)
    left, top = offset.tolist()
    left, top = left + (item.number("x", 0) + x) / across, top + (item.number("y", 0) + y) / down
    return Rectangle.at(left, top, width / across, height / down)

"""Tiled maps."""

from collections.abc import Iterator

import numpy as np

from ..drawing import Box, Document, Drawing, Feature, quoted
from ..limits import MAX_COORDINATE, Budget, check_size
from ..shapes import Points, Tiles
from .record import Record
from .tile_data import decode
from .tiled_objects import Projection, object_shape
from .tiled_sources import TILE_BITS, Links, class_of

Names = tuple[str, ...]


def _projection(tiled_map: Record) -> Projection:
    orientation = tiled_map.text("orientation", "orthogonal")
    if orientation not in ("orthogonal", "isometric"):
        raise tiled_map.error(
            f"the map is {quoted(orientation)}; only orthogonal and isometric maps have the "
            "neighbours of a square grid"
        )
    width, height = tiled_map.whole("tilewidth", least=1), tiled_map.whole("tileheight", least=1)
    return Projection(width, height, orientation == "isometric")


class _Reader:
    def __init__(self, tiled_map: Record) -> None:
        self.map, self.projection = tiled_map, _projection(tiled_map)
        self.infinite = tiled_map.flag("infinite")
        self.budget, self.links = Budget(tiled_map.path), Links(tiled_map)
        self.layer_names: list[str] = []

    def layers(self, parent: Record, inherited: Names, offset: Points) -> Iterator[Feature]:
        """A group's names and its offset pass to all that is in it."""
        for layer in parent.records("layers"):
            layer = layer.at(f"layer {quoted(layer.text('name'))}")
            own = layer.text("name"), layer.text("class")
            self.layer_names += own
            pixels = np.array([layer.number("offsetx", 0), layer.number("offsety", 0)])
            names, moved = inherited + own, offset + pixels @ self.projection.from_screen()
            match layer.text("type"):
                case "group":
                    yield from self.layers(layer, names, moved)
                case "tilelayer":
                    yield from self.tiles(layer, names, moved)
                case "objectgroup":
                    yield from self.objects(layer, names, moved)
                case "imagelayer":
                    pass
                case other:
                    raise layer.error(f"its type, {quoted(other)}, is none that Tiled writes")

    def tiles(self, layer: Record, names: Names, offset: Points) -> Iterator[Feature]:
        chunks = layer.records("chunks")
        is_empty = self.infinite and not layer.fields.get("data")
        coding = layer.text("encoding", "csv"), layer.text("compression")
        for part in chunks if chunks or is_empty else [layer]:
            size = part.whole("width", least=1), part.whole("height", least=1)
            filled = (decode(part, "data", size, self.budget, *coding) & TILE_BITS) != 0
            left, top = offset + [part.whole(key, 0, least=-MAX_COORDINATE) for key in "xy"]
            if filled.any():
                yield Feature(names, Tiles(filled, float(left), float(top)), str(layer.place))

    def objects(self, layer: Record, names: Names, offset: Points) -> Iterator[Feature]:
        for number, written in enumerate(layer.records("objects"), 1):
            label = (
                quoted(written.text("name"))
                if written.text("name")
                else written.whole("id", number)
            )
            place = layer.inside(f"object {label}")
            item, tile = self.links.resolve(written.at(place))
            class_name = class_of(item) or (tile.class_name if tile else "")
            shape = object_shape(item, tile, self.projection, offset, self.budget)
            yield Feature((*names, class_name, item.text("name")), shape, place, is_object=True)

    def declared_box(self) -> Box:
        width, height = self.map.whole("width", least=1), self.map.whole("height", least=1)
        check_size(self.map.path, "the map", width, height)
        return Box(0, 0, width, height)

    def box_of_tiles(self, features: list[Feature]) -> Box:
        boxes = [feature.shape.bounds() for feature in features if not feature.is_object]
        if not boxes:
            raise self.map.error("the map is infinite and has no tiles, so it has no size")
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        place = f"the tiles from {left},{top} to {right - 1},{bottom - 1}"
        check_size(self.map.path, place, right - left, bottom - top)
        return Box(left, top, right - left, bottom - top)


def read_tiled(tiled_map: Record) -> Document:
    reader = _Reader(tiled_map)
    declared = None if reader.infinite else reader.declared_box()
    features = list(reader.layers(tiled_map, (), np.zeros(2)))
    drawing = Drawing(None, declared or reader.box_of_tiles(features), features)
    warnings = list(dict.fromkeys(reader.links.warnings))
    return Document("Tiled map", [drawing], reader.budget, reader.layer_names, warnings)

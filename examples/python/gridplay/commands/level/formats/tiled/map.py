"""Tiled maps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....wording import quoted
from ...geometry.drawing import Box, Document, Drawing, Feature
from ...geometry.lattice import Lattice, Points
from ...geometry.tiles import TileLayer, Tiles, distinct
from ...limits import MAX_COORDINATE, Budget, check_size
from ...roles.names import Kind, Name, Names, plain
from ..record import Record
from ..tile_data import decode
from .objects import object_shape
from .sources import TILE_BITS, Palette, Properties, Sources, class_of, properties_of


def _lattice(tiled_map: Record) -> Lattice:
    kinds = "orthogonal", "isometric", "oblique", "staggered", "hexagonal"
    orientation = tiled_map.choice("orientation", kinds)
    size = tiled_map.whole("tilewidth", least=1), tiled_map.whole("tileheight", least=1)
    if orientation == "oblique":
        skew = tiled_map.number("skewx", 0), tiled_map.number("skewy", 0)
        if abs(size[0] * size[1] - skew[0] * skew[1]) < size[0] * size[1] / 1000:
            raise tiled_map.error("its skew flattens the tiles to a line")
        return Lattice(orientation, size, skew)
    if orientation not in ("staggered", "hexagonal"):
        return Lattice(orientation, size)
    axis = tiled_map.choice("staggeraxis", ("y", "x"))
    index = tiled_map.choice("staggerindex", ("odd", "even"))
    side = tiled_map.whole("hexsidelength", 0) if orientation == "hexagonal" else 0
    return Lattice(orientation, size, (0, 0), axis, index, min(side, size[axis == "y"]))


class _Inherited(NamedTuple):
    """What a layer or a group passes to all that is in it."""

    names: Names
    properties: Properties
    offset: Points

    def names_beside(self, own: Properties) -> Names:
        """For a thing with these properties, which override the layer's."""
        kept = {key: each for key, each in self.properties.items() if key not in own}
        return self.names + _names_of(kept)


def _names_of(properties: Properties) -> Names:
    return tuple(name for each in properties.values() for name in each.names)


class _MapReader:
    def __init__(self, tiled_map: Record, files: "TiledFiles") -> None:
        self.map, self.lattice = tiled_map, _lattice(tiled_map)
        self.files, self.budget = files, files.budget
        self.infinite = tiled_map.flag("infinite")
        self.palette = Palette(tiled_map.records("tilesets"), files.sources)

    def layers(self, parent: Record, outer: _Inherited) -> Iterator[Feature]:
        for layer in parent.records("layers"):
            layer = layer.at(f"layer {quoted(layer.text('name'))}")
            kind = Kind.GROUP if layer.text("type") == "group" else Kind.PLAIN
            own = plain(layer.text("name"), layer.text("class"), kind=kind)
            self.files.layer_names += own
            pixels = np.array([layer.number("offsetx", 0), layer.number("offsety", 0)])
            self.budget.spend_on_feature(len(outer.properties), layer.place)
            inner = _Inherited(
                outer.names + own,
                outer.properties | properties_of(layer),
                outer.offset + pixels @ self.lattice.to_units,
            )
            match layer.text("type"):
                case "group":
                    yield from self.layers(layer, inner)
                case "tilelayer":
                    yield from self.tiles(layer, inner)
                case "objectgroup":
                    yield from self.objects(layer, inner)
                case "imagelayer":
                    pass
                case other:
                    raise layer.error(f"its type, {quoted(other)}, is none that Tiled writes")

    def tiles(self, layer: Record, outer: _Inherited) -> Iterator[Feature]:
        chunks = layer.records("chunks")
        is_empty = self.infinite and not layer.fields.get("data")
        coding = layer.text("encoding", "csv"), layer.text("compression")
        tiles, used, offset = TileLayer(), set[int](), self.lattice.whole_cells(outer.offset)
        for chunk in chunks if chunks or is_empty else [layer]:
            size = chunk.whole("width", least=1), chunk.whole("height", least=1)
            numbers = decode(chunk, "data", size, self.budget, *coding) & np.uint32(TILE_BITS)
            left, top = offset + [chunk.whole(key, 0, least=-MAX_COORDINATE) for key in "xy"]
            tiles.add(numbers, float(left), float(top))
            for number in map(int, distinct(numbers)):
                if number not in used:
                    used.add(number)
                    yield self.tile_feature(layer, outer, Tiles(tiles, [number]))

    def tile_feature(self, layer: Record, outer: _Inherited, shape: Tiles) -> Feature:
        tile = self.palette.numbered_tile(shape.numbers[0])
        inherited = outer.names_beside(tile.properties)
        names = _names_of(tile.properties) + plain(tile.class_name) + tile.numbered_names
        self.budget.spend_on_feature(len(inherited + names), layer.place)
        return Feature(names, shape, str(layer.place), inherited)

    def objects(self, layer: Record, outer: _Inherited) -> Iterator[Feature]:
        for number, written in enumerate(layer.records("objects"), 1):
            name, object_id = written.text("name"), written.whole("id", 0)
            place = layer.inside(f"object {quoted(name) if name else object_id or number}")
            item, tile, own = self.palette.resolve(written.at(place))
            properties = outer.properties | own
            class_name = class_of(item) or (tile.class_name if tile else "")
            inherited = outer.names_beside(own)
            names = _names_of(own) + (tile.numbered_names if tile else ())
            names += plain(class_name, item.text("name"))
            self.budget.spend_on_feature(len(inherited + names), place)
            targets = (each.object_id for each in properties.values() if each.object_id)
            yield Feature(
                names,
                object_shape(item, tile, self.lattice, outer.offset, self.budget),
                place,
                inherited,
                is_object=True,
                label=item.text("name"),
                identity=self.identity(object_id),
                references=tuple(map(self.identity, targets)),
            )

    def identity(self, object_id: int) -> str:
        """Each map of a world numbers its objects from 1."""
        return f"{self.files.map_count}:{object_id}"

    def declared_box(self) -> Box:
        width, height = self.map.whole("width", least=1), self.map.whole("height", least=1)
        check_size(self.map.path, "the map", width, height)
        return Box(0, 0, width, height)

    def box_of_tiles(self, features: list[Feature]) -> Box:
        boxes = [feature.shape.bounds() for feature in features if not feature.is_object]
        if not boxes:
            raise self.map.error("the map is infinite and has no tiles, so it has no size")
        box = Box.around(boxes)
        place = f"the tiles from {box.left},{box.top} to {box.right - 1},{box.bottom - 1}"
        check_size(self.map.path, place, box.width, box.height)
        return box


class TiledFiles:
    """What is shared by the maps of one document: a map alone, or those of a world."""

    def __init__(self, root: Record) -> None:
        self.path, self.budget = root.path, Budget(root.path)
        self.sources, self.map_count = Sources(self.budget), 0
        self.layer_names: list[Name] = []

    def drawing(self, tiled_map: Record) -> Drawing:
        self.map_count += 1
        reader = _MapReader(tiled_map, self)
        declared = None if reader.infinite else reader.declared_box()
        features = list(reader.layers(tiled_map, _Inherited((), {}, np.zeros(2))))
        return Drawing(None, declared or reader.box_of_tiles(features), features, reader.lattice)

    def document(self, format_name: str, drawing: Drawing) -> Document:
        return Document(
            self.path,
            format_name,
            [drawing],
            self.budget,
            declared_names=self.layer_names,
            level_names=[part.name for part in drawing.parts],
            missing_tilesets=list(self.sources.missing_tilesets),
        )


def read_tiled(tiled_map: Record) -> Document:
    files = TiledFiles(tiled_map)
    return files.document("Tiled map", files.drawing(tiled_map))

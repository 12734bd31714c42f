"""Tiled maps."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....wording import quoted
from ...geometry.drawing import Box, Document, Drawing, Feature, NotALevel
from ...geometry.lattice import Lattice, Points
from ...geometry.tiles import Numbers, TileLayer, Tiles, distinct
from ...limits import CELLS_PER_NAME, MAX_COORDINATE, Budget, check_size
from ...roles.names import Kind, Name, Names, plain
from ..record import Record
from ..tile_data import decode
from .large_tiles import LargeTiles
from .objects import object_shape
from .properties import Properties, names_of
from .sources import TILE_BITS, Palette, Sources, Tile

_RULE_LAYER = re.compile(r"(input|output)[^_]*_|regions|rule_options|//")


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


class _MapReader:
    def __init__(self, tiled_map: Record, files: "TiledFiles") -> None:
        self.map, self.lattice = tiled_map, _lattice(tiled_map)
        self.files, self.budget, self.properties = files, files.budget, files.sources.properties
        self.unnumbered = itertools.count(1)
        """Objects had no ids before Tiled 0.11."""
        self.infinite = tiled_map.flag("infinite")
        self.palette = Palette(tiled_map.records("tilesets"), files.sources)

    def layers(self, parent: Record, outer: _Inherited) -> Iterator[Feature]:
        for layer in parent.records("layers"):
            layer = layer.at(f"layer {quoted(layer.text('name'))}")
            kind = Kind.GROUP if layer.text("type") == "group" else Kind.PLAIN
            own = plain(layer.text("name"), layer.text("class"), kind=kind)
            self.files.layer_names += own
            pixels = np.array([layer.number("offsetx", 0), layer.number("offsety", 0)])
            defaults = self.properties.defaults(layer.text("class"), "layer")
            self.budget.spend_on_feature(len(outer.properties) + len(defaults), layer.place)
            inner = _Inherited(
                outer.names + own,
                outer.properties | defaults | self.properties.written(layer),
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

    def chunks(self, layer: Record, offset: Points) -> Iterator[tuple[Numbers, float, float]]:
        """The numbers as written, with their flips, and the X and Y of the first."""
        chunks = layer.records("chunks")
        is_empty = self.infinite and not layer.fields.get("data")
        coding = layer.text("encoding", "csv"), layer.text("compression")
        for chunk in chunks if chunks or is_empty else [layer]:
            size = chunk.whole("width", least=1), chunk.whole("height", least=1)
            left, top = offset + [chunk.whole(key, 0, least=-MAX_COORDINATE) for key in "xy"]
            yield decode(chunk, "data", size, self.budget, *coding), float(left), float(top)

    def tiles(self, layer: Record, outer: _Inherited) -> Iterator[Feature]:
        tiles, used = TileLayer(), dict[int, Tile]()
        large = LargeTiles(layer, self.lattice, self.budget)
        for written, left, top in self.chunks(layer, self.lattice.whole_cells(outer.offset)):
            numbers = written & np.uint32(TILE_BITS)
            tiles.add(numbers, left, top)
            for number in map(int, distinct(numbers)):
                if number not in used:
                    self.budget.spend_on_feature(0, layer.place)
                    used[number] = self.palette.numbered_tile(number)
                    large.consider(number, used[number])
            large.add(written, left, top)
        for number, tile in used.items():
            defaults = self.properties.defaults(tile.class_name, "tile")
            inherited, own = names_of(outer.properties, defaults | tile.properties)
            inherited, own = (
                outer.names + inherited,
                own + plain(tile.class_name) + tile.numbered_names,
            )
            self.budget.spend(CELLS_PER_NAME * len(inherited + own), layer.place)
            yield Feature(
                own, Tiles(tiles, [number]), str(layer.place), inherited, large.spread(number)
            )

    def objects(self, layer: Record, outer: _Inherited) -> Iterator[Feature]:
        for number, written in enumerate(layer.records("objects"), 1):
            name, object_id = written.text("name"), written.whole("id", 0)
            place = layer.inside(f"object {quoted(name) if name else object_id or number}")
            item, tile, class_name, properties = self.palette.resolve(written.at(place))
            inherited, own = names_of(outer.properties, properties)
            label, targets = item.text("name"), (outer.properties | properties).values()
            inherited = outer.names + inherited
            own += (tile.numbered_names if tile else ()) + plain(class_name, label)
            references = [self.identity(number) for each in targets for number in each.object_ids]
            self.budget.spend_on_feature(
                len(inherited) + len(own) + len(targets) + len(references), place
            )
            yield Feature(
                own,
                object_shape(item, tile, self.lattice, outer.offset, self.budget),
                place,
                inherited,
                is_object=True,
                label=label,
                identity=self.identity(object_id or -next(self.unnumbered)),
                references=tuple(references),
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

    def __init__(self, root: Record, first_map: Path) -> None:
        self.path, self.budget = root.path, Budget(root.path)
        self.sources, self.map_count = Sources(first_map, self.budget), 0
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
            missing_files=list(self.sources.missing_files),
        )


def _layer_names(parent: Record) -> Iterator[str]:
    for layer in parent.records("layers"):
        yield from _layer_names(layer) if layer.text("type") == "group" else [layer.text("name")]


def holds_only_rules(tiled_map: Record) -> bool:
    """Whether it is for automapping, which tells what a layer is for by the start of its name."""
    uses = [_RULE_LAYER.match(name.lower()) for name in _layer_names(tiled_map)]
    return all(uses) and {"input", "output"} <= {use[1] for use in uses if use}


def read_tiled(tiled_map: Record) -> Document:
    if holds_only_rules(tiled_map):
        raise NotALevel(tiled_map.path, None, "this map holds Tiled's automapping rules")
    files = TiledFiles(tiled_map, tiled_map.path)
    return files.document("Tiled map", files.drawing(tiled_map))

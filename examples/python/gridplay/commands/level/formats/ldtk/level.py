"""One level of an LDtk project."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ....files import load_json, read_text
from ....wording import quoted
from ...geometry.drawing import Box, Drawing, Feature, Shape
from ...geometry.lattice import Lattice
from ...geometry.shapes import Rectangle
from ...geometry.tiles import Numbers, TileLayer, Tiles, distinct
from ...limits import Budget, check_size
from ...roles.names import Kind, Name, Names, plain, property_names
from ..record import Record
from ..tile_data import BYTES_PER_TILE, decode

IsWanted = Callable[[list[Name]], bool]
"""Whether any of these names could be picked."""


def _numbered(layer_name: str, value: int) -> Name:
    return Name(f"{layer_name}:{value}", Kind.VALUE)


def _value_names(layer: Record) -> dict[int, Names]:
    groups = {
        group.whole("uid"): group.text("identifier")
        for group in layer.records("intGridValuesGroups")
    }
    return {
        value.whole("value", number): plain(
            groups.get(value.whole("groupUid", 0), ""), value.text("identifier")
        )
        for number, value in enumerate(layer.records("intGridValues"), 1)
    }


def _tile_tags(tileset: Record) -> dict[int, list[Name]]:
    tags = defaultdict[int, list[Name]](list)
    for tag in tileset.records("enumTags"):
        names = plain(tag.text("enumValueId"))
        for tile_id in tag.each("tileIds"):
            tags[tile_id.whole("tileIds")] += names
    return tags


def _tags(record: Record, key: str) -> Names:
    return plain(*(tag.text(key) for tag in record.each(key)))


class Definitions:
    """The names that a project gives to its values, tiles and entities."""

    def __init__(self, project: Record) -> None:
        defs = project.record("defs")
        self.values = {
            each.text("identifier"): _value_names(each) for each in defs.records("layers")
        }
        self.tiles = {each.whole("uid", 0): _tile_tags(each) for each in defs.records("tilesets")}
        self.names: list[Name] = []
        for entity in defs.records("entities"):
            self.names += plain(entity.text("identifier")) + _tags(entity, "tags")
        for layer in defs.records("layers"):
            if layer.text("__type", layer.text("type")) != "AutoLayer":
                self.names += self.of_layer(layer.text("identifier"))

    def of_layer(self, layer_name: str) -> list[Name]:
        names = list(plain(layer_name))
        for value, own in self.values.get(layer_name, {}).items():
            names += *own, _numbered(layer_name, value)
        return names


@dataclass(frozen=True)
class _Layer:
    record: Record
    name: str
    type: str
    tile_pixels: int

    def offset(self) -> tuple[float, float]:
        x, y = (self.record.number(f"__pxTotalOffset{axis}", 0) for axis in "XY")
        return x, y

    def size(self) -> tuple[int, int]:
        return self.record.whole("__cWid", least=1), self.record.whole("__cHei", least=1)


def _field_values(entity: Record) -> Iterator[tuple[str, object]]:
    for each in entity.records("fieldInstances"):
        value = each.fields.get("__value")
        for item in value if isinstance(value, list) else [value]:
            yield each.text("__identifier"), item


def _entity_shape(entity: Record, layer: _Layer, cell: int) -> Shape:
    size = [entity.number(side, layer.tile_pixels) for side in ("width", "height")]
    axes = zip(entity.pair("px"), entity.pair("__pivot", [0, 0]), size, layer.offset())
    corner = [at - pivot * length + by for at, pivot, length, by in axes]
    outline = Rectangle.at(*(pixels / cell for pixels in corner + size))
    if "__grid" not in entity or layer.tile_pixels != cell:
        return outline
    # Games place an entity by its `__grid`, so its cells are moved just far enough to hold that.
    x, y = (int(at + int(by / cell)) for at, by in zip(entity.pair("__grid"), layer.offset()))
    box = outline.bounds()
    width, height = max(box.width, 1), max(box.height, 1)
    left, top = min(max(box.left, x - width + 1), x), min(max(box.top, y - height + 1), y)
    return Rectangle.at(left, top, width, height)


class LevelReader:
    def __init__(self, definitions: Definitions, is_wanted: IsWanted, budget: Budget) -> None:
        self.definitions, self.is_wanted, self.budget = definitions, is_wanted, budget

    def _layers(self, level: Record) -> Iterator[_Layer]:
        if "layerInstances" not in level and "externalRelPath" in level:
            path = level.linked_file("externalRelPath")
            text = read_text(path)
            # Many levels could name one large file.
            self.budget.spend(len(text), level.place)
            level = Record.of_file(path, load_json(path, text)).at(str(level.place))
        for record in level.records("layerInstances"):
            name, kind = record.text("__identifier"), record.text("__type")
            record = record.at(level.inside(f"layer {quoted(name)}"))
            # An auto-layer only decorates an IntGrid, often under the same name.
            if kind != "AutoLayer":
                yield _Layer(record, name, kind, record.whole("__gridSize", least=1))

    def _cell_pixels(self, layers: list[_Layer]) -> int:
        """Layers can differ in their grids. The finest of those that are wanted loses nothing."""
        grids = [layer for layer in layers if layer.type != "Entities"]
        int_grids = [layer for layer in grids if layer.type == "IntGrid"]
        wanted = [layer for layer in grids if self.is_wanted(self._names_in(layer))]
        return min(layer.tile_pixels for layer in wanted or int_grids or layers)

    def _tile_tags(self, layer: _Layer) -> dict[int, list[Name]]:
        is_tiles = layer.type == "Tiles" and "__tilesetDefUid" in layer.record
        return (
            self.definitions.tiles.get(layer.record.whole("__tilesetDefUid"), {})
            if is_tiles
            else {}
        )

    def _names_in(self, layer: _Layer) -> list[Name]:
        tags = [tag for tags in self._tile_tags(layer).values() for tag in tags]
        names = self.definitions.of_layer(layer.name) + tags
        self.budget.spend_on_feature(len(names), layer.record.place)
        return names

    def _stacks(self, layer: _Layer) -> list[Numbers]:
        """Each tile's id, plus one. Tiles can share a cell, and then need more than one grid."""
        width, height = layer.size()
        check_size(layer.record.path, layer.record.place, width, height)
        grids: list[Numbers] = []
        depths = Counter[tuple[int, int]]()
        for tile in layer.record.records("gridTiles"):
            col, row = (int(pixels // layer.tile_pixels) for pixels in tile.pair("px"))
            if 0 <= row < height and 0 <= col < width:
                if depths[row, col] == len(grids):
                    self.budget.spend(BYTES_PER_TILE * width * height, layer.record.place)
                    grids.append(np.zeros((height, width), np.uint32))
                grids[depths[row, col]][row, col] = tile.whole("t", 0) + 1
                depths[row, col] += 1
        return grids

    def _tile_names(self, layer: _Layer, number: int) -> Names:
        if layer.type == "IntGrid":
            own = self.definitions.values.get(layer.name, {}).get(number, ())
            return *own, _numbered(layer.name, number)
        return *self._tile_tags(layer).get(number - 1, ()), Name(f"tile:{number - 1}", Kind.NUMBER)

    def _tiles(self, layer: _Layer, cell: int) -> Iterator[Feature]:
        if layer.type == "IntGrid":
            grids = [decode(layer.record, "intGridCsv", layer.size(), self.budget)]
        else:
            grids = self._stacks(layer)
        tiles, used = TileLayer(), set[int]()
        left, top = (int(pixels / cell) for pixels in layer.offset())
        for numbers in grids:
            tiles.add(numbers, left, top, layer.tile_pixels / cell)
            used.update(map(int, distinct(numbers)))
        for number in sorted(used):
            names = self._tile_names(layer, number)
            self.budget.spend_on_feature(len(names), layer.record.place)
            place = f"layer {quoted(layer.name)}"
            yield Feature(names, Tiles(tiles, [number]), place, plain(layer.name))

    def _entities(self, layer: _Layer, cell: int) -> Iterator[Feature]:
        for entity in layer.record.records("entityInstances"):
            name, (x, y) = entity.text("__identifier"), entity.pair("px")
            place = f"layer {quoted(layer.name)}, entity {quoted(name)} at pixel {x:g},{y:g}"
            values = list(_field_values(entity))
            names = tuple(each for pair in values for each in property_names(*pair))
            names += _tags(entity, "__tags") + plain(name)
            self.budget.spend_on_feature(len(names), entity.place)
            targets = (value.get("entityIid") for _, value in values if isinstance(value, dict))
            yield Feature(
                names,
                _entity_shape(entity, layer, cell),
                place,
                plain(layer.name),
                is_object=True,
                identity=entity.text("iid") or None,
                references=tuple(target for target in targets if isinstance(target, str)),
            )

    def drawing(self, name: str, level: Record) -> Drawing:
        level = level.at(f"level {quoted(name)}")
        if not (layers := list(self._layers(level))):
            raise level.error("it has no layers")
        cell = self._cell_pixels(layers)
        width, height = (-(-level.whole(key, least=1) // cell) for key in ("pxWid", "pxHei"))
        check_size(level.path, level.place, width, height)
        features = [
            feature
            for layer in layers
            for feature in (self._entities if layer.type == "Entities" else self._tiles)(
                layer, cell
            )
        ]
        return Drawing(name, Box(0, 0, width, height), features, Lattice(tile_size=(cell, cell)))

"""Where a Tiled tile or object gets its class and properties: itself, a template or a tileset."""

import bisect
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ....files import InputError, load_json, read_text
from ...limits import Budget
from ...roles.names import Kind, Name, Names
from ..record import Record
from ..tile_data import MAX_NUMBER
from .custom_types import CustomTypes
from .properties import Properties, PropertyReader
from .tmx import load_xml

TILE_BITS = 0x0FFFFFFF
"""The other bits of a tile's number flip and turn it."""
HAS_COLLISION_SHAPE = Name("tile:collision", Kind.NUMBER)

_SHAPES = "ellipse", "capsule", "point", "polygon", "polyline"
_OTHER_FIELDS = "name", "width", "height", "rotation"


def class_of(record: Record) -> str:
    """Tiled 1.9 wrote "class" where the versions before and after it write "type"."""
    return record.text("type") or record.text("class")


def load(path: Path, text: str) -> Record:
    parse = load_xml if text.lstrip().startswith("<") else load_json
    return Record.of_file(path, parse(path, text))


@dataclass(frozen=True)
class Tile:
    alignment: str = "unspecified"
    offset: tuple[float, float] = (0, 0)
    size: tuple[int, int] = (0, 0)
    is_fitted: bool = False
    """Whether a tile layer draws it at the size of a cell."""
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
    """Without its class's, since an object may give it another class."""
    collision_shapes: Sequence[Record] = ()
    numbered_names: Names = ()


def _described_tiles(tileset: Record) -> Iterator[Record]:
    """Before Tiled 1.2, JSON had tables by a tile's id, with the properties in one of their own."""
    if not isinstance(tileset.fields.get("tiles"), dict) and "tileproperties" not in tileset:
        yield from tileset.records("tiles")
        return
    tiles, properties = tileset.record("tiles"), tileset.record("tileproperties")
    for key in tiles.fields | properties.fields:
        tile = tiles.record(key)
        others = {"id": key, "properties": properties.record(key).fields}
        yield replace(tile, fields=tile.fields | others)


class _Tileset:
    def __init__(self, record: Record, properties: PropertyReader) -> None:
        offset = record.record("tileoffset")
        self._usual = Tile(
            record.text("objectalignment", "unspecified"),
            (offset.number("x", 0), offset.number("y", 0)),
            (record.whole("tilewidth", 0), record.whole("tileheight", 0)),
            record.text("tilerendersize") == "grid",
        )
        self._properties = properties
        self._tiles = {tile.whole("id"): self._tile(tile) for tile in _described_tiles(record)}

    def _tile(self, tile: Record) -> Tile:
        width, height = (
            tile.whole(side, 0) or tile.whole(f"image{side}", 0) or usual
            for side, usual in zip(("width", "height"), self._usual.size, strict=True)
        )
        shapes = tile.record("objectgroup").records("objects")
        return replace(
            self._usual,
            size=(width, height),
            class_name=class_of(tile),
            properties=self._properties.written(tile),
            collision_shapes=shapes,
            numbered_names=(HAS_COLLISION_SHAPE,) * bool(shapes),
        )

    def __getitem__(self, tile_id: int) -> Tile:
        return self._tiles.get(tile_id, self._usual)


def _first_number(entry: Record) -> int:
    return entry.whole("firstgid", 1)


def _source_of(entry: Record) -> str:
    return os.path.abspath(entry.path.parent / entry.text("source"))


class _Template(NamedTuple):
    model: Record
    properties: Properties
    tile: Tile | None
    tileset: str
    tile_id: int


class Sources:
    """Reads each file that the maps link to once, and only if a tile or an object needs it."""

    def __init__(self, first_map: Path, budget: Budget) -> None:
        self.properties = PropertyReader(CustomTypes(first_map), budget)
        self.missing_files: dict[str, None] = {}
        self._budget = budget
        self._tilesets: dict[Path, _Tileset] = {}
        self._templates: dict[Path, _Template] = {}

    def load(self, path: Path) -> Record:
        text = read_text(path)
        self._budget.spend(len(text), None)
        return load(path, text)

    def tileset(self, entry: Record) -> _Tileset:
        if "source" not in entry:
            return _Tileset(entry, self.properties)
        try:
            path = entry.linked_file("source").resolve()
        except InputError as error:
            self.missing_files[error.cause] = None
            return _Tileset(replace(entry, fields={}), self.properties)
        if path not in self._tilesets:
            self._tilesets[path] = _Tileset(self.load(path), self.properties)
        return self._tilesets[path]

    def template(self, item: Record) -> _Template:
        path = item.linked_file("template").resolve()
        if path not in self._templates:
            template = self.load(path)
            if "object" not in template:
                raise item.error(f"{path} is not a template: it has no object")
            model = template.record("object")
            number = _tile_number(model)
            entry = template.record("tileset")
            tile = Palette([entry], self).tile(number) if number else None
            source = _source_of(entry), number - _first_number(entry)
            self._templates[path] = _Template(model, self.properties.written(model), tile, *source)
        return self._templates[path]


class MapObject(NamedTuple):
    """With all that its template, its tile and its class give it."""

    record: Record
    tile: Tile | None
    class_name: str
    properties: Properties


class Palette:
    """The tilesets of one map or template, in which its tiles' numbers count."""

    def __init__(self, entries: list[Record], sources: Sources) -> None:
        self._entries, self._sources = sorted(entries, key=_first_number), sources
        self._tilesets: dict[int, _Tileset] = {}

    def tile(self, number: int) -> Tile:
        index = bisect.bisect_right(self._entries, number, key=_first_number) - 1
        if index < 0:
            return Tile()
        if index not in self._tilesets:
            self._tilesets[index] = self._sources.tileset(self._entries[index])
        return self._tilesets[index][number - _first_number(self._entries[index])]

    def numbered_tile(self, number: int) -> Tile:
        tile, name = self.tile(number), Name(f"tile:{number}", Kind.NUMBER)
        return replace(tile, numbered_names=(*tile.numbered_names, name))

    def _renumbered(self, template: _Template) -> Tile | None:
        """A template numbers its tile in its own way, but `tile:GID` is the map's number."""
        if template.tile and template.tileset in self._first_numbers:
            return self.numbered_tile(self._first_numbers[template.tileset] + template.tile_id)
        return template.tile

    @cached_property
    def _first_numbers(self) -> dict[str, int]:
        return {_source_of(entry): _first_number(entry) for entry in self._entries}

    def resolve(self, item: Record) -> MapObject:
        tile = self.numbered_tile(number) if (number := _tile_number(item)) else None
        properties = self._sources.properties.written(item)
        if "template" in item:
            template = self._sources.template(item)
            item, properties = _filled_in(item, template.model), template.properties | properties
            tile = tile or self._renumbered(template)
        class_name, defaults_of = class_of(item), self._sources.properties.defaults
        if not tile:
            return MapObject(item, None, class_name, defaults_of(class_name, "object") | properties)
        class_name = class_name or tile.class_name
        defaults = defaults_of(class_name, "object") or defaults_of(class_name, "tile")
        return MapObject(item, tile, class_name, defaults | tile.properties | properties)


def _tile_number(item: Record) -> int:
    return item.whole("gid", most=MAX_NUMBER) & TILE_BITS if "gid" in item else 0


def _filled_in(item: Record, model: Record) -> Record:
    has_own_shape = any(shape in item for shape in _SHAPES)
    keys = _OTHER_FIELDS if has_own_shape else _OTHER_FIELDS + _SHAPES
    inherited = {key: model.fields[key] for key in keys if key in model}
    class_name = {"type": class_of(item) or class_of(model)}
    return replace(item, fields=inherited | item.fields | class_name)

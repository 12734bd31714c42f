"""Where a Tiled tile or object gets its class and properties: itself, a template or a tileset."""

import bisect
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ....files import InputError, load_json, read_text
from ...limits import Budget
from ...roles.names import Kind, Name, Names, property_names
from ..record import Record
from ..tile_data import MAX_NUMBER
from .tmx import load_xml

TILE_BITS = 0x0FFFFFFF
"""The other bits of a tile's number flip and turn it."""
HAS_COLLISION_SHAPE = Name("tile:collision", Kind.NUMBER)

_SHAPES = "ellipse", "capsule", "point", "polygon", "polyline"
_OTHER_FIELDS = "name", "width", "height", "rotation"


class Property(NamedTuple):
    names: Names
    object_id: int
    """Of the object that it refers to, or 0."""


Properties = dict[str, Property]


def class_of(record: Record) -> str:
    """Tiled 1.9 wrote "class" where the versions before and after it write "type"."""
    return record.text("type") or record.text("class")


def load(path: Path, text: str) -> Record:
    parse = load_xml if text.lstrip().startswith("<") else load_json
    return Record.of_file(path, parse(path, text))


def _each_property(record: Record) -> Iterator[Record]:
    """Before Tiled 1.2, JSON had a table of values. The members of a class are one still."""
    table = record.fields.get("properties")
    if not isinstance(table, dict):
        return iter(record.records("properties"))
    return (replace(record, fields={"name": key, "value": value}) for key, value in table.items())


def properties_of(record: Record) -> Properties:
    found: Properties = {}
    for each in _each_property(record):
        key, value = each.text("name"), each.fields.get("value")
        if members := value if isinstance(value, dict) else each.fields.get("properties"):
            found |= properties_of(replace(each, fields={"properties": members}))
        else:
            object_id = each.whole("value", 0) if each.text("type") == "object" else 0
            found[key] = Property(property_names(key, value), object_id)
    return found


@dataclass(frozen=True)
class Tile:
    alignment: str = "unspecified"
    offset: tuple[float, float] = (0, 0)
    size: tuple[int, int] = (0, 0)
    class_name: str = ""
    properties: Properties = field(default_factory=dict)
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
    def __init__(self, record: Record) -> None:
        offset = record.record("tileoffset")
        self._usual = Tile(
            record.text("objectalignment", "unspecified"),
            (offset.number("x", 0), offset.number("y", 0)),
            (record.whole("tilewidth", 0), record.whole("tileheight", 0)),
        )
        self._tiles = {tile.whole("id"): self._tile(tile) for tile in _described_tiles(record)}

    def _tile(self, tile: Record) -> Tile:
        width, height = (
            tile.whole(side, 0) or tile.whole(f"image{side}", 0) or usual
            for side, usual in zip(("width", "height"), self._usual.size, strict=True)
        )
        has_shape = bool(tile.record("objectgroup").records("objects"))
        return replace(
            self._usual,
            size=(width, height),
            class_name=class_of(tile),
            properties=properties_of(tile),
            numbered_names=(HAS_COLLISION_SHAPE,) * has_shape,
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

    def __init__(self, budget: Budget) -> None:
        self.missing_tilesets: dict[str, None] = {}
        self._budget = budget
        self._tilesets: dict[Path, _Tileset] = {}
        self._templates: dict[Path, _Template] = {}

    def load(self, path: Path) -> Record:
        text = read_text(path)
        self._budget.spend(len(text), None)
        return load(path, text)

    def tileset(self, entry: Record) -> _Tileset:
        if "source" not in entry:
            return _Tileset(entry)
        try:
            path = entry.linked_file("source").resolve()
        except InputError as error:
            self.missing_tilesets[error.cause] = None
            return _Tileset(replace(entry, fields={}))
        if path not in self._tilesets:
            self._tilesets[path] = _Tileset(self.load(path))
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
            self._templates[path] = _Template(model, properties_of(model), tile, *source)
        return self._templates[path]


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

    def resolve(self, item: Record) -> tuple[Record, Tile | None, Properties]:
        """The object with what its template gives it, its tile if any, and their properties."""
        number = _tile_number(item)
        tile, properties = self.numbered_tile(number) if number else None, properties_of(item)
        if "template" in item:
            template = self._sources.template(item)
            item, properties = _filled_in(item, template.model), template.properties | properties
            tile = tile or self._renumbered(template)
        return item, tile, tile.properties | properties if tile else properties


def _tile_number(item: Record) -> int:
    return item.whole("gid", 0, most=MAX_NUMBER) & TILE_BITS


def _filled_in(item: Record, model: Record) -> Record:
    has_own_shape = any(shape in item for shape in _SHAPES)
    keys = _OTHER_FIELDS if has_own_shape else _OTHER_FIELDS + _SHAPES
    inherited = {key: model.fields[key] for key in keys if key in model}
    class_name = {"type": class_of(item) or class_of(model)}
    return replace(item, fields=inherited | item.fields | class_name)

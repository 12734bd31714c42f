"""What a Tiled object takes from elsewhere: its template, and its tile's tileset."""

import bisect
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...files import InputError, load_json, read_text
from .record import Record
from .tile_data import MAX_NUMBER
from .tmx import load_xml

TILE_BITS = 0x0FFFFFFF
"""The other bits of a tile's number flip and turn it."""

_OBJECT_FIELDS = (
    *("name", "type", "class", "gid", "width", "height", "rotation"),
    *("ellipse", "capsule", "point", "polygon", "polyline"),
)


def class_of(record: Record) -> str:
    """Tiled 1.9 wrote "class" where the versions before and after it write "type"."""
    return record.text("type") or record.text("class")


def load(path: Path, text: str) -> Record:
    parse = load_xml if text.lstrip().startswith("<") else load_json
    return Record.of_file(path, parse(path, text))


@dataclass(frozen=True)
class Tileset:
    alignment: str = "unspecified"
    tile_size: tuple[int, int] = (0, 0)
    classes: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tile:
    tileset: Tileset
    class_name: str


def _tileset(record: Record) -> Tileset:
    return Tileset(
        record.text("objectalignment", "unspecified"),
        (record.whole("tilewidth", 0), record.whole("tileheight", 0)),
        {tile.whole("id"): class_of(tile) for tile in record.records("tiles")},
    )


class Links:
    """Reads each linked file once, and only if an object needs it."""

    def __init__(self, tiled_map: Record) -> None:
        self.warnings: list[str] = []
        self._entries = sorted(tiled_map.records("tilesets"), key=self._first_number)
        self._embedded: dict[int, Tileset] = {}
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, Record] = {}

    @staticmethod
    def _first_number(entry: Record) -> int:
        return entry.whole("firstgid", 1)

    def _tileset(self, entry: Record) -> Tileset:
        if "source" not in entry:
            if id(entry.fields) not in self._embedded:
                self._embedded[id(entry.fields)] = _tileset(entry)
            return self._embedded[id(entry.fields)]
        try:
            path = entry.linked_file("source").resolve()
        except InputError as error:
            # Most maps can do without, and are often passed around alone.
            warning = f"{error.cause}, so objects get no class or alignment from that tileset"
            self.warnings.append(warning)
            return Tileset()
        if path not in self._tilesets:
            self._tilesets[path] = _tileset(load(path, read_text(path)))
        return self._tilesets[path]

    def _tile(self, item: Record, entries: list[Record]) -> Tile | None:
        number = item.whole("gid", 0, most=MAX_NUMBER) & TILE_BITS
        if not number:
            return None
        index = bisect.bisect_right(entries, number, key=self._first_number) - 1
        if index < 0:
            return Tile(Tileset(), "")
        tileset = self._tileset(entries[index])
        return Tile(tileset, tileset.classes.get(number - self._first_number(entries[index]), ""))

    def _template(self, item: Record) -> Record:
        path = item.linked_file("template").resolve()
        if path not in self._templates:
            template = load(path, read_text(path))
            if "object" not in template:
                raise item.error(f"{path} is not a template: it has no object")
            self._templates[path] = template
        return self._templates[path]

    def resolve(self, item: Record) -> tuple[Record, Tile | None]:
        """The object with what its template gives it, and its tile if it shows one."""
        if "template" not in item:
            return item, self._tile(item, self._entries)
        template = self._template(item)
        model = template.record("object")
        inherited = {key: model.fields[key] for key in _OBJECT_FIELDS if key in model}
        whole = replace(
            item, fields=inherited | item.fields | {"type": class_of(item) or class_of(model)}
        )
        # A tile's number counts in the tilesets of the file where it is written.
        return whole, self._tile(
            whole, self._entries if "gid" in item else [template.record("tileset")]
        )

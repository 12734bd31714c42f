"""The classes and enums of a Tiled project. A map saves only what differs from their defaults."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ....files import load_json, read_text
from ....wording import quoted
from ..nearby import files_in_or_above
from ..record import Record
from .tmx import load_object_types

PROJECT_ENDING = ".tiled-project"
OBJECT_TYPES = "objecttypes.xml"

_Definitions = dict[str, list[Record]]


def _object_types(path: Path) -> Iterator[Record]:
    """Before Tiled 1.9, these stood for classes, in XML or in JSON."""
    parse = load_json if path.suffix.lower() == ".json" else load_object_types
    listed = Record(path, None, {"objecttypes": parse(path, read_text(path))})
    for each in listed.records("objecttypes"):
        as_class = {"members": each.fields.get("properties"), "useAs": ["object", "tile"]}
        yield replace(each, fields=each.fields | as_class)


def _by_name(types: Iterator[Record]) -> _Definitions:
    found: _Definitions = {}
    for each in types:
        found.setdefault(each.text("name"), []).append(each)
    return found


def _meaning(definition: Record) -> list[object]:
    return [definition.fields.get(key) for key in ("members", "values", "valuesAsFlags")]


class CustomTypes:
    """Nothing is read until a class or an enum is asked for."""

    def __init__(self, map_path: Path) -> None:
        self._map_path = map_path

    @cached_property
    def _projects(self) -> list[Record]:
        paths = files_in_or_above(self._map_path, lambda name: name.endswith(PROJECT_ENDING))
        return [Record.of_file(path, load_json(path, read_text(path))) for path in next(paths, [])]

    def _object_type_files(self) -> list[Path]:
        named = (each.path.parent / each.text("objectTypesFile") for each in self._projects)
        nearby = files_in_or_above(self._map_path, lambda name: name == OBJECT_TYPES)
        return list(filter(os.path.isfile, named)) or next(nearby, [])

    @cached_property
    def _definitions(self) -> tuple[_Definitions, _Definitions]:
        """The project's come before the object types."""
        return (
            _by_name(
                each for project in self._projects for each in project.records("propertyTypes")
            ),
            _by_name(each for path in self._object_type_files() for each in _object_types(path)),
        )

    def find(self, name: str, use: str) -> Record | None:
        """`use` is "property", "layer", "tile" or "object", since a class can be kept to some."""
        for definitions in self._definitions if name else ():
            fit = [each for each in definitions.get(name, []) if _is_for(each, use)]
            for other in fit[1:]:
                if _meaning(other) != _meaning(fit[0]):
                    cause = f"{fit[0].path} gives {quoted(name)} another meaning: keep only one"
                    raise other.error(cause)
            if fit:
                return fit[0]
        return None


def _is_for(definition: Record, use: str) -> bool:
    uses = [each.text("useAs") for each in definition.each("useAs")]
    return use in uses or "useAs" not in definition

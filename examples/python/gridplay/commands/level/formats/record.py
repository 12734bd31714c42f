"""Typed access to an editor's JSON or XML, with errors that name the place."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...files import InputError
from ...wording import quoted
from ..limits import MAX_COORDINATE, MAX_LIST_LENGTH, MAX_NAME_LENGTH


def _float(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


@dataclass(slots=True)
class Record:
    """A JSON object, or an XML element's attributes. A field that is null counts as missing."""

    path: Path
    place: str | None
    fields: dict[str, Any]

    @staticmethod
    def of_file(path: Path, document: Any) -> "Record":
        if not isinstance(document, dict):
            raise InputError(path, None, "this JSON is not an editor's file, which is an object")
        return Record(path, None, document)

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def error(self, cause: str) -> InputError:
        return InputError(self.path, self.place, cause)

    def at(self, place: str) -> "Record":
        return Record(self.path, place, self.fields)

    def inside(self, part: str) -> str:
        return f"{self.place}, {part}" if self.place else part

    def get(self, key: str, default: Any = None) -> Any:
        if (value := self.fields.get(key)) is not None:
            return value
        if default is None:
            raise self.error(f'"{key}" is missing')
        return default

    def _not_a(self, key: str, wanted: str) -> InputError:
        value = self.fields.get(key)
        found = "" if isinstance(value, list | dict) else f", not {quoted(str(value))}"
        return self.error(f'"{key}" must be {wanted}{found}')

    def text(self, key: str, default: str = "") -> str:
        value = self.get(key, default)
        if not isinstance(value, str) or len(value) > MAX_NAME_LENGTH:
            raise self._not_a(key, f"text of at most {MAX_NAME_LENGTH} characters")
        return value

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """The first is the default."""
        if (value := self.text(key, choices[0])) not in choices:
            raise self._not_a(key, f"one of {', '.join(choices)}")
        return value

    def each(self, key: str) -> Iterator["Record"]:
        """For each item of a list of plain values, a record that has it under the same key."""
        if not isinstance(items := self.get(key, []), list):
            raise self._not_a(key, "a list")
        return (replace(self, fields={key: item}) for item in items)

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "1", "true")

    def number(self, key: str, default: float | None = None) -> float:
        number = _float(self.get(key, default))
        if not abs(number) <= MAX_COORDINATE:
            raise self._not_a(key, f"a number within {MAX_COORDINATE:,} of 0")
        return number

    def whole(
        self, key: str, default: int | None = None, least: int = 0, most: int = MAX_COORDINATE
    ) -> int:
        number = _float(self.get(key, default))
        if not (least <= number <= most and number.is_integer()):
            raise self._not_a(key, f"a whole number from {least:,} to {most:,}")
        return int(number)

    def pair(self, key: str, default: list[float] | None = None) -> tuple[float, float]:
        value = self.get(key, default)
        if not isinstance(value, list) or len(value) != 2:
            raise self._not_a(key, "a pair of numbers")
        x, y = (replace(self, fields={key: item}).number(key) for item in value)
        return x, y

    def record(self, key: str) -> "Record":
        value = self.get(key, {})
        if not isinstance(value, dict):
            raise self._not_a(key, "an object")
        return Record(self.path, self.inside(key), value)

    def records(self, key: str) -> list["Record"]:
        items = self.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise self._not_a(key, "a list of objects")
        if len(items) > MAX_LIST_LENGTH:
            raise self.error(f'"{key}" is past the limit of {MAX_LIST_LENGTH:,} items')
        return [Record(self.path, self.inside(f"{key}[{i}]"), item) for i, item in enumerate(items)]

    def linked_file(self, key: str) -> Path:
        """A file that this one names. It must be a plain one: a pipe would never answer."""
        path = self.path.parent / self.text(key).replace("\\", "/")
        if not os.path.isfile(path):
            raise self.error(f"there is no file {path}")
        # A file named "-" is not standard input.
        return path.absolute()

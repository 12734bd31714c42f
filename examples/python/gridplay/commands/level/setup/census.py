"""--names: every name in a run's files, with its cells and its role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from ...files import InputError, read_text
from ...output import print_json, printable
from ...wording import quoted
from ..attempt import attempt
from ..formats.reading import read_document
from ..formats.text import COMMAS, SPACES
from ..geometry.drawing import Drawing, Feature, NotALevel, Role, place_of
from ..geometry.painter import Painter
from ..limits import Budget
from ..options.inputs import Input
from ..options.settings import XY
from ..roles.doubts import Doubt, doubts_about
from ..roles.layout import Layout
from ..roles.names import Kind, Name
from ..roles.picking import Picker

NO_ROLE = "none"
_ORDER = [*(role.value for role in Role), "floor", NO_ROLE]


def _with_any_characters(each: Input) -> Picker:
    """A text level is refused for a character that no flag names, but here it is to be listed."""
    characters = set(read_text(each.path)) - set(f"{SPACES}{COMMAS}\r\n")
    settings = replace(each.settings, floor=[*each.settings.floor, *characters])
    return Picker(read_document(each.path, settings), each.settings)


def open_leniently(each: Input) -> Picker | InputError:
    picker = each.open()
    if isinstance(picker, InputError) and each.path.is_file():
        again = attempt(partial(_with_any_characters, each), each.path)
        if isinstance(again, Picker):
            is_one_word = again.document.good_drawings()[0].box.height == 1
            return picker if is_one_word and each.may_be_no_level else again
    return picker


@dataclass
class Entry:
    name: Name
    cells: int = 0
    first: tuple[str, str | None, XY] | None = None
    """The file, the level and the cell."""
    roles: set[str] = field(default_factory=set)

    def listed_roles(self) -> list[str]:
        """Those of the things that have this name."""
        return [role for role in _ORDER[:-1] if role in self.roles] or [NO_ROLE]

    def role_in_words(self) -> str:
        is_mixed = NO_ROLE in self.roles and len(self.roles) > 1
        return ", ".join(self.listed_roles()) + " (in part)" * is_mixed

    def as_json(self) -> dict[str, Any]:
        file, level, cell = self.first or (None, None, None)
        counts = {"cells": self.cells, "first": cell, "file": file, "level": level}
        return {"name": self.name.text, "roles": self.listed_roles(), **counts}


def _roles(picker: Picker, feature: Feature) -> list[str]:
    if feature in picker.floor:
        return ["floor"]
    roles = picker.roles_of(feature)
    if roles[1:] and not feature.references:
        roles = [role for role in roles if role is not Role.LINK]
    return [role.value for role in roles] or [NO_ROLE]


def _extent(painter: Painter, features: Sequence[Feature]) -> tuple[int, tuple[int, int] | None]:
    """The count of their cells, and the first."""
    if len(features) == 1:
        stroke = painter.stroke(features[0])
        return (int(np.count_nonzero(stroke.mask)), stroke.first()) if stroke else (0, None)
    cells = painter.paint(features)
    count = int(np.count_nonzero(cells))
    return count, divmod(int(cells.argmax()), cells.shape[1]) if count else None


class Census:
    def __init__(self, inputs: Sequence[Input]) -> None:
        self._entries: dict[str, Entry] = {}
        self.errors: list[InputError] = []
        self.levels: list[Input] = []
        self.level_count = 0
        self.doubts: dict[str, tuple[type[Doubt], Role | None, str]] = {}
        """By its question, each doubt's kind, its role, and the first level that has it."""
        for each in inputs:
            picker = open_leniently(each)
            if isinstance(picker, Picker):
                self.levels.append(each)
                self._add_file(picker)
            elif not (isinstance(picker, NotALevel) and each.may_be_no_level):
                self.errors.append(picker)
        if not self.levels and not self.errors:
            raise InputError(None, None, "none of these files is a level")

    def _entry(self, name: Name) -> Entry:
        return self._entries.setdefault(name.text, Entry(name))

    def _add_file(self, picker: Picker) -> None:
        path = picker.document.path
        for drawing in picker.document.drawings:
            if isinstance(drawing, InputError):
                self.errors.append(drawing)
            elif error := attempt(
                partial(self._add, picker, drawing), path, place_of(drawing.name)
            ):
                self.errors.append(error)
        for name in picker.catalogue.known:
            self._entry(name)

    def _add(self, picker: Picker, drawing: Drawing) -> None:
        self.level_count += 1
        path, bearers = picker.document.path, dict[str, list[Feature]]()
        for feature in drawing.features:
            roles = _roles(picker, feature)
            for text, name in {name.text: name for name in feature.names}.items():
                self._entry(name).roles.update(roles)
                bearers.setdefault(text, []).append(feature)
        extents = {
            features: _extent(Painter(drawing, Budget(path)), features)
            for features in set(map(tuple, bearers.values()))
        }
        for text, features in bearers.items():
            entry, (count, first) = self._entries[text], extents[tuple(features)]
            entry.cells += count
            if first and not entry.first:
                entry.first = str(path), drawing.name, drawing.box.xy(first)
        where = ", ".join(filter(None, [path.name, drawing.name]))
        for doubt in doubts_about(Layout(picker, drawing)):
            self.doubts.setdefault(doubt.question(), (type(doubt), doubt.role, where))

    def entries(self) -> list[Entry]:
        """By role, with words before properties and numbers."""

        def order(entry: Entry) -> tuple[int, int, bool]:
            roles, is_word = entry.listed_roles(), entry.name.kind in (Kind.PLAIN, Kind.GROUP)
            return _ORDER.index(roles[0]), len(roles), not is_word

        return sorted(self._entries.values(), key=order)

    def _first_cell(self, entry: Entry) -> str:
        if not entry.first:
            return "-"
        file, level, (x, y) = entry.first
        places = [file] * (len(self.levels) > 1) + [level] * (self.level_count > 1)
        place = ", ".join(filter(None, places))
        return f"{x},{y} in {place}" if place else f"{x},{y}"

    def _lines(self) -> Iterator[str]:
        rows = [("Name", "Cells", "Role", "First cell")]
        for entry in self.entries():
            text = entry.name.text
            name = printable(text if text == text.strip() else quoted(text))
            rows.append((name, f"{entry.cells:,}", entry.role_in_words(), self._first_cell(entry)))
        widths = [min(max(len(row[column]) for row in rows), 40) for column in range(3)]
        for name, cells, roles, first in rows:
            yield f"{name:{widths[0]}}  {cells:>{widths[1]}}  {roles:{widths[2]}}  {first}"
        for question, (_, _, where) in self.doubts.items():
            yield f"In doubt, in {where}: {question}."

    def print(self, as_json: bool) -> None:
        if as_json:
            for entry in self.entries():
                print_json(entry.as_json())
        elif self.levels:
            print(*map(printable, self._lines()), sep="\n")

"""Jumps in a JSON or YAML document: maps, pairs, records and typed strings, in any nesting."""

from collections.abc import Iterable
from pathlib import Path

from . import vocabulary
from .columns import Columns
from .sheet import Place, Sheet
from .trees import Tree
from .typed import read_typed, wrong_count
from .vocabulary import Refusal, is_number, quoted

Keys = tuple[str, ...]
_PAIR = Columns(["source", "target"])
_MARKS = {*vocabulary.LABELS, "optional", "forced"}


def _texts(values: Iterable[Tree]) -> list[str]:
    return [value.strip() if isinstance(value, str) else "[...]" for value in values]


def is_table(mapping: dict[str, Tree]) -> bool:
    """Whether each value is a whole column, as pandas writes them."""
    has_scalar = any(isinstance(value, str) for value in mapping.values())
    return not has_scalar and bool(Columns(list(mapping)).ends)


def _rows(table: dict[str, Tree]) -> list[tuple[str, ...]]:
    columns = [
        _texts(cells.values() if isinstance(cells, dict) else cells) for cells in table.values()
    ]
    if len({*map(len, columns)}) > 1:
        raise Refusal("the columns differ in length")
    return list(zip(*columns, strict=True))


class Entries:
    def __init__(self, path: Path, sheet: Sheet) -> None:
        self._path, self._sheet = path, sheet

    def place(self, keys: Keys) -> Place:
        return Place(self._path, "at " + "/".join(key[:40] for key in keys) if keys else "")

    def read(self, value: Tree, keys: Keys, label: str | None) -> None:
        """Everything in `value` must be a jump."""
        with (place := self.place(keys)).reading():
            if not value or value in ("none", "null", "~"):
                self._sheet.empty_lists += 1
            elif isinstance(value, str):
                self._typed(value, label, place)
            elif isinstance(value, dict):
                self._mapping(value, keys, label)
            elif any(map(is_number, _texts(value))):
                self._pair(_texts(value), label, place)
            else:
                self._list(value, keys, label)

    def _list(self, items: list[Tree], keys: Keys, label: str | None) -> None:
        for index, item in enumerate(items):
            if not item or item in ("null", "~"):
                raise self.place((*keys, str(index))).error("a jump is empty")
            self.read(item, (*keys, str(index)), label)

    def _typed(self, text: str, label: str | None, place: Place) -> None:
        for jump, ordinal in read_typed(text, label, place):
            if ordinal is not None:
                raise wrong_count(3)
            self._sheet.add_jump(jump)

    def _pair(self, cells: list[str], label: str | None, place: Place) -> None:
        marks = [cell for cell in cells if cell.lower() in _MARKS]
        squares = [cell for cell in cells if cell.lower() not in _MARKS]
        if len(squares) != 2:
            raise Refusal(f"a jump needs two squares, not {len(squares)}")
        _PAIR.read([*squares, *marks], label, place, self._sheet)

    def _mapping(self, mapping: dict[str, Tree], keys: Keys, label: str | None) -> None:
        if (columns := Columns(list(mapping))).ends:
            for cells in _rows(mapping) if is_table(mapping) else [_texts(mapping.values())]:
                columns.read(cells, label, self.place(keys), self._sheet)
            return
        if lone := [key for key in mapping if vocabulary.column(key) in ("source", "target")]:
            raise Refusal(f"a jump needs a 'from' and a 'to', and this has only {quoted(lone[0])}")
        for key, value in mapping.items():
            with (place := self.place((*keys, key))).reading():
                if not is_number(key):
                    # To YAML, {4:14} has the key "4:14" and no value.
                    entry = key if value == "" else value
                    self.read(entry, (*keys, key), vocabulary.label(key) or label)
                elif isinstance(value, dict):
                    record = value if Columns(list(value)).ends else {"from": key, **value}
                    self._mapping(record, (*keys, key), label)
                else:
                    targets = value if isinstance(value, list) else [value]
                    self._pair([key, *_texts(targets)], label, place)

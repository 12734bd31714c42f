"""Jumps in a JSON or YAML document: maps, pairs, records and typed strings, in any nesting."""

from collections.abc import Iterable
from pathlib import Path

from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Place, Sheet
from ..model.values import Refusal, is_number
from .columns import MARKS, Columns
from .header import Header
from .trees import Tree, flattened
from .typed import read_typed

Keys = tuple[str, ...]


def _texts(values: Iterable[Tree]) -> list[str]:
    return [
        value.strip() if isinstance(value, str) else f"[{flattened(value)}]" for value in values
    ]


def _rows(table: dict[str, Tree]) -> list[tuple[str, ...]]:
    indices = {tuple(cells) for cells in table.values() if isinstance(cells, dict)}
    columns = [
        _texts(cells.values() if isinstance(cells, dict) else cells) for cells in table.values()
    ]
    if len({*map(len, columns)}) > 1 or len(indices) > 1:
        raise Refusal("the columns differ in their rows")
    return list(zip(*columns, strict=True))


class Entries:
    def __init__(self, path: Path, sheet: Sheet) -> None:
        self._path, self._sheet = path, sheet
        self._pair_columns = Columns(Header(["source", "target"], sheet), sheet)

    def place(self, keys: Keys) -> Place:
        return Place(self._path, "at " + "/".join(key[:40] for key in keys) if keys else "")

    def ignores(self, keys: Keys) -> bool:
        return self._sheet.ignores(keys[-1]) or self._sheet.ignores("/".join(keys))

    def is_table(self, mapping: dict[str, Tree]) -> bool:
        """Whether each value is a whole column, as pandas writes them."""
        has_scalar = any(isinstance(value, str) for value in mapping.values())
        return not has_scalar and bool(Header(list(mapping), self._sheet).ends)

    def read(self, value: Tree, keys: Keys, label: str | None) -> None:
        """Everything in `value` must be a jump."""
        with (place := self.place(keys)).reading():
            if not value or value == "none":
                self._sheet.empty_lists += 1
            elif isinstance(value, str):
                for jump in read_typed(value, label, place):
                    self._sheet.add_jump(jump)
            elif isinstance(value, dict):
                self._mapping(value, keys, label)
            elif any(isinstance(item, str) and is_number(item) for item in value):
                self._pair(_texts(value), label, place)
            else:
                self._list(value, keys, label)

    def _list(self, items: list[Tree], keys: Keys, label: str | None) -> None:
        for index, item in enumerate(items):
            if not item:
                raise self.place((*keys, str(index))).error("a jump is empty")
            self._read_one(item, (*keys, str(index)), label)

    def _read_one(self, value: Tree, keys: Keys, label: str | None) -> None:
        """Or the lists of two boards would be read as one."""
        before = self._sheet.size()
        self.read(value, keys, label)
        if self._sheet.size() > before + 1 and not isinstance(value, str):
            raise self.place(keys).error(
                "this is a list within a list, and may be one board of several; keep one, and "
                "call it 'snakes', 'ladders' or 'jumps'"
            )

    def _pair(self, cells: list[str], label: str | None, place: Place) -> None:
        marks = [cell for cell in cells if cell.lower() in MARKS]
        squares = [cell for cell in cells if cell.lower() not in MARKS]
        if len(squares) != 2:
            raise Refusal(f"a jump needs two squares, not {len(squares)}")
        self._pair_columns.read([*squares, *marks], label, place)

    def _mapping(self, mapping: dict[str, Tree], keys: Keys, label: str | None) -> None:
        if (header := Header(list(mapping), self._sheet)).ends:
            columns = Columns(header, self._sheet)
            for cells in _rows(mapping) if self.is_table(mapping) else [_texts(mapping.values())]:
                columns.read(cells, label, self.place(keys))
            return
        if lone := [key for key in mapping if vocabulary.column(key) in ("source", "target")]:
            raise Refusal(f"a jump needs a 'from' and a 'to', and this has only {quoted(lone[0])}")
        for key, value in mapping.items():
            if not self.ignores((*keys, key)):
                with self.place((*keys, key)).reading():
                    self._entry(key, value, (*keys, key), label)

    def _entry(self, key: str, value: Tree, keys: Keys, label: str | None) -> None:
        if vocabulary.names_jumps(key):
            self.read(value, keys, vocabulary.label(key) or label)
        elif not is_number(key):
            # To YAML, {4:14} has the key "4:14" and no value.
            self._read_one(key if value == "" else value, keys, vocabulary.label(key) or label)
        elif isinstance(value, dict):
            has_ends = Header(list(value), self._sheet).ends
            self._mapping(value if has_ends else {"from": key, **value}, keys, label)
        else:
            targets = value if isinstance(value, list) else [value]
            self._pair([key, *_texts(targets)], label, self.place(keys))

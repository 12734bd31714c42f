"""Finds a board's jumps and settings in a JSON or YAML document."""

from pathlib import Path

from ..model import vocabulary
from ..model.sheet import Count, Sheet, ignoring
from ..model.values import is_number
from .counts import named_counts
from .entries import Entries, Keys
from .trees import Tree, flattened


def _holds_jumps(key: str, value: Tree) -> bool:
    """`snakes: 8` is only a count."""
    return vocabulary.names_jumps(key) and not (isinstance(value, str) and is_number(value))


def _is_board(value: Tree) -> bool:
    """Whether it has lists of jumps under keys of its own."""
    return isinstance(value, dict) and any(
        _holds_jumps(key, item) and not isinstance(item, str) for key, item in value.items()
    )


class _Search:
    """Reads what a key names as jumps or as a setting, and passes over only what can be no rule."""

    def __init__(self, entries: Entries, label: str | None, sheet: Sheet) -> None:
        self._entries, self._label, self._sheet = entries, label, sheet
        self._board: Keys | None = None
        """Where the lists of jumps are."""

    def search(self, value: Tree, keys: Keys, section: str) -> None:
        """`section` qualifies a setting's name: a `size` under `font` is not the board's."""
        if isinstance(value, list) and any(map(_is_board, value)):
            value = {str(index): item for index, item in enumerate(value)}
        elif not isinstance(value, dict) or self._is_data(value, keys):
            self._other(value, keys)
            return
        section = "" if _is_board(value) else section
        for key, item in value.items():
            if not self._entries.ignores((*keys, key)):
                with self._entries.place((*keys, key)).reading():
                    self._search_entry(key, item, (*keys, key), section)

    def _is_data(self, mapping: dict[str, Tree], keys: Keys) -> bool:
        """Whether it is a table or a map of squares, and so has no keys to search."""
        return self._entries.is_table(mapping) or bool(keys and any(map(is_number, mapping)))

    def _other(self, value: Tree, keys: Keys) -> None:
        if not keys:
            self._entries.read(value, keys, self._label)
        elif counts := self._counts(value, keys):
            self._sheet.counts += counts
        else:
            self._sheet.pass_over("/".join(keys), flattened(value))

    def _counts(self, value: Tree, keys: Keys) -> list[Count]:
        if not (isinstance(value, str) and value.isdigit()):
            return []
        return named_counts(f"{keys[-1]}: {value}", self._entries.place(keys))

    def _search_entry(self, key: str, value: Tree, keys: Keys, section: str) -> None:
        name, place = vocabulary.setting(f"{section} {key}"), self._entries.place(keys)
        if name and (isinstance(value, str) or name == "weights" and isinstance(value, list)):
            if value != "":
                self._sheet.set(name, flattened(value), place)
        elif name == "players" and isinstance(value, list):
            self._sheet.set(name, str(len(value)), place)
            self._other(value, keys)
        elif _is_board(value):
            self.search(value, keys, section)
        elif is_number(key):
            self._entries.read({key: value}, keys[:-1], self._label)
        elif _holds_jumps(key, value):
            if self._board not in (None, keys[:-1]):
                flag = ignoring("/".join(keys[:-1] or keys))
                raise place.error(f"this is a second board; to leave it out, give {flag}")
            self._board = keys[:-1]
            self._entries.read(value, keys, vocabulary.label(key))
        else:
            is_plain = key.lower() in vocabulary.SECTIONS
            self.search(value, keys, section if is_plain else f"{section} {key}")


def read_document(path: Path, document: Tree, label: str | None, sheet: Sheet) -> None:
    _Search(Entries(path, sheet), label, sheet).search(document, (), "")

"""Finds a board's jumps and settings in a JSON or YAML document."""

from pathlib import Path

from ..files import InputError
from . import vocabulary
from .entries import Entries, Keys, is_table
from .sheet import Sheet
from .trees import Tree
from .vocabulary import is_number, names_jumps, quoted

_SECTIONS = {"rules", "settings", "config", "options"}


def _holds_jumps(key: str, value: Tree) -> bool:
    """`snakes: 8` is only a count."""
    return names_jumps(key) and not (isinstance(value, str) and is_number(value))


def _is_column(key: str, value: Tree) -> bool:
    """Such as `snakeHeads: [16, 47]`, which would pass for one jump."""
    is_end = any(word.removesuffix("s") in vocabulary.COLUMNS for word in vocabulary.words(key))
    return (
        is_end
        and isinstance(value, list)
        and any(isinstance(item, str) and is_number(item) for item in value)
    )


def _is_board(value: Tree) -> bool:
    """Whether it has lists of jumps under keys of its own."""
    return isinstance(value, dict) and any(
        _holds_jumps(key, item) and not isinstance(item, str) for key, item in value.items()
    )


class _Search:
    """Reads what a key names as jumps or as a setting, and sets the rest aside."""

    def __init__(self, entries: Entries, sheet: Sheet) -> None:
        self._entries, self._sheet = entries, sheet
        self._lists: dict[str, Keys] = {}
        self.others: list[tuple[Keys, Tree]] = []

    def search(self, value: Tree, keys: Keys, section: str) -> None:
        """`section` qualifies a setting's name: a `size` under `font` is not the board's."""
        if isinstance(value, list) and any(map(_is_board, value)):
            for index, item in enumerate(value):
                self.search(item, (*keys, str(index)), section)
        elif (
            not isinstance(value, dict) or is_table(value) or (keys and any(map(is_number, value)))
        ):
            self.others.append((keys, value))
        else:
            section = "" if _is_board(value) else section
            for key, item in value.items():
                self._search_entry(key, item, (*keys, key), section)

    def _search_entry(self, key: str, value: Tree, keys: Keys, section: str) -> None:
        name, place = vocabulary.setting(f"{section} {key}"), self._entries.place(keys)
        if name and isinstance(value, str):
            with place.reading():
                self._sheet.set(name, value, place)
        elif is_number(key):
            self._entries.read({key: value}, keys[:-1], None)
        elif _holds_jumps(key, value) and not _is_board(value):
            if self._lists.setdefault(key, keys) != keys:
                raise place.error("this is a second board; give one at a time")
            if _is_column(key, value):
                raise place.error("this holds one end of each jump; give pairs, or 'from' and 'to'")
            self._entries.read(value, keys, vocabulary.label(key))
        else:
            self.search(value, keys, section if key.lower() in _SECTIONS else f"{section} {key}")


def _reads_as_jumps(path: Path, value: Tree) -> bool:
    is_one_pair = isinstance(value, list) and all(isinstance(item, str) for item in value)
    if isinstance(value, str) or is_one_pair:
        return False
    trial = Sheet()
    try:
        Entries(path, trial).read(value, (), None)
    except InputError:
        return False
    return bool(trial.jumps or trial.moves)


def read_document(path: Path, document: Tree, label: str | None, sheet: Sheet) -> None:
    entries, size = Entries(path, sheet), sheet.size()
    search = _Search(entries, sheet)
    search.search(document, (), "")
    names_no_jumps, unused = sheet.size() == size, []
    for keys, value in search.others:
        if not keys:
            entries.read(value, keys, label)
        elif names_no_jumps and _reads_as_jumps(path, value):
            entries.read(value, keys, label)
            sheet.warnings.append(f"{path}: took {quoted('/'.join(keys))} for jumps")
        elif keys[-1].lower() not in vocabulary.REMARKS:
            unused.append("/".join(keys))
    sheet.warn_unused(entries.place(()), unused)

"""gridplay.toml: flags as keys, for all files and by file pattern.

People keep this file for years, so a key never changes its meaning. A later release may add keys,
which this one refuses by name, and raises `format` only for what it cannot add in that way.
"""

import argparse
import copy
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ...files import InputError, read_text, too_deep
from ...wording import quoted
from .flags import FLAGS, Flag, refuse_rivals
from .settings import CELL_FIELDS, Given, Settings

FILE_NAME = "gridplay.toml"
FORMAT = 1
MAX_BYTES = 1 << 20

Table = dict[str, Any]


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_among(file: Path, matches: set[Path]) -> bool:
    """A pattern that matches a folder takes all that is in it."""
    file = _real(file)
    return not matches.isdisjoint([file, *file.parents])


def _as_typed(flag: Flag, value: object) -> str:
    """A value as it would follow its flag. A cell or an order of steps may also be a list."""
    is_listed = isinstance(value, list) and flag.metavar in ("X,Y", "X,Y|NAME", "ORDER")
    parts = value if isinstance(value, list) and is_listed else [value]
    if not all(type(part) in (str, int, float) for part in parts):
        raise argparse.ArgumentTypeError(f"it must be {flag.metavar}, as text or a number")
    return ",".join(map(str, parts))


def _parsed(flag: Flag, value: object) -> object:
    if flag.parse is None:
        if not isinstance(value, bool):
            raise argparse.ArgumentTypeError("it must be true or false")
        return value
    if not flag.repeats:
        return flag.parse(_as_typed(flag, value))
    if flag.key == "cost" and isinstance(value, dict):
        value = [f"{name}={_as_typed(flag, cost)}" for name, cost in value.items()]
    items = value if isinstance(value, list) else [value]
    return [flag.parse(_as_typed(flag, item)) for item in items]


def _load(path: Path) -> Table:
    import tomllib

    try:
        return tomllib.loads(read_text(path, MAX_BYTES))
    except RecursionError:
        raise too_deep(path) from None
    except ValueError as error:
        raise InputError(path, None, f"not valid TOML: {error}") from None


class Config:
    def __init__(self, path: Path) -> None:
        self.path, table = path, _load(path)
        if type(version := table.get("format", FORMAT)) is not int or version != FORMAT:
            raise InputError(path, "format", f"this release of gridplay reads format {FORMAT}")
        self._for_all = self._given(table, None, FLAGS, ("format", "exclude", "files"))
        self._excluded = self._matches_of_any(table.get("exclude", []))
        self._by_pattern = [
            self._for_pattern(pattern, each)
            for pattern, each in self._tables(table, "files", "files").items()
        ]

    def _tables(self, parent: Table, key: str, place: str) -> dict[str, Table]:
        tables = parent.get(key, {})
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            raise InputError(self.path, place, f'it must hold tables, such as [{place}."NAME"]')
        return tables

    def _given(
        self, table: Table, place: str | None, keys: Collection[str], others: Collection[str] = ()
    ) -> Given:
        given = {}
        for key in (key for key in table if key not in others):
            if key not in keys:
                import difflib

                close = difflib.get_close_matches(key, [*keys, *others], 1)
                hint = f"did you mean {close[0]}?" if close else f"it takes {', '.join(keys)}"
                raise InputError(self.path, place, f"{quoted(key)} is no key here; {hint}")
            try:
                given[FLAGS[key].field] = _parsed(FLAGS[key], table[key])
            except argparse.ArgumentTypeError as error:
                where = f"{place}.{key}" if place else key
                raise InputError(self.path, where, str(error)) from None
        refuse_rivals(given, self.path, place)
        return given

    def _matches(self, pattern: object, place: str) -> set[Path]:
        try:
            if isinstance(pattern, str):
                # Before Python 3.13, a final "**" matches only folders; those take their files.
                return set(map(_real, self.path.parent.glob(pattern)))
        except (ValueError, NotImplementedError, IndexError, AttributeError):
            pass
        cause = 'a pattern is a path from this file\'s folder, such as "maps/**/boss*.tmx"'
        raise InputError(self.path, place, cause)

    def _matches_of_any(self, patterns: object) -> set[Path]:
        listed = patterns if isinstance(patterns, list) else [patterns]
        return {path for pattern in listed for path in self._matches(pattern, "exclude")}

    def _for_pattern(self, pattern: str, table: Table) -> tuple[set[Path], Given]:
        place = f"files.{quoted(pattern)}"
        # A slip in a pattern would otherwise leave its files with the wrong rules.
        if not (matches := self._matches(pattern, place)):
            cause = "it matches no file. A pattern is a path from this file's folder, in quotes"
            raise InputError(self.path, place, cause)
        by_level = [
            (name, self._given(each, f"{place}.levels.{quoted(name)}", CELL_FIELDS))
            for name, each in self._tables(table, "levels", f"{place}.levels").items()
        ]
        return matches, {**self._given(table, place, FLAGS, ("levels",)), "by_level": by_level}

    def excludes(self, file: Path) -> bool:
        return _is_among(file, self._excluded)

    def settings_of(self, file: Path) -> Settings:
        settings = Settings().then(self._for_all)
        for matches, given in self._by_pattern:
            if _is_among(file, matches):
                settings = settings.then(given)
        return settings


class Configs:
    """Finds each file's settings: those of its gridplay.toml, and then the flags."""

    def __init__(self, chosen: Path | None, flags: Given, looks_for_files: bool = True) -> None:
        self._chosen, self._flags = Config(chosen) if chosen else None, flags
        self._looks_for_files = looks_for_files and not chosen
        self._nearest: dict[Path, Config | None] = {}

    def _config_of(self, file: Path) -> Config | None:
        folder = Path(os.path.abspath(file)).parent
        return self._in_or_above(folder) if self._looks_for_files else self._chosen

    def _in_or_above(self, folder: Path) -> Config | None:
        if folder not in self._nearest:
            if os.path.lexists(folder / FILE_NAME):
                self._nearest[folder] = Config(folder / FILE_NAME)
            else:
                is_root = folder == folder.parent
                self._nearest[folder] = None if is_root else self._in_or_above(folder.parent)
        return self._nearest[folder]

    def without_flags(self) -> "Configs":
        stored = copy.copy(self)
        stored._flags = {}
        return stored

    def path_for(self, file: Path) -> Path | None:
        config = self._config_of(file)
        return config.path if config else None

    def excludes(self, file: Path) -> bool:
        config = self._config_of(file)
        return config is not None and config.excludes(file)

    def settings_of(self, file: Path) -> Settings:
        config = self._config_of(file)
        settings = (config.settings_of(file) if config else Settings()).then(self._flags)
        if settings.diagonal_cost and not settings.diagonals:
            raise InputError(None, "--diagonal-cost", "it does nothing without --diagonals MODE")
        return settings

"""The names by which a flag picks tiles and objects, and how they are matched and listed."""

import fnmatch
import re
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from ...wording import listed

SHOWN_PROPERTIES, SHOWN_NUMBERS = 30, 8


class Kind(IntEnum):
    PLAIN = auto()
    """Of a layer, an object, a class, a value or a tag."""
    GROUP = auto()
    """Of a group of layers."""
    TRUE_PROPERTY = auto()
    """The key of a property that is true."""
    PROPERTY = auto()
    """KEY=VALUE."""
    NUMBER = auto()
    """Such as tile:7."""
    VALUE = auto()
    """Of an IntGrid layer, such as Terrain:2."""
    CHARACTER = auto()
    """Of a text level."""


class Name(NamedTuple):
    text: str
    kind: Kind = Kind.PLAIN

    @property
    def is_property(self) -> bool:
        return self.kind in (Kind.TRUE_PROPERTY, Kind.PROPERTY)


Names = tuple[Name, ...]

_SEPARATORS = {Kind.PROPERTY: "=", Kind.NUMBER: ":", Kind.VALUE: ":"}
_RANGE = re.compile(r"(.+):([0-9]{1,18})-([0-9]{1,18})")


def plain(*texts: str, kind: Kind = Kind.PLAIN) -> Names:
    return tuple(Name(text, kind) for text in texts if text)


def property_names(key: str, value: object) -> Names:
    """Tiled's XML has only text, so a value is spelt as it would be there."""
    if not isinstance(value, str | int | float):
        return ()
    text = str(value).lower() if isinstance(value, bool) else str(value)
    pair = Name(f"{key}={text}", Kind.PROPERTY)
    return (Name(key, Kind.TRUE_PROPERTY), pair) if text.lower() == "true" else (pair,)


def _in_range(pattern: str, names: Iterable[Name]) -> set[Name]:
    if not (match := _RANGE.fullmatch(pattern)):
        return set()
    wanted = range(int(match[2]), int(match[3]) + 1)
    numbered = (name for name in names if name.kind in (Kind.NUMBER, Kind.VALUE))
    parts = ((name, *name.text.casefold().rpartition(":")[::2]) for name in numbered)
    return {name for name, of, n in parts if of == match[1] and n.isdecimal() and int(n) in wanted}


def _with_stars(pattern: str, names: Iterable[Name]) -> set[Name]:
    only_stars = re.compile(fnmatch.translate(re.sub(r"[\[?]", r"[\g<0>]", pattern)))
    return {
        name
        for name in names
        # Or "*door*" would pick what has the property door=false.
        if _SEPARATORS.get(name.kind, "") in pattern and only_stars.match(name.text.casefold())
    }


class NameIndex:
    """Names, and which of them a pattern means."""

    def __init__(self, names: Iterable[Name]) -> None:
        self.names = list(dict.fromkeys(names))
        self._by_folded: dict[str, list[Name]] = {}
        for name in self.names:
            self._by_folded.setdefault(name.text.casefold(), []).append(name)

    def matching(self, pattern: str) -> set[Name]:
        """`*` is any text unless it is alone, as a cell can be. Only a cell's letter case counts.

        A layer "start" is meant before a true property "start", which is also "start=true".
        """
        folded = pattern.casefold()
        if folded != "*" and "*" in folded:
            return _with_stars(folded, self.names)
        alike = self._by_folded.get(folded, ())
        found = {name for name in alike if name.kind is not Kind.CHARACTER or name.text == pattern}
        by_name = {name for name in found if name.kind is not Kind.TRUE_PROPERTY}
        return by_name or found or _in_range(folded, self.names)

    def in_layer(self, pattern: str) -> tuple[set[Name], str] | None:
        """The two sides of Layer/NAME, either of which may have a slash of its own."""
        for slash in re.finditer("/", pattern):
            layer = pattern[: slash.start()]
            if layers := set(self.names) if layer == "*" else self.matching(layer):
                return layers, pattern[slash.end() :]
        return None


def matching(pattern: str, names: Iterable[Name]) -> set[Name]:
    """Those of one layer's names that a pattern may pick."""
    index = NameIndex(names)
    while not (found := index.matching(pattern)) and (sides := index.in_layer(pattern)):
        pattern = sides[1]
    return found


def hint(names: Iterable[Name]) -> str:
    """What a file has, for a message that asks the user to choose from it."""
    by_kind: dict[Kind, list[str]] = {kind: [] for kind in Kind}
    for name in names:
        by_kind[name.kind].append(name.text)
    properties = by_kind[Kind.TRUE_PROPERTY] + _keys_first(by_kind[Kind.PROPERTY])
    # Such as tile:collision, which is of more use than any one number.
    numbers = sorted(
        by_kind[Kind.NUMBER] + by_kind[Kind.VALUE], key=lambda text: text[-1].isdigit()
    )
    parts = [
        f"Names: {listed(by_kind[Kind.GROUP] + by_kind[Kind.PLAIN] + by_kind[Kind.CHARACTER])}"
    ]
    parts += [f"Properties: {listed(properties, SHOWN_PROPERTIES)}"] * bool(properties)
    parts += [f"Tiles: {listed(numbers, SHOWN_NUMBERS)}"] * bool(numbers)
    return ". ".join(parts)


def _keys_first(pairs: list[str]) -> list[str]:
    """One value of each key, and then the rest, so that no key is crowded out."""
    one_each = {pair.partition("=")[0]: pair for pair in pairs}
    return [*one_each.values(), *pairs]

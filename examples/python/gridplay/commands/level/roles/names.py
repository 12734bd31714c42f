"""The names by which a flag picks tiles and objects, and how they are matched and listed."""

import fnmatch
import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from ...wording import listed as listed
from ...wording import quoted as quoted

SHOWN_PROPERTIES, SHOWN_NUMBERS = 30, 8


class Kind(Enum):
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


Names = tuple[Name, ...]

_SEPARATORS = {Kind.PROPERTY: "=", Kind.NUMBER: ":", Kind.VALUE: ":"}


def plain(*texts: str, kind: Kind = Kind.PLAIN) -> Names:
    return tuple(Name(text, kind) for text in texts if text)


def property_names(key: str, value: object) -> Names:
    """Tiled's XML has only text, so a value is spelt as it would be there."""
    if not isinstance(value, str | int | float):
        return ()
    text = str(value).lower() if isinstance(value, bool) else str(value)
    pair = Name(f"{key}={text}", Kind.PROPERTY)
    return (Name(key, Kind.TRUE_PROPERTY), pair) if text.lower() == "true" else (pair,)


def matching(pattern: str, names: Iterable[Name]) -> set[Name]:
    """Letter case is ignored, and `*` stands for any text unless it is alone, as a cell can be.

    A layer "start" is meant before a true property "start", which is also "start=true".
    """
    pattern = pattern.casefold()
    if pattern == "*" or "*" not in pattern:
        found = {name for name in names if name.text.casefold() == pattern}
        return {name for name in found if name.kind is not Kind.TRUE_PROPERTY} or found
    only_stars = re.sub(r"[\[?]", r"[\g<0>]", pattern)
    return {
        name
        for name in names
        # Or "*door*" would pick what has the property door=false.
        if _SEPARATORS.get(name.kind, "") in pattern
        and fnmatch.fnmatchcase(name.text.casefold(), only_stars)
    }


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

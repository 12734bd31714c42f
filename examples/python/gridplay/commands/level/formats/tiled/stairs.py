"""Objects that lead to another map of a world. Tiled cannot refer to one there, so games name it."""

import itertools
import posixpath
import re
from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from ...geometry.drawing import Drawing, Feature, Part
from ...roles.names import Kind
from ...roles.obvious import names_a_map

Item = TypeVar("Item")


def _spelling(path: str) -> str:
    """Games leave out a map's ending, or give that of its export."""
    return re.sub(r"\.[a-z]+$", "", posixpath.normpath(path.replace("\\", "/").casefold()))


def _only(items: list[Item]) -> Item | None:
    return items[0] if len(items) == 1 else None


class _Destinations:
    def __init__(self, world: Drawing) -> None:
        self._by_path = {_spelling(part.name): part for part in world.parts}
        self._by_file = defaultdict[str, list[Part]](list)
        for path, part in self._by_path.items():
            self._by_file[posixpath.basename(path)].append(part)
        self._by_label = defaultdict[tuple[Part | None, str], list[Feature]](list)
        for feature in world.features:
            if feature.label:
                self._by_label[feature.part, feature.label].append(feature)

    def _map(self, value: str, here: Part) -> Part | None:
        """By its path from this map or from the world, or else by its file's name."""
        path = _spelling(value)
        from_here = posixpath.join(posixpath.dirname(_spelling(here.name)), path)
        by_path = self._by_path.get(posixpath.normpath(from_here)) or self._by_path.get(path)
        return by_path or _only(self._by_file.get(posixpath.basename(path), []))

    def of(self, source: Feature, here: Part) -> Feature | None:
        pairs = [name.text.split("=", 1) for name in source.names if name.kind is Kind.PROPERTY]
        # A key such as dest_map settles which of the values is the map.
        maps = [value for key, value in pairs if names_a_map(key, value)] or [v for _, v in pairs]
        # Some games give both in one, as in cave.tmj#entrance.
        parts = {
            value: part for value in maps if (part := self._map(value.partition("#")[0], here))
        }
        if not (part := _only(list(set(parts.values())))):
            return None
        labels = {value.partition("#")[2] if value in parts else value for _, value in pairs}
        named = (each for label in labels for each in self._by_label.get((part, label), []))
        return _only([each for each in itertools.islice(named, 3) if each is not source])


def with_stairs(world: Drawing) -> Drawing:
    """An object whose properties name one map, and one object in that, refers to the object."""
    destinations, features = _Destinations(world), []
    for feature in world.features:
        may_lead_away = feature.is_object and not feature.references
        if may_lead_away and feature.part and (end := destinations.of(feature, feature.part)):
            feature = replace(feature, references=(str(end.identity),))
        features.append(feature)
    return replace(world, features=features)

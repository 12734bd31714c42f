"""A file's features, by their names."""

from collections.abc import Iterable, Sequence

from ..geometry.drawing import Feature
from .names import Name, NameIndex

Picks = dict[Feature, list[Name]]
"""Features, each with the names that it was picked by."""


class Catalogue:
    def __init__(self, features: Sequence[Feature], declared: Iterable[Name] = ()) -> None:
        self.features = features
        self.bearers: dict[Name, list[Feature]] = {}
        for feature in features:
            for name in dict.fromkeys(feature.names):
                self.bearers.setdefault(name, []).append(feature)
        self._index = NameIndex([*self.bearers, *declared])
        self.known = self._index.names
        self._of_layers: dict[frozenset[Name], Catalogue] = {}

    def _within(self, layers: frozenset[Name]) -> "Catalogue":
        if layers not in self._of_layers:
            inside = [each for each in self.features if not layers.isdisjoint(each.layer)]
            self._of_layers[layers] = self if inside == self.features else Catalogue(inside)
        return self._of_layers[layers]

    def _resolve(self, pattern: str) -> tuple["Catalogue", set[Name]]:
        """The names that a pattern means, and the part of the file that it keeps them to."""
        part = self
        while not (names := part._index.matching(pattern)):
            if not (sides := part._index.in_layer(pattern)):
                break
            part, pattern = part._within(frozenset(sides[0])), sides[1]
        return part, names

    def matching(self, pattern: str) -> set[Name]:
        return self._resolve(pattern)[1]

    def find(self, patterns: Iterable[str]) -> Picks:
        picks: Picks = {}
        for part, names in map(self._resolve, patterns):
            for name in names:
                for feature in part.bearers.get(name, ()):
                    picks.setdefault(feature, []).append(name)
        return picks

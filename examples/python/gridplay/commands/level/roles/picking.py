"""Decides, by their names, which features are walls, doors, exits, spawns and links."""

from collections.abc import Iterable, Sequence

from ..geometry.drawing import Document, Feature, Role
from ..options.settings import Settings
from .names import Kind, Name, matching
from .obvious import Meaning, is_link, meaning_of

RANKS = {
    Role.WALL: (Meaning.COLLISION, Meaning.WALL, Meaning.MAYBE_WALL),
    Role.DOOR: (Meaning.DOOR,),
    Role.EXIT: (Meaning.EXIT, Meaning.GOAL),
    Role.SPAWN: (Meaning.ENEMY, Meaning.MAYBE_ENEMY),
    Role.LINK: (),
}
"""For each role, the meanings that can fill it, surest first."""


def _narrowest(feature: Feature, names: set[Name]) -> int:
    """The position of the last of its names that is one of these, or -1."""
    return max((i for i, name in enumerate(feature.names) if name in names), default=-1)


def having(features: Iterable[Feature], names: set[Name]) -> list[Feature]:
    return [feature for feature in features if not names.isdisjoint(feature.names)]


class Picker:
    """The names that stand for each role in one file."""

    def __init__(self, document: Document, settings: Settings) -> None:
        self._settings = settings
        self._features = [each for drawing in document.good_drawings() for each in drawing.features]
        used = dict.fromkeys(name for feature in self._features for name in feature.names)
        self.known = [*used, *document.declared_names]
        self._given = {role: self.matching(settings.names(role)) for role in Role}
        self._given[Role.DOOR] |= self.matching(settings.gate)
        free = used.keys() - set().union(*self._given.values())
        self._meanings = {name: meaning for name in free if (meaning := meaning_of(name))}
        self._drop_pictures_of_walls()

        self.names: dict[Role, set[Name]] = {}
        self.doubtful: dict[Role, set[Name]] = {}
        """The names that another reading of the file would add to a role, or take from it."""
        for role in Role:
            sure, doubtful = (set(), set()) if settings.names(role) else self._obvious(role)
            self.names[role], self.doubtful[role] = self._given[role] | sure, doubtful
        if not settings.links:
            self.names[Role.LINK] = set(filter(is_link, free))
        costs = self.matching(name for name, _ in settings.cost)
        enemies = self._meaning(*RANKS[Role.SPAWN])
        self._walkable = costs | enemies | self._given[Role.SPAWN] | self._given[Role.LINK]

    def matching(self, patterns: Iterable[str]) -> set[Name]:
        return {name for pattern in patterns for name in matching(pattern, self.known)}

    def hidden_properties(self) -> list[str]:
        """The true properties that a NAME does not pick, since it is another thing's name too."""
        patterns = {pattern.casefold() for _, pattern in self._settings.patterns()}
        keys = {name for name in self.known if name.kind is Kind.TRUE_PROPERTY}
        alike = {name for name in keys if name.text.casefold() in patterns}
        hidden = (name.text for name in alike - self.matching(patterns))
        return sorted(key for key in hidden if f"{key.casefold()}=true" not in patterns)

    def _meaning(self, *meanings: Meaning) -> set[Name]:
        return {name for name, meaning in self._meanings.items() if meaning in meanings}

    def _drop_pictures_of_walls(self) -> None:
        """If some tiles in "Walls" say that they collide, the others are known not to."""
        marks = {
            name for name in self._meaning(Meaning.COLLISION) if name.kind is Kind.TRUE_PROPERTY
        }
        tiles = (feature for feature in having(self._features, marks) if not feature.is_object)
        beside_marks = {name for tile in tiles for name in tile.names}
        for name in beside_marks & self._meaning(Meaning.WALL, Meaning.MAYBE_WALL):
            del self._meanings[name]

    def _obvious(self, role: Role) -> tuple[set[Name], set[Name]]:
        """Those that are taken, and those that are in doubt."""
        if role is Role.SPAWN:
            if self._settings.spawn or self._settings.everywhere:
                return set(), set()
            return self._meaning(*RANKS[role]), self._meaning(Meaning.MAYBE_ENEMY)
        ranks = [names for meaning in RANKS[role] if (names := self._meaning(meaning))]
        return set().union(*ranks[:1]), set().union(*ranks[1:])

    def pick(self, features: Sequence[Feature], role: Role, other: bool = False) -> list[Feature]:
        """With `other`, by the other reading of the doubtful names."""
        names = self.names[role] ^ self.doubtful[role] if other else self.names[role]
        others = (each for each in (Role.WALL, Role.DOOR, Role.EXIT) if each is not role)
        renamed = set().union(*(self._given[each] for each in others))
        picked = [
            feature
            for feature in features
            if not names.isdisjoint(feature.names)
            or (feature.role is role and renamed.isdisjoint(feature.names))
        ]
        if role is not Role.WALL:
            return picked
        # One layer often holds walls, water and spawns alike, so the narrower name decides.
        return [w for w in picked if _narrowest(w, names) >= _narrowest(w, self._walkable)]

    def finds(self, role: Role) -> bool:
        cells = [self._settings.door, *(each.get("door") for _, each in self._settings.by_level)]
        return (role is Role.DOOR and any(cells)) or bool(self.pick(self._features, role))

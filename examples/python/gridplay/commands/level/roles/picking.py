"""Decides, by their names, which of a file's features are walls, doors, exits, spawns and links.

--floor comes first, then the other flags, and then guesses. Among guesses, what a thing says of
itself beats what its layer is called.
"""

import itertools
from collections.abc import Iterable, Iterator

from ..geometry.drawing import Document, Feature, Role
from ..options.settings import Settings
from .catalogue import Catalogue, Picks
from .names import Kind, Name, hint
from .obvious import Meaning, sense_of

RANKS = {
    Role.WALL: (Meaning.COLLISION, Meaning.WALL, Meaning.MAYBE_WALL),
    Role.DOOR: (Meaning.DOOR,),
    Role.EXIT: (Meaning.EXIT, Meaning.GOAL),
    Role.SPAWN: (Meaning.ENEMY, Meaning.MAYBE_ENEMY),
}
"""For each role, the meanings that can fill it, surest first."""
TERRAIN = Role.WALL, Role.DOOR, Role.EXIT
"""A cell is only one of these, and the later overrides the earlier."""


def _closeness(feature: Feature, name: Name) -> tuple[bool, bool, bool]:
    """It grows from a group's name, by a layer's name and property, to a thing's own."""
    return name in feature.own, name.is_property, name.kind is not Kind.GROUP


def _is_closer(feature: Feature, name: Name, others: Iterable[Name]) -> bool:
    return all(_closeness(feature, name) > _closeness(feature, other) for other in others)


def _narrowest(feature: Feature, names: Iterable[Name]) -> int:
    """The last position of one of these. An enemy that is "solid" is no wall, so that is first."""
    widest = {name for name in names if feature.is_object and name.is_property}
    places = {name: 0 if name in widest else i for i, name in enumerate(feature.names, 1)}
    return max((places[name] for name in names), default=-1)


def _merged(all_picks: Iterable[Picks]) -> Picks:
    merged: Picks = {}
    for picks in all_picks:
        for feature, names in picks.items():
            merged[feature] = merged.get(feature, []) + names
    return merged


def _can_overrule(rival: Role, name: Name, role: Role) -> bool:
    """A door or an exit is often solid, or drawn as a wall. An exit on a door gets a warning."""
    if rival is Role.WALL:
        return name.kind is Kind.PLAIN
    return (rival, role) != (Role.EXIT, Role.DOOR)


class Picker:
    def __init__(self, document: Document, settings: Settings) -> None:
        self.document, self.settings = document, settings
        features = [each for drawing in document.good_drawings() for each in drawing.features]
        self.catalogue = Catalogue(features, document.declared_names)
        self._has_given_hint = False
        self.floor = self.catalogue.find(settings.floor)
        self._senses = {name: sense_of(name) for name in self.catalogue.bearers}
        self._stated = {role: self.find(settings.names(role)) for role in Role}
        self._stated[Role.DOOR] = _merged([self._stated[Role.DOOR], self.find(settings.gate)])
        self._all_stated = _merged(self._stated.values())
        self._meant = self._by_meaning()

        self.guesses: dict[Role, Picks] = {role: {} for role in Role}
        """What has each role on a guess alone."""
        self.runners_up: dict[Role, Picks] = {role: {} for role in Role}
        """What would have it, if there were no surer name."""
        self._guess()
        self.denied = {role: self._take_denied(role) for role in RANKS}
        """What says that it has not the role of its layer, and by which names."""
        self.overruled = {role: dict(self._overruled(role)) for role in RANKS}
        """What says that it has another role than its layer's."""
        self.walkable = self._walkable()
        self.picks = {role: self._settle(role) for role in Role}

    def find(self, patterns: Iterable[str]) -> Picks:
        """Without what --floor names."""
        found = self.catalogue.find(patterns)
        return {feature: names for feature, names in found.items() if feature not in self.floor}

    def _is_guessed(self, role: Role) -> bool:
        has_no_need = role is Role.SPAWN and (self.settings.spawn or self.settings.everywhere)
        return not (self.settings.names(role) or has_no_need)

    def _free(self, names: Iterable[Name]) -> Picks:
        """The bearers of these names, but for those that a flag picks by them."""
        picks: Picks = {}
        for name in names:
            for feature in self.catalogue.bearers[name]:
                if feature not in self.floor and name not in self._all_stated.get(feature, ()):
                    picks.setdefault(feature, []).append(name)
        return picks

    def _by_meaning(self) -> dict[Meaning, Picks]:
        meant = {
            meaning: self._free(n for n, sense in self._senses.items() if sense.meaning is meaning)
            for meaning in Meaning
        }
        # If some tiles in "Walls" say that they collide, the others are known not to.
        beside_marks = {
            name
            for tile, marks in meant[Meaning.COLLISION].items()
            if not tile.is_object and any(mark.is_property for mark in marks)
            for name in tile.names
        }
        for meaning in Meaning.WALL, Meaning.MAYBE_WALL:
            names = dict.fromkeys(itertools.chain(*meant[meaning].values()))
            meant[meaning] = self._free(name for name in names if name not in beside_marks)
        return meant

    def _guess(self) -> None:
        for role in filter(self._is_guessed, RANKS):
            ranks = [self._meant[meaning] for meaning in RANKS[role] if self._meant[meaning]]
            taken = len(ranks) if role is Role.SPAWN else 1
            self.guesses[role], rest = _merged(ranks[:taken]), _merged(ranks[taken:])
            self.runners_up[role] = {f: rest[f] for f in rest if f not in self.guesses[role]}
        if self._is_guessed(Role.LINK):
            self.guesses[Role.LINK] = self._free(n for n, s in self._senses.items() if s.is_link)

    def _denies(self, denial: Name, feature: Feature, names: list[Name], role: Role) -> bool:
        """A tile of "Collisions" with "wall=false" may be water, so a surer name stands."""
        denied = RANKS[role][RANKS[role].index(self._senses[denial].denies) :]
        is_of_all = all(self._senses[name].meaning in denied for name in names)
        return is_of_all and _is_closer(feature, denial, names)

    def _take_denied(self, role: Role) -> Picks:
        denials = self._free(n for n, s in self._senses.items() if s.denies in RANKS[role])
        denied: Picks = {}
        for picks in self.guesses[role], self.runners_up[role]:
            for feature in [each for each in denials if each in picks]:
                names = picks[feature]
                if valid := [n for n in denials[feature] if self._denies(n, feature, names, role)]:
                    denied[feature] = valid
                    del picks[feature]
        return denied

    def _overruled(self, role: Role) -> Iterator[tuple[Feature, list[Name]]]:
        guesses = self.guesses[role]
        for rival in (each for each in RANKS if each is not role):
            stated, guessed = self._stated[rival], self.guesses[rival]
            for feature in (each for each in guesses if each in stated or each in guessed):
                plain = [name for name in guessed.get(feature, ()) if self._senses[name].is_plain]
                if any(
                    _can_overrule(rival, name, role) and _is_closer(feature, name, guesses[feature])
                    for name in stated.get(feature, []) + plain
                ):
                    yield feature, guesses[feature]

    def _walkable(self) -> Picks:
        costs = (name for name, _ in self.settings.cost)
        named = self.find(itertools.chain(costs, *self.settings.route))
        enemies = (self._meant[meaning] for meaning in RANKS[Role.SPAWN])
        return _merged([named, *enemies, self._stated[Role.SPAWN], self._stated[Role.LINK]])

    def _by_format(self, role: Role) -> Picks:
        renamed = [self.floor, *(self._stated[each] for each in TERRAIN)]
        return {
            feature: list(feature.own)
            for feature in self.catalogue.features
            if feature.role is role and not any(feature in picks for picks in renamed)
        }

    def is_walked_on(self, wall: Feature, names: Iterable[Name]) -> bool:
        """One layer often holds walls, water and spawns alike, so the narrower name decides."""
        if wall not in self.walkable:
            return False
        return _narrowest(wall, self.walkable[wall]) > _narrowest(wall, list(names))

    def _settle(self, role: Role) -> Picks:
        guesses, overruled = self.guesses[role], self.overruled.get(role, {})
        # The gate in a layer "Exits" is the exit, if nothing else is.
        if role is Role.EXIT and len(overruled) == len(guesses):
            overruled.clear()
        for feature in overruled:
            del guesses[feature]
        picks = _merged([guesses, self._stated[role]])
        if role is not Role.WALL:
            return picks | self._by_format(role)
        for some in picks, guesses, self.runners_up[role]:
            for wall in [each for each, names in some.items() if self.is_walked_on(each, names)]:
                del some[wall]
        return picks | {f: n for f, n in self._by_format(role).items() if f not in self.walkable}

    def roles_of(self, feature: Feature) -> list[Role]:
        roles = [role for role in Role if feature in self.picks[role]]
        overridden = [role for role in TERRAIN if role in roles][:-1]
        return [role for role in roles if role not in overridden]

    def finds(self, role: Role) -> bool:
        cells = [self.settings.door, *(each.get("door") for _, each in self.settings.by_level)]
        return (role is Role.DOOR and any(cells)) or bool(self.picks[role])

    def hidden_properties(self) -> list[str]:
        """The true properties that a NAME does not pick, since it is another thing's name too."""
        patterns = {pattern.casefold() for _, pattern in self.settings.patterns()}
        keys = (name for name in self.catalogue.known if name.kind is Kind.TRUE_PROPERTY)
        alike = (key for key in keys if key.text.casefold() in patterns)
        hidden = (key.text for key in alike if key not in self.catalogue.matching(key.text))
        return sorted(key for key in hidden if f"{key.casefold()}=true" not in patterns)

    def hint(self) -> str:
        """The file's names, which only the first of its levels to need them is given."""
        was_given, self._has_given_hint = self._has_given_hint, True
        return "--names lists the file's names" if was_given else hint(self.catalogue.known)

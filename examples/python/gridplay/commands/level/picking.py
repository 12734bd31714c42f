"""Decides, by their names, which features are walls, doors, exits and spawns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..files import InputError
from .drawing import Document, Feature, Role, listed, quoted


def _with_plurals(words: str) -> frozenset[str]:
    return frozenset(word + ending for word in words.split() for ending in ("", "s"))


OBVIOUS_NAMES = {
    # Where a map has both, its walls are only pictures of what its collisions say.
    Role.WALL: [_with_plurals("collision collider"), _with_plurals("wall solid obstacle")],
    Role.DOOR: [_with_plurals("door gate")],
    Role.EXIT: [_with_plurals("exit"), _with_plurals("goal")],
    Role.SPAWN: [_with_plurals("spawn spawner enemy monster") | {"enemies"}],
}
"""For each role, the first of these sets that the file has a name from."""


@dataclass(frozen=True)
class Choices:
    """What the flags say about a file."""

    names: Mapping[Role, Sequence[str]]
    levels: Sequence[str]
    exits: Sequence[tuple[int, int]]
    spawns: Sequence[tuple[int, int]]
    everywhere: bool
    costs: Sequence[tuple[str, int]]
    gates: Sequence[str]

    def flags(self) -> list[tuple[str, str]]:
        """Each name that was given, after its flag."""
        return [
            *((f"--{role.value}", name) for role in Role for name in self.names[role]),
            *(("--cost", name) for name, _ in self.costs),
            *(("--gate", name) for name in self.gates),
        ]

    def folded_names(self) -> set[str]:
        return _folded(name for _, name in self.flags())


def _folded(names: Iterable[str]) -> set[str]:
    return {name.casefold() for name in names}


def _narrowest(feature: Feature, folded: set[str]) -> int:
    """The position of the last of its names that is one of these, or -1."""
    return max((i for i, name in enumerate(feature.names) if name.casefold() in folded), default=-1)


def _has(feature: Feature, folded: set[str]) -> bool:
    return _narrowest(feature, folded) >= 0


def named(features: Iterable[Feature], names: Iterable[str]) -> list[Feature]:
    folded = _folded(names)
    return [feature for feature in features if _has(feature, folded)]


class Picker:
    """The names that stand for each role in one file."""

    def __init__(self, path: Path, document: Document, choices: Choices) -> None:
        self.choices, self.known = choices, document.names()
        folded = _folded(self.known)
        for flag, name in choices.flags():
            if name.casefold() not in folded:
                cause = f"{flag} {quoted(name)} matches nothing. {self.hint()}"
                raise InputError(path, None, cause)
        self._obvious = {role: self._obvious_ranks(role) for role in Role}

    def hint(self) -> str:
        return f"The file's names: {listed(self.known)}"

    def _obvious_ranks(self, role: Role) -> list[list[str]]:
        if self.choices.names[role]:
            return []
        given = {name.casefold() for flag, name in self.choices.flags() if flag != "--cost"}
        free = [name for name in self.known if name.casefold() not in given]
        ranks = ([name for name in free if name.casefold() in rank] for rank in OBVIOUS_NAMES[role])
        return [names for names in ranks if names]

    def _best_obvious(self, role: Role) -> list[str]:
        return self._obvious[role][0] if self._obvious[role] else []

    def passed_over(self, role: Role) -> list[str]:
        """Obvious names that lost to better ones."""
        return [name for names in self._obvious[role][1:] for name in names]

    def names(self, role: Role) -> list[str]:
        is_set_aside = role is Role.SPAWN and (self.choices.spawns or self.choices.everywhere)
        obvious = [] if is_set_aside else self._best_obvious(role)
        gates = self.choices.gates if role is Role.DOOR else ()
        return [*self.choices.names[role], *obvious, *gates]

    def _solid(self, walls: list[Feature]) -> list[Feature]:
        """One layer often holds walls, water and spawns alike, so the narrower name decides."""
        spawns = *self.choices.names[Role.SPAWN], *self._best_obvious(Role.SPAWN)
        walkable = _folded([*spawns, *(name for name, _ in self.choices.costs)])
        solid = _folded(self.names(Role.WALL))
        return [wall for wall in walls if _narrowest(wall, solid) >= _narrowest(wall, walkable)]

    def pick(self, features: Sequence[Feature], role: Role) -> list[Feature]:
        others = (other for other in (Role.WALL, Role.DOOR, Role.EXIT) if other is not role)
        renamed = _folded(name for other in others for name in self.names(other))
        names = _folded(self.names(role))
        picked = [
            feature
            for feature in features
            if _has(feature, names) or (feature.role is role and not _has(feature, renamed))
        ]
        return self._solid(picked) if role is Role.WALL else picked

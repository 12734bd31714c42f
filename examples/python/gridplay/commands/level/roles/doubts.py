"""What a file leaves open. Each kind of doubt finds itself, asks, and gives its other readings."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from ...wording import listed, quoted
from ..geometry.drawing import Feature, Mask, Role
from ..geometry.neighbours import in_blocks
from .catalogue import Picks
from .layout import Layout
from .level import DOOR, FLOOR
from .names import Kind, Name
from .obvious import Meaning, meaning_of, sense_of, without_numbers
from .picking import RANKS
from .reading import Reading
from .stating import FLOOR_KEY, Statement, stating, stating_floor

SHOWN_NAMES, SHOWN_FLAGS = 5, 12
WALLS_PER_FLOOR = 50
"""A level with more wall cells than this for each cell of floor has, in effect, none."""

Change = Callable[[Reading], Reading]


def _flag(key: str, name: str) -> str:
    return f"--{key}{'=' if name.startswith('-') else ' '}{shlex.quote(name)}"


def _names(picks: Picks) -> str:
    texts = (name.text for each in picks for name in each.names if name in picks[each])
    return listed(texts, SHOWN_NAMES)


def _grouped(picks: Picks, key: Callable[[Feature], object]) -> list[Picks]:
    groups: dict[object, Picks] = {}
    for feature, names in picks.items():
        groups.setdefault(key(feature), {})[feature] = names
    return list(groups.values())


def _kind_of(names: Iterable[Name]) -> frozenset[str]:
    return frozenset(without_numbers(name.text).casefold() for name in names)


def _by_kind(picks: Picks) -> list[Picks]:
    return _grouped(picks, lambda feature: _kind_of(picks[feature]))


class Doubt(ABC):
    role: Role | None = None
    """The role that is in doubt until its flag is given."""
    only_if_safe = False
    """Whether a level that is not safe as first read is reported without trying the others."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.picker = layout, layout.picker

    @classmethod
    @abstractmethod
    def find(cls, layout: Layout) -> Iterator["Doubt"]: ...

    @abstractmethod
    def other_readings(self) -> Sequence[Change]:
        """With none, the command must ask."""

    @abstractmethod
    def question(self) -> str:
        """The thing in doubt, and the flags that settle it."""


class _AboutSome(Doubt):
    """Whether some of a file's features have a role."""

    role: Role

    def __init__(self, layout: Layout, role: Role, features: Picks) -> None:
        super().__init__(layout)
        self.role, self.features = role, features

    @classmethod
    def _if_in_level(cls, layout: Layout, role: Role, groups: Iterable[Picks]) -> Iterator[Doubt]:
        if role in layout.roles:
            yield from (cls(layout, role, each) for each in groups if layout.has_any(each))

    def _typed(self, statement: Statement) -> str:
        if len(statement) > SHOWN_FLAGS:
            return f"--{statement[0][0]} NAME for each, as --names lists them"
        # The flag replaces the key of gridplay.toml, so it must say all that the key does.
        has_floor = any(key == FLOOR_KEY for key, _ in statement)
        kept = [(FLOOR_KEY, name) for name in self.picker.settings.floor if has_floor]
        return " ".join(_flag(*each) for each in kept + statement)

    def _as_read(self, more: Picks | None = None) -> str:
        picks = self.picker.picks[self.role] | (more or {})
        return self._typed(stating(self.picker, self.role, picks))


class _Taken(_AboutSome):
    """The first reading gives them the role."""

    def other_readings(self) -> Sequence[Change]:
        return [partial(Reading.without, role=self.role, features=self.features)]

    def question(self) -> str:
        floor = self._typed(stating_floor(self.picker, self.features))
        return (
            f"the {self.role.value} are taken to include {_names(self.features)}, which may be "
            f"something else: give {self._as_read()} if they do, or else {floor}"
        )


class _LeftOut(_AboutSome):
    """The first reading does not give them the role."""

    def other_readings(self) -> Sequence[Change]:
        groups = _by_kind(self.features)
        choices = [self.features, *groups] if len(groups) > 1 else groups
        here = filter(None, map(self.layout.among, choices))
        return [partial(Reading.with_more, role=self.role, features=each) for each in here]

    def _answers(self) -> str:
        return f"give {self._as_read(self.features)} if so, or else {self._as_read()}"


class UnclearName(_Taken):
    """Such as "BackgroundWalls" beside "Walls", or "Key to exit" beside "Exit"."""

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        for role in Role.WALL, Role.EXIT:
            guesses = layout.picker.guesses[role]
            unclear = {f: n for f, n in guesses.items() if not any(sense_of(x).is_plain for x in n)}
            has_rival = layout.picker.runners_up[role] or (
                role is Role.EXIT and layout.settings.exit
            )
            if unclear and (has_rival or len(_by_kind(guesses)) > 1):
                yield from cls._if_in_level(layout, role, _by_kind(unclear))


class SeveralValues(_Taken):
    """A layer of walls in which some IntGrid values, or classes of tile, may be no wall."""

    @staticmethod
    def _value(tile: Feature) -> list[Name]:
        words = [name for name in tile.own if name.kind is Kind.PLAIN][-1:]
        numbers = [name for name in tile.own if name.kind is Kind.VALUE]
        return words or numbers

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        picker = layout.picker
        values = {
            tile: cls._value(tile)
            for tile, names in picker.guesses[Role.WALL].items()
            if not tile.is_object
            and not set(names).isdisjoint(tile.layer)
            and Role.WALL in picker.roles_of(tile)
        }
        for layer in _grouped(values, lambda tile: tile.layer):
            kinds = _grouped(layer, lambda tile: tuple(values[tile]))
            unsaid = [kind for kind in kinds if cls._is_unsaid(next(iter(kind)))]
            yield from cls._if_in_level(layout, Role.WALL, unsaid if len(kinds) > 1 else [])

    @classmethod
    def _is_unsaid(cls, tile: Feature) -> bool:
        senses = map(sense_of, tile.own)
        says_wall = any(each.is_plain and each.meaning in RANKS[Role.WALL] for each in senses)
        return bool(cls._value(tile)) and not says_wall


class NoFloor(_AboutSome):
    """A layer of walls in which the floor was painted too."""

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        guesses = layout.picker.guesses[Role.WALL]
        tiles = {each: guesses[each] for each in layout.among(guesses) if not each.is_object}
        if not tiles:
            return
        walls = layout.cells_of(Role.WALL)
        floor_count = np.count_nonzero(layout.terrain == FLOOR)
        is_scarce = floor_count * WALLS_PER_FLOOR < np.count_nonzero(walls)
        if is_scarce and (len({tile.own for tile in tiles}) > 1 or walls[layout.ground()].all()):
            yield cls(layout, Role.WALL, tiles)

    def other_readings(self) -> Sequence[Change]:
        return []

    def question(self) -> str:
        numbers = listed((tile.own[-1].text for tile in self.features if tile.own), SHOWN_NAMES)
        return (
            f"the walls, {_names(self.features)}, leave next to no floor: give --floor NAME for "
            f"each of their tiles that is floor ({numbers}), or else {self._as_read()}"
        )


class SecondName(_LeftOut):
    """Such as "Walls" beside "Collisions", or "Goal" beside "Exit"."""

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        for role in Role.WALL, Role.EXIT:
            yield from cls._if_in_level(layout, role, [layout.picker.runners_up[role]])

    def question(self) -> str:
        role, taken = self.role.value, _names(self.picker.guesses[self.role])
        doubt = f"the {role} are taken from {taken}, but {_names(self.features)} may be {role} too"
        return f"{doubt}: {self._answers()}"


class Overruled(_LeftOut):
    """Such as an "East wall" among the "Doors", which may be the door in that wall."""

    only_if_safe = True

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        for role in Role.DOOR, Role.EXIT, Role.SPAWN:
            yield from cls._if_in_level(layout, role, [layout.picker.overruled[role]])

    def question(self) -> str:
        place = self.layout.among(self.features)[0].place
        doubt = f"{place} is taken by its own name, but may be among the {self.role.value} too"
        return f"{doubt}: {self._answers()}"


class DifferentExits(_AboutSome):
    """Each enemy may head for one exit, and not for the nearest."""

    only_if_safe = True

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        exits = layout.among(layout.picker.guesses[Role.EXIT]) if Role.EXIT in layout.roles else []
        named = {f: [n for n in f.names if n.kind is Kind.PLAIN][-1:] for f in exits}
        if len((doubt := cls(layout, Role.EXIT, named))._groups()) > 1:
            yield doubt

    def _groups(self) -> list[Picks]:
        return _grouped(self.features, lambda f: tuple(n.text.casefold() for n in self.features[f]))

    def other_readings(self) -> Sequence[Change]:
        return [partial(Reading.with_only, role=self.role, features=g) for g in self._groups()]

    def question(self) -> str:
        return (
            f"enemies are taken to head for the nearest of {_names(self.features)}, but each may "
            f"have its own: give {self._as_read()} if any will do, or else --route 'SPAWN to EXIT' "
            "for each pair"
        )


class PlayersSpawn(_Taken):
    """A "Spawn" that does not say whose it is."""

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        spawns = layout.picker.guesses[Role.SPAWN]
        unsure = {f: n for f, n in spawns.items() if Meaning.ENEMY not in map(meaning_of, n)}
        yield from cls._if_in_level(layout, Role.SPAWN, [unsure])

    def question(self) -> str:
        return (
            f"enemies are taken to start at {_names(self.features)}, which may be the player's: "
            f"give {self._as_read()} if they do, or else --spawns NAME or --everywhere"
        )


class LostSpawn(Doubt):
    """An enemy may come out of a wall, or walk in from outside, to a cell that we cannot know."""

    role = Role.SPAWN

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        if layout.lost_spawns:
            yield cls(layout)

    def other_readings(self) -> Sequence[Change]:
        return [lambda reading: reading._replace(starts_anywhere=True)]

    def question(self) -> str:
        place = self.layout.lost_spawns[0].place
        doubt = f"{place} is left out, as a spawn inside a wall or outside the map"
        flag = (
            "--everywhere in place of --spawns" if self.layout.settings.spawns else "--everywhere"
        )
        return f"{doubt}: move it, or give {flag}"


class ThickDoor(Doubt):
    """A door with a block of two by two cells may be a field of tower slots."""

    def __init__(self, layout: Layout, blocks: Mask) -> None:
        super().__init__(layout)
        self._blocks = blocks

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        if layout.settings.separate_doors or layout.settings.join_doors:
            return
        doors, levers = layout.terrain == DOOR, layout.levers(layout.first)
        blocks = in_blocks(doors if levers is None else doors & (levers == 0), layout.drawing)
        if blocks.any() and (blocks := blocks & cls._may_be_slots(layout, blocks)).any():
            yield cls(layout, blocks)

    @staticmethod
    def _may_be_slots(layout: Layout, blocks: Mask) -> Mask:
        """Slots repeat. Two rows of different tiles are the picture of one large door."""
        drawing, picked = layout.drawing, layout.first.picked[Role.DOOR]
        tiles = [f for f in picked if not f.is_object and f.own and f.own[-1].kind is Kind.NUMBER]
        slots = in_blocks(blocks, drawing) | ~layout.cells_under(tiles)
        for kind in _grouped({tile: [] for tile in tiles}, lambda tile: tile.own):
            slots |= in_blocks(layout.cells_under(list(kind)), drawing)
        return slots

    def other_readings(self) -> Sequence[Change]:
        return [lambda reading: reading._replace(slots=self._blocks)]

    def question(self) -> str:
        where = self.layout.drawing.box.label(
            divmod(int(self._blocks.argmax()), self._blocks.shape[1])
        )
        doubt = f"the block of door cells at {where} is taken as one door, but may be tower slots"
        return f"{doubt}: give --join-doors or --separate-doors"


class BigTile(Doubt):
    """A game may use only the cell that a tile is in, or all that lie under its picture."""

    def __init__(self, layout: Layout, tile: Feature) -> None:
        super().__init__(layout)
        self._tile = tile

    @classmethod
    def find(cls, layout: Layout) -> Iterator[Doubt]:
        picker = layout.picker
        used = [*picker.picks.values(), *picker.runners_up.values(), picker.walkable]
        big = (f for f in layout.drawing.features if f.spread and any(f in each for each in used))
        if layout.settings.big_tiles is None and (tile := next(big, None)):
            yield cls(layout, tile)

    def other_readings(self) -> Sequence[Change]:
        return [lambda reading: reading._replace(spreads_tiles=True)]

    def question(self) -> str:
        tile = f"{quoted(self._tile.own[-1].text)} in {self._tile.place}"
        doubt = f"{tile} is larger than its cell, and is taken to fill only that"
        return f"{doubt}: give --big-tiles cell or --big-tiles picture"


KINDS: Sequence[type[Doubt]] = (
    NoFloor,
    SeveralValues,
    UnclearName,
    SecondName,
    Overruled,
    DifferentExits,
    PlayersSpawn,
    LostSpawn,
    ThickDoor,
    BigTile,
)


def doubts_about(layout: Layout) -> list[Doubt]:
    return [doubt for kind in KINDS for doubt in kind.find(layout)]

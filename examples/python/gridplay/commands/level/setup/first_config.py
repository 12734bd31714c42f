"""--init: writes the guess down as a gridplay.toml.

What is stated is not doubted, so a role that is in doubt is written as a comment. The command then
goes on guessing it, and asks where that matters.
"""

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import tomlkit

from ...output import printable
from ...wording import listed
from ..geometry.drawing import Role
from ..options.config import FORMAT
from ..options.flags import FLAGS, as_stored
from ..options.settings import Given
from ..roles.doubts import BigTile, ThickDoor
from ..roles.names import Kind
from ..roles.obvious import without_numbers
from ..roles.picking import RANKS, Picker
from ..roles.stating import FLOOR_KEY, stating
from .census import NO_ROLE, Census, open_leniently

WIDTH = 100
SHOWN_UNUSED, SHOWN_DOUBTS = 200, 20
_SWITCHES = {
    ThickDoor: ["join-doors = true", "separate-doors = true"],
    BigTile: ['big-tiles = "cell"', 'big-tiles = "picture"'],
}

Keys = dict[str, list[str]]


def _comment(text: str) -> list[str]:
    lines = textwrap.wrap(
        printable(text), WIDTH - 2, break_long_words=False, break_on_hyphens=False
    )
    return [f"# {line}" for line in lines]


def _line(key: str, value: object) -> str:
    line = tomlkit.dumps({key: value}).strip()
    if len(line) <= WIDTH - 2 or not isinstance(value, list):
        return line
    array = tomlkit.array()
    array.extend(value)
    return tomlkit.dumps({key: array.multiline(True)}).strip()


def _without_spares(names: Collection[str]) -> list[str]:
    """Beside "Door *", "Door 2" says nothing."""
    return [name for name in names if (kind := without_numbers(name)) == name or kind not in names]


def _joined(all_keys: Iterable[Keys]) -> Keys:
    joined: dict[str, dict[str, None]] = {}
    for keys in all_keys:
        for key, names in keys.items():
            joined.setdefault(key, {}).update(dict.fromkeys(names))
    return {key: _without_spares(names) for key, names in joined.items()}


def _keys_of_guess(picker: Picker, role: Role) -> Keys:
    statement = stating(picker, role, picker.guesses[role])
    return _joined({key: [name]} for key, name in statement)


def _reads_alike(picker: Picker, keys: Keys) -> bool:
    """A name that is right for one file may mean something else in another."""
    given = keys | {FLOOR_KEY: [*picker.settings.floor, *keys.get(FLOOR_KEY, ())]}
    stated = Picker(picker.document, replace(picker.settings, **given))  # type: ignore[arg-type]
    features = picker.catalogue.features
    return all(picker.roles_of(each) == stated.roles_of(each) for each in features)


class _Draft:
    def __init__(self, census: Census, flags: Given) -> None:
        self._census, self._flags = census, flags
        unused = [Role.EXIT, Role.SPAWN] if "chase" in flags or "route" in flags else []
        # Links stay guessed, since stated ones must refer to something, and "Stairs" may not.
        self._guessed = [role for role in RANKS if role.value not in flags and role not in unused]
        self._keys: dict[Role, Keys] = {role: {} for role in self._guessed}
        self._has_an_exit = False
        for picker in self._pickers():
            self._has_an_exit |= picker.finds(Role.EXIT)
            for role, keys in self._keys.items():
                self._keys[role] = _joined([keys, _keys_of_guess(picker, role)])
        in_doubt = {role for _, role, _ in census.doubts.values()}
        self._sure = [r for r in self._guessed if self._keys[r] and r not in in_doubt]
        for picker in self._pickers():
            self._keep_what_reads_alike(picker)

    def _pickers(self) -> Iterator[Picker]:
        opened = map(open_leniently, self._census.levels)
        return (each for each in opened if isinstance(each, Picker))

    def _keep_what_reads_alike(self, picker: Picker) -> None:
        kept: list[Role] = []
        for role in self._sure:
            if _reads_alike(picker, _joined(self._keys[each] for each in [*kept, role])):
                kept.append(role)
        self._sure = kept

    def _doubts(self, roles: Collection[Role | None]) -> Iterator[str]:
        doubts = [(q, where) for q, (_, of, where) in self._census.doubts.items() if of in roles]
        for question, where in doubts[:SHOWN_DOUBTS]:
            yield from _comment(f"In doubt, in {where}: {question}.")
        if len(doubts) > SHOWN_DOUBTS:
            yield from _comment(f"--names lists {len(doubts) - SHOWN_DOUBTS:,} more doubts.")

    def _role(self, role: Role) -> Iterator[str]:
        names = self._keys[role].get(role.value, [])
        if role in self._sure:
            yield _line(role.value, names)
        else:
            yield from self._doubts([role])
            yield textwrap.indent(_line(role.value, names), "# ")
            if floor := self._keys[role].get(FLOOR_KEY):
                yield from _comment(f"With that, {FLOOR_KEY} needs {listed(floor)}.")

    def _others(self) -> Iterator[str]:
        yield from self._doubts({None, *Role}.difference(self._guessed))
        kinds = {kind for kind, _, _ in self._census.doubts.values()}
        yield from (f"# {line}" for kind in _SWITCHES if kind in kinds for line in _SWITCHES[kind])
        if not self._has_an_exit and self._flags.keys().isdisjoint(["chase", "exit", "route"]):
            yield from _comment("No exit was found. If enemies hunt the player:")
            yield "# chase = true"

    def _unused(self) -> list[str]:
        unused = [each.name for each in self._census.entries() if each.listed_roles() == [NO_ROLE]]
        names = [name.text for name in unused if name.kind not in (Kind.NUMBER, Kind.PROPERTY)]
        return _comment(f"Names with no role: {listed(names, SHOWN_UNUSED)}.") if names else []

    def paragraphs(self) -> Iterator[Sequence[str]]:
        heading = (
            "The keys are the flags of `gridplay level`. What is left in a comment is guessed."
        )
        yield [*_comment(heading), _line("format", FORMAT)]
        sure = _joined(self._keys[role] for role in self._sure)
        floor = [*self._flags.get(FLOOR_KEY, ()), *sure.get(FLOOR_KEY, ())]
        yield [
            *(line for role in self._guessed for line in self._role(role)),
            _line("floor", floor),
        ]
        yield [
            _line(key, as_stored(flag, self._flags[flag.field]))
            for key, flag in FLAGS.items()
            if flag.field in self._flags and key != FLOOR_KEY
        ]
        yield list(self._others())
        yield self._unused()


def first_config(census: Census, flags: Given) -> str:
    """The text of the file. It has the flags that were given, too."""
    paragraphs = filter(None, _Draft(census, flags).paragraphs())
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"

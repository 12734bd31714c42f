"""What the flags and the files say, and where they say it."""

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...._arrays import Weight
from ...._board import Move
from ...files import InputError
from ...output import printable
from ...wording import quoted
from . import vocabulary
from .values import DICE, DIMENSIONS, SETTING_READERS, Refusal
from .vocabulary import folded

MAX_ROWS = 1_000_000
DIE_SETTINGS = "faces", "weights", "dice"


def ignoring(*names: str) -> str:
    """The flags that leave these out, as they must be typed in a shell."""
    flags = (f"--ignore{'=' if name.startswith('-') else ' '}{shlex.quote(name)}" for name in names)
    return " ".join(flags)


class Place(NamedTuple):
    file: Path | None
    within: str

    def __str__(self) -> str:
        return ": ".join(str(part) for part in self if part)

    def error(self, cause: object) -> InputError:
        return InputError(self.file, self.within, str(cause))

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise self.error(refusal) from None


class Jump(NamedTuple):
    source: int
    target: int
    label: str | None
    """What the file calls it: "snake" or "ladder"."""
    optional: bool | None
    place: Place
    is_blank: bool = False
    """Whether the target's cell is empty. The target is then the source."""


class Count(NamedTuple):
    """How many snakes, ladders or jumps a file says that there are."""

    number: int
    label: str | None
    place: Place


class Setting(NamedTuple):
    value: Any
    text: str
    place: Place


class Sheet:
    def __init__(self, ignored: Iterable[str] = ()) -> None:
        self.jumps: list[Jump] = []
        self.moves: list[Move] = []
        self.move_places: list[Place] = []
        self.move_columns: list[str] = []
        """The columns that make the rows moves, and not jumps."""
        self.chance_draws: set[tuple[int, int]] = set()
        """Each source and choice whose weights are chances, and so must add up to 1."""
        self.choices: list[str] = []
        """Each choice's name, as first written."""
        self.settings: dict[str, Setting] = {}
        self.settings_read = 0
        self.counts: list[Count] = []
        self.left_out: list[str] = []
        """Each line and sheet that was not read, with its place."""
        self.warnings: list[str] = []
        self.empty_lists = 0
        """How often a file says in so many words that there are no jumps."""
        self._ignored = {*map(folded, ignored)}
        self._overridden: set[str] = set()
        self._choice_numbers: dict[str, int] = {}
        self._board_names: dict[str, str] = {}
        """The first value of each column that names a board."""

    def size(self) -> int:
        return len(self.jumps) + len(self.moves) + self.empty_lists

    def ignores(self, name: str) -> bool:
        """A name may be given as a message shows it, with escapes for what cannot be printed."""
        return bool(self._ignored) and not self._ignored.isdisjoint(
            (folded(name), folded(printable(name)))
        )

    def leave_out(self, place: Place, text: str) -> None:
        # The whole of it, since a rule may stand at its end.
        self.left_out.append(f'{place}: "{text}"')

    def room(self) -> int:
        return MAX_ROWS - len(self.jumps) - len(self.moves)

    def check_room(self, rows: int, place: Place) -> None:
        if rows > self.room():
            raise place.error(f"there are more jumps or moves than the limit of {MAX_ROWS:,}")

    def add_jump(self, jump: Jump) -> None:
        self.check_room(1, jump.place)
        self.jumps.append(jump)

    def add_move(
        self, source: int, choice: str, target: int, turns: int, weight: Weight, place: Place
    ) -> Move:
        self.check_room(1, place)
        number = self._choice_numbers.setdefault(folded(choice), len(self.choices))
        if number == len(self.choices):
            self.choices.append(choice)
        self.moves.append(move := Move(source, number, target, turns, weight))
        self.move_places.append(place)
        return move

    def set_flag(self, name: str, text: str) -> None:
        """A flag overrides the files, and any flag for the die overrides all that they say of it."""
        with (place := Place(None, f"--{name.replace('_', '-')}")).reading():
            self.settings[name] = Setting(SETTING_READERS[name](text), text, place)
        self._overridden.update(DIE_SETTINGS if name in DIE_SETTINGS else [name])
        if name == "goal":
            self._overridden.update(("rows", "columns"))

    def set(self, name: str, text: str, place: Place) -> None:
        if name == "goal" and (size := DIMENSIONS.fullmatch(text)):
            self.set("rows", size[1], place)
            self.set("columns", size[2], place)
            return
        name = "dice" if name == "faces" and DICE.fullmatch(text) else name
        self.settings_read += 1
        if name in self._overridden:
            return
        value = SETTING_READERS[name](text)
        earlier = self.settings.setdefault(name, Setting(value, text, place))
        if earlier.value != value:
            raise Refusal(f"this gives another {name.replace('_', ' ')} than {earlier.place}")

    def value(self, name: str, default: Any) -> Any:
        return self.settings[name].value if name in self.settings else default

    def keep_to_one_board(self, column: str, value: str) -> None:
        first = self._board_names.setdefault(column, value)
        if folded(value) != folded(first):
            raise Refusal(
                f"{quoted(column)} is {quoted(first)} and then {quoted(value)}: keep the rows of "
                f"one board, or give {ignoring(column)} if all are one"
            )

    def pass_over(self, name: str, value: str) -> None:
        """Refuses the value of a column or key that is not understood. Any word may be a rule."""
        if value and not (vocabulary.is_remark(name) or self.ignores(name)):
            raise Refusal(
                f"{quoted(name)} is not understood, and its {quoted(value)} could change the "
                f"answer; rename it, to 'note' if it is a remark, or give {ignoring(name)}"
            )

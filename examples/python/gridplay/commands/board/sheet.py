"""What the files say, and where they say it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..._arrays import Weight
from ..._board import Move
from ..files import InputError
from .vocabulary import Refusal, overshoot, quoted, whole

MAX_ROWS = 1_000_000


class Place(NamedTuple):
    file: Path
    within: str

    def __str__(self) -> str:
        return f"{self.file}: {self.within}" if self.within else str(self.file)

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


class Setting(NamedTuple):
    value: int
    place: Place


@dataclass
class Sheet:
    jumps: list[Jump] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    move_places: list[Place] = field(default_factory=list)
    choices: dict[str, int] = field(default_factory=dict)
    """The number that stands for each choice's name."""
    settings: dict[str, Setting] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    empty_lists: int = 0
    """How often a file says in so many words that there are no jumps."""

    def size(self) -> int:
        return len(self.jumps) + len(self.moves) + self.empty_lists

    def _make_room(self, place: Place) -> None:
        if self.size() >= MAX_ROWS:
            raise place.error(f"there are more jumps or moves than the limit of {MAX_ROWS:,}")

    def add_jump(self, jump: Jump) -> None:
        self._make_room(jump.place)
        self.jumps.append(jump)

    def add_move(
        self, source: int, choice: str, target: int, turns: int, weight: Weight, place: Place
    ) -> None:
        self._make_room(place)
        number = self.choices.setdefault(choice, len(self.choices))
        self.moves.append(Move(source, number, target, turns, weight))
        self.move_places.append(place)

    def set(self, name: str, text: str, place: Place) -> None:
        value = overshoot(text) if name == "overshoot" else whole(text, f"the {name}")
        earlier = self.settings.setdefault(name, Setting(value, place))
        if earlier.value != value:
            raise Refusal(f"this gives another {name} than {earlier.place}")

    def warn_unused(self, place: Place, names: list[str]) -> None:
        if names:
            listed = ", ".join(map(quoted, names[:10])) + (" and more" if names[10:] else "")
            self.warnings.append(f"{place}: not used: {listed}")

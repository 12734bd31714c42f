"""What every reader gives: named features on a grid, before any is taken as a wall or a door."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..files import InputError
from .limits import Budget

Mask = NDArray[np.bool_]

SHOWN_NAME_LENGTH = 60
SHOWN_NAMES = 100


class Role(Enum):
    """Its value is the flag that names it."""

    WALL = "walls"
    DOOR = "doors"
    EXIT = "exits"
    SPAWN = "spawns"


class Box(NamedTuple):
    """A rectangle of cells, in the editor's coordinates."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def overlap(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def slices(self, part: "Box") -> tuple[slice, slice]:
        """Where `part` is in an array of this box's cells."""
        row, col = part.top - self.top, part.left - self.left
        return slice(row, row + part.height), slice(col, col + part.width)

    def xy(self, cell: tuple[int, int]) -> tuple[int, int]:
        """The editor's X and Y of a row and a column."""
        return self.left + int(cell[1]), self.top + int(cell[0])


class Shape(Protocol):
    def bounds(self) -> Box:
        """A box that holds all of its cells."""

    def work(self, window: Box) -> int:
        """About how many cells `mask` will visit."""

    def mask(self, window: Box) -> Mask:
        """Its cells in `window`, which is part of its bounds and not empty."""


@dataclass(frozen=True, eq=False)
class Feature:
    """A layer's tiles, or one object."""

    names: tuple[str, ...]
    """Any of these picks it. They run from the widest, such as its group's, to its own."""
    shape: Shape
    place: str
    is_object: bool = False
    role: Role | None = None
    """What its format says that it is, unless a flag says otherwise."""


@dataclass(frozen=True)
class Drawing:
    name: str | None
    box: Box
    features: list[Feature]


@dataclass(frozen=True)
class Document:
    format: str
    drawings: list[Drawing | InputError]
    """One bad level does not hide the others."""
    budget: Budget
    declared_names: list[str] = field(default_factory=list)
    """Names that the file defines, whether or not a level uses them."""
    warnings: list[str] = field(default_factory=list)

    def names(self) -> list[str]:
        drawings = (drawing for drawing in self.drawings if isinstance(drawing, Drawing))
        used = [name for each in drawings for feature in each.features for name in feature.names]
        return [name for name in dict.fromkeys(used + self.declared_names) if name]


def quoted(name: str) -> str:
    return f'"{name}"' if len(name) <= SHOWN_NAME_LENGTH else f'"{name[:SHOWN_NAME_LENGTH]}..."'


def listed(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    rest = f" and {len(unique) - SHOWN_NAMES} more" if len(unique) > SHOWN_NAMES else ""
    return ", ".join(map(quoted, unique[:SHOWN_NAMES])) + rest or "none"

"""What every reader gives: named features on a grid, before any is taken as a wall or a door."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...files import InputError
from ...wording import quoted
from ..limits import Budget
from ..roles.names import Name, Names
from .lattice import Lattice

Mask = NDArray[np.bool_]
Cells = NDArray[np.intp]
"""A row and a column for each."""


class NotALevel(InputError):
    """A sound file of another kind, such as a folder of levels may also hold."""


class Role(Enum):
    """Its value is the flag that names it."""

    WALL = "walls"
    DOOR = "doors"
    EXIT = "exits"
    SPAWN = "spawns"
    LINK = "links"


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

    @staticmethod
    def around(boxes: Sequence["Box"]) -> "Box":
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        return Box(left, top, right - left, bottom - top)

    def moved(self, across: int, down: int) -> "Box":
        return self._replace(left=self.left + across, top=self.top + down)

    def cell(self, x: int, y: int) -> tuple[int, int] | None:
        """The row and the column of the editor's X and Y, if they are in this box."""
        is_inside = self.left <= x < self.right and self.top <= y < self.bottom
        return (y - self.top, x - self.left) if is_inside else None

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

    def label(self, cell: tuple[int, int]) -> str:
        return "{},{}".format(*self.xy(cell))


class Shape(Protocol):
    def bounds(self) -> Box:
        """A box that holds all of its cells."""

    def work(self, window: Box) -> int:
        """About how many cells `mask` will visit."""

    def mask(self, window: Box) -> Mask:
        """Its cells in `window`, which is part of its bounds and not empty."""

    def least(self) -> "Shape | None":
        """What an object takes if it covers no cell's centre."""


@dataclass(frozen=True)
class Part:
    """One map or level of a world."""

    name: str
    box: Box
    """In its own coordinates."""
    shift: tuple[int, int]
    """From its own coordinates to the world's."""

    @property
    def placed(self) -> Box:
        return self.box.moved(*self.shift)


@dataclass(frozen=True, eq=False, slots=True)
class Feature:
    """The tiles of one kind in a layer, or one object."""

    own: Names
    """What it says of itself. These run from the widest to its name."""
    shape: Shape
    place: str
    layer: Names = ()
    """What it has from its groups and its layer, outermost first."""
    spread: Shape | None = None
    """For tiles that are larger than their cells, where the editor draws them."""
    is_object: bool = False
    role: Role | None = None
    """What its format says that it is, unless a flag says otherwise."""
    label: str = ""
    """An object's own name."""
    identity: str | None = None
    references: tuple[str, ...] = ()
    """The identities of the objects that it refers to."""
    part: Part | None = None

    @property
    def names(self) -> Names:
        """Any of these picks it."""
        return self.layer + self.own


@dataclass(frozen=True)
class Drawing:
    name: str | None
    box: Box
    features: list[Feature]
    lattice: Lattice = field(default_factory=Lattice)
    parts: list[Part] = field(default_factory=list)
    """If it is a world. Cells that are in no part are walls."""


@dataclass(frozen=True)
class Document:
    path: Path
    format: str
    drawings: list[Drawing | InputError]
    """One bad level does not hide the others."""
    budget: Budget
    is_from_editor: bool = True
    """If not, its format says what each cell is."""
    declared_names: list[Name] = field(default_factory=list)
    """Names that the file defines, whether or not a level uses them."""
    level_names: list[str] = field(default_factory=list)
    """Of all its levels or maps, even those that were not read."""
    missing_files: list[str] = field(default_factory=list)
    """Why each tileset or project that would name its tiles could not be read."""

    def good_drawings(self) -> list[Drawing]:
        return [drawing for drawing in self.drawings if isinstance(drawing, Drawing)]


def place_of(level_name: str | None) -> str | None:
    return None if level_name is None else f"level {quoted(level_name)}"

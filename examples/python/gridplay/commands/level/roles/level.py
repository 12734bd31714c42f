"""One reading of a drawing, as cells."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....maze import Cell
from ...files import InputError
from ..geometry.drawing import Box, Document, Drawing, Mask, Role, place_of
from ..options.settings import XY, Settings

FLOOR, WALL, DOOR, EXIT = b".#?E"


class Leg(NamedTuple):
    """Two stops of a route, by their names."""

    start: str
    end: str

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


@dataclass(frozen=True)
class Level:
    document: Document
    drawing: Drawing
    settings: Settings
    grid: NDArray[np.uint8]
    spawns: Mask
    costs: NDArray[np.uint16] | None
    levers: NDArray[np.uint32] | None
    """By cell: 0, or a number that the cells of one --gate share."""
    links: NDArray[np.uint32]
    """Rows of a flat source and a flat target."""
    slots: Mask | None
    """The cells of each door that has one of these move apart."""
    door_names: dict[Cell, str]
    """For each door that is an object, by one of its cells."""
    sources: dict[Role, list[str]]
    """The names that gave each role its cells, as the file spells them."""
    warnings: list[str]
    accepted: list[XY]
    """The cells of the doors that count as held open."""
    leg: Leg | None

    @property
    def box(self) -> Box:
        return self.drawing.box

    def title(self) -> str:
        name, path = self.drawing.name, self.document.path
        level = name and f"{'world' if self.drawing.parts else 'level'} {name}"
        return ", ".join(filter(None, [str(path), level, self.leg and f"route {self.leg}"]))

    def error(self, cause: str, cell: Cell | None = None) -> InputError:
        leg = self.leg and f"route {self.leg}"
        places = place_of(self.drawing.name), leg, cell and f"cell {self.box.label(cell)}"
        return InputError(self.document.path, ", ".join(filter(None, places)), cause)

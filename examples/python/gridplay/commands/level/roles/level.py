"""One reading of a drawing, as cells."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....maze import Cell
from ...files import InputError
from ..geometry.drawing import Box, Document, Drawing, Mask, Role, place_of
from ..options.settings import Settings

FLOOR, WALL, DOOR, EXIT = b".#?E"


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

    @property
    def box(self) -> Box:
        return self.drawing.box

    def title(self) -> str:
        name, path = self.drawing.name, self.document.path
        return f"{path}, {'world' if self.drawing.parts else 'level'} {name}" if name else str(path)

    def error(self, cause: str, cell: Cell | None = None) -> InputError:
        places = place_of(self.drawing.name), cell and f"cell {self.box.label(cell)}"
        return InputError(self.document.path, ", ".join(filter(None, places)), cause)

"""How much a level file may ask for. Each limit is checked before the memory is taken."""

from pathlib import Path

from ..files import InputError

MAX_MAP_CELLS = 1 << 24
MAX_MAP_SIDE = 1 << 16
MAX_FILE_CELLS = 1 << 29
MAX_SPAWN_CELLS = 1 << 20
MAX_LINKS = 1 << 24
MAX_WORLD_PARTS = 10_000
MAX_XML_ELEMENTS = 500_000
MAX_XML_ATTRIBUTES = 2_000_000
MAX_LIST_LENGTH = 1_000_000
MAX_NAME_LENGTH = 1000
MAX_COORDINATE = 1 << 31
MAX_COST = (1 << 16) - 1
MAX_CLOSED_COST = MAX_LINK_COST = (1 << 32) - 1

TOO_MANY_LINKS = f"its steps are past the limit of {MAX_LINKS:,} links"

CELLS_PER_POINT = 256
"""What a corner of a shape counts as, since it takes about that much longer than a cell."""
CELLS_PER_FEATURE, CELLS_PER_NAME = 512, 16
"""What an object or a kind of tile counts as, and each of its names, for the memory they take."""


def check_size(path: Path, place: str | None, width: int, height: int) -> None:
    if width * height > MAX_MAP_CELLS or max(width, height) > MAX_MAP_SIDE:
        limit = f"{MAX_MAP_CELLS:,} cells, and {MAX_MAP_SIDE:,} a side"
        raise InputError(path, place, f"{width} x {height} cells is past the limit of {limit}")


class Budget:
    """Counts the cells of a file's levels, layers and objects, which can each be huge and short."""

    def __init__(self, path: Path) -> None:
        self._path, self._left = path, MAX_FILE_CELLS

    def spend(self, cells: int, place: str | None) -> None:
        self._left -= cells
        if self._left < 0:
            cause = f"the layers and objects are past the limit of {MAX_FILE_CELLS:,} cells in all"
            raise InputError(self._path, place, cause)

    def spend_on_feature(self, name_count: int, place: str | None) -> None:
        self.spend(CELLS_PER_FEATURE + CELLS_PER_NAME * name_count, place)

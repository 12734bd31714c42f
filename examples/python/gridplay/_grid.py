"""Turns a maze's rows, in any of the forms that people write them, into an array of bytes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import integers

Grid = str | bytes | Sequence[str] | Sequence[bytes] | NDArray[Any]
"""Lines of text, a list of rows, or a 2-D array of characters or of their bytes."""


def _text(cells: bytes | Sequence[str]) -> str:
    return cells.decode() if isinstance(cells, bytes) else "".join(cells)


def _is_spaced_out(line: str) -> bool:
    return all(len(word) == 1 for word in line.split())


def _split_rows(text: str) -> list[str]:
    """Newlines part rows. In a single line spaces do, as in "..E .#.", unless they part cells."""
    lines = [line for line in text.splitlines() if line.strip()]
    return lines[0].split() if len(lines) == 1 and not _is_spaced_out(lines[0]) else lines


def _close_up(number: int, row: str) -> str:
    words = row.split()
    # Such a gap might be floor, and leaving it out would give another level.
    if len(words) > 1 and not _is_spaced_out(row):
        raise ValueError(f"row {number} has a gap between only some cells; write floor as '.'")
    return "".join(words)


def read_grid(grid: Grid) -> NDArray[np.uint8]:
    if isinstance(grid, np.ndarray) and grid.dtype.kind != "U" and grid.ndim != 1:
        return integers("grid", grid.view(np.uint8) if grid.dtype == "S1" else grid, np.uint8, 2)
    lines = _split_rows(_text(grid)) if isinstance(grid, str | bytes) else map(_text, grid)
    rows = [_close_up(number, line) for number, line in enumerate(lines)]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
        if not row.isascii():
            raise ValueError(f"row {number} has a character that is none of . # ? E")
    cells = np.frombuffer("".join(rows).encode(), np.uint8)
    return cells.reshape(len(rows), len(rows[0]) if rows else 0)

"""Groups door cells into the doors that a player switches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .drawing import Mask

Cells = NDArray[np.intp]
"""A row and a column for each, in reading order."""


def _merge(count: int, pairs: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """For each number up to `count`, the least one that a chain of pairs ties it to."""
    least = np.arange(count + 1, dtype=np.uint32)
    while len(pairs := pairs[least[pairs[:, 0]] != least[pairs[:, 1]]]):
        ends = least[pairs]
        np.minimum.at(least, ends.max(axis=1), ends.min(axis=1))
        while (least[least] != least).any():
            least = least[least]
    return least


@dataclass(frozen=True)
class Doors:
    numbers: NDArray[np.uint32]
    """By cell: 0, or a number that the cells of one door share."""
    count: int

    @staticmethod
    def find(cells: Mask, gates: NDArray[np.uint32] | None, join: bool) -> "Doors":
        # Number each run of cells in a row, and then merge the runs that belong together.
        starts = cells.copy()
        if join:
            starts[:, 1:] &= ~cells[:, :-1]
        runs = starts.cumsum(dtype=np.uint32).reshape(cells.shape) * cells
        pairs = [np.empty((0, 2), np.uint32)]
        if join:
            touches = cells[1:] & cells[:-1] & (starts[1:] | starts[:-1])
            pairs.append(np.column_stack([runs[1:][touches], runs[:-1][touches]]))
        if gates is not None:
            for gate in range(1, int(gates.max()) + 1):
                members = np.unique(runs[cells & (gates == gate)])
                pairs.append(np.column_stack([members[1:], members[:-1]]))
        least = _merge(int(starts.sum()), np.concatenate(pairs))
        return Doors(least[runs], int((least == np.arange(len(least))).sum()) - 1)

    def among(self, cells: Mask) -> list[Cells]:
        """These cells, door by door."""
        order = np.argsort(numbers := self.numbers[cells], kind="stable")
        breaks = np.flatnonzero(np.diff(numbers[order])) + 1
        return np.split(np.argwhere(cells)[order], breaks) if len(order) else []

    def switched(self, cells: list[tuple[int, int]]) -> dict[int, Cells]:
        """By its number, each door that has one of these cells."""
        wanted = np.isin(self.numbers, [self.numbers[cell] for cell in cells])
        return {int(self.numbers[tuple(door[0])]): door for door in self.among(wanted)}

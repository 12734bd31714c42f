"""A level as the library takes it: a grid, its rules, and its doors by number."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .... import maze
from ....maze import Cell, MazeRules
from ..geometry.drawing import Cells, Mask
from ..geometry.neighbours import Bricks
from ..roles.level import FLOOR, Level
from .staggered_steps import staggered_steps


def cells_of(cells: Mask) -> Cells:
    """As `np.argwhere`, which is many times slower on a large level."""
    return np.stack(np.divmod(np.flatnonzero(cells), cells.shape[1]), axis=1)


class Doors:
    """They are numbered from 1, in the order of their first cells."""

    def __init__(self, numbers: NDArray[np.uint32]) -> None:
        self.numbers = numbers
        """By cell, and 0 off the doors."""
        flat = np.flatnonzero(numbers)
        self._flat = flat[np.argsort(numbers.ravel()[flat], kind="stable")]
        self._ends = np.bincount(numbers.ravel()[flat], minlength=1).cumsum()
        self.count = len(self._ends) - 1

    def at(self, cell: Cell) -> int:
        return int(self.numbers[cell])

    def cells(self, number: int) -> Cells:
        flat = self._flat[self._ends[number - 1] : self._ends[number]]
        return np.stack(np.divmod(flat, self.numbers.shape[1]), axis=1)

    def flat_cells(self, numbers: list[int]) -> NDArray[np.intp]:
        return self._flat[np.isin(self.numbers.ravel()[self._flat], numbers)]


def _gate_numbers(level: Level) -> NDArray[np.uint32]:
    grid, gates, join = level.grid, level.levers, not level.settings.separate_doors
    if join and level.drawing.lattice.is_staggered:
        bricks = Bricks(level.drawing)
        rules = MazeRules(gates=None if gates is None else bricks.lay(gates, 0), join_lifts=True)
        gates, join = bricks.take(maze.maze_gates(bricks.lay(grid, FLOOR), rules)), False
    numbers = maze.maze_gates(grid, MazeRules(gates=gates, join_lifts=join))
    if level.slots is None:
        return numbers
    numbers[np.isin(numbers, numbers[level.slots])] = 0
    return maze.maze_gates(grid, MazeRules(gates=numbers))


def _rules(level: Level, gates: NDArray[np.uint32]) -> MazeRules:
    settings = level.settings
    links = np.insert(level.links, 2, settings.straight_cost, axis=1)
    rules = MazeRules(
        cut_off=settings.allow_cut_off,
        gates=gates,
        closed_cost=settings.closed_cost,
        links=links,
        any_ties=not settings.step_order,
        chase=settings.chase,
    )
    if level.drawing.lattice.is_staggered:
        links = np.vstack([staggered_steps(level, gates), links])
        return replace(rules, step_order=(0, 0, 0, 0), links=links, links_only=True)
    return replace(
        rules,
        step_order=settings.step_order or rules.step_order,
        costs=level.costs,
        diagonals=settings.diagonals,
        straight_cost=settings.straight_cost,
        diagonal_cost=settings.diagonal_cost,
    )


@dataclass(frozen=True)
class Game:
    grid: NDArray[np.uint8]
    rules: MazeRules
    doors: Doors
    """All of the level's, even those that this game holds open."""
    spawns: Cells

    @staticmethod
    def of(level: Level) -> "Game":
        gates = _gate_numbers(level)
        return Game(level.grid, _rules(level, gates), Doors(gates), cells_of(level.spawns))

    @property
    def links(self) -> NDArray[np.uint32]:
        return np.asarray(self.rules.links, np.uint32)

    def holding(self, doors: Iterable[int]) -> "Game":
        """With these doors held open."""
        if not (held := list(doors)):
            return self
        grid = self.grid.copy()
        grid.put(self.doors.flat_cells(held), FLOOR)
        return replace(self, grid=grid)

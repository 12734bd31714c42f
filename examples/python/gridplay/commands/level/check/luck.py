"""Finds the loops with one door that work however the enemy breaks ties.

Under any ties, the library lets the player choose among the enemy's cheapest steps. That makes
"safe" hold for every pathfinder, but a tester needs an exploit that holds for every one too. So
the library is asked for all the cheapest steps with the door open, and with it closed. A cell is
*sure* if, in one of the two, every such step leads to a sure cell.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .... import maze
from ....maze import Cell, Direction, Event, EventKind, MazeRules, Play
from ...progress import showing_progress
from ..geometry.drawing import Mask
from ..limits import MAX_COST, MAX_LINK_COST
from ..roles.level import DOOR, EXIT, FLOOR, WALL
from .game import Game

Flat = NDArray[np.intp]
Setting = tuple[NDArray[np.uint8], MazeRules]
"""A level with no doors, in which an enemy walks as it does with the door open, or closed."""

OPEN, CLOSED = 0, 1
_OFFSETS = dict(
    zip(
        Direction,
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)],
        strict=True,
    )
)


def _grid_steps_into(game: Game, cell: Cell) -> list[tuple[int, int, int]]:
    """As links. The library says which neighbours can make the step, by taking the cell as an exit."""
    rules, (row, col), width = game.rules, cell, game.grid.shape[1]
    top, left = max(row - 1, 0), max(col - 1, 0)
    around = np.where(game.grid[top : row + 2, left : col + 2] == WALL, WALL, FLOOR).astype(
        np.uint8
    )
    around[row - top, col - left] = EXIT
    moves = maze.maze_solve(around, MazeRules(diagonals=rules.diagonals))
    cost = 1 if rules.costs is None else int(np.asarray(rules.costs)[cell])
    straight, diagonal = rules.straight_cost, rules.diagonal_cost or rules.straight_cost
    return [
        (r * width + c, row * width + col, cost * (straight if r == row or c == col else diagonal))
        for r, c in (np.argwhere(moves == 1) + (top, left)).tolist()
    ]


def _with_toll(game: Game, door: Mask) -> Setting | None:
    """Only links can add `closed_cost`, so the grid's steps into the door are priced out of use."""
    rules, links = game.rules, game.links.astype(np.int64)
    if not rules.links_only:
        steps = [
            step for r, c in np.argwhere(door).tolist() for step in _grid_steps_into(game, (r, c))
        ]
        cheapest_step = min(rules.straight_cost, rules.diagonal_cost or MAX_COST)
        if any(cost + rules.closed_cost > MAX_COST * cheapest_step for _, _, cost in steps):
            return None
        links = np.vstack([links, np.array(steps, np.int64).reshape(-1, 3)])
        costs = np.where(door, MAX_COST, 1 if rules.costs is None else rules.costs)
        rules = replace(rules, costs=costs)
    links[door.ravel()[links[:, 1]], 2] += rules.closed_cost
    if links[:, 2].max(initial=0) > MAX_LINK_COST:
        return None
    return np.where(door, FLOOR, game.grid), replace(rules, links=links)


def _closed(game: Game, door: Mask) -> Setting | None:
    if game.rules.closed_cost:
        return _with_toll(game, door)
    links = game.links[~door.ravel()[game.links[:, :2]].any(axis=1)]
    return np.where(door, WALL, game.grid), replace(game.rules, links=links)


def _cheapest_steps(setting: Setting, wanted: Mask) -> tuple[Flat, Flat]:
    """The sources and targets of those from the wanted cells."""
    grid, rules = setting
    with showing_progress("playing") as options:
        bits, is_cheapest = maze.maze_steps_and_links(grid, rules, options)
    bits, links = bits * wanted, np.asarray(rules.links, np.intp)[is_cheapest]
    links = links[wanted.ravel()[links[:, 0]]]
    sources, targets = [], []
    for direction, (down, across) in _OFFSETS.items():
        sources.append(np.flatnonzero(bits & direction.value))
        targets.append(sources[-1] + down * grid.shape[1] + across)
    return np.concatenate([*sources, links[:, 0]]), np.concatenate([*targets, links[:, 1]])


class _Steps:
    """The enemy's cheapest steps in one setting of the door."""

    def __init__(self, setting: Setting, wanted: Mask, endless: Mask) -> None:
        sources, targets = _cheapest_steps(setting, wanted)
        self.following = np.full(wanted.size, -1, np.int32)
        """By cell, where one of its steps leads, or -1."""
        self.following[sources[::-1]] = targets[::-1]
        self.holds = self.following >= 0
        """By cell, whether it has steps and none is yet known to lead to a cell that is not sure."""
        self.holds[sources[~endless.ravel()[targets]]] = False
        order = np.argsort(targets, kind="stable")
        self._sources, self._targets = sources[order], targets[order]

    def into(self, cells: Flat) -> Flat:
        first, stop = (np.searchsorted(self._targets, cells, side) for side in ("left", "right"))
        counts = stop - first
        positions: Flat = np.repeat(stop - counts.cumsum(), counts) + np.arange(counts.sum())
        return self._sources[positions]


class SureLoops:
    def __init__(self, game: Game, gate: Cell) -> None:
        """`gate` is a cell of the game's only door."""
        self._gate, self._door = gate, game.grid == DOOR
        self.starts = np.zeros_like(self._door)
        """The sure cells."""
        if (closed := _closed(game, self._door)) is None:
            return
        with showing_progress("playing") as options:
            endless = maze.maze_solve(game.grid, game.rules, options) == maze.FOREVER
        opened = np.where(self._door, FLOOR, game.grid), game.rules
        # A door cannot be closed on the enemy.
        can_close = endless & ~self._door
        self._steps = _Steps(opened, endless, endless), _Steps(closed, can_close, endless)
        self._seals = can_close.ravel() & (self._steps[CLOSED].following < 0) & game.rules.cut_off
        self.starts = self._sure_among(endless.ravel()).reshape(endless.shape)

    def _sure_among(self, sure: Mask) -> Mask:
        suspects = np.flatnonzero(sure)
        while suspects.size:
            holds = self._steps[OPEN].holds[suspects] | self._steps[CLOSED].holds[suspects]
            lost = np.unique(suspects[sure[suspects] & ~holds & ~self._seals[suspects]])
            sure[lost] = False
            before = [steps.into(lost) for steps in self._steps]
            for steps, cells in zip(self._steps, before, strict=True):
                steps.holds[cells] = False
            suspects = np.concatenate(before)
        return sure

    def play(self, start: Cell) -> Play:
        """The player switches the door only when the enemy could otherwise get away."""
        width, events = self._door.shape[1], list[Event]()
        cell, state, seen = start[0] * width + start[1], OPEN, dict[tuple[int, int], int]()
        while (cell, state) not in seen:
            seen[cell, state] = len(events)
            if self._seals[cell]:
                events += [Event(EventKind.CLOSE, self._gate)] * (state == OPEN)
                return Play(events, len(events))
            if not self._steps[state].holds[cell]:
                state = OPEN if state == CLOSED else CLOSED
                events.append(Event(EventKind.CLOSE if state else EventKind.OPEN, self._gate))
            cell = int(self._steps[state].following[cell])
            events.append(Event(EventKind.STEP, divmod(cell, width)))
        return Play(events, seen[cell, state])

"""The steps of a hexagonal or staggered map, as links."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....maze import Diagonals
from ..geometry.drawing import Mask
from ..geometry.neighbours import Offset, offsets, seen_at
from ..limits import MAX_LINKS, TOO_MANY_LINKS
from ..roles.level import WALL, Level

_CLEAR_CORNERS_NEEDED = {Diagonals.BOTH_CLEAR: 2, Diagonals.EITHER_CLEAR: 1, Diagonals.ALWAYS: 0}


def _corners(level: Level, where: Mask, diagonal: Offset) -> list[Offset]:
    """The two neighbours that a diagonal step from these cells passes between."""
    lattice = level.drawing.lattice
    sides = [side for lines, side in offsets(level.drawing) if np.array_equal(lines, where)]
    axis = 0 if diagonal[0] else 1
    if axis == lattice.axis:
        return [side for side in sides if side[axis] * diagonal[axis] > 0]
    furthest = max(side[axis] * diagonal[axis] for side in sides)
    return [side for side in sides if side[axis] * diagonal[axis] == furthest]


def _diagonals(level: Level, gates: NDArray[np.uint32]) -> Iterator[tuple[Mask, Offset]]:
    is_open, needed = level.grid != WALL, _CLEAR_CORNERS_NEEDED[level.settings.diagonals]
    for where, offset in offsets(level.drawing, diagonal=True):
        clear, always_clear = np.zeros((2, *gates.shape), np.uint8)
        for corner in _corners(level, where, offset):
            gate, is_clear = seen_at(gates, corner), seen_at(is_open, corner)
            # A gate at either end of the step is open whenever the step is taken.
            stays_open = (gate == 0) | (gate == gates) | (gate == seen_at(gates, offset))
            clear += is_clear
            always_clear += is_clear & stays_open
        sources = where & is_open & seen_at(is_open, offset) & (clear >= needed)
        # A link cannot depend on a door that it only passes.
        if not level.settings.closed_cost and (unsure := sources & (always_clear < needed)).any():
            cause = "on a staggered map, a diagonal that passes a door needs --diagonals always"
            raise level.error(cause, divmod(int(unsure.argmax()), unsure.shape[1]))
        yield sources, offset


def _moves(level: Level, gates: NDArray[np.uint32]) -> Iterator[tuple[Mask, Offset, int]]:
    """The cells that can make each move, its offset and its cost."""
    settings, is_open = level.settings, level.grid != WALL
    for where, offset in offsets(level.drawing):
        yield where & is_open & seen_at(is_open, offset), offset, settings.straight_cost
    if settings.diagonals:
        for sources, offset in _diagonals(level, gates):
            yield sources, offset, settings.diagonal_cost or settings.straight_cost


def staggered_steps(level: Level, gates: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Rows of a flat source, a flat target and a cost."""
    if level.settings.step_order:
        raise level.error("its steps are not up, down, left and right: give --step-order any")
    if level.settings.diagonals and level.drawing.lattice.is_hexagonal:
        raise level.error("hexagons have no diagonals: give --diagonals never")
    count = sum(np.count_nonzero(sources) for sources, _, _ in _moves(level, gates))
    if count + len(level.links) > MAX_LINKS:
        raise level.error(TOO_MANY_LINKS)
    steps, end = np.empty((count, 3), np.uint32), 0
    for cells, (across, down), cost in _moves(level, gates):
        sources = np.flatnonzero(cells)
        targets = sources + down * level.box.width + across
        part = steps[end : (end := end + len(sources))]
        part[:, 0], part[:, 1], part[:, 2] = sources, targets, cost
        if level.costs is not None:
            part[:, 2] *= level.costs.ravel()[targets]
    return steps

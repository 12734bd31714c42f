"""No level that the command calls safe, or has fixed, may loop under a real pathfinder."""

import itertools
import os
import random
from graphlib import CycleError, TopologicalSorter

import numpy as np
import pytest
from level_runs import check
from tcod import path

LEVELS = 150 * int(os.environ.get("GRIDPLAY_TEST_SCALE", "1"))
MOVES = {
    "": 0,
    "--diagonals always": 1,
    "--diagonals always --straight-cost 2 --diagonal-cost 3": 1.5,
}
"""The flags, and what tcod takes as a diagonal's cost."""


def a_star(costs, diagonal, goal):
    finder = path.AStar(costs, diagonal)
    return lambda cell: finder.get_path(*cell, *goal)[:1]


def dijkstra(costs, diagonal, goal):
    """As games use it: one field from the goal, for all their enemies."""
    finder = path.Dijkstra(costs, diagonal)
    finder.set_goal(*goal)
    return lambda cell: [goal, *route][-2:-1] if (route := finder.get_path(*cell)) else []


def loops(result, held, pathfinder, diagonal):
    """Tries every setting of the other doors at every cell."""
    grid = np.array([list(row) for row in result["grid"]]).T
    goal = tuple(np.argwhere(grid == "E")[0].tolist())
    doors = [door for door in result["doors"] if door not in held]
    steps = {}
    for setting in itertools.product((False, True), repeat=len(doors)):
        costs = (grid != "#").astype(np.int8)
        for x, y in itertools.chain(*itertools.compress(doors, setting)):
            costs[x, y] = 0
        step_from = pathfinder(costs, diagonal, goal)
        for cell in map(tuple, np.argwhere(costs).tolist()):
            steps.setdefault(cell, set()).update(step_from(cell))
    try:
        TopologicalSorter(steps).prepare()
    except CycleError:
        return True
    return False


def random_level(rng):
    width, height = rng.randint(3, 7), rng.randint(3, 6)
    cells = rng.choices(".#", (3, 1), k=width * height)
    for index, cell in zip(
        rng.sample(range(len(cells)), 5), "E????"[: rng.randint(2, 5)], strict=False
    ):
        cells[index] = cell
    return " ".join("".join(cells[top : top + width]) for top in range(0, len(cells), width))


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("flags", MOVES)
def test_safe_and_fixed_levels_never_loop(tmp_path, flags):
    rng, safe, looping = random.Random(flags), 0, 0
    for _ in range(LEVELS):
        result = check(tmp_path, random_level(rng), flags)
        safe += result["verdict"] == "safe"
        for pathfinder in a_star, dijkstra:
            assert not loops(result, result["fix"], pathfinder, MOVES[flags]), result["grid"]
            looping += bool(result["fix"]) and loops(result, [], pathfinder, MOVES[flags])
    assert safe > LEVELS / 10 and looping > LEVELS / 30


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
def test_a_fixed_order_would_not_be_enough(tmp_path):
    rng = random.Random(0)
    results = (
        check(tmp_path, random_level(rng), "--step-order up,down,left,right") for _ in range(400)
    )
    assert any(loops(each, each["fix"], a_star, 0) for each in results)

"""Tables of moves with real choices, beside each of Storm's methods.

Storm's model is built beforehand and timed apart. gridplay's time includes reading the table.
"""

import math
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import gridplay
import numpy as np
import stormpy
from numpy.typing import NDArray
from race import race
from scipy import sparse

Moves = NDArray[np.void]

# Storm's own default precision.
TOLERANCE = 1e-6
PATIENCE = 15.0

BICGSTAB = "--eqsolver gmm++ --gmm++:method bicgstab"
LU = "--eqsolver eigen --eigen:method sparselu"

# Value iteration may stop far from the answer, so it is also tried with a finer precision.
METHODS = {
    "topological, values": "--minmax:method topological --topological:minmax vi",
    "topological, values to 1e-9": "--minmax:method topological --topological:minmax vi"
    " --minmax:precision 1e-9",
    "topological, policies, LU": f"--minmax:method topological --topological:minmax pi {LU}",
    "topological, policies, BiCGSTAB": "--minmax:method topological --topological:minmax pi "
    + BICGSTAB,
    "topological, optimistic values": "--minmax:method topological --topological:minmax ovi",
    "policies": "--minmax:method pi",
    "policies, BiCGSTAB": f"--minmax:method pi {BICGSTAB}",
    "policies, LU": f"--minmax:method pi {LU}",
    "values": "--minmax:method vi",
    "values to 1e-9": "--minmax:method vi --minmax:precision 1e-9",
    "optimistic values": "--minmax:method ovi",
    "sound values": "--minmax:method svi",
    "intervals": "--minmax:method ii",
}


def table(choices: list[int], targets: NDArray[Any], turns: NDArray[Any] | int) -> Moves:
    """`targets` has a line for each square, and a column for each of `choices`."""
    moves = np.empty(targets.shape, gridplay.MOVE_DTYPE)
    moves["source"], moves["choice"] = np.arange(len(targets))[:, None], choices
    moves["target"], moves["turns"], moves["weight"] = targets, turns, 1
    return moves.ravel()


def pig(rows: int) -> tuple[int, Moves]:
    """Solitaire Pig: hold, or roll and lose the turn's points on a 1. Holding ends a turn."""
    score = math.isqrt(2 * rows // 7)
    banked, reached = np.triu_indices(score)
    goal = len(banked)

    def square(banked: NDArray[Any], reached: NDArray[Any]) -> NDArray[Any]:
        return np.where(reached < score, banked * (2 * score - 1 - banked) // 2 + reached, goal)

    rolls = [square(banked, reached + face) for face in range(2, 7)]
    targets = np.column_stack([square(reached, reached), square(banked, banked), *rolls])
    return goal, table([0, 1, 1, 1, 1, 1, 1], targets, (np.arange(7) < 2) | (targets == goal))


def three_dice(rows: int) -> tuple[int, Moves]:
    """A choice of 4, 6 or 8 faces. A tenth of the squares send the piece back by up to 30."""
    dice, random = (4, 6, 8), np.random.default_rng(1)
    goal = rows // sum(dice)
    setbacks = (random.random(goal) < 0.1) * random.integers(1, 31, goal)
    rest = np.append(np.maximum(np.arange(goal) - setbacks, 0), goal)
    faces = np.concatenate([np.arange(1, die + 1) for die in dice])
    targets = rest[np.minimum(np.arange(goal)[:, None] + faces, goal)]
    return goal, table([die for die in dice for _ in range(die)], targets, 1)


def slippery(side: int) -> tuple[int, Moves]:
    """Corner to corner. A step goes as meant 8 times in 10, and to each side once."""
    y, x = np.divmod(np.arange(side * side - 1), side)
    ways = [
        np.clip(y + down, 0, side - 1) * side + np.clip(x + across, 0, side - 1)
        for down, across in ((-1, 0), (0, 1), (1, 0), (0, -1))
    ]
    targets = np.column_stack([ways[(meant + by) % 4] for meant in range(4) for by in (0, 1, 3)])
    moves = table([meant for meant in range(4) for _ in range(3)], targets, 1)
    moves["weight"][::3] = 8
    return len(targets), moves


def storm_model(goal: int, moves: Moves) -> Any:
    moves = np.append(moves, np.array((goal, 0, goal, 0, 1), gridplay.MOVE_DTYPE))
    keys = moves["source"].astype(np.int64) << 32 | moves["choice"]
    names, actions = np.unique(keys, return_inverse=True)
    chances = moves["weight"] / np.bincount(actions, moves["weight"])[actions]
    matrix = sparse.csr_array((chances, (actions, moves["target"]))).tocoo()
    groups = np.searchsorted(names >> 32, np.arange(goal + 1)).tolist()
    builder = stormpy.SparseMatrixBuilder(
        *matrix.shape, matrix.nnz, has_custom_row_grouping=True, row_groups=len(groups)
    )
    builder.add_next_values(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), groups)
    labels = stormpy.StateLabeling(goal + 1)
    for label, state in (("init", 0), ("goal", goal)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    costs = np.bincount(actions, chances * moves["turns"]).tolist()
    turns = stormpy.SparseRewardModel(optional_state_action_reward_vector=costs)
    return stormpy.SparseMdp(
        stormpy.SparseModelComponents(builder.build(), labels, {"turns": turns})
    )


def storm(model: Any, settings: str) -> float:
    stormpy.set_settings(settings.split())
    question = stormpy.parse_properties('Rmin=? [F "goal"]')[0]
    return float(stormpy.model_checking(model, question, environment=stormpy.Environment()).at(0))


def ours(goal: int, moves: Moves) -> float:
    return float(gridplay.board_solve(gridplay.Board(goal, moves=moves))[0][0])


def compare(
    goal: int, moves: Moves, methods: Iterable[str] = METHODS, patience: float = PATIENCE
) -> None:
    print(f"{goal + 1} squares, {len(moves)} rows", flush=True)
    start = time.perf_counter()
    model = storm_model(goal, moves)
    print(f"  {'building the model for Storm':36}{time.perf_counter() - start:8.3f} s", flush=True)
    rivals = {name: partial(storm, model, METHODS[name]) for name in methods}
    race(partial(ours, goal, moves), rivals, TOLERANCE, patience)


RACES: dict[str, Callable[[int], None]] = {
    "pig": lambda rows: compare(*pig(rows)),
    "three-dice": lambda rows: compare(*three_dice(rows)),
    "slippery-400": lambda _: compare(*slippery(400)),
}

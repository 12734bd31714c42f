"""Large dice boards beside SciPy and Storm, model building included."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gridplay
import numpy as np
import stormpy
from numpy.typing import NDArray
from race import race
from scipy import sparse
from scipy.sparse import linalg

Jumps = NDArray[np.uint32]

TOLERANCE = 1e-3
PATIENCE = 60.0


def random_jumps(goal: int, span: int, kind: int) -> Jumps:
    """5% of the squares have a ladder of this kind and 5% a forced snake."""
    random = np.random.default_rng(1)
    sources = 1 + np.flatnonzero(random.random(goal - 1) < 0.1)
    up = random.random(len(sources)) < 0.5
    lengths = 1 + random.integers(np.minimum(span, np.where(up, goal - sources, sources)))
    targets = np.where(up, sources + lengths, sources - lengths)
    return np.column_stack([sources, targets, up * kind]).astype(np.uint32)


def rolls(goal: int, rest: NDArray[Any], columns: int) -> Any:
    """The chances of one roll from each square short of the goal; `rest` follows a landing."""
    squares = np.arange(goal)[:, None]
    landings = squares + np.arange(1, 7)
    ends = np.where(landings > goal, squares, rest[np.minimum(landings, goal)])
    entries = np.full(ends.size, 1 / 6), ends.ravel(), np.arange(0, ends.size + 1, 6)
    matrix = sparse.csr_array(entries, shape=(goal, columns))
    matrix.sum_duplicates()
    return matrix


def policy_iteration(goal: int, jumps: Jumps, solve: Callable[[Any, Any], Any]) -> float:
    sources, targets, optional = jumps.T
    take, turns = np.ones(len(jumps), bool), np.zeros(goal + 1)
    while True:
        rest = np.arange(goal + 1)
        rest[sources[take]] = targets[take]
        system = sparse.eye_array(goal) - rolls(goal, rest, goal + 1)[:, :goal]
        turns[:goal] = solve(system, turns[:goal])
        gain = np.where(take, 1, -1) * (turns[targets] - turns[sources])
        switch = (optional == 1) & (gain > 1e-9 * turns[sources])
        if not switch.any():
            return float(turns[0])
        take ^= switch


def scipy_lu(goal: int, jumps: Jumps) -> float:
    def solve(system: Any, _guess: Any) -> Any:
        return linalg.splu(system.tocsc(), permc_spec="NATURAL").solve(np.ones(goal))

    return policy_iteration(goal, jumps, solve)


def scipy_bicgstab(goal: int, jumps: Jumps) -> float:
    def solve(system: Any, guess: Any) -> Any:
        return linalg.bicgstab(system, np.ones(goal), guess, rtol=1e-9)[0]

    return policy_iteration(goal, jumps, solve)


def storm(goal: int, jumps: Jumps) -> float:
    """Each optional jump gets a state of its own, with two actions that cost nothing."""
    optional = jumps[jumps[:, 2] == gridplay.OPTIONAL]
    states = goal + 1 + len(optional)
    rest = np.arange(goal + 1)
    rest[jumps[:, 0]] = jumps[:, 1]
    rest[optional[:, 0]] = np.arange(goal + 1, states)
    ends = np.append(goal, optional[:, :2].ravel())
    choices = sparse.csr_array(
        (np.ones(len(ends)), (np.arange(len(ends)), ends)), (len(ends), states)
    )
    matrix = sparse.vstack([rolls(goal, rest, states), choices]).tocoo()
    groups = [*range(goal + 1), *range(goal + 1, matrix.shape[0], 2)] if len(optional) else []
    builder = stormpy.SparseMatrixBuilder(
        *matrix.shape, matrix.nnz, has_custom_row_grouping=bool(groups), row_groups=len(groups)
    )
    builder.add_next_values(matrix.row.tolist(), matrix.col.tolist(), matrix.data.tolist(), groups)
    labels = stormpy.StateLabeling(states)
    for label, state in (("init", 0), ("goal", goal)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    turns = stormpy.SparseRewardModel([1.0] * goal + [0.0] * (states - goal))
    parts = stormpy.SparseModelComponents(builder.build(), labels, {"turns": turns})
    model = (stormpy.SparseMdp if groups else stormpy.SparseDtmc)(parts)

    stormpy.set_settings(["--eqsolver", "gmm++", "--gmm++:method", "bicgstab"])
    environment = stormpy.Environment()
    environment.solver_environment.set_linear_equation_solver_type(stormpy.EquationSolverType.gmmxx)
    environment.solver_environment.minmax_solver_environment.method = (
        stormpy.MinMaxMethod.policy_iteration
    )
    question = stormpy.parse_properties('Rmin=? [F "goal"]')[0]
    return float(stormpy.model_checking(model, question, environment=environment).at(0))


def ours(goal: int, jumps: Jumps) -> float:
    return float(gridplay.board_solve(gridplay.Board(goal, jumps))[0][0])


def compare(is_local: bool, kind: int, squares: int) -> None:
    goal = squares - 1
    print(f"{squares} squares", flush=True)
    jumps = random_jumps(goal, 100 if is_local else goal, kind)
    # LU fills in on global jumps, until memory runs out.
    rivals = [scipy_lu, storm, scipy_bicgstab] if is_local else [storm, scipy_bicgstab]
    solvers = {rival.__name__: partial(rival, goal, jumps) for rival in rivals}
    race(partial(ours, goal, jumps), solvers, TOLERANCE, PATIENCE)


RACES: dict[str, Callable[[int], None]] = {
    "local-forced": partial(compare, True, gridplay.FORCED),
    "local-optional": partial(compare, True, gridplay.OPTIONAL),
    "global-forced": partial(compare, False, gridplay.FORCED),
    "global-optional": partial(compare, False, gridplay.OPTIONAL),
}

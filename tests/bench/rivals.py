"""Times gridplay beside SciPy and Storm on large boards, model building included.

Usage: rivals.py [SQUARES]. Each solver runs in a process of its own, which is stopped once it
has taken twice as long as the best rival before it. Then gridplay and the best rival take
turns, and the best time of each counts.
"""

import multiprocessing
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any

import gridplay
import numpy as np
import stormpy
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import linalg

Jumps = NDArray[np.uint32]
Solver = Callable[[int, Jumps], float]

PATIENCE = 300.0
ROUNDS = 3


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


def timed(solver: Solver, goal: int, jumps: Jumps, limit: float) -> tuple[float, float] | None:
    """Seconds and the mean, or None if the solver is stopped."""

    def child(pipe: Connection) -> None:
        start = time.perf_counter()
        mean = solver(goal, jumps)
        pipe.send((time.perf_counter() - start, mean))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child, args=(sender,))
    process.start()
    sender.close()
    result = receiver.recv() if receiver.poll(limit) else None
    process.kill()
    process.join()
    return result


def compare(goal: int, jumps: Jumps, rivals: Sequence[Solver]) -> None:
    own = timed(ours, goal, jumps, PATIENCE)
    assert own is not None
    print(f"  {'gridplay':15}{own[0]:8.2f} s, mean {own[1]:.10g}")
    winner, best = None, PATIENCE / 2
    for rival in rivals:
        result = timed(rival, goal, jumps, 2 * best)
        if result is None:
            print(f"  {rival.__name__:15}stopped after {2 * best:.0f} s")
            continue
        error = abs(result[1] / own[1] - 1)
        print(f"  {rival.__name__:15}{result[0]:8.2f} s, differs by {error:.0e}")
        if error < 1e-3 and result[0] < best:
            winner, best = rival, result[0]
    if winner is None:
        print("  no rival finished with the same mean", flush=True)
        return

    seconds: dict[Solver, float] = {ours: own[0], winner: best}
    for solver in [*seconds] * (ROUNDS - 1):
        if result := timed(solver, goal, jumps, PATIENCE):
            seconds[solver] = min(seconds[solver], result[0])
    print(
        f"  best of {ROUNDS}: {seconds[ours]:.2f} s against {seconds[winner]:.2f} s for"
        f" {winner.__name__}, {seconds[winner] / seconds[ours]:.1f} times faster",
        flush=True,
    )


def main() -> None:
    goal = int(sys.argv[1]) - 1 if len(sys.argv) > 1 else 999_999
    for reach, span, rivals in (
        ("local", 100, [scipy_lu, storm, scipy_bicgstab]),
        # LU fills in on global jumps, until memory runs out.
        ("global", goal, [storm, scipy_bicgstab]),
    ):
        for name, kind in (("forced", gridplay.FORCED), ("optional", gridplay.OPTIONAL)):
            print(f"{goal + 1} squares, {reach}, {name}", flush=True)
            compare(goal, random_jumps(goal, span, kind), rivals)


if __name__ == "__main__":
    main()

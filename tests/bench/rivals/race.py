"""Times solvers side by side.

Each runs in a process of its own, which is stopped once it has taken twice as long as the best
rival before it. Then gridplay and the best rival take turns, and the best time of each counts.
"""

import multiprocessing
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection

Solver = Callable[[], float]

ROUNDS = 3


def timed(solver: Solver, limit: float) -> tuple[float, float] | None:
    """Seconds and the mean, or None if the solver fails or is stopped."""

    def child(pipe: Connection) -> None:
        start = time.perf_counter()
        try:
            mean = solver()
        except RuntimeError as error:
            print(f"  {error}", flush=True)
            pipe.send(None)
        else:
            pipe.send((time.perf_counter() - start, mean))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child, args=(sender,))
    process.start()
    sender.close()
    result = receiver.recv() if receiver.poll(limit) else None
    process.kill()
    process.join()
    return result


def race(ours: Solver, rivals: Mapping[str, Solver], tolerance: float, patience: float) -> None:
    """A rival counts if its mean is within `tolerance` of ours, in `patience` seconds."""
    own = timed(ours, patience)
    assert own is not None
    print(f"  {'gridplay':36}{own[0]:8.3f} s, mean {own[1]:.10g}", flush=True)
    winner, best, limit = None, patience, patience
    for name, rival in rivals.items():
        result = timed(rival, limit)
        if result is None:
            print(f"  {name:36}no answer within {limit:.1f} s", flush=True)
            continue
        error = abs(result[1] / own[1] - 1)
        print(f"  {name:36}{result[0]:8.3f} s, differs by {error:.0e}", flush=True)
        if error <= tolerance and result[0] < best:
            winner, best, limit = name, result[0], min(patience, max(1.0, 2 * result[0]))
    if winner is None:
        print("  no rival finished with the same mean", flush=True)
        return

    seconds = {ours: own[0], rivals[winner]: best}
    for solver in [*seconds] * (ROUNDS - 1):
        if result := timed(solver, patience):
            seconds[solver] = min(seconds[solver], result[0])
    mine, theirs = seconds.values()
    print(
        f"  best of {ROUNDS}: {mine:.3f} s against {theirs:.3f} s for {winner},"
        f" {theirs / mine:.1f} times faster",
        flush=True,
    )

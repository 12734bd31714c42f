"""Guesses which neighbours of a variant are worth measuring.

A neighbour moves one target or two. Two matter, because a change that narrows the spread also
shifts the mean, and another must make up for it. There are far too many pairs to measure, so a few
targets of each jump are measured alone. The rest are interpolated by the mean turns still to go
from them, and the effects of two moves are added. A guess only chooses what to measure next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Doubles
from ..board import board_solve
from ._variants import DIGITS, Targets, Variants, moved

_SAMPLES = 3
_MOST_PAIRS = 500_000
_MARGINS, _GUESSES_A_MARGIN = (0, 0.004, 0.009), 8
"""Guesses err, so some aim well inside the goal."""


class _Moves(NamedTuple):
    """An element for each move of one target. The last four are what it adds."""

    row: NDArray[np.int64]
    target: NDArray[np.int64]
    changes: NDArray[np.int64]
    distance: NDArray[np.int64]
    log_mean: Doubles
    log_deviation: Doubles


def _samples(variants: Variants, targets: Targets, row: int, to_go: Doubles) -> list[int]:
    """A few targets for one jump, which span the turns still to go."""
    choices = np.array(variants.choices[row])
    levels = np.linspace(to_go[choices].min(), to_go[choices].max(), _SAMPLES)
    spread_out = choices[abs(to_go[choices] - levels[:, None]).argmin(axis=1)]
    return sorted({targets[row], variants.original[row], *spread_out.tolist()})


def _moves_of(variants: Variants, targets: Targets, row: int, to_go: Doubles) -> _Moves:
    measured = {
        target: figures
        for target in sorted(_samples(variants, targets, row, to_go), key=to_go.__getitem__)
        if np.isfinite(figures := variants.figures(moved(targets, row, target))).all()
    }
    choices, old, now = np.array(variants.choices[row]), variants.original[row], targets[row]
    effects = np.array([*measured.values()]) - variants.figures(targets)
    log_mean, log_deviation = (
        np.interp(to_go[choices], to_go[[*measured]], effect) for effect in effects.T
    )
    changes, distance = (choices != old) - np.int64(now != old), abs(choices - old) - abs(now - old)
    return _Moves(np.full(len(choices), row), choices, changes, distance, log_mean, log_deviation)


def _least(count: int, miss: Doubles, cost: NDArray[np.int64]) -> NDArray[np.intp]:
    """The indices of the least misses, and of the least costs among those that do not miss."""
    key = np.where(miss > 0, miss, cost - cost.max(initial=0) - 1)
    if len(key) <= count:
        return np.arange(len(key))
    near = np.flatnonzero(key <= np.partition(key, count)[count])
    return near[np.argsort(key[near], kind="stable")[:count]]


def promising(variants: Variants, targets: Targets, most_changes: int) -> list[Targets]:
    """Neighbours with at most so many changes. Games on `targets` must be sure to finish."""
    to_go = board_solve(variants.board(targets), variants.options)[0].round(DIGITS)
    to_go[np.isinf(to_go)] = 2 * to_go[np.isfinite(to_go)].max()
    each = (_moves_of(variants, targets, row, to_go) for row in range(len(targets)))
    moves = _Moves(*map(np.concatenate, zip(*each, strict=True)))

    # The first of a pair moves a jump that has moved already, or is no move at all.
    is_idle = moves.target == np.array(targets)[moves.row]
    has_moved = np.not_equal(targets, variants.original)[moves.row]
    firsts = np.flatnonzero(has_moved & ~is_idle)
    firsts = firsts[:: len(firsts) * len(moves.row) // _MOST_PAIRS + 1]
    firsts = np.union1d(firsts, np.flatnonzero(moves.changes < 0))
    room = most_changes - variants.rank(targets).changes
    fits = moves.changes[firsts, None] + moves.changes <= room
    first, second = np.nonzero(fits & (moves.row[firsts, None] != moves.row) & ~is_idle)
    alone = np.flatnonzero((moves.changes <= room) & ~is_idle)
    first = np.r_[np.full(len(alone), is_idle.argmax()), firsts[first]]
    second = np.r_[alone, second]

    now = variants.figures(targets)
    log_mean = now.log_mean + moves.log_mean[first] + moves.log_mean[second]
    log_deviation = now.log_deviation + moves.log_deviation[first] + moves.log_deviation[second]
    cost = moves.changes * variants.goal * 2 + moves.distance
    found = []
    for margin in _MARGINS:
        miss = variants.aim.miss(log_mean, log_deviation, margin)
        for pair in _least(_GUESSES_A_MARGIN, miss, cost[first] + cost[second]):
            neighbour = targets
            for move in first[pair], second[pair]:
                neighbour = moved(neighbour, moves.row[move], int(moves.target[move]))
            found.append(neighbour)
    return found

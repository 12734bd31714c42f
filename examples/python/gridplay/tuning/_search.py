"""Looks for the variant of least rank.

A local search finds a good one: it adds changes until the aim is reached, does without as many as
it can, and then shortens the rest. If few variants could be better than that, all are tried. The
effort is counted in boards and not in seconds, so the same input gives the same board.
"""

import itertools
import math
from collections.abc import Iterator

from ._forecast import promising
from ._variants import Targets, Variants, moved

_SQUARES_TO_SEARCH, _SQUARES_TO_EXHAUST = 4_000_000, 500_000
"""The variants that each part may measure, times their squares."""
_TRIES_TO_UNDO, _TRIES_TO_FINISH = 3, 8
_GROWN, _PRUNED, _SHORTENED = 0.4, 0.6, 0.8
"""The progress after each stage."""


def _is_spent(variants: Variants) -> bool:
    spent = variants.squares_measured() / _SQUARES_TO_SEARCH
    variants.advance(_SHORTENED * min(1, spent))
    return spent >= 1


def _step(variants: Variants, targets: Targets, most_changes: int) -> Targets:
    if _is_spent(variants):
        return targets
    return min([targets, *promising(variants, targets, most_changes)], key=variants.rank)


def _descend(variants: Variants, targets: Targets, most_changes: int) -> Targets:
    while (better := _step(variants, targets, most_changes)) != targets:
        targets = better
    return targets


def _make_finishable(variants: Variants) -> Targets:
    """While a game may never end, takes the sampled move that makes it likeliest to."""
    targets = variants.original
    while math.isinf(variants.rank(targets).miss) and not _is_spent(variants):
        singles = [
            moved(targets, row, target)
            for row, choices in enumerate(variants.choices)
            for target in sorted(choices, reverse=True)[:: len(choices) // _TRIES_TO_FINISH + 1]
        ]
        best = min(
            [targets, *singles], key=lambda one: (-variants.finish_chance(one), variants.rank(one))
        )
        if best == targets:
            break
        targets = best
    return targets


def _grow(variants: Variants, targets: Targets) -> Targets:
    first_miss = variants.rank(targets).miss
    while (rank := variants.rank(targets)).miss:
        variants.advance(_GROWN * (1 - rank.miss / first_miss))
        if (better := _step(variants, targets, rank.changes + 1)) == targets:
            break
        targets = better
    return targets


def _with_one_change_fewer(variants: Variants, targets: Targets) -> Targets | None:
    """Undoes one of the changes that matter least, and lets the others make up for it."""
    rows = [row for row, old in enumerate(variants.original) if targets[row] != old]
    undone = [moved(targets, row, variants.original[row]) for row in rows]
    for fewer in sorted(undone, key=variants.rank)[:_TRIES_TO_UNDO]:
        while 0 < variants.rank(fewer).miss < math.inf:
            if (better := _step(variants, fewer, len(rows) - 1)) == fewer:
                break
            fewer = better
        if not variants.rank(fewer).miss:
            return fewer
    return None


def _prune(variants: Variants, targets: Targets) -> Targets:
    while not variants.rank(targets).miss and (fewer := _with_one_change_fewer(variants, targets)):
        targets = fewer
    return targets


def _shorter(variants: Variants, targets: Targets) -> Iterator[Targets]:
    """The variants in which one target is nearer to where it was."""
    for row, (old, now) in enumerate(zip(variants.original, targets, strict=True)):
        for target in variants.choices[row]:
            if abs(target - old) < abs(now - old):
                yield moved(targets, row, target)


def _shorten(variants: Variants, targets: Targets) -> Targets:
    while not _is_spent(variants):
        targets = _descend(variants, targets, variants.rank(targets).changes)
        if (best := min([targets, *_shorter(variants, targets)], key=variants.rank)) == targets:
            break
        targets = best
    return targets


def _exhaust(variants: Variants, best: Targets) -> tuple[Targets, bool]:
    """Tries the variants that could beat `best`, those with fewest changes first, while it can."""
    budget = left = _SQUARES_TO_EXHAUST // (variants.goal + 1)
    for count in range(1, len(best) + 1):
        rank = variants.rank(best)
        if not rank.miss and count > rank.changes:
            break
        must_be_shorter = not rank.miss and count == rank.changes
        rivals = variants.with_changes(count, rank.distance - 1 if must_be_shorter else math.inf)
        if len(tried := list(itertools.islice(rivals, left + 1))) > left:
            return best, False
        for rival in tried:
            best, left = min(best, rival, key=variants.rank), left - 1
            variants.advance(1 - (1 - _SHORTENED) * left / budget)
    return best, True


def search(variants: Variants) -> tuple[Targets, bool]:
    """The best variant found, and whether none can be better."""
    best = _make_finishable(variants)
    if math.isinf(variants.rank(best).miss):
        best = variants.original
    elif best and variants.rank(variants.original).miss:
        best = _prune(variants, _grow(variants, best))
        variants.advance(_PRUNED)
        best = _shorten(variants, best)
    found = _exhaust(variants, best)
    variants.advance(1)
    return found

"""Which accepted doors are no exploit by themselves, and must be held open all the same."""

from collections.abc import Callable

from .... import verdict as library
from ...._native import Options
from ....maze import FOREVER
from ..geometry.drawing import Cells
from .game import cells_of
from .verdict import Judgement, asking


def _least(doors: list[int], is_enough: Callable[[set[int]], bool]) -> set[int]:
    """Gives up each door in turn if the rest are enough, asking about many at once when it can."""
    kept, first, count = set(doors), 0, len(doors)
    while group := doors[first : first + count]:
        if is_enough(kept.difference(group)):
            kept.difference_update(group)
            first, count = first + len(group), 2 * len(group)
        elif len(group) > 1:
            count = len(group) // 2
        else:
            first += 1
    return kept


def _safe_starts(judgement: Judgement, held: set[int], options: Options) -> Cells | None:
    """Those that holding these doors makes safe, as the library takes them, or None for none."""
    game, walks = judgement.game.holding(held), judgement.walks
    if not judgement.is_exploitable:
        return game.spawns
    verdict = library.maze_check(
        game.grid, game.spawns, game.rules, options, with_moves=bool(walks)
    )
    if not verdict.is_exploitable:
        return game.spawns
    if walks is None:
        return None
    starts = cells_of(walks.starts & (verdict.moves != FOREVER))
    return starts if len(starts) else None


def needed_together(judgement: Judgement, at_fault: set[int]) -> set[int]:
    """The accepted doors that some start needs held open, even once those at fault are."""
    if not (others := sorted(set(judgement.accepted) - at_fault)):
        return set()
    with asking("accepting", judgement.level.settings) as options:
        starts = _safe_starts(judgement, at_fault.union(others), options)
        if starts is None:
            # A chase that is still exploitable does not show what each door prevents.
            return set() if judgement.walks else set(others)

        def is_enough(held: set[int]) -> bool:
            game = judgement.game.holding(at_fault | held)
            return not library.maze_check(game.grid, starts, game.rules, options).is_exploitable

        return _least(others, is_enough)

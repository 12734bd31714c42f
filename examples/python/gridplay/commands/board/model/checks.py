"""Checks the jumps or the moves as a whole, and refuses what has two readings."""

import math
from fractions import Fraction

from ...._arrays import Weight
from ...wording import quoted
from .sheet import Jump, Place, Sheet, ignoring

_MOST_ROUNDING = 0.025  # Six faces of 0.17 add up to 1.02.


def _check_ends(noun: str, source: int, target: int, place: Place, goal: int, origin: str) -> None:
    if max(source, target) > goal or source == goal != target:
        fault = "is past" if max(source, target) > goal else "leaves"
        raise place.error(
            f"the {noun} from {source} to {target} {fault} the goal, which is {goal} ({origin})"
        )


def _check_label(jump: Jump) -> None:
    direction = "up" if jump.target > jump.source else "down"
    if jump.target != jump.source and (jump.label, direction) in (
        ("snake", "up"),
        ("ladder", "down"),
    ):
        raise jump.place.error(
            f"the jump from {jump.source} to {jump.target} is called a {jump.label}, but goes "
            f"{direction}; swap its squares or change its name"
        )


def check_empty_rows(jumps: list[Jump]) -> None:
    """Only where every square has a row can an empty target, or a 0, mean that it has no jump."""
    sources = {jump.source for jump in jumps} - {0}
    lists_every_square = len(sources) == max(sources, default=0) > 2
    for jump in jumps:
        if jump.is_blank and (jump.label or not lists_every_square):
            raise jump.place.error(f"the jump from {jump.source} has no target")
    if lists_every_square and not any(jump.source == jump.target != 0 for jump in jumps):
        for jump in jumps:
            if jump.target == 0 != jump.source and not jump.label:
                raise jump.place.error(
                    "every square has a row, so 0 may mean no jump; leave such a target empty, or "
                    "call the jump a snake"
                )


def check_jumps(sheet: Sheet, goal: int, origin: str) -> None:
    by_source: dict[int, Jump] = {}
    for jump in sheet.jumps:
        _check_ends("jump", jump.source, jump.target, jump.place, goal, origin)
        _check_label(jump)
        if (first := by_source.setdefault(jump.source, jump)) is not jump:
            name = f"the jump from {jump.source} to {jump.target}"
            raise jump.place.error(f"{name} leaves the same square as the one in {first.place}")
    if "start" not in sheet.settings and 0 in by_source and (target := by_source[0].target):
        raise by_source[0].place.error(
            f"only landing on a square takes its jump; give --start {target} to take this one at "
            "the start, or --start 0 not to"
        )


def _add_up(chances: list[Weight]) -> bool:
    """Whether they make 1, or 100 per cent, but for their rounding to two decimals or more."""
    total = math.fsum(chances)
    whole = 100 if total > 50 else 1
    if abs(total / whole - 1) < 1e-9:
        return True
    finest = max(100, *((Fraction(chance) / whole).denominator for chance in chances))
    return abs(total / whole - 1) < min(_MOST_ROUNDING, len(chances) / finest / 2) + 1e-9


def _are_below_one(weights: list[Weight]) -> bool:
    return all(weight < 1 for weight in weights) and any(weights)


def _check_draws(sheet: Sheet) -> None:
    draws: dict[tuple[int, int], list[int]] = {}
    for row, move in enumerate(sheet.moves):
        draws.setdefault((move.source, move.choice), []).append(row)
    has_named_choice = {source for source, choice in draws if sheet.choices[choice]}
    for (source, choice), rows in draws.items():
        place = sheet.move_places[rows[0]]
        if source in has_named_choice and not sheet.choices[choice]:
            raise place.error(
                f"other moves from {source} name their choice, so name this one's too"
            )
        weights = [sheet.moves[row].weight for row in rows]
        are_chances = (source, choice) in sheet.chance_draws or _are_below_one(weights)
        if are_chances and not _add_up(weights):
            raise place.error(
                f"the chances from {source} add up to {math.fsum(weights):g}, not 1; if no row is "
                "missing, write them as whole numbers in a column named 'weight'"
            )


def check_moves(sheet: Sheet, goal: int, origin: str) -> None:
    column = quoted(sheet.move_columns[-1])
    why = f"{column} makes this a table of moves"
    if_jumps = f"if these rows are jumps, give {ignoring(*sheet.move_columns)}"
    if sheet.jumps:
        raise sheet.move_places[0].error(f"{why}, which takes no jumps beside it; {if_jumps}")
    ways_on = {goal, *(move.source for move in sheet.moves if move.target != move.source)}
    if "start" not in sheet.settings and goal and all(move.source for move in sheet.moves):
        raise sheet.move_places[0].error(
            f"{why}, and square 0 has none; say where to begin with --start, or, {if_jumps}"
        )
    for move, place in zip(sheet.moves, sheet.move_places, strict=True):
        _check_ends("move", move.source, move.target, place, goal, origin)
        if move.target in ways_on:
            continue
        if "goal" not in sheet.settings:
            raise place.error(
                f"no move leaves {move.target}, so it may be the goal as well as {goal} may; "
                f"if it is a dead end, give --goal {goal}"
            )
        ways_on.add(move.target)
        sheet.warnings.append(f"{place}: no move leaves {move.target}, so it is a dead end")
    _check_draws(sheet)

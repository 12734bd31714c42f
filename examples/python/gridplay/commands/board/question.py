"""Joins what the files say with the flags, and checks the whole."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from ..._board import DEFAULT_FACES, FORCED, OPTIONAL, Board, Overshoot
from ..._native import Error
from ..files import InputError
from .sheet import Jump, Place, Sheet

DEFAULT_GOAL = 100
_ROUNDING = 0.025  # Six faces of 0.17 add up to 1.02.
_HOUSE_RULES = "faces", "weights", "overshoot", "chain", "extra_roll", "optional"


@dataclass(frozen=True)
class Question:
    files: list[Path]
    sheet: Sheet
    board: Board
    start: int
    players: int
    goal_origin: str
    rules: dict[str, object]
    """The house rules, by their flags' names. A table of moves has none."""

    def refusal(self, error: Error) -> InputError:
        """The library's complaint, at the place in the file that it is about."""
        if error.index is not None and error.array == "jumps":
            return self.sheet.jumps[error.index].place.error(f"counting from 0, {error}")
        if error.index is not None and error.array == "moves":
            return self.sheet.move_places[error.index].error(f"counting from 0, {error}")
        return InputError(", ".join(map(str, self.files)), None, str(error))


def _chosen(name: str, flags: argparse.Namespace, sheet: Sheet, default: int) -> int:
    flag: int | None = getattr(flags, name)
    if flag is not None:
        return flag
    return sheet.settings[name].value if name in sheet.settings else default


def _goal(flags: argparse.Namespace, sheet: Sheet) -> tuple[int, str]:
    settings = sheet.settings
    if flags.goal is not None:
        return flags.goal, "from --goal"
    if "goal" in settings:
        return settings["goal"].value, f"from {settings['goal'].place}"
    if "rows" in settings and "cols" in settings:
        return settings["rows"].value * settings["cols"].value, "rows times columns"
    if sheet.moves:
        last = max(max(move.source, move.target) for move in sheet.moves)
        return last, "the highest square; see --goal"
    return DEFAULT_GOAL, "the default; see --goal"


def _check_ends(noun: str, source: int, target: int, place: Place, goal: int, origin: str) -> None:
    if source >= goal or target > goal:
        fault = f"{'leaves' if source == goal else 'is past'} the goal, which is {goal} ({origin})"
        raise place.error(f"the {noun} from {source} to {target} {fault}")


def _check_jumps(jumps: list[Jump], goal: int, origin: str) -> None:
    by_source: dict[int, Jump] = {}
    for jump in jumps:
        _check_ends("jump", jump.source, jump.target, jump.place, goal, origin)
        if (first := by_source.setdefault(jump.source, jump)) is not jump:
            name = f"the jump from {jump.source} to {jump.target}"
            raise jump.place.error(f"{name} leaves the same square as the one in {first.place}")


def _doubt(jump: Jump, start: int) -> str | None:
    if jump.source == jump.target:
        return "goes nowhere; if this is the board's size, remove it and see --goal"
    if jump.source == start:
        return "is not taken at the start: only landing on a square takes its jump"
    if jump.label == "snake" and jump.target > jump.source:
        return "is called a snake, but goes up"
    if jump.label == "ladder" and jump.target < jump.source:
        return "is called a ladder, but goes down"
    return None


def _check_moves(sheet: Sheet, goal: int, origin: str) -> None:
    known = {goal, *(move.source for move in sheet.moves)}
    for move, place in zip(sheet.moves, sheet.move_places, strict=True):
        _check_ends("move", move.source, move.target, place, goal, origin)
        if move.target not in known:
            known.add(move.target)
            sheet.warnings.append(f"{place}: {move.target} has no moves, so it is a dead end")


def _check_chances(sheet: Sheet) -> None:
    """Weights below 1 are most likely chances, and the library would scale a lost row away."""
    rolls: dict[tuple[int, int], tuple[Place, list[float]]] = {}
    for move, place in zip(sheet.moves, sheet.move_places, strict=True):
        rolls.setdefault((move.source, move.choice), (place, []))[1].append(float(move.weight))
    for (source, _), (place, weights) in rolls.items():
        if 0 < max(weights) < 1 and abs(sum(weights) - 1) > _ROUNDING:
            sheet.warnings.append(
                f"{place}: the weights from {source} add up to {sum(weights):g}, and are scaled to 1"
            )
            return


def _table(flags: argparse.Namespace, sheet: Sheet, goal: int, origin: str) -> Board:
    if sheet.jumps:
        raise sheet.jumps[0].place.error("a table of moves is the whole game, and takes no jumps")
    for rule in _HOUSE_RULES:
        if getattr(flags, rule) is not None or rule in sheet.settings:
            cause = f"a table of moves is the whole game, and takes no --{rule.replace('_', '-')}"
            raise InputError(sheet.move_places[0].file, None, cause)
    _check_moves(sheet, goal, origin)
    _check_chances(sheet)
    return Board(goal, moves=sheet.moves)


def _dice_game(
    flags: argparse.Namespace, sheet: Sheet, goal: int
) -> tuple[Board, dict[str, object]]:
    def kind(jump: Jump) -> int:
        is_optional = flags.optional if jump.optional is None else jump.optional
        return OPTIONAL if is_optional else FORCED

    faces = len(flags.weights or ()) or _chosen("faces", flags, sheet, DEFAULT_FACES)
    overshoot = Overshoot(_chosen("overshoot", flags, sheet, Overshoot.STAY))
    jumps = [(jump.source, jump.target, kind(jump)) for jump in sheet.jumps]
    chain, extra_roll = bool(flags.chain), flags.extra_roll or 0
    rules = {
        "faces": faces,
        "weights": flags.weights and [str(weight) for weight in flags.weights],
        "overshoot": overshoot.name.lower(),
        "chain": chain,
        "extra_roll": extra_roll or None,
        "optional": [source for source, _, kind in jumps if kind == OPTIONAL],
    }
    return Board(goal, jumps, flags.weights or faces, overshoot, chain, extra_roll), rules


def pose(flags: argparse.Namespace, sheet: Sheet) -> Question:
    goal, origin = _goal(flags, sheet)
    start = _chosen("start", flags, sheet, 0)
    if start > goal:
        raise InputError(flags.files[0], None, f"the start, {start}, is past the goal, {goal}")
    board, rules = (
        (_table(flags, sheet, goal, origin), {}) if sheet.moves else _dice_game(flags, sheet, goal)
    )
    _check_jumps(sheet.jumps, goal, origin)
    for jump in sheet.jumps:
        if doubt := _doubt(jump, start):
            sheet.warnings.append(
                f"{jump.place}: the jump from {jump.source} to {jump.target} {doubt}"
            )
    return Question(flags.files, sheet, board, start, flags.players or 2, origin, rules)

"""Makes one board of all that the flags and the files say."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...._board import (
    DEFAULT_FACES,
    FORCED,
    OPTIONAL,
    Board,
    BoardWithKnownStart,
    Move,
    Overshoot,
    move_table,
)
from ...._native import MAX_CELLS, Error
from ...files import InputError
from .checks import check_empty_rows, check_jumps, check_moves
from .sheet import DIE_SETTINGS, Jump, Place, Sheet

USUAL_GOAL, NEXT_SMALLER_GOAL = 100, 81
DEFAULT_PLAYERS = 2
HOUSE_RULES = *DIE_SETTINGS, "overshoot", "chain", "extra_roll", "optional"


@dataclass(frozen=True)
class Question:
    files: list[Path]
    sheet: Sheet
    board: Board
    jumps: list[Jump]
    """The board's jumps: those of the sheet that go somewhere."""
    moves: list[Move]
    """The board's moves, with their exact weights: those of the sheet, but for the goal's."""
    start: int
    players: int
    goal_origin: str
    rules: dict[str, Any]
    """The house rules, by their flags' names. A table of moves has none."""

    def refusal(self, error: Error) -> InputError:
        """The library's complaint, at the place in the file that it is about."""
        if error.index is not None and error.array == "jumps":
            return self.jumps[error.index].place.error(f"counting from 0, {error}")
        if error.index is not None and error.array == "moves":
            place = self.sheet.move_places[self.sheet.moves.index(self.moves[error.index])]
            return place.error(f"counting from 0, {error}")
        return InputError(", ".join(map(str, self.files)), None, str(error))


def _area(sheet: Sheet, highest: int) -> int | None:
    """The rows times the columns, if the files give them."""
    sides = [sheet.settings[name] for name in ("rows", "columns") if name in sheet.settings]
    if not sides or (len(sides) == 1 and "goal" in sheet.settings):
        return None
    if len(sides) == 1:
        raise sides[0].place.error("this gives only one side of the board; give --goal")
    area: int = sides[0].value * sides[1].value
    # A width and a height may be a window's, in pixels.
    fits = area == sheet.value("goal", area) and area < MAX_CELLS and not 0 < highest <= area / 2
    if not fits and area != sheet.value("goal", None):
        raise sides[0].place.error(f"{area} squares do not fit the rest of the file; give --goal")
    return area


def _goal(sheet: Sheet, file: Path) -> tuple[int, str]:
    """The goal, and where it came from."""
    rows: list[Jump | Move] = [*sheet.jumps, *sheet.moves]
    highest = max([0, *(row.source for row in rows), *(row.target for row in rows)])
    area = _area(sheet, highest)
    if "goal" in sheet.settings:
        return sheet.settings["goal"].value, f"from {sheet.settings['goal'].place}"
    if area:
        return area, "rows times columns"
    if sheet.moves:
        return highest, "the highest square; see --goal"
    idle = [jump for jump in sheet.jumps if jump.source == jump.target]
    if idle and (last := max(idle, key=lambda jump: jump.source)).source != USUAL_GOAL:
        raise last.place.error(f"{last.source} goes nowhere, and may tell the size; give --goal")
    if 0 < highest <= NEXT_SMALLER_GOAL:
        cause = f"no jump is past square {highest}, so the goal may not be 100; give --goal"
        raise Place(file, "").error(cause)
    return USUAL_GOAL, "the default; see --goal"


def _die(sheet: Sheet) -> int | list[int]:
    """The number of faces of a fair die, or each face's weight."""
    given = [name for name in DIE_SETTINGS if name in sheet.settings]
    weights = sheet.value("weights", None)
    only_counts_weights = given == ["faces", "weights"] and len(weights) == sheet.value("faces", 0)
    if given[1:] and not only_counts_weights:
        raise sheet.settings[given[1]].place.error(f"give {given[0]} or {given[1]}, not both")
    die: int | list[int] = sheet.settings[given[-1]].value if given else DEFAULT_FACES
    return die


def _dice_game(sheet: Sheet, jumps: list[Jump], goal: int) -> tuple[Board, dict[str, Any]]:
    def kind(jump: Jump) -> int:
        is_optional = sheet.value("optional", False) if jump.optional is None else jump.optional
        return OPTIONAL if is_optional else FORCED

    rows = [(jump.source, jump.target, kind(jump)) for jump in jumps]
    die, overshoot = _die(sheet), sheet.value("overshoot", Overshoot.STAY)
    chain, extra_roll = sheet.value("chain", False), sheet.value("extra_roll", 0)
    rules = {
        "faces": die if isinstance(die, int) else len(die),
        "weights": None if isinstance(die, int) else [str(weight) for weight in die],
        "overshoot": overshoot.name.lower(),
        "chain": chain,
        "extra_roll": extra_roll or None,
        "optional": [source for source, _, kind in rows if kind == OPTIONAL],
    }
    # A jump from 0 gets this far only if the start was stated, and the report then names it.
    return BoardWithKnownStart(goal, rows, die, overshoot, chain, extra_roll), rules


def _refuse_house_rules(sheet: Sheet) -> None:
    for rule in HOUSE_RULES:
        if sheet.value(rule, False) is not False:
            cause = f"a table of moves is the whole game, and takes no --{rule.replace('_', '-')}"
            raise InputError(sheet.move_places[0].file, None, cause)


def pose(files: list[Path], sheet: Sheet) -> Question:
    check_empty_rows(sheet.jumps)
    goal, origin = _goal(sheet, files[0])
    start, players = sheet.value("start", 0), sheet.value("players", DEFAULT_PLAYERS)
    if start > goal:
        raise InputError(files[0], None, f"the start, {start}, is past the goal, {goal}")
    jumps = [jump for jump in sheet.jumps if jump.source != jump.target]
    moves = [move for move in sheet.moves if move.source != goal]
    rules: dict[str, Any] = {}
    if sheet.moves:
        _refuse_house_rules(sheet)
        check_moves(sheet, goal, origin)
        if not moves:
            raise sheet.move_places[0].error("the table has only moves from the goal")
        board = Board(goal, moves=move_table(moves))
    else:
        check_jumps(sheet, goal, origin)
        board, rules = _dice_game(sheet, jumps, goal)
    return Question(files, sheet, board, jumps, moves, start, players, origin, rules)

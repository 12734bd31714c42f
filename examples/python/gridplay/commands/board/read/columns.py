"""Rows under named columns: a table under its header, or a record under its keys."""

from collections.abc import Sequence

from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Jump, Place, Sheet
from ..model.values import Refusal, refuse_thousands, truth, weight, whole

_FROM, _TO, _BY = ("source", "bottom"), ("target", "top"), ("offset", "length")
_KINDS = {"optional": True, "forced": False}
MARKS = {*vocabulary.LABELS, *_KINDS}
"""What a cell in any column may say about its jump."""
_MOST_TURNS = (1 << 32) - 1


def _step(cell: str, role: str | None, label: str | None) -> int:
    """An offset or a length, with its sign."""
    goes_down = cell.startswith(("-", "−"))
    is_signed = goes_down or cell.startswith("+")
    size = whole(cell[is_signed:], f"the {role}")
    if is_signed:
        return -size if goes_down else size
    if role == "length" and size and not label:
        raise Refusal("a length goes either way; add a column that says snake or ladder, or a sign")
    return -size if label == "snake" else size


class Columns:
    def __init__(self, names: Sequence[str], sheet: Sheet, may_group_digits: bool = False) -> None:
        """`may_group_digits` says that the table may come from a land where 1.500 is 1500."""
        self._names = [" ".join(name.split()) for name in names]
        self._sheet, self._may_group_digits = sheet, may_group_digits
        self._roles = [
            "ignored" if sheet.ignores(name) else vocabulary.column(name) for name in self._names
        ]
        self._imply_source()
        sources, targets = self._having(*_FROM), self._having(*_TO) or self._having(*_BY)
        self.ends = list(zip(sources, targets, strict=True)) if len(sources) == len(targets) else []
        """The source and target columns. Snakes and ladders may stand side by side."""
        self._has_odds = bool(self._having("weight", "chance", "turns"))
        self._single = self._single_columns()
        self._used = {*sources, *targets, *self._single.values(), *self._having("ignored")}

    def _having(self, *roles: str | None) -> list[int]:
        return [index for index, role in enumerate(self._roles) if role in roles]

    def _imply_source(self) -> None:
        """Beside `destination`, a column that is only called `square` is the source."""
        plain = [
            index
            for index in self._having(None)
            if (found := {*vocabulary.words(self._names[index])}) & vocabulary.PLACES
            and found <= vocabulary.FILLERS
        ]
        if len(plain) == 1 and self._having(*_TO, *_BY) and not self._having(*_FROM):
            self._roles[plain[0]] = "source"

    def _single_columns(self) -> dict[str, int]:
        """The first column of each kind that is read. A second one is not understood."""
        kinds = {"choice": ["choice"], "turns": ["turns"], "weight": ["weight", "chance"]}
        if not self._has_odds:
            kinds["optional"] = ["optional"]
        return {kind: found[0] for kind, roles in kinds.items() if (found := self._having(*roles))}

    def only_say_the_usual_order(self) -> bool:
        """As `Ladders (from, to)` does."""
        named = zip(self._names, self._roles, strict=True)
        roles = [role for name, role in named if role or not vocabulary.mentions_jumps(name)]
        return roles in (["source", "target"], ["source", "target", "optional"])

    def are_all_known(self) -> bool:
        names = (self._names[index] for index in self._having(None))
        return all(vocabulary.is_remark(name) or vocabulary.names_jumps(name) for name in names)

    def read(self, cells: Sequence[str], label: str | None, place: Place) -> None:
        """Adds one row to the sheet."""
        cells = [*cells, *[""] * (len(self._names) - len(cells))]
        named = {kind: cells[index] for kind, index in self._single.items()}
        others = {index: cell for index, cell in enumerate(cells) if index not in self._used}
        is_move = self._has_odds or (
            "choice" in named and not vocabulary.names_jumps(named["choice"])
        )
        for index, cell in others.items():
            if cell and (is_move or cell.lower() not in MARKS):
                self._pass_over(index, cell)
        if is_move:
            self._read_move(cells, named, place)
            return
        marks = [cell.lower() for cell in (*others.values(), *named.values())]
        label = vocabulary.only_meaning(vocabulary.LABELS, marks) or label
        optional = next((_KINDS[mark] for mark in marks if mark in _KINDS), None)
        if optional is None and named.get("optional"):
            optional = truth(named["optional"], "'optional'")
        filled = [ends for ends in self.ends if cells[ends[0]] or cells[ends[1]]]
        for first, second in filled or self.ends:
            called = vocabulary.label(self._names[first]) or label
            source, target = self._squares(cells, first, second, called)
            self._sheet.add_jump(Jump(source, target, called, optional, place, not cells[second]))

    def _pass_over(self, index: int, cell: str) -> None:
        name = self._names[index] if index < len(self._names) else ""
        if cell.lower().rstrip(":") in vocabulary.TOTALS:
            raise Refusal(f"{quoted(cell)} may mark a row of totals; remove the row, or rename it")
        numbers_the_rows = index == 0 and not name
        if vocabulary.names_a_board(name):
            self._sheet.keep_to_one_board(name, cell)
        elif not numbers_the_rows:
            self._sheet.pass_over(name or f"column {index + 1}", cell)

    def _square(self, cells: Sequence[str], index: int) -> int:
        return whole(cells[index], f"the {quoted(self._names[index])} square")

    def _squares(
        self, cells: Sequence[str], first: int, second: int, label: str | None
    ) -> tuple[int, int]:
        source = self._square(cells, first)
        if not cells[second]:
            return source, source
        if self._roles[second] in _BY:
            target = source + _step(cells[second], self._roles[second], label)
            return source, whole(str(target), "the square that this leads to")
        target = self._square(cells, second)
        if self._roles[first] != "bottom":
            return source, target
        if label is None:
            raise Refusal("a top and a bottom do not tell a snake from a ladder; say which it is")
        return (target, source) if label == "snake" else (source, target)

    def _read_move(self, cells: Sequence[str], named: dict[str, str], place: Place) -> None:
        (first, second), *more = self.ends
        if more or not cells[second]:
            raise Refusal("a move needs one source and one target")
        source, target = self._squares(cells, first, second, None)
        turns = whole(named.get("turns", "1"), "the turns", 0, _MOST_TURNS)
        odds = named.get("weight", "1")
        is_chance = "%" in odds or ("weight" in named and self._is_chance_column())
        if self._may_group_digits and not is_chance:
            refuse_thousands(odds)
        choice = named.get("choice", "")
        self._sheet.moves_column = self._names[max(self._single.values())]
        move = self._sheet.add_move(source, choice, target, turns, weight(odds), place)
        if is_chance:
            self._sheet.chance_draws.add((move.source, move.choice))

    def _is_chance_column(self) -> bool:
        return self._roles[self._single["weight"]] == "chance"

"""Rows under named columns: a table under its header, or a record under its keys."""

from collections.abc import Sequence

from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Jump, Place, Sheet, ignoring
from ..model.values import Refusal, refuse_thousands, truth, weight, whole
from .header import BY, Header

_KINDS = {"optional": True, "forced": False}
MARKS = {*vocabulary.LABELS, *_KINDS}
"""What a cell in any column may say about its jump."""
_MOST_TURNS = (1 << 32) - 1


def _signed(cell: str, what: str) -> tuple[int, int]:
    """A number's sign, which is 0 if none is written, and its size."""
    sign = -1 if cell.startswith(("-", "−")) else int(cell.startswith("+"))
    return sign, whole(cell[abs(sign) :], what)


def _group_labels(above: Sequence[str], width: int) -> list[str | None]:
    """A cell such as `Snakes` in the row above a header spans the empty cells to its right."""
    labels: list[str | None] = [None] * width
    for index, cell in enumerate(above[:width]):
        if cell:
            label = vocabulary.label(cell) if vocabulary.names_jumps(cell) else None
            labels[index:] = [label] * (width - index)
    return labels


class Columns:
    def __init__(
        self,
        header: Header,
        sheet: Sheet,
        may_group_digits: bool = False,
        above: Sequence[str] = (),
    ) -> None:
        """`may_group_digits` says that the table may come from a land where 1.500 is 1500."""
        self.header, self._sheet, self._may_group_digits = header, sheet, may_group_digits
        names, single = header.names, header.single
        groups = _group_labels(above if header.ends[1:] else (), len(names))
        self._labels = {at: vocabulary.label(names[at]) or groups[at] for at, _ in header.ends}
        self._squares = {
            at: f"the {quoted(names[at])} square" for ends in header.ends for at in ends
        }
        self._others = [index for index in range(len(names)) if index not in header.used]
        self._move_columns = [names[at] for kind, at in single.items() if kind != "optional"]
        self._has_chances = "weight" in single and header.roles[single["weight"]] == "chance"
        self._filled: set[int] = set()
        self._last_mark: str | None = None
        """Snake or ladder: what the last row to say so was called."""

    def idle_names(self) -> list[str]:
        """The names that are not understood, and have had nothing below them."""
        idle = (index for index in self.header.unknown() if index not in self._filled)
        return [self.header.names[index] for index in idle if self.header.names[index]]

    def read(self, cells: Sequence[str], label: str | None, place: Place) -> None:
        """Adds one row to the sheet."""
        header, width = self.header, len(self.header.names)
        if len(cells) < width:
            cells = [*cells, *[""] * (width - len(cells))]
        others = [at for at in (*self._others, *range(width, len(cells))) if cells[at]]
        self._filled.update(others)
        choice = cells[header.single["choice"]] if "choice" in header.single else None
        is_move = header.has_odds or (choice is not None and not vocabulary.names_jumps(choice))
        lengths = []
        for index in others:
            if index < width and header.roles[index] in BY:
                lengths.append(index)
            elif is_move or cells[index].lower() not in MARKS:
                self._pass_over(index, cells[index])
        if is_move:
            steps = [self._read_move(cells, choice or "", place)]
        else:
            steps = self._read_jumps(cells, others, label, place)
        for index in lengths:
            self._check_length(index, cells[index], steps)

    def _pass_over(self, index: int, cell: str) -> None:
        name = self.header.names[index] if index < len(self.header.names) else ""
        if cell.lower().rstrip(":") in vocabulary.TOTALS:
            raise Refusal(f"{quoted(cell)} may mark a row of totals; remove the row, or rename it")
        if name.lower() in ("type", "kind"):
            raise Refusal(
                f"{quoted(name)} is {quoted(cell)}, which is no kind of jump; write snake or "
                f"ladder, or give {ignoring(name)}"
            )
        numbers_the_rows = index == 0 and not name
        if vocabulary.names_a_board(name):
            self._sheet.keep_to_one_board(name, cell)
        elif not numbers_the_rows:
            self._sheet.pass_over(name or f"column {index + 1}", cell)

    def _check_length(self, index: int, cell: str, steps: list[int]) -> None:
        """A length beside a source and a target says nothing new, so long as it agrees."""
        name = self.header.names[index]
        try:
            sign, size = _signed(cell, name)
            agrees = any(size == abs(step) and sign * step >= 0 for step in steps)
        except Refusal:
            agrees = False
        if not agrees:
            raise Refusal(
                f"{quoted(name)} is {quoted(cell)}, but the row's squares differ by {steps[0]:+}; "
                f"correct the row, or give {ignoring(name)}"
            )

    def _step(self, cell: str, role: str | None, label: str | None) -> int:
        """An offset or a length, with its sign."""
        sign, size = _signed(cell, f"the {role}")
        if sign or label or not size:
            return size * (sign or (-1 if label == "snake" else 1))
        if role == "length":
            raise Refusal(
                "a length goes either way; give it a sign, or say snake or ladder in its row"
            )
        # A merged cell, once saved as CSV, fills only its first row.
        if self._last_mark == "snake":
            raise Refusal(
                "the row above is a snake, and this may be one too; say snake or ladder in it, or "
                "give its offset a sign"
            )
        return size

    def _ends(
        self, cells: Sequence[str], first: int, second: int, label: str | None
    ) -> tuple[int, int]:
        source, roles = whole(cells[first], self._squares[first]), self.header.roles
        if not cells[second]:
            return source, source
        if roles[second] in BY:
            target = source + self._step(cells[second], roles[second], label)
            return source, whole(str(target), "the square that this leads to")
        target = whole(cells[second], self._squares[second])
        if roles[first] != "bottom":
            return source, target
        if label is None:
            raise Refusal("a top and a bottom do not tell a snake from a ladder; say which it is")
        return (target, source) if label == "snake" else (source, target)

    def _read_jumps(
        self, cells: Sequence[str], others: list[int], label: str | None, place: Place
    ) -> list[int]:
        """Gives how far each goes."""
        single, all_ends = self.header.single, self.header.ends
        marks = [cells[index].lower() for index in (*others, *single.values())]
        mark = vocabulary.only_meaning(vocabulary.LABELS, marks)
        optional = next((_KINDS[word] for word in marks if word in _KINDS), None)
        if optional is None and "optional" in single and cells[single["optional"]]:
            optional = truth(cells[single["optional"]], "'optional'")
        filled = [ends for ends in all_ends if cells[ends[0]] or cells[ends[1]]]
        steps = []
        for first, second in filled or all_ends:
            called = self._labels[first] or mark or label
            source, target = self._ends(cells, first, second, called)
            self._sheet.add_jump(Jump(source, target, called, optional, place, not cells[second]))
            steps.append(target - source)
        self._last_mark = mark or self._last_mark
        return steps

    def _read_move(self, cells: Sequence[str], choice: str, place: Place) -> int:
        """Gives how far it goes."""
        single, (first, second) = self.header.single, self.header.ends[0]
        if len(self.header.ends) > 1 or not cells[second]:
            raise Refusal("a move needs one source and one target")
        source, target = self._ends(cells, first, second, None)
        turns = (
            whole(cells[single["turns"]], "the turns", 0, _MOST_TURNS) if "turns" in single else 1
        )
        odds = cells[single["weight"]] if "weight" in single else "1"
        is_chance = self._has_chances or "%" in odds
        if self._may_group_digits and not is_chance:
            refuse_thousands(odds)
        self._sheet.move_columns = self._move_columns
        move = self._sheet.add_move(source, choice, target, turns, weight(odds), place)
        if is_chance:
            self._sheet.chance_draws.add((source, move.choice))
        return target - source

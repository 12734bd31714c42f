"""Rows under named columns: a table under its header, or a record under its keys."""

from collections.abc import Sequence

from . import vocabulary
from .sheet import Jump, Place, Sheet
from .vocabulary import Refusal, quoted, whole

_FROM, _TO = ("source", "bottom"), ("target", "top")
_TRUTHS = dict.fromkeys(("1", "true", "yes", "y", "x", "optional"), True)
_TRUTHS |= dict.fromkeys(("0", "false", "no", "n", "forced"), False)
_MOST_TURNS = (1 << 32) - 1


class Columns:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = list(names)
        while self._names and not self._names[-1]:
            self._names.pop()
        self._roles = [vocabulary.column(name) for name in self._names]
        self._imply_other_end()
        sources, targets = self._having(*_FROM), self._having(*_TO)
        self.ends = list(zip(sources, targets, strict=True)) if len(sources) == len(targets) else []
        """The source and target columns. Snakes and ladders may stand side by side."""
        self._holds_moves = bool(self._having("choice", "weight", "turns"))

    def _having(self, *roles: str | None) -> list[int]:
        return [index for index, role in enumerate(self._roles) if role in roles]

    def _imply_other_end(self) -> None:
        """Beside `destination`, a column that is only called `square` is the source."""
        plain = [
            index
            for index in self._having(None)
            if {*vocabulary.words(self._names[index])} & vocabulary.FILLERS
            and {*vocabulary.words(self._names[index])} <= vocabulary.FILLERS
        ]
        if len(plain) == 1 and self._having(*_TO) and not self._having(*_FROM):
            self._roles[plain[0]] = "source"

    def only_say_the_usual_order(self) -> bool:
        """As `Ladders (from, to)` does."""
        named = zip(self._names, self._roles, strict=True)
        roles = [role for name, role in named if role or not vocabulary.names_jumps(name)]
        return roles in (["source", "target"], ["source", "target", "optional"])

    def unused(self) -> list[str]:
        harmless = vocabulary.REMARKS | vocabulary.FILLERS | vocabulary.JUMP_WORDS
        names = (self._names[index] for index in self._having(None))
        return [name for name in names if not {*vocabulary.words(name)} <= harmless]

    def read(self, cells: Sequence[str], label: str | None, place: Place, sheet: Sheet) -> None:
        """Adds one row to `sheet`."""
        cells = [*cells, *[""] * (len(self._names) - len(cells))]
        for cell in cells[len(self._names) :]:
            if any(map(str.isdigit, cell)):
                raise Refusal(f"{quoted(cell)} is under no column's name")
        if self._holds_moves:
            self._read_move(cells, place, sheet)
            return
        filled = [ends for ends in self.ends if cells[ends[0]] or cells[ends[1]]]
        marks = [cell.lower() for cell in cells]
        label = vocabulary.only_meaning(vocabulary.LABELS, marks) or label
        for first, second in filled or self.ends:
            named = vocabulary.label(self._names[first]) or label
            source, target = self._squares(cells, first, second)
            if self._starts_at_top(first, second, named):
                source, target = target, source
            sheet.add_jump(Jump(source, target, named, self._optional(marks), place))

    def _squares(self, cells: Sequence[str], *indices: int) -> list[int]:
        return [
            whole(cells[index], f"the {quoted(self._names[index])} square") for index in indices
        ]

    def _starts_at_top(self, first: int, second: int, label: str | None) -> bool:
        if self._roles[first] != "bottom":
            return False
        if label is None and second < first:
            raise Refusal("a top and a bottom do not tell a snake from a ladder; say which it is")
        return label == "snake"

    def _optional(self, marks: Sequence[str]) -> bool | None:
        for index in self._having("optional"):
            if marks[index] and marks[index] not in _TRUTHS:
                raise Refusal(f"'optional' must be yes or no, not {quoted(marks[index])}")
            return _TRUTHS.get(marks[index])
        return next((_TRUTHS[mark] for mark in marks if mark in ("optional", "forced")), None)

    def _read_move(self, cells: Sequence[str], place: Place, sheet: Sheet) -> None:
        by_role = {role: cell for role, cell in zip(self._roles, cells, strict=False) if role}
        if len(by_role) + self._roles.count(None) < len(self._roles):
            raise Refusal("two columns of this table of moves have names that mean the same")
        source, target = self._squares(cells, *self.ends[0])
        turns = whole(by_role.get("turns", "1"), "the turns", _MOST_TURNS)
        weight = vocabulary.weight(by_role.get("weight", "1"))
        sheet.add_move(source, by_role.get("choice", ""), target, turns, weight, place)

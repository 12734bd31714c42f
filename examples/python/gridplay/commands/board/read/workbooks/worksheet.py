"""One sheet of a workbook, as its user sees it, whichever format it was saved in."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ....progress import Bar
from ...model.values import Refusal

MAX_CELLS = 2_000_000
_MOST_DENOMINATOR = 10_000


class Uncomputed(str):
    """The text of a formula whose value the file does not hold."""


class Merge(NamedTuple):
    """Rows count from 1, and columns from 0."""

    rows: range
    columns: range


class Allowance:
    """Counts a workbook's cells against the limit, and shows the count as progress."""

    def __init__(self, bar: Bar) -> None:
        self._bar, self._spent = bar, 0

    def spend(self, cells: int) -> None:
        self._spent += cells
        if self._spent > MAX_CELLS:
            raise Refusal(f"there are more cells than the limit of {MAX_CELLS:,}")
        self._bar.update(cells)


@dataclass
class Worksheet:
    name: str
    is_hidden: bool
    allowance: Allowance
    rows: dict[int, list[str]] = field(default_factory=dict)
    """Those that hold something, by number, from the top down."""

    def put(self, number: int, column: int, text: str) -> None:
        cells = self.rows.setdefault(number, [])
        self.allowance.spend(max(0, column + 1 - len(cells)))
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def merge(self, merges: list[Merge]) -> None:
        """A merged cell counts for each row that it spans, if the row has anything else to say."""
        numbers = list(self.rows)
        copies = []
        for rows, columns in merges:
            shown = self.rows.get(rows.start, [])[columns.start : columns.start + 1]
            for number in numbers[
                bisect_left(numbers, rows.start) : bisect_left(numbers, rows.stop)
            ]:
                # What a merged cell covers may still be in the file, though nobody can see it.
                cells = self.rows[number]
                covered = range(
                    columns.start + (number == rows.start), min(columns.stop, len(cells))
                )
                self.allowance.spend(len(covered) or 1)
                cells[covered.start : covered.stop] = [""] * len(covered)
                copies += [(number, columns.start, text) for text in shown]
        self.rows = {number: cells for number, cells in self.rows.items() if any(cells)}
        for number, column, text in copies:
            if number in self.rows:
                self.put(number, column, text)


def _decimal_text(number: float) -> str:
    """A spreadsheet saves 1/3 to 15 digits, and `--exact` needs it back."""
    text, simple = f"{number:.15g}", Fraction(number).limit_denominator(_MOST_DENOMINATOR)
    if Fraction(text) != simple and f"{float(simple):.15g}" == text:
        return str(simple)
    # As a number that was typed, 1.125 could mean 1125.
    return f"{text}0" if re.fullmatch(r"\d+\.\d{3}", text) else text


def cell_text(value: object) -> str:
    if isinstance(value, float | Decimal):
        return _decimal_text(float(value))
    return "" if value is None else str(value)

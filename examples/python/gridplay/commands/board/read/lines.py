"""Reads a text file: as CSV if a header names its columns, and otherwise as typed lines."""

import csv
import io
import itertools
from collections.abc import Iterator
from pathlib import Path

from ...progress import progress_bar
from ..model.sheet import Place, Sheet
from .rows import Rows, header
from .typed import MAX_LINE

_DELIMITERS = "\t;|,"
MOST_TITLE_ROWS = 100


def _lines(path: Path, text: str) -> Iterator[str]:
    with progress_bar("reading", len(text)) as bar:
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            if len(line) > MAX_LINE:
                cause = f"longer than the limit of {MAX_LINE:,} characters"
                raise Place(path, f"line {number}").error(cause)
            bar.update(len(line))
            yield line


def _delimiter(text: str, sheet: Sheet) -> str | None:
    """The one that makes a header of some row near the top."""
    for delimiter in _DELIMITERS:
        top = io.StringIO(text[:MAX_LINE], newline=None)
        table = csv.reader(top, delimiter=delimiter, skipinitialspace=True)
        for cells in itertools.islice(table, MOST_TITLE_ROWS):
            if columns := header([cell.strip() for cell in cells], sheet):
                # Typed jumps may follow `Ladders (from, to)` or `# from, to`.
                is_aside = cells[0].startswith(("# ", "//")) or "(" in cells[0]
                if not (is_aside and columns.only_say_the_usual_order()):
                    return delimiter
    return None


def _read_table(path: Path, text: str, delimiter: str, rows: Rows) -> None:
    table = csv.reader(_lines(path, text), delimiter=delimiter, skipinitialspace=True, strict=True)
    place = Place(path, "line 1")
    try:
        for cells in table:
            rows.read_cells(cells, place)
            place = Place(path, f"line {table.line_num + 1}")
    except csv.Error as error:
        raise place.error(f"the quotes do not pair up ({error})") from None


def read_lines(path: Path, text: str, label: str | None, sheet: Sheet) -> None:
    delimiter = _delimiter(text, sheet)
    rows = Rows(label, sheet, may_group_digits=delimiter != ",")
    if delimiter:
        _read_table(path, text, delimiter, rows)
    else:
        for number, line in enumerate(_lines(path, text), 1):
            rows.read_line(line, Place(path, f"line {number}"))
    rows.finish()

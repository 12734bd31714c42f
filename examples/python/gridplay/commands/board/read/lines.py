"""Reads a text file: as CSV if a header names its columns, and otherwise as typed lines."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...progress import progress_bar
from ..model.sheet import Place, Sheet
from .header import Header, header_of_jumps, header_of_settings
from .rows import Rows
from .typed import MAX_LINE

_DELIMITERS = "\t;|,"
MOST_TITLE_ROWS = 100
_CHARACTERS_A_STEP = 1 << 16
_PLAINLY_TYPED_JUMP = re.compile(r"(?i)\s*(?:(?:snake|ladder|[sl])[ ,])?\d+[-\s,;:>]+\d")


def _lines(path: Path, text: str) -> Iterator[str]:
    with progress_bar("reading", len(text)) as bar:
        stream, read = io.StringIO(text, newline=None), 0
        while lines := stream.readlines(_CHARACTERS_A_STEP):
            for number, line in enumerate(lines, read + 1):
                if len(line) > MAX_LINE:
                    cause = f"longer than the limit of {MAX_LINE:,} characters"
                    raise Place(path, f"line {number}").error(cause)
                yield line
            read += len(lines)
            bar.update(sum(map(len, lines)))


def _top_rows(text: str) -> Iterator[tuple[str, list[str]]]:
    """The rows near the top, as each delimiter would part them."""
    for delimiter in _DELIMITERS:
        top = io.StringIO(text[:MAX_LINE], newline=None)
        table = csv.reader(top, delimiter=delimiter, skipinitialspace=True)
        for cells in itertools.islice(table, MOST_TITLE_ROWS):
            yield delimiter, [cell.strip() for cell in cells]


def _find_header(text: str, sheet: Sheet) -> tuple[str, Header] | None:
    """A header near the top, with the delimiter that makes it one."""
    of_settings = None
    for delimiter, cells in _top_rows(text):
        if header := header_of_jumps(cells, sheet):
            # Typed jumps may follow `Ladders (from, to)` or `# from, to`.
            is_aside = cells[0].startswith(("# ", "//")) or "(" in cells[0]
            if not (is_aside and header.only_says_the_usual_order()):
                return delimiter, header
        elif header := header_of_settings(cells, sheet):
            of_settings = of_settings or (delimiter, header)
    return of_settings


def _count_in_table(lines: Iterable[str], delimiter: str, header: Header) -> int:
    count = 0
    with suppress(csv.Error):  # Reading the rows will name the place.
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            for source, _ in header.ends:
                count += source < len(cells) and cells[source][:1].isdigit()
    return count


def _check_size(path: Path, text: str, table: tuple[str, Header] | None, sheet: Sheet) -> None:
    """Counting the rows that plainly hold a jump or a move is far quicker than reading them."""
    line_count = max(text.count("\n"), text.count("\r")) + 1
    if line_count * (len(table[1].ends) if table else 1) > sheet.room():
        lines = _lines(path, text)
        typed = map(bool, map(_PLAINLY_TYPED_JUMP.match, lines))
        sheet.check_room(_count_in_table(lines, *table) if table else sum(typed), Place(path, ""))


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
    table = _find_header(text, sheet)
    _check_size(path, text, table, sheet)
    rows = Rows(label, sheet, may_group_digits=not table or table[0] != ",")
    if table:
        _read_table(path, text, table[0], rows)
    else:
        for number, line in enumerate(_lines(path, text), 1):
            rows.read_line(line, Place(path, f"line {number}"))
    rows.finish()

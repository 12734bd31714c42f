"""Reads typed text and tables, a line at a time."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from ..files import InputError
from ..progress import showing_progress
from . import vocabulary
from .columns import Columns
from .sheet import Place, Sheet
from .typed import MAX_LINE, Typed, read_typed, wrong_count
from .vocabulary import Refusal, quoted

_DELIMITERS = "\t;|,"
_COMMENT = re.compile(r"#|//")
_SPREADSHEET_ERROR = re.compile(
    r"#(?:(?i:N/A)|[¡¿]?[A-Z][A-Z/0]*[!?]|(?:[A-Z/]+|#{1,20})(?=[,;\t]))"
)
_NUMBERED_JUMP = re.compile(r"#\d+\D+\d+\D+\d")
_SETTING = re.compile(r"""(\D{1,80}?)\b(?<![-.])(\d+|stay|win|bounce)[\s,;"']*""", re.IGNORECASE)


def _cells(lines: Iterator[str], delimiter: str) -> list[str]:
    """One row, which takes more than one line if a quoted cell does."""
    try:
        row = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error as error:
        raise Refusal(f"the quotes do not pair up ({error})") from None
    return [cell.strip() for cell in row]


def _is_comment(line: str) -> bool:
    """In `#,From,To` the mark names an index column."""
    return re.match(r"\s*(#(?![,;\t])|//)", line) is not None


def _header(line: str) -> tuple[Columns, str] | None:
    """The columns and their delimiter, if this line names a source and a target."""
    delimiter = max(_DELIMITERS, key=line.count)
    if delimiter in line:
        names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter))]
    else:
        delimiter, names = " ", re.findall(r"[\w.]+", line)
    if any(map(vocabulary.is_number, names)) or not (columns := Columns(names)).ends:
        return None
    is_remark = _is_comment(line) and columns.unused()
    is_sentence = delimiter == " " and len(names) > 3 and (columns.unused() or columns.ends[1:])
    return None if is_remark or is_sentence else (columns, delimiter)


def _refuse_spreadsheet_error(line: str) -> None:
    """Or the row would pass for a comment."""
    if error := _SPREADSHEET_ERROR.match(line, line.find("#")):
        raise Refusal(f"{quoted(error[0])} is a spreadsheet's error, not a square")


class _Reader:
    def __init__(self, path: Path, text: str, label: str | None, sheet: Sheet) -> None:
        self._path, self._label, self._sheet = path, label, sheet
        self._number, self._line_count = 0, 1 + max(text.count("\n"), text.count("\r"))
        self._lines = self._count(text)
        self._size_at_start = sheet.size()
        self._table: tuple[Columns, str] | None = None
        self._doubt: InputError | None = None
        """What is wrong with the first lines, unless a header shows them to be a title."""
        self._unknown_header: Place | None = None
        self._numbered: list[Typed] = []

    def _count(self, text: str) -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            self._number += 1
            if len(line) > MAX_LINE:
                raise self._place().error(f"longer than the limit of {MAX_LINE:,} characters")
            yield line

    def _place(self) -> Place:
        return Place(self._path, f"line {self._number}")

    def _has_begun(self) -> bool:
        return self._table is not None or self._sheet.size() > self._size_at_start

    def read(self, progress: Callable[[float], object] | None) -> None:
        for line in self._lines:
            if progress:
                progress(self._number / self._line_count)
            if not line.isspace():
                with (place := self._place()).reading():
                    self._read_line(line, place)
            if self._doubt and self._has_begun():
                break
        if self._doubt:
            raise self._doubt
        self._check_numbering()
        if self._unknown_header:
            self._sheet.warnings.append(
                f"{self._unknown_header}: skipped as a title; unless a header names 'from' and "
                "'to', the source comes first"
            )

    def _read_line(self, line: str, place: Place) -> None:
        if not re.match(r"\W*\d", line) and (header := _header(line.strip("\n"))):
            self._begin_table(line, *header, place)
            return
        text = _COMMENT.split(line, maxsplit=1)[0].strip()
        if self._table is None or not text:
            _refuse_spreadsheet_error(line)
        has_number = re.search(r"\d", text)
        # In `snake,#N/A,6` and `Snake #1,16,6` the mark is part of a cell.
        if self._table and text and not has_number and re.search(r"#\S", line):
            self._read_row(line, text, *self._table, place)
        elif not re.search(r"\w", text):
            return
        elif not has_number and vocabulary.names_jumps(text) and self._is_heading(text):
            if _NUMBERED_JUMP.search(line):
                raise Refusal(
                    f"'#' starts a comment, which hides this jump: {quoted(line.strip())}"
                )
            self._label = vocabulary.label(text)
        elif (match := _SETTING.fullmatch(text)) and (name := vocabulary.setting(match[1])):
            self._sheet.set(name, match[2], place)
        elif self._table:
            self._read_row(line, text, *self._table, place)
        elif has_number:
            self._read_typed(text, place)
        elif text.lower() == "none":
            self._sheet.empty_lists += 1
        elif self._has_begun():
            raise Refusal(f"{quoted(text)} is not a jump; put # before a remark")
        elif re.fullmatch(f"[^{_DELIMITERS}]+[{_DELIMITERS}][^{_DELIMITERS}]+", text):
            self._unknown_header = place

    def _is_heading(self, text: str) -> bool:
        """`snake,N/A,N/A` is a jump that has lost its squares."""
        filled = [cell for cell in re.split(f"[{_DELIMITERS}]", text) if cell.strip()]
        return len(filled) == 1 or not self._has_begun()

    def _begin_table(self, line: str, columns: Columns, delimiter: str, place: Place) -> None:
        self._label = vocabulary.label(line) or self._label
        is_typed = delimiter == " " or _is_comment(line) or "(" in line
        if is_typed and columns.only_say_the_usual_order():
            self._table = None
        else:
            self._table = columns, delimiter
            self._sheet.warn_unused(place, columns.unused())
        if not _is_comment(line):
            self._doubt = self._unknown_header = None

    def _read_row(
        self, line: str, text: str, columns: Columns, delimiter: str, place: Place
    ) -> None:
        if delimiter != " " and delimiter in line:
            uncommented = line if '"' in line else re.split(r" (?:# |//)", line, maxsplit=1)[0]
            cells = _cells(chain([uncommented], self._lines), delimiter)
        else:
            cells = re.sub(r"[-=]>|[,:→]", " ", text).split()
        columns.read(cells, self._label, place, self._sheet)

    def _read_typed(self, text: str, place: Place) -> None:
        try:
            found = read_typed(text, self._label, place)
        except Refusal as refusal:
            may_be_title = not self._has_begun() and len(vocabulary.words(text)) > 0
            if not may_be_title:
                raise self._doubt or refusal from None
            self._doubt = self._doubt or place.error(refusal)
            return
        if re.search(r"(?i)snakes|chutes|ladders", text):
            self._label = vocabulary.label(text)
        for typed in found:
            self._sheet.add_jump(typed.jump)
            if typed.ordinal is not None:
                self._numbered.append(typed)

    def _check_numbering(self) -> None:
        """A third number is an index only if every row has one, and they count up from 0 or 1."""
        is_list = len(self._numbered) == self._sheet.size() - self._size_at_start > 1
        following, label = None, None
        for jump, ordinal in self._numbered:
            may_begin = following is None or jump.label != label
            if not (is_list and (ordinal == following or may_begin and ordinal in (0, 1))):
                raise self._numbered[0].jump.place.error(wrong_count(3))
            following, label = (ordinal or 0) + 1, jump.label


def read_lines(path: Path, text: str, label: str | None, sheet: Sheet) -> None:
    with showing_progress("reading") as options:
        _Reader(path, text, label, sheet).read(options.progress)

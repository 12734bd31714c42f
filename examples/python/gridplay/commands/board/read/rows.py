"""Tells what each line of text, or each row of a table, is: a header, a jump, a setting or a title."""

import re
from collections.abc import Sequence

from ...files import InputError
from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Place, Sheet
from ..model.values import DIMENSIONS, Refusal
from .columns import Columns
from .counts import LoneCounts, named_counts
from .header import Header, header_of_jumps, header_of_settings
from .titles import has_number, may_be_header, read_title
from .typed import read_typed

# `#N/A`, `#1` and `#5 9` are no comments: each may stand where a jump should be.
_COMMENT = re.compile(r"(?<!#)#+(?:\s|(?=[^\d#/!?]*$))|//")
_CELL_COMMENT = re.compile(r"#+ |//")
_SETTING = re.compile(
    r"""["']?(?P<name>[^\W\d][^\d:=,;|\t]{0,80}?)["']? *"""
    r"""(?:(?P<mark>[:=,;|\t])\s*| (?=[-+]?\d|\S+$))["'\[(]?(?P<value>.*[^\s,;|"'\])])[\s,;|"'\])]*"""
)
_EXCEL_DELIMITER_LINE = re.compile(r"sep=.?")
_RENAME = "name the columns 'from' and 'to', or put '# ' before a title"


class Rows:
    """Reads one file, or one sheet of a workbook, from the top down."""

    def __init__(self, label: str | None, sheet: Sheet, may_group_digits: bool = False) -> None:
        self._label, self._sheet, self._may_group_digits = label, sheet, may_group_digits
        self._size_at_start = sheet.size()
        self._columns: Columns | None = None
        self._tables: list[tuple[Columns, Place]] = []
        self._settings: tuple[Header, InputError] | None = None
        """While the rows are settings: their header, and what to say if a jump stands below it."""
        self._above: Sequence[str] = ()
        self._headings: set[str] = set()
        self._counts = LoneCounts(sheet)
        self._size_at_last_count = -1
        self._doubt: InputError | None = None
        """What is wrong with the first lines, unless a header shows them to be a title."""

    def finish(self) -> None:
        if self._doubt:
            raise self._doubt
        self._counts.finish()
        for columns, place in self._tables:
            for name in columns.idle_names():
                self._sheet.leave_out(place, name)

    def remark_columns(self) -> set[int]:
        """Those whose cells are not read, under the present header."""
        if self._settings:
            return self._settings[0].remarks()
        return self._columns.header.remarks() if self._columns else set()

    def _has_begun(self) -> bool:
        return self._columns is not None or self._sheet.size() > self._size_at_start

    def read_cells(self, cells: Sequence[str], place: Place) -> None:
        """A row of a table. In its cells, `#` and `//` are only text."""
        cells = [*map(str.strip, cells)]
        try:
            if self._columns and not self._doubt and _is_plainly_data(cells, self._columns.header):
                self._columns.read(cells, self._label, place)
            else:
                self._read_other_cells(cells, place)
        except Refusal as refusal:
            raise place.error(refusal) from None

    def _read_other_cells(self, cells: list[str], place: Place) -> None:
        filled = [cell for cell in cells if cell]
        if header := header_of_jumps(cells, self._sheet):
            self._begin_table(header, " ".join(filled), place)
        elif not filled or self._is_comment(cells, filled):
            return
        elif header := header_of_settings(cells, self._sheet):
            self._columns = None
            self._settings = header, _unknown_header(", ".join(filled), place)
        elif len(cells) == 1:
            self.read_line(cells[0], place)
        else:
            remarks = self.remark_columns() if self._settings else set()
            said = (cell for index, cell in enumerate(cells) if cell and index not in remarks)
            self._read(", ".join(said), cells, place)
        self._above = cells

    def _is_comment(self, cells: Sequence[str], filled: Sequence[str]) -> bool:
        """In a table, `# 1` may be the name of a jump."""
        if not _CELL_COMMENT.match(filled[0]):
            return False
        if self._columns:
            return len(filled) == 1 or not self._columns.header.has_square(cells)
        return True

    def read_line(self, line: str, place: Place) -> None:
        """A line of typed text."""
        text, *comment = _COMMENT.split(line.strip(), maxsplit=1)
        text, remark = text.strip(), "".join(comment)
        if self._read_typed_header(text or remark, place, is_comment=not text):
            return
        if vocabulary.mentions_jumps(text) and re.match(r"\D*#\D*\d+\D+\d+\D+\d", line):
            raise place.error(f"'#' would hide this jump; remove it: {quoted(line.strip())}")
        with place.reading():
            if "#" in text and not self._columns:
                self._read_with_hash(text, place)
            else:
                self._read(text, re.sub(r"[-=]>|[,:→]", " ", text).split(), place)

    def _read_with_hash(self, text: str, place: Place) -> None:
        cell = quoted(text[text.index("#") :])
        cause = f"{cell} may be data or a spreadsheet's error; start a comment with '# '"
        self._doubt = self._doubt or place.error(cause)
        if self._has_begun():
            raise self._doubt
        read_title(text, place, self._sheet)

    def _read_typed_header(self, text: str, place: Place, is_comment: bool) -> bool:
        """A header whose names are parted by spaces. `From start to finish` is only a title."""
        names = re.findall(r"(?i)\bgo(?:es)? to\b|[\w.]+", text)
        if not (header := header_of_jumps(names, self._sheet)):
            return False
        is_short = len(names) <= 3 and not is_comment
        if not (is_short or (not header.unknown() and len(header.ends) == 1)):
            return False
        doubt = self._doubt if is_comment else None
        self._begin_table(None if header.only_says_the_usual_order() else header, text, place)
        self._doubt = doubt
        return True

    def _begin_table(self, header: Header | None, text: str, place: Place) -> None:
        if vocabulary.mentions_jumps(text):
            self._label = vocabulary.label(text)
        self._columns = self._doubt = self._settings = None
        if header:
            self._columns = Columns(header, self._sheet, self._may_group_digits, self._above)
            self._tables.append((self._columns, place))

    def _read(self, text: str, cells: Sequence[str], place: Place) -> None:
        is_decoration = not (has_number(text) or vocabulary.words(text) or "#" in text)
        if is_decoration or _EXCEL_DELIMITER_LINE.fullmatch(text):
            return
        if not text[0].isdigit() and self._read_named(text, place):
            return
        if self._read_count(text, place):
            return
        if self._columns:
            self._read_row(self._columns, text, cells, place)
        elif has_number(text) or self._has_begun():
            self._read_jumps(text, place)
        else:
            self._read_title(text, place, None)
        if self._doubt and self._has_begun():
            raise self._doubt

    def _read_row(self, columns: Columns, text: str, cells: Sequence[str], place: Place) -> None:
        if not columns.header.has_square(cells):
            raise Refusal(f"{quoted(text)} has no squares; put '# ' before a remark")
        columns.read(cells, self._label, place)

    def _read_named(self, text: str, place: Place) -> bool:
        """Whether it is `none`, a heading or a setting."""
        if text.lower() == "none":
            self._sheet.empty_lists += 1
        elif not has_number(text) and _is_heading(text):
            self._read_heading(text, place)
        else:
            return self._read_setting(text, place)
        return True

    def _read_heading(self, text: str, place: Place) -> None:
        if not vocabulary.names_jumps(text):
            read_title(text, place, self._sheet)
        self._label, self._settings = vocabulary.label(text), None
        if self._label in self._headings:
            raise Refusal(
                f"a second list of {self._label}s may be another board's; join the lists, or put "
                "'# ' before this line"
            )
        self._headings.add(self._label or "")
        self._counts.begin_list()

    def _read_count(self, text: str, place: Place) -> bool:
        if not (counts := named_counts(text, place)):
            return not self._columns and self._counts.read(text, place)
        self._sheet.counts += counts
        # `Snakes (3)` heads a list, but `Snakes: 3` and `Ladders: 2` in a row head none.
        stands_alone = len(counts) == 1 and self._size_at_last_count != self._sheet.size()
        self._label = counts[0].label if stands_alone else None
        self._size_at_last_count = self._sheet.size()
        return True

    def _read_setting(self, text: str, place: Place) -> bool:
        if not (parts := _SETTING.fullmatch(text)):
            return False
        key, value = parts["name"], parts["value"]
        name, is_one_value = vocabulary.setting(key), not re.search(r"[\s;]|,.*,", value)
        is_listed = bool(self._settings and parts["mark"])
        # `x,y` is more likely a header than a yes.
        could_be_rule = is_one_value and value != "y" and vocabulary.is_number_or_truth(value)
        if (is_one_value or is_listed) and self._sheet.ignores(key):
            return True
        is_stated = could_be_rule or parts["mark"] in (":", "=") or DIMENSIONS.fullmatch(value)
        if name in ("weights", "overshoot") or (name and (is_stated or is_listed)):
            self._sheet.set(name, value, place)
            return True
        is_unknown = parts["mark"] and not self._has_begun() and not re.search(r"\d\D+\d+$", text)
        if (is_listed or (is_unknown and could_be_rule)) and not vocabulary.mentions_jumps(key):
            self._sheet.pass_over(key, value)
            self._sheet.leave_out(place, text)
            return True
        return False

    def _read_jumps(self, text: str, place: Place) -> None:
        try:
            jumps = read_typed(text, self._label, place)
        except Refusal as refusal:
            if self._has_begun() or not vocabulary.words(text):
                raise self._doubt or refusal from None
            self._read_title(text, place, refusal)
            return
        if self._settings:
            raise self._settings[1]
        if re.search(r"(?i)snakes|chutes|ladders", text):
            self._label = vocabulary.label(text)
        for jump in jumps:
            self._sheet.add_jump(jump)

    def _read_title(self, text: str, place: Place, as_jump: Refusal | None) -> None:
        """A line above the first jump. `as_jump` says why its numbers are not a jump."""
        read_title(text, place, self._sheet)
        if as_jump and has_number(DIMENSIONS.sub("", text)):
            self._doubt = self._doubt or place.error(as_jump)
        elif may_be_header(text):
            self._doubt = self._doubt or _unknown_header(text, place)


def _is_plainly_data(cells: Sequence[str], header: Header) -> bool:
    """Most rows have digits for both squares, and need no other test than that of a setting."""
    first, second = header.ends[0]
    if len(cells) <= max(first, second) or not (cells[first].isdigit() and cells[second].isdigit()):
        return False
    lead = next(filter(None, cells))
    return lead.isdigit() or not vocabulary.setting(lead)


def _is_heading(text: str) -> bool:
    """`snake,N/A,N/A` is a jump that has lost its squares."""
    is_one_cell = not re.search(r"[,;|\t]\s*[^\s,;|]", text)
    return is_one_cell and bool(vocabulary.label(text) or vocabulary.names_jumps(text))


def _unknown_header(text: str, place: Place) -> InputError:
    return place.error(f"the header {quoted(text)} is not understood; {_RENAME}")

"""Tells what each line of text, or each row of a table, is: a header, a jump, a setting or a title."""

import re
from collections.abc import Sequence

from ...files import InputError
from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Place, Sheet
from ..model.values import DIMENSIONS, Refusal, is_number
from .columns import Columns
from .typed import read_typed

# `#N/A`, `#1` and `#5 9` are no comments: each may stand where a jump should be.
_COMMENT = re.compile(r"(?<!#)#+(?:\s|(?=[^\d#/!?]*$))|//")
_CELL_COMMENT = re.compile(r"#+ |//")
_SETTING = re.compile(
    r"""["']?(?P<name>[^\W\d][^\d:=,;|\t]{0,80}?)["']? *"""
    r"""(?:(?P<mark>[:=,;|\t])\s*| (?=[-+]?\d|\S+$))["'\[(]?(?P<value>.*[^\s,;|"'\])])[\s,;|"'\])]*"""
)
_RENAME = "name the columns 'from' and 'to', or put '# ' before a title"


def header(cells: Sequence[str], sheet: Sheet, may_group_digits: bool = False) -> Columns | None:
    """The columns, if these cells name a source and a target."""
    if any(cell[:1].isdigit() or is_number(cell) for cell in cells):
        return None
    columns = Columns(cells, sheet, may_group_digits)
    return columns if columns.ends else None


class Rows:
    """Reads one file, or one sheet of a workbook, from the top down."""

    def __init__(self, label: str | None, sheet: Sheet, may_group_digits: bool = False) -> None:
        self._label, self._sheet, self._may_group_digits = label, sheet, may_group_digits
        self._size_at_start = sheet.size()
        self._columns: Columns | None = None
        self._headings: set[str] = set()
        self._doubt: InputError | None = None
        """What is wrong with the first lines, unless a header shows them to be a title."""

    def finish(self) -> None:
        if self._doubt:
            raise self._doubt

    def _has_begun(self) -> bool:
        return self._columns is not None or self._sheet.size() > self._size_at_start

    def read_cells(self, cells: Sequence[str], place: Place) -> None:
        """A row of a table. In its cells, `#` and `//` are only text."""
        cells = [cell.strip() for cell in cells]
        filled = [cell for cell in cells if cell]
        is_title = not self._has_begun() and filled and _CELL_COMMENT.match(filled[0])
        if columns := header(cells, self._sheet, self._may_group_digits):
            self._begin_table(columns, " ".join(filled))
        elif is_title or (len(filled) == 1 and _CELL_COMMENT.match(filled[0])):
            return
        elif len(cells) == 1:
            self.read_line(cells[0], place)
        else:
            with place.reading():
                self._read(", ".join(filled), cells, place)

    def read_line(self, line: str, place: Place) -> None:
        """A line of typed text."""
        text, *comment = _COMMENT.split(line.strip(), maxsplit=1)
        text, remark = text.strip(), "".join(comment)
        if self._read_typed_header(text or remark, is_comment=not text):
            return
        if vocabulary.mentions_jumps(text) and re.match(r"\D*#\D*\d+\D+\d+\D+\d", line):
            raise place.error(f"'#' would hide this jump; remove it: {quoted(line.strip())}")
        if "#" in text and not self._columns:
            cell = quoted(text[text.index("#") :])
            cause = f"{cell} may be data or a spreadsheet's error; start a comment with '# '"
            self._doubt = self._doubt or place.error(cause)
            if self._has_begun():
                raise self._doubt
            return
        with place.reading():
            self._read(text, re.sub(r"[-=]>|[,:→]", " ", text).split(), place)

    def _read_typed_header(self, text: str, is_comment: bool) -> bool:
        """A header whose names are parted by spaces. `From start to finish` is only a title."""
        names = re.findall(r"[\w.]+", text)
        if not (columns := header(names, self._sheet)):
            return False
        is_short = len(names) <= 3 and not is_comment
        if not (is_short or (columns.are_all_known() and len(columns.ends) == 1)):
            return False
        doubt = self._doubt if is_comment else None
        self._begin_table(None if columns.only_say_the_usual_order() else columns, text)
        self._doubt = doubt
        return True

    def _begin_table(self, columns: Columns | None, text: str) -> None:
        if vocabulary.mentions_jumps(text):
            self._label = vocabulary.label(text)
        self._columns, self._doubt = columns, None

    def _read(self, text: str, cells: Sequence[str], place: Place) -> None:
        has_number = any(map(str.isdigit, text))
        if not (has_number or vocabulary.words(text) or "#" in text):
            return
        if not text[0].isdigit() and self._read_named(text, has_number, place):
            return
        if self._columns:
            self._columns.read(cells, self._label, place)
        elif has_number or self._has_begun():
            self._read_jumps(text, place)
        else:
            self._read_title(text, place, None)
        if self._doubt and self._has_begun():
            raise self._doubt

    def _read_named(self, text: str, has_number: bool, place: Place) -> bool:
        """Whether it is `none`, a heading or a setting."""
        if text.lower() == "none":
            self._sheet.empty_lists += 1
        elif not has_number and self._is_heading(text):
            self._label = vocabulary.label(text)
            if self._label in self._headings:
                raise Refusal(f"a second list of {self._label}s may be another board's; join them")
            self._headings.add(self._label or "")
        else:
            return self._read_setting(text, place)
        return True

    def _is_heading(self, text: str) -> bool:
        """`snake,N/A,N/A` is a jump that has lost its squares."""
        is_one_cell = not re.search(r"[,;|\t]\s*[^\s,;|]", text)
        return is_one_cell and bool(vocabulary.label(text) or vocabulary.names_jumps(text))

    def _read_setting(self, text: str, place: Place) -> bool:
        if not (parts := _SETTING.fullmatch(text)):
            return False
        key, value = parts["name"], parts["value"]
        name, is_one_value = vocabulary.setting(key), not re.search(r"[\s;]|,.*,", value)
        # `x,y` is more likely a header than a yes.
        could_be_rule = is_one_value and value != "y" and vocabulary.is_number_or_truth(value)
        if is_one_value and self._sheet.ignores(key):
            return True
        is_stated = could_be_rule or parts["mark"] in (":", "=") or DIMENSIONS.fullmatch(value)
        if name in ("weights", "overshoot") or (name and is_stated):
            self._sheet.set(name, value, place)
            return True
        is_unknown = parts["mark"] and not self._has_begun() and not re.search(r"\d\D+\d+$", text)
        if is_unknown and could_be_rule and not vocabulary.mentions_jumps(key):
            self._sheet.pass_over(key, value)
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
        if re.search(r"(?i)snakes|chutes|ladders", text):
            self._label = vocabulary.label(text)
        for jump in jumps:
            self._sheet.add_jump(jump)

    def _read_title(self, text: str, place: Place, as_jump: Refusal | None) -> None:
        """A line above the first jump. `as_jump` says why its numbers are not a jump."""
        if size := DIMENSIONS.search(text):
            self._sheet.set("goal", size[0], place)
        rest = DIMENSIONS.sub("", text)
        words, has_number = vocabulary.words(rest), any(map(str.isdigit, rest))
        sets_something = has_number and any(word in vocabulary.SETTINGS for word in words)
        if sets_something or vocabulary.speaks_of_rules(text):
            raise Refusal(
                f"{quoted(text)} may state a rule; write a setting such as 'goal: 36' or "
                "'dice: 2d6', or put '# ' before a title"
            )
        if as_jump and has_number:
            self._doubt = self._doubt or place.error(as_jump)
            return
        has_cells = re.search(r"[^\s,;|]\s*[,;|\t]\s*[^\s,;|]", text)
        has_names = len(words) <= 3 and any(map(_names_something, words))
        if has_cells or has_names:
            cause = f"the header {quoted(text)} is not understood; {_RENAME}"
            self._doubt = self._doubt or place.error(cause)


def _names_something(word: str) -> bool:
    return len(word) > 1 and (word in vocabulary.COLUMNS or word in vocabulary.SETTINGS)

"""Reads the sheets of an .xlsx or .ods file, each as a table."""

import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from ...files import InputError
from ...progress import progress_bar
from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Place, Sheet
from ..model.values import Refusal
from .rows import Rows

ZIP_START = b"PK\3\4"
MAX_INFLATED_BYTES, MAX_CELLS = 32 << 20, 2_000_000
_MOST_DENOMINATOR = 10_000

Row = tuple[str, int, list[str]]
"""A sheet's name, a row's number from 1, and its cells."""


def _decimal_text(number: float) -> str:
    """A spreadsheet saves 1/3 to 15 digits, and `--exact` needs it back."""
    text, simple = f"{number:.15g}", Fraction(number).limit_denominator(_MOST_DENOMINATOR)
    if Fraction(text) != simple and f"{float(simple):.15g}" == text:
        return str(simple)
    # As a number that was typed, 1.125 could mean 1125.
    return f"{text}0" if re.fullmatch(r"\d+\.\d{3}", text) else text


def _text(value: object) -> str:
    if isinstance(value, float | Decimal):
        return _decimal_text(float(value))
    return "" if value is None else str(value)


def _xlsx_rows(data: bytes) -> Iterator[Row]:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    for by_value, by_formula in zip(values.worksheets, formulas.worksheets, strict=True):
        # The size that a file states may be too small.
        by_value.reset_dimensions()
        by_formula.reset_dimensions()
        for number, pair in enumerate(zip(by_value.rows, by_formula.rows, strict=True), 1):
            # A formula that was never worked out must not pass for an empty cell.
            cells = (
                formula if cell.value is None and cell.data_type == "n" else cell
                for cell, formula in zip(*pair, strict=True)
            )
            yield by_value.title, number, [_text(cell.value) for cell in cells]


def _ods_rows(data: bytes) -> Iterator[Row]:
    from odfdo import Document

    for table in Document(io.BytesIO(data)).body.tables:
        number = 1
        for row in table.get_elements("table:table-row | table:*//table:table-row"):
            cells: list[str] = []
            column = 0
            for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
                count = cell.get_attribute_integer("table:number-columns-repeated") or 1
                # An error has no value, but shows as text.
                shown = "".join(map(str, cell.xpath("text:p//text()")))
                if text := _text(getattr(cell, "value", None)) or shown:
                    if column + count > MAX_CELLS:
                        raise _too_many_cells()
                    cells += [""] * (column - len(cells)) + [text] * count
                column += count
            count = row.get_attribute_integer("table:number-rows-repeated") or 1
            for repeat in range(count if cells else 0):
                yield table.name or "", number + repeat, cells
            number += count


def _too_many_cells() -> Refusal:
    return Refusal(f"there are more cells than the limit of {MAX_CELLS:,}")


def _filled_rows(data: bytes) -> Iterator[Row]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    # Python inflates no part past the size that the archive states.
    if sum(part.file_size for part in archive.infolist()) > MAX_INFLATED_BYTES:
        raise Refusal(
            f"it inflates past the limit of {MAX_INFLATED_BYTES >> 20} MiB; save it as CSV"
        )
    cell_count = 0
    with progress_bar("reading", MAX_CELLS) as bar:
        for row in (_ods_rows if "content.xml" in archive.namelist() else _xlsx_rows)(data):
            cell_count += len(row[2]) or 1
            if cell_count > MAX_CELLS:
                raise _too_many_cells()
            bar.update(cell_count - bar.n)
            if any(row[2]):
                yield row


def _load(path: Path, data: bytes) -> list[Row]:
    try:
        # They are about styles and the like, which would be lost if the workbook were saved.
        with warnings.catch_warnings(action="ignore"):
            return list(_filled_rows(data))
    except Refusal as refusal:
        raise InputError(path, None, str(refusal)) from None
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - a damaged file makes the libraries raise anything.
        raise InputError(path, None, f"not a valid .xlsx or .ods file: {error}") from None


def read_workbook(path: Path, data: bytes, label: str | None, sheet: Sheet) -> None:
    """Sheets such as Snakes, Ladders and Rules make one board, but Easy and Hard do not."""
    boards = []
    for name, its_rows in itertools.groupby(_load(path, data), lambda row: row[0]):
        if sheet.ignores(name) or name.lower() in vocabulary.NOTE_SHEETS:
            continue
        if not vocabulary.names_jumps(name) and name.lower() not in vocabulary.SECTIONS:
            boards.append(name)
        if boards[1:]:
            raise Place(path, f"sheet {quoted(name)}").error(
                f"this and {quoted(boards[0])} may be two boards; leave one out with --ignore NAME"
            )
        rows = Rows(vocabulary.label(name) or label, sheet)
        for _, number, cells in its_rows:
            rows.read_cells([*cells, ""], Place(path, f"sheet {quoted(name)}, row {number}"))
        rows.finish()

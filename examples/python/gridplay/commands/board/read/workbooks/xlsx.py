"""Loads an .xlsx file. When openpyxl streams the values, it hides the formulas and merges."""

import io
from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple

from .worksheet import Allowance, Merge, Uncomputed, Worksheet, cell_text


def _has_stale_values(book: bytes) -> bool:
    """A program that cannot compute formulas saves a 0 for each, and asks for them to be redone."""
    settings = fromstring(book).find("{*}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")


def _has_value(cell: Element) -> bool:
    """A formula may well give an empty string."""
    value = cell.findtext("{*}v")
    return bool(value) or (value is not None and cell.get("t") == "str")


def _merge(reference: str) -> Merge:
    first, _, last = reference.partition(":")
    (top, left), (bottom, right) = coordinate_to_tuple(first), coordinate_to_tuple(last or first)
    return Merge(range(top, bottom + 1), range(left - 1, right))


def _mark_formulas(row: Element, number: int, sheet: Worksheet, is_stale: bool) -> None:
    column = 0
    for cell in row:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        formula = cell.findtext("{*}f")
        if formula is not None and (is_stale or not _has_value(cell)):
            sheet.put(number, column - 1, Uncomputed(f"={formula}"))


def _read_the_rest(part: IO[bytes], sheet: Worksheet, is_stale: bool) -> list[Merge]:
    number, merges = 0, []
    for _, element in iterparse(part):
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            _mark_formulas(element, number, sheet, is_stale)
            element.clear()
        elif element.tag.endswith("}mergeCell"):
            merges.append(_merge(element.attrib["ref"]))
    sheet.rows = dict(sorted(sheet.rows.items()))
    return merges


def load(data: bytes, allowance: Allowance) -> Iterator[Worksheet]:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    is_stale = _has_stale_values(reader.archive.read(reader.parser.workbook_part_name))
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for values in reader.wb.worksheets:
        sheet = Worksheet(values.title, values.sheet_state != "visible", allowance)
        # The size that a file states may be too small.
        values.reset_dimensions()
        for number, row in enumerate(values.values, 1):
            allowance.spend(len(row) or 1)
            if any(cells := [cell_text(value) for value in row]):
                sheet.rows[number] = cells
        with reader.archive.open(parts[sheet.name]) as part:
            sheet.merge(_read_the_rest(part, sheet, is_stale))
        yield sheet

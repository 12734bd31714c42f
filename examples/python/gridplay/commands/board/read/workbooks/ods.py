"""Loads an .ods file."""

import io
from collections.abc import Iterator

from odfdo import Document, Element

from .worksheet import Allowance, Merge, Uncomputed, Worksheet, cell_text

_HIDDEN_STYLES = "//style:style[style:table-properties/@table:display='false']/@style:name"


def _count(element: Element, name: str) -> int:
    return max(1, element.get_attribute_integer(f"table:number-{name}") or 1)


def _text(cell: Element) -> str:
    value, formula = getattr(cell, "value", None), cell.get_attribute_string("table:formula")
    # A spreadsheet saves what it shows, even if that is an empty string.
    if formula and not value and not cell.xpath("text:p"):
        return Uncomputed(formula.removeprefix("of:"))
    # An error has no value, but shows as text.
    return cell_text(value) or "".join(map(str, cell.xpath("text:p//text()")))


def _cells(row: Element, number: int, merges: list[Merge], allowance: Allowance) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row.get_elements("table:table-cell | table:covered-table-cell"):
        count = _count(cell, "columns-repeated")
        if text := _text(cell):
            allowance.spend(column + count - len(cells))
            cells += [""] * (column - len(cells)) + [text] * count
        height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if height * width > 1:
            merges.append(Merge(range(number, number + height), range(column, column + width)))
        column += count
    return cells


def load(data: bytes, allowance: Allowance) -> Iterator[Worksheet]:
    body = Document(io.BytesIO(data)).body
    hidden_styles = {*map(str, body.xpath(_HIDDEN_STYLES))}
    for table in body.tables:
        is_hidden = table.get_attribute_string("table:style-name") in hidden_styles
        sheet, number = Worksheet(table.name or "", is_hidden, allowance), 1
        merges: list[Merge] = []
        for row in table.get_elements("table:table-row | table:*//table:table-row"):
            count = _count(row, "rows-repeated")
            if cells := _cells(row, number, merges, allowance):
                allowance.spend((count - 1) * len(cells))
                sheet.rows |= {number + repeat: [*cells] for repeat in range(count)}
            number += count
        sheet.merge(merges)
        yield sheet

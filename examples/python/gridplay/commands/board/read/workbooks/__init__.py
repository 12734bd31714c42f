"""Reads the sheets of an .xlsx or .ods file, each as a table."""

import io
import warnings
import zipfile
from pathlib import Path

from ....files import InputError
from ....progress import progress_bar
from ....wording import quoted
from ...model import vocabulary
from ...model.sheet import Place, Sheet, ignoring
from ...model.values import Refusal
from ..rows import Rows
from .worksheet import MAX_CELLS, Allowance, Uncomputed, Worksheet

ZIP_START = b"PK\3\4"
MAX_INFLATED_BYTES = 32 << 20


def _worksheets(data: bytes) -> list[Worksheet]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    # Python inflates no part past the size that the archive states.
    if sum(part.file_size for part in archive.infolist()) > MAX_INFLATED_BYTES:
        raise Refusal(
            f"it inflates past the limit of {MAX_INFLATED_BYTES >> 20} MiB; save it as CSV"
        )
    # Each format's library is slow to import.
    if "content.xml" in archive.namelist():
        from .ods import load
    else:
        from .xlsx import load
    with progress_bar("reading", MAX_CELLS) as bar:
        return [worksheet for worksheet in load(data, Allowance(bar)) if worksheet.rows]


def _load(path: Path, data: bytes) -> list[Worksheet]:
    try:
        # They are about styles and the like, which would be lost if the workbook were saved.
        with warnings.catch_warnings(action="ignore"):
            return _worksheets(data)
    except Refusal as refusal:
        raise InputError(path, None, str(refusal)) from None
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - a damaged file makes the libraries raise anything.
        raise InputError(path, None, f"not a valid .xlsx or .ods file: {error}") from None


def _read_worksheet(path: Path, worksheet: Worksheet, label: str | None, sheet: Sheet) -> None:
    rows = Rows(vocabulary.label(worksheet.name) or label, sheet)
    for number, cells in worksheet.rows.items():
        place = Place(path, f"sheet {quoted(worksheet.name)}, row {number}")
        for column, cell in enumerate(cells):
            if isinstance(cell, Uncomputed) and column not in rows.remark_columns():
                raise place.error(
                    f"the formula {quoted(cell)} was saved without being computed; type its value, "
                    "or have a spreadsheet recalculate every formula and then save the file"
                )
        rows.read_cells([*cells, ""], place)
    rows.finish()


def read_workbook(path: Path, data: bytes, label: str | None, sheet: Sheet) -> None:
    """Sheets such as Snakes, Ladders and Rules make one board, but Easy and Hard do not."""
    board = None
    for worksheet in _load(path, data):
        name, place = worksheet.name, Place(path, f"sheet {quoted(worksheet.name)}")
        is_part = vocabulary.names_jumps(name) or name.lower() in vocabulary.SECTIONS
        if sheet.ignores(name):
            continue
        if worksheet.is_hidden and is_part:
            raise place.error(
                f"it is hidden, but named as part of a board; unhide it, or give {ignoring(name)}"
            )
        if worksheet.is_hidden or vocabulary.names_notes(name):
            sheet.leave_out(Place(path, "hidden sheet" if worksheet.is_hidden else "sheet"), name)
            continue
        if board and not is_part:
            raise place.error(
                f"this and {quoted(board)} may be two boards; to leave this one out, give "
                + ignoring(name)
            )
        board = board if is_part else name
        _read_worksheet(path, worksheet, label, sheet)

"""What `gridplay board` makes of .xlsx and .ods files. LibreOffice saved those in cases/workbooks."""

import random
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from gridplay.commands.board.model.sheet import Sheet
from gridplay.commands.board.read.files import read_files
from gridplay.commands.files import InputError

SAVED = Path(__file__).parents[1] / "cases/workbooks"
both_kinds = pytest.mark.parametrize("suffix", ["xlsx", "ods"])
SHEET_PARTS = {"xlsx": "xl/worksheets/sheet1.xml", "ods": "content.xml"}


def read(path, *ignored):
    read_files([path], sheet := Sheet(ignored))
    return sheet


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook(write_only=True)
        for name, rows in sheets.items():
            table = book.create_sheet(name)
            for row in rows:
                table.append(row)
        book.save(path := tmp_path / "board.xlsx")
        return path

    return workbook


@pytest.fixture
def edited(tmp_path):
    """The saved garden board, with the XML of its first sheet changed."""

    def edited(suffix, change):
        path = tmp_path / f"edited.{suffix}"
        old = zipfile.ZipFile(SAVED / f"garden.{suffix}")
        with old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                part = old.read(name)
                new.writestr(name, change(part) if name == SHEET_PARTS[suffix] else part)
        return path

    return edited


@both_kinds
def test_sheets_named_for_their_parts_make_one_board(suffix):
    sheet = read(SAVED / f"garden.{suffix}")
    assert [jump[:3] for jump in sheet.jumps] == [
        (4, 17, "ladder"),
        (12, 28, "ladder"),
        (21, 9, "snake"),
        (33, 5, "snake"),
    ]
    assert (sheet.value("goal", None), sheet.value("chain", None)) == (36, False)
    assert sheet.warnings == []


@both_kinds
def test_a_row_of_errors_is_no_empty_row(suffix):
    with pytest.raises(InputError, match='sheet "Board", row 3: the "From" square .* "#N/A"'):
        read(SAVED / f"lost-row.{suffix}")


def test_a_formula_without_a_value_is_no_empty_cell(workbook):
    with pytest.raises(InputError, match='row 3: the "from" square .* "=A2"'):
        read(workbook(Board=[["from", "to"], [4, 14], ["=A2", "=B2"]]))


def test_two_boards_are_not_merged(workbook):
    path = workbook(Easy=[[4, 14]], Empty=[], Hard=[[16, 6]])
    with pytest.raises(InputError, match='sheet "Hard": this and "Easy" may be two boards'):
        read(path)
    assert [jump[:2] for jump in read(path, "easy").jumps] == [(16, 6)]
    with pytest.raises(InputError, match="may be two boards"):
        read(workbook(**{"Board": [[4, 14]], "Board #2": [[16, 6]]}))


def test_a_number_is_read_as_it_is(workbook):
    sheet = read(workbook(Moves=[["from", "to", "weight"], [0, 1000.0, 1.125], [0, 0, 0.1 + 0.2]]))
    assert sheet.moves == [(0, 0, 1000, 1, Fraction(9, 8)), (0, 0, 0, 1, Fraction(3, 10))]
    sheet = read(workbook(Moves=[["from", "to", "chance"], [0, 1, 1 / 3], [0, 0, 0.123456789]]))
    assert [move.weight for move in sheet.moves] == [Fraction(1, 3), Fraction("0.123456789")]


@both_kinds
def test_inflation_is_limited(edited, suffix):
    with pytest.raises(InputError, match="inflates past the limit of 32 MiB"):
        read(edited(suffix, lambda xml: xml + b" " * (32 << 20)))


@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        ("xlsx", b"</sheetData>", b'<row r="999999999999"/></sheetData>'),
        (
            "ods",
            b'office:value="12"',
            b'office:value="12" table:number-columns-repeated="9999999999"',
        ),
        ("ods", b"<table:table-row ", b'<table:table-row table:number-rows-repeated="9999999999" '),
    ],
)
def test_cells_are_limited(edited, monkeypatch, suffix, old, new):
    monkeypatch.setattr("gridplay.commands.board.read.workbooks.MAX_CELLS", 1000)
    with pytest.raises(InputError, match="more cells than the limit"):
        read(edited(suffix, lambda xml: xml.replace(old, new, 1)))


@both_kinds
def test_a_damaged_workbook_is_read_or_refused(edited, suffix):
    generator, refused = random.Random(1), 0

    def damage(xml):
        at = generator.randrange(len(xml))
        return xml[:at] + xml[at + generator.randrange(1, 4) :]

    for _ in range(20):
        try:
            assert read(edited(suffix, damage)).jumps
        except InputError:
            refused += 1
    assert 0 < refused < 20

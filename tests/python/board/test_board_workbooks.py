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

SAVED = Path(__file__).parents[2] / "cases/workbooks"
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
def ods(edited):
    """A cell is its text, or a dict of that and its attributes."""

    def cell(given):
        attributes = dict(given) if isinstance(given, dict) else {"text": given}
        shown = f"<text:p>{attributes.pop('text')}</text:p>" if "text" in attributes else ""
        named = "".join(f' {name}="{value}"' for name, value in attributes.items())
        return f"<table:table-cell{named}>{shown}</table:table-cell>"

    def ods(hidden=None, **sheets):
        tables = "".join(
            f'<table:table table:name="{name}" table:style-name="{"gone" if name == hidden else "ta1"}">'
            + "".join(
                f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows
            )
            + "</table:table>"
            for name, rows in sheets.items()
        )
        body = (
            '<style:style style:name="gone" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>"
        )
        return edited(
            "ods", lambda xml: xml.split(b"</office:automatic-styles>")[0] + body.encode()
        )

    return ods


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
    (warning,) = sheet.warnings
    assert 'row 1: "Garden board"' in warning and 'sheet: "Notes"' in warning


@both_kinds
def test_a_row_of_errors_is_no_empty_row(suffix):
    with pytest.raises(InputError, match='sheet "Board", row 3: the "From" square .* "#N/A"'):
        read(SAVED / f"lost-row.{suffix}")


def test_a_formula_without_a_value_is_refused_where_it_matters(workbook, ods):
    for path in (
        workbook(Board=[["from", "to", "Choice"], [4, 14, "=A2"]]),
        ods(Board=[["from", "to", "Choice"], [4, 14, {"table:formula": "of:=A2"}]]),
    ):
        with pytest.raises(InputError, match='row 2: the formula "=A2" was saved without being'):
            read(path)
        assert len(read(path, "choice").jumps) == 1
    assert read(workbook(Board=[["from", "to", "note"], [4, 14, "=A2"]], Notes=[["=1"]])).jumps


@pytest.mark.parametrize(("value", "is_read"), [(b"<v></v>", True), (b"", False)])
def test_a_formula_may_give_an_empty_string(edited, value, is_read):
    row = b'<row r="90"><c r="A90" t="str"><f>""</f>%s</c></row></sheetData>' % value
    path = edited("xlsx", lambda xml: xml.replace(b"</sheetData>", row))
    if is_read:
        assert len(read(path).jumps) == 4
    else:
        with pytest.raises(InputError, match="row 90: the formula"):
            read(path)


def test_a_merged_cell_counts_for_every_row(tmp_path, ods):
    # The heading and the last jump are two rows high, and a covered cell may keep an old value.
    rows = [
        ["Snakes"],
        [],
        ["from", "to", "optional"],
        [9, 1, "yes"],
        [8, 2],
        [7, 3, "no"],
        [6, 4],
        [],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in "A1:C2", "C4:C6", "A7:A8", "B7:B8":
        book.active.merged_cells.add(cells)
    book.save(xlsx := tmp_path / "merged.xlsx")
    for row, column, height, width in (0, 0, 2, 3), (3, 2, 3, 1), (6, 0, 2, 1), (6, 1, 2, 1):
        spans = {"table:number-rows-spanned": height, "table:number-columns-spanned": width}
        rows[row][column] = {"text": rows[row][column], **spans}
    for path in xlsx, ods(Board=rows):
        jumps = [jump[:4] for jump in read(path).jumps]
        assert jumps == [(9 - n, 1 + n, "snake", n < 3 or None) for n in range(4)]


def test_a_hidden_sheet_adds_nothing(tmp_path, ods):
    def both(name):
        book = openpyxl.Workbook()
        book.active.append([4, 14])
        book.create_sheet(name).append([16, 6])
        book[name].sheet_state = "veryHidden"
        book.save(xlsx := tmp_path / "hidden.xlsx")
        return xlsx, ods(name, **{"Board": [[4, 14]], name: [[16, 6]]})

    for path in both("Draft"):
        sheet = read(path)
        assert len(sheet.jumps) == 1 and 'hidden sheet: "Draft"' in sheet.warnings[0]
    for path in both("Snakes"):
        with pytest.raises(InputError, match="it is hidden.* give --ignore Snakes"):
            read(path)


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
    monkeypatch.setattr("gridplay.commands.board.read.workbooks.worksheet.MAX_CELLS", 1000)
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

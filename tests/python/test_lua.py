"""doors.lua, as a build pipeline would run it."""

import os
import subprocess
from pathlib import Path

import pytest
from verdict_table import TABLE

ROOT = Path(__file__).parents[2]
SAFE, UNSAFE, ERROR = 0, 1, 2
DOOR = "...?..E\n.#####.\n.......\n"


@pytest.fixture
def check(tmp_path):
    def run(level, *flags, name="level", **variables):
        (tmp_path / "level").write_text(level, encoding="utf-8")
        command = ["luajit", ROOT / "examples/lua/doors.lua", *flags, name]
        environment = os.environ | variables
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )

    return run


def test_the_report_says_what_was_read_and_marks_the_endless_cells(check):
    result = check(DOOR)
    assert result.stdout.splitlines() == [
        "Level: 3 x 7; doors: 1, each one cell; exits: 1",
        "!!!?..E",
        "!#####.",
        "!......",
        "Exploit: from 5 cells (!), switching doors keeps an enemy walking for ever.",
    ]


@pytest.mark.parametrize(
    "level",
    [
        "\ufeff...?..E \r\n\r\n.#####.\r\n.......",
        DOOR.lower(),
        "".join(f",{','.join(row)},,\n" for row in DOOR.split()),
        *("\n".join(gap.join(row) for row in DOOR.split()) for gap in (" ", "\t", ",", ";")),
    ],
)
def test_saving_changes_nothing(check, level):
    assert check(level).stdout == check(DOOR).stdout


def has_only_the_scripts_flags(row):
    return {flag for flag in row.flags if "--" in flag} <= {"--step-order", "--separate-doors"}


@pytest.mark.parametrize("row", list(filter(has_only_the_scripts_flags, TABLE)), ids=str)
def test_the_verdict_is_the_tables(check, row):
    # Its doors are always separate.
    result = check("\n".join(row.rows), *(flag for flag in row.flags if flag != "--separate-doors"))
    assert result.stdout.splitlines()[-1].split(":")[0].lower() == row.verdict.removesuffix("able")
    assert result.returncode == (SAFE if row.verdict == "safe" else UNSAFE)


@pytest.mark.parametrize("order", ["up,up,left,right", "up,down", "north,down,left,right", ""])
def test_a_bad_step_order_is_an_error(check, order):
    result = check(DOOR, "--step-order", order)
    assert result.returncode == ERROR and "once each" in result.stderr


def test_cells_with_no_route_are_counted(check):
    assert "Cells with no route to an exit: 2\n" in check("..?.E#..").stdout


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("E.\n.\n", "line 2: expected 2 cells"),
        ("E.\n.x\n", "line 2: cell 2"),
        ("..E .#.\n", "line 1: only some cells have a gap"),
        ("E,?,,.\n.,,#,.\n", "line 1: a cell is blank"),
        ("E\t?\t\t.\n.\t\t#\t.\n", "line 1: a cell is blank"),
        (",?,E\n.,#,\n", "line 2: a cell is blank"),
        ("..\n", "no exit"),
        ("", "level is empty"),
    ],
)
def test_a_bad_level_is_an_error(check, level, words):
    result = check(level)
    assert (result.returncode, result.stdout) == (ERROR, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    "variables",
    [
        {"GRIDPLAY_LIBRARY": "./missing.so"},
        {"GRIDPLAY_LIBRARY": "./level"},
        {"GRIDPLAY_LIBRARY": "m"},
        {"GRIDPLAY_HEADER": "missing.h"},
        {"GRIDPLAY_HEADER": "level"},
    ],
)
def test_a_library_that_will_not_load_is_an_error_and_no_exploit(check, variables):
    result = check(DOOR, **variables)
    assert result.returncode == ERROR
    assert result.stderr.startswith("error: ") and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("system", "name"), [("Windows", "gridplay.dll"), ("OSX", "libgridplay.dylib")]
)
def test_the_library_has_its_systems_name(check, system, name):
    pretend = f"require('ffi').os = '{system}'"
    assert f"target/release/{name}" in check(DOOR, LUA_INIT=pretend).stderr


def test_a_files_name_stays_text(check):
    assert "error: ?[2J" in check(DOOR, name="\x1b[2J").stderr

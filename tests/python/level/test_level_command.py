"""What `gridplay level` prints and exits with."""

import json
import sys

import gridplay.verdict
import numpy as np
import pytest
from gridplay import EventKind
from gridplay.commands import progress
from gridplay.commands.level.check.exploit import Event
from gridplay.commands.level.geometry.drawing import Box
from gridplay.commands.level.report import text as report
from gridplay.commands.main import main
from level_files import CASES, int_grid, ldtk_level, write
from level_runs import answer, check, level

YARD = CASES / "yard.txt"
YARD_DOOR = [[3, 0], [3, 1]]


def test_the_report():
    path = CASES / "yard.tmx"
    assert level(path, "--spawns", "Spawn") == (
        1,
        f"""{path}: Tiled map, 7 x 4 cells
  Read: 5 wall cells ("Walls"), 1 door ("Door", "North gate"), 1 exit cell ("Exit"), 1 spawn cell
      ("Spawn").
  Rules: any cheapest route; closed doors block; a route must stay open.
  Exploitable: from the spawn cell, a player can keep an enemy from every exit for ever.
  Doors at fault, worst first (1 of 1):
    1. 3,0 "North gate": a detour of 10
  With every door open, an enemy starts at 0,0.
  Over and over:
    The enemy walks 2 steps to 2,0.
    Close the door at 3,0. The enemy walks 4 steps to 0,2.
    Open the door at 3,0. The enemy walks 2 steps to 0,0.
  The enemy has other routes that cost the same. To cover them all, close the door whenever the
      enemy is at 2,0 or 2,1, and open it at 0,2.
  Fix: hold open the door at 3,0.
  Or keep the doors: let enemies open them and plan as though all were open, or let doors only
      close, or only open, while an enemy walks, leaving it a route. See docs/curing.md.
""",
        "",
    )


def test_json_is_a_line_for_each_level_in_the_editors_cells():
    status, out, err = level(CASES / "castle.ldtk", CASES / "yard.tmj", "--json")
    yard, cellar, infinite = map(json.loads, out.splitlines())
    assert (status, err) == (1, "")
    assert (yard["file"], yard["level"]) == (str(CASES / "castle.ldtk"), "Yard")
    assert yard["grid"] == infinite["grid"] == YARD.read_text().split()
    assert (yard["verdict"], yard["fix"], yard["most_steps"]) == ("exploitable", [YARD_DOOR], None)
    assert (cellar["verdict"], cellar["fix"], cellar["most_steps"]) == ("safe", [], 6)
    assert (infinite["level"], infinite["origin"]) == (None, [-3, 0])
    assert (infinite["endless_spawns"], infinite["fix"]) == ([[-3, 0]], [[[0, 0], [0, 1]]])


@pytest.mark.parametrize(
    "rows, flags, verdict",
    [
        ("...?..E .#####. .......", "", "exploitable"),
        ("...?..E .#####. .......", "--spawn 4,0", "safe"),
        ("...?..E .#####. .......", "--spawn 4,0 --spawn 0,0", "exploitable"),
        ("...?..E .#####. .......", "--closed-cost 1", "safe"),
        ("...?..E .#####. .......", "--closed-cost 99", "exploitable"),
        ("...?..E .#####. .......", "--exit 0,1 --exit 2,0", "safe"),
        ("..?.E", "", "safe"),
        ("..?.E", "--allow-cut-off", "exploitable"),
        (".#.E", "", "safe"),
        (".#.E", "--spawn 0,0 --spawn 2,0", "no route"),
        (".#E", "", "no route"),
        ("#E", "", "safe"),
        (".# #E", "--diagonals either-clear", "no route"),
        (".# #E", "--diagonals always", "safe"),
        ("..?.E ##### ..?.E", "--spawn 0,0 --allow-cut-off --closed-cost 3", "safe"),
        ("..?.E ..?.. ..?..", "", "safe"),
        ("..?.E ..?.. ..?..", "--separate-doors", "exploitable"),
        ("..+.E ..#.. ..+..", "--doors +", "exploitable"),
        ("..+.E ..#.. ..+..", "--gate +", "safe"),
    ],
)
def test_verdicts(tmp_path, rows, flags, verdict):
    assert check(tmp_path, rows, flags)["verdict"] == verdict


@pytest.mark.parametrize(
    "rows, flags, steps",
    [
        ("... ... ..E", "", 4),
        ("... ... ..E", "--diagonals both-clear", 2),
        ("... ... ..E", "--diagonals both-clear --straight-cost 10 --diagonal-cost 21", 4),
        ("... ... ..E", "--diagonals both-clear --straight-cost 10 --diagonal-cost 14", 2),
        (".# .E", "--diagonals both-clear", 2),
        (".# .E", "--diagonals either-clear", 1),
        (".~E ...", "--cost ~=2", 2),
        (".~E ...", "--cost ~=4", 4),
        (".~E ...", "--cost ~=3", 4),
        (".~E ...", "--cost ~=3 --step-order up,down,left,right", 4),
        (".~E ...", "--cost ~=3 --step-order right,left,down,up", 2),
    ],
)
def test_movement_rules(tmp_path, rows, flags, steps):
    assert check(tmp_path, rows, f"--spawn 0,0 {flags}")["most_steps"] == steps


def test_spawns_can_be_set_aside():
    assert level(CASES / "yard.tmx", "--spawn", "5,0")[0] == 0
    assert json.loads(level(CASES / "yard.tmx", "--everywhere", "--json")[1])["spawns"] == []


def test_a_spawn_with_no_route_does_not_hide_an_exploit(
    tmp_path,
):
    result = check(tmp_path, "...?..E#. .#####.## .......##", "--spawn 8,0 --spawn 0,0")
    assert (result["verdict"], result["no_route_spawns"]) == ("no route", [[8, 0]])
    assert result["fix"] == [[[3, 0]]]


def test_a_long_script_is_cut_short():
    step, close = (Event(kind, np.array([(0, 1)])) for kind in (EventKind.STEP, EventKind.CLOSE))
    lines = report._script(Box(10, 20, 5, 5), [close, step] * 9)
    told = ["    Close the door at 11,20. The enemy steps to 11,20."]
    assert lines == told * 4 + ["    (4 more lines, which --json has.)"] + told


def test_a_sealed_enemy(tmp_path):
    out = level(write(tmp_path, ".?E"), "--allow-cut-off")[1]
    assert "Close the door at 1,0.\n  The enemy is now sealed in.\n" in out


def test_a_bad_file_or_level_hides_no_other(tmp_path):
    levels = [
        ldtk_level(name, [int_grid("Exit", values, 3)])
        for name, values in (("Broken", [1, "x", 0]), ("Closed", [0, 0, 0]), ("Good", [1, 0, 0]))
    ]
    files = tmp_path / "gone", write(tmp_path, {"levels": levels}), YARD
    status, out, err = level(*files, "--allow-missing")
    assert status == 2
    causes = (
        "gone: ",
        'level "Broken", layer "Exit": ',
        'level "Closed": it has no exit',
    )
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True))
    assert out.endswith("Checked 2 levels: 1 safe, 1 exploitable; 3 more could not be checked.\n")


def test_the_librarys_refusal_names_the_cell(monkeypatch):
    def refuse(*_, **__):
        error = gridplay.Error(gridplay.Status.LIMIT_EXCEEDED, 9, "too many searches")
        error.array = "grid"
        raise error

    monkeypatch.setattr(gridplay.verdict, "maze_check", refuse)
    path = CASES / "yard.tmj"
    assert level(path) == (2, "", f"error: {path}: cell -1,1: too many searches\n")


@pytest.mark.parametrize(
    "flags, message",
    [
        ("--exit 3", "not a cell"),
        ("--cost Water", "not NAME=COST"),
        ("--cost Water=0", "from 1 to 65535"),
        ("--diagonal-cost 1.4", "as in 10 and 14"),
        ("--link 1,1", "not two cells"),
        ("--link 1,1:1,1", "to itself"),
        ("--diagonals sometimes", "none of never"),
        ("--join-doors --separate-doors", "cannot go with"),
        ("--step-order up,up,left,right", "in some order"),
        ("--diagonal-cost 14", "nothing without --diagonals"),
        ("--everywhere --spawn 0,0", "cannot go with"),
    ],
)
def test_bad_flags(capsys, flags, message):
    with pytest.raises(SystemExit) as raised:
        sys.exit(main(["level", str(YARD), *flags.split()]))
    assert raised.value.code == 2 and message in capsys.readouterr().err


def test_progress(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    assert level(YARD, YARD)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["level", str(YARD)])
    err = capsys.readouterr().err
    assert "\rsolving " in err and err.endswith(" \r") and "\n" not in err


def test_an_exit_on_a_wall_gives_a_warning(tmp_path):
    _, out, _ = level(write(tmp_path, "..##"), "--exit", "3,0")
    assert "Warning: --exit 3,0 is on a wall" in out
    assert "no exit can be reached from either cell" in out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_not_taken_for_an_exploit(capsys, monkeypatch):
    with open("/dev/full", "w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        status = main(["level", str(YARD)])
    assert (status, capsys.readouterr().err) == (2, "error: No space left on device\n")


def test_the_endless_cells_are_runs_along_rows(tmp_path):
    assert check(tmp_path, "...?..E .#####. .......")["endless"] == [
        [0, 0, 3],
        [0, 1, 1],
        [0, 2, 1],
    ]
    assert answer(CASES / "yard.tmj")["endless"][0][:2] == [-3, 0]

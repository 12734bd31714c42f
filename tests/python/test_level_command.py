"""What `gridplay level` prints, draws and exits with."""

import itertools
import json
import random
import sys
from xml.etree import ElementTree

import gridplay
import numpy as np
import pytest
from gridplay import EventKind
from gridplay.commands import progress
from gridplay.commands.level import picture, report
from gridplay.commands.level.doors import Doors
from gridplay.commands.level.drawing import Box
from gridplay.commands.level.verdict import Event
from gridplay.commands.main import main
from level_files import CASES, int_grid, ldtk_level, tile_layer, tmj, write

YARD = CASES / "yard.txt"
YARD_DOOR = [[3, 0], [3, 1]]


@pytest.fixture
def level(capsys):
    def run(*words):
        status = main(["level", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def check(level, tmp_path):
    """The JSON for some rows of text."""

    def run(rows, flags=""):
        status, out, err = level(write(tmp_path, "\n".join(rows.split())), "--json", *flags.split())
        assert not err
        result = json.loads(out)
        assert status == (result["verdict"] != "safe")
        return result

    return run


def test_the_report(level):
    path = CASES / "yard.tmx"
    assert level(path) == (
        1,
        f"""{path}: Tiled map, 7 x 4 cells
  Read: 5 wall cells ("Walls"), 1 door ("Door"), 1 exit cell ("Exit"), 1 spawn cell ("Spawn").
  Rules: steps up, down, left, right; closed doors block; a route must stay open.
  Exploitable: from the spawn cell, a player can keep an enemy from every exit for ever.
  With every door open, an enemy starts at 0,0.
  Over and over:
    The enemy walks 2 steps to 2,0.
    Close the door at 3,0. The enemy walks 5 steps to 0,3.
    Open the door at 3,0. The enemy walks 3 steps to 0,0.
  Fix: hold open the door at 3,0.
""",
        "",
    )


def test_json_is_a_line_for_each_level_in_the_editors_cells(level):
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
def test_verdicts(check, rows, flags, verdict):
    assert check(rows, flags)["verdict"] == verdict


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
        (".~E ...", "--cost ~=3 --step-order right,left,down,up", 2),
    ],
)
def test_movement_rules(check, rows, flags, steps):
    assert check(rows, f"--spawn 0,0 {flags}")["most_steps"] == steps


def test_spawns_can_be_set_aside(level):
    assert level(CASES / "yard.tmx", "--spawn", "5,0")[0] == 0
    assert json.loads(level(CASES / "yard.tmx", "--everywhere", "--json")[1])["spawns"] == []


def test_a_spawn_with_no_route_does_not_hide_an_exploit(check):
    result = check("...?..E#. .#####.## .......##", "--spawn 8,0 --spawn 0,0")
    assert (result["verdict"], result["no_route_spawns"]) == ("no route", [[8, 0]])
    assert result["fix"] == [[[3, 0]]]


def test_a_long_script_is_cut_short():
    step, close = (Event(kind, np.array([(0, 1)])) for kind in (EventKind.STEP, EventKind.CLOSE))
    lines = report._script(Box(10, 20, 5, 5), [close, step] * 9)
    told = ["    Close the door at 11,20. The enemy steps to 11,20."]
    assert lines == told * 4 + ["    (4 more lines, which --json has.)"] + told


def test_a_sealed_enemy(level, tmp_path):
    out = level(write(tmp_path, ".?E"), "--allow-cut-off")[1]
    assert "Close the door at 1,0.\n  The enemy is now sealed in.\n" in out


def distances(grid, closed):
    found = {(x, y): 0 for y, row in enumerate(grid) for x, c in enumerate(row) if c == "E"}
    floor = {(x, y) for y, row in enumerate(grid) for x, c in enumerate(row) if c != "#"} - closed
    queue = list(found)
    for x, y in queue:
        for cell in {(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)} & floor - found.keys():
            found[cell] = found[x, y] + 1
            queue.append(cell)
    return found


def replay(grid, exploit):
    """Follows the script as a game would, and gives the state after each part."""
    (x, y), closed = exploit["start"], set()
    for part in "lead", "loop":
        for event in exploit[part]:
            closed |= {*map(tuple, event.get("close", []))}
            closed -= {*map(tuple, event.get("open", []))}
            if "step" in event:
                left = distances(grid, closed)
                steps = (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)
                x, y = next(cell for cell in steps if left.get(cell) == left[x, y] - 1)
                assert [x, y] == event["step"]
        yield x, y, set(closed)


def test_each_exploit_can_be_replayed_and_each_fix_cures_it(check):
    rng, exploits = random.Random(2), 0
    for _ in range(60):
        grid = [rng.choices(".#?", (6, 2, 2), k=7) for _ in range(6)]
        grid[0][0], grid[5][6] = "E", "."
        flags = rng.choice(["", "--spawn 6,5"]) + rng.choice(["", " --separate-doors"])
        result = check(" ".join(map("".join, grid)), flags)
        if result["verdict"] == "exploitable":
            exploits += 1
            before_loop, after_loop = replay(grid, result["exploit"])
            assert before_loop == after_loop and result["exploit"]["loop"]
            for x, y in itertools.chain(*result["fix"]):
                assert grid[y][x] == "?"
                grid[y][x] = "."
            assert check(" ".join(map("".join, grid)), flags)["verdict"] == "safe"
    assert exploits > 20


@pytest.mark.parametrize("join", [False, True])
def test_doors_are_grouped_as_a_flood_would(join):
    rng = np.random.default_rng(3)
    for _ in range(50):
        cells = rng.random((7, 8)) < 0.55
        gates = rng.choice(3, cells.shape, p=(0.9, 0.05, 0.05)).astype(np.uint32)
        left, expected = {*map(tuple, np.argwhere(cells).tolist())}, []
        while left:
            door = [min(left)]
            for a in door:
                left -= set(door)
                touching = {b for b in left if join and abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1}
                door += touching | {b for b in left if gates[a] == gates[b] != 0}
            expected.append(sorted(map(list, door)))
        doors = Doors.find(cells, gates, join)
        assert [door.tolist() for door in doors.among(cells)] == expected
        assert doors.count == len(expected)


def test_a_bad_file_or_level_hides_no_other(level, tmp_path):
    levels = [
        ldtk_level(name, [int_grid("Exit", values, 3)])
        for name, values in (("Broken", [1, "x", 0]), ("Closed", [0, 0, 0]), ("Good", [1, 0, 0]))
    ]
    status, out, err = level(tmp_path / "gone", write(tmp_path, {"levels": levels}), tmp_path, YARD)
    assert status == 2
    causes = (
        "gone: ",
        'level "Broken", layer "Exit": ',
        'level "Closed": it has no exit',
        f"{tmp_path}: ",
    )
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True))
    assert out.endswith("Checked 2 levels: 1 safe, 1 exploitable; 4 more could not be checked.\n")


def test_the_librarys_refusal_names_the_cell(level, monkeypatch):
    def refuse(*_):
        error = gridplay.Error(gridplay.Status.LIMIT_EXCEEDED, 9, "too many searches")
        error.array = "grid"
        raise error

    monkeypatch.setattr(gridplay.maze, "maze_solve", refuse)
    path = CASES / "yard.tmj"
    assert level(path) == (2, "", f"error: {path}: cell -1,1: too many searches\n")


@pytest.mark.parametrize(
    "flags, message",
    [
        ("--exit 3", "not a cell"),
        ("--cost Water", "not NAME=COST"),
        ("--cost Water=0", "from 1 to 65535"),
        ("--diagonal-cost 1.4", "as in 10 and 14"),
        ("--step-order up,up,left,right", "in some order"),
        ("--diagonal-cost 14", "nothing without --diagonals"),
        ("--everywhere --spawn 0,0", "cannot go with"),
    ],
)
def test_bad_flags(capsys, flags, message):
    with pytest.raises(SystemExit) as raised:
        sys.exit(main(["level", str(YARD), *flags.split()]))
    assert raised.value.code == 2 and message in capsys.readouterr().err


def test_progress(level, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    assert level(YARD, YARD)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = level(YARD, YARD)[2]
    assert "\rsolving " in err and err.endswith(" \r") and "\n" not in err


def texts(svg):
    """matplotlib draws text as outlines, after a comment that holds it."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    return [node.text.strip() for node in ElementTree.parse(svg, parser).iter(ElementTree.Comment)]


def test_names_stay_text(level, tmp_path):
    name, shown = "$\\frac$\x1b[2J\n\ud800<b>", "$\\frac$\\x1b[2J\\n\\ud800<b>"
    path = write(tmp_path, {"levels": [ldtk_level(name, [int_grid(name, [1, 0, 0], 3)])]})
    status, out, _ = level(path, "--exits", name, "--picture", tmp_path / "out.svg")
    assert status == 0 and out.count(shown) >= 2 and "\x1b" not in out
    assert f"level, {shown}".replace("<b>", "&lt;b&gt;") in texts(tmp_path / "out.svg")
    assert json.loads(level(path, "--exits", name, "--json")[1])["level"] == name
    assert shown in level(write(tmp_path, tmj([tile_layer(name, [])])))[2]


def test_the_picture_shows_the_exploit_and_the_fix(level, tmp_path):
    from matplotlib.colors import to_rgb
    from matplotlib.image import imread

    for name in "out.svg", "out.png":
        assert level(CASES / "yard.tmx", "--cost", "Pond=2", "--picture", tmp_path / name)[0] == 1
    legend = {"The loop", "Door to hold open", "Spawn", "Exit", "Costs more"}
    assert legend | {"Exploitable; hold open 1 of 1 door"} <= set(texts(tmp_path / "out.svg"))
    is_fix = np.abs(imread(tmp_path / "out.png")[..., :3] - to_rgb(picture.FIX)).max(axis=2) < 0.01
    assert is_fix.sum() > picture.CELL_PIXELS**2


@pytest.mark.parametrize("times", [40, 9000])
def test_a_large_level_gets_a_close_up(level, tmp_path, times):
    rows = [row + "#######" * times for row in YARD.read_text().split()]
    assert level(write(tmp_path, "\n".join(rows)), "--picture", tmp_path / "out.svg")[::2] == (
        1,
        "",
    )
    assert "The exploit, close up" in texts(tmp_path / "out.svg")


def test_a_crowded_picture_keeps_the_unsafe_levels(level, tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "MAX_PANELS", 2)
    level(write(tmp_path, ".E"), CASES / "castle.ldtk", YARD, "--picture", tmp_path / "out.svg")
    shown = texts(tmp_path / "out.svg")
    assert {"castle.ldtk, Yard", "yard.txt"} <= set(shown) and "Safe" not in shown
    assert any(text.startswith("2 of 4 levels") for text in shown)


def test_a_picture_that_cannot_be_saved_loses_nothing(level, tmp_path):
    status, out, err = level(YARD, "--picture", tmp_path / "gone/out.png")
    assert status == 2 and "Exploitable" in out and "out.png" in err
    path = write(tmp_path, ".E")
    assert level(path, "--picture", path)[0] == 2 and path.read_text() == ".E"


def test_an_exit_on_a_wall_gives_a_warning(level, tmp_path):
    _, out, _ = level(write(tmp_path, "..##"), "--exit", "3,0")
    assert "Warning: --exit 3,0 is on a wall" in out
    assert "no exit can be reached from any of the 2 cells" in out


def test_a_picture_is_never_handed_to_tex(level, tmp_path):
    status, _, err = level(YARD, "--picture", tmp_path / "level.pgf")
    assert status == 2 and "must end in .png, .svg or .pdf" in err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_not_taken_for_an_exploit(level, monkeypatch):
    with open("/dev/full", "w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        status, _, err = level(YARD)
    assert (status, err) == (2, "error: No space left on device\n")

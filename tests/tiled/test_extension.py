"""Uses the extension in a real Tiled that has no screen, with the real command."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import pytest

TOP = Path(__file__).resolve().parents[2]
CRYPT = TOP / "examples/levels/crypt.tmx"
RING = ["...?..E", ".#####.", "......."]
TWO_DOORS = ["...#", ".?.#", "?.E#"]
# Tiled would otherwise ask its website for news.
SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
COMMAND = f"""#!{sys.executable} -B
import runpy, sys
sys.path.insert(0, {str(TOP / "examples/python")!r})
runpy.run_module("gridplay", run_name="__main__")
"""


@pytest.fixture
def check(tmp_path):
    def check_doors(level, *, installed=True, agree=False, remove=None):
        record, programs, config = (tmp_path / name for name in ("record", "bin", "config"))
        extensions = config / "tiled/extensions"
        for folder in programs, extensions, config / "mapeditor.org":
            folder.mkdir(parents=True)
        (config / "mapeditor.org/tiled.conf").write_text(SETTINGS)
        if installed:
            (programs / "gridplay").write_text(COMMAND)
            (programs / "gridplay").chmod(0o755)
        shutil.copy(TOP / "examples/tiled/check-doors.js", extensions)
        steps = json.dumps({"agree": agree, "remove": remove})
        (extensions / "driver.js").write_text(
            f"const RECORD = {json.dumps(str(record))}, STEPS = {steps};\n"
            + Path(__file__).with_name("driver.js").read_text()
        )
        environment = {
            "HOME": tmp_path,
            "LANG": "C.UTF-8",
            "PATH": programs,
            "QT_QPA_PLATFORM": "offscreen",
            "XDG_CONFIG_HOME": config,
        }
        command = [shutil.which("tiled"), "--new-instance", level]
        with subprocess.Popen(command, env=environment, cwd=tmp_path) as editor:
            deadline = time.monotonic() + 120
            while not record.exists() and editor.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
            editor.kill()
        seen = json.loads(record.read_text())
        assert "thrown" not in seen and seen["unchanged"]
        return seen

    return check_doors


def tmx(folder, rows, *, name="level.tmx", door_name="Oak"):
    """A map with an object for each wall, door, exit and spawn."""
    layers = {"#": "Walls", "?": "Doors", "E": "Exits", "S": "Enemies"}
    cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    size = {"width": str(len(rows[0])), "height": str(len(rows))}
    top = Element("map", size, orientation="orthogonal", tilewidth="16", tileheight="16")
    for mark, layer in layers.items():
        places = [{"x": str(16 * x), "y": str(16 * y)} for x, y, cell in cells if cell == mark]
        group = SubElement(top, "objectgroup", name=layer) if places else None
        for place in places:
            label = door_name if mark == "?" else ""
            SubElement(group, "object", place, width="16", height="16", name=label)
    ElementTree(top).write(folder / name, encoding="utf-8")
    return folder / name


def texts(seen):
    """The issues, without the time and the file's name that each begins with."""
    return [text.split(".tmx: ", 1)[1] for _, text in seen["issues"]]


def test_it_selects_the_endless_cells_and_a_click_goes_to_the_door(check, tmp_path):
    level = tmx(tmp_path, RING)
    saved = level.read_bytes()
    seen = check(level)
    assert seen["selected"] == [[0, 0], [1, 0], [2, 0], [0, 1], [0, 2]]
    assert seen["alerts"][0].startswith("Exploitable") and not seen["questions"]
    (text,) = texts(seen)
    assert text.startswith('The door "Oak" at 3,0 can keep an enemy')
    assert seen["clicks"] == [{"selected": [[3, 0]], "centre": [56, 8]}]
    assert level.read_bytes() == saved


def test_it_lists_each_wide_door_of_the_sample(check):
    seen = check(CRYPT)
    doors = sorted(click["selected"] for click in seen["clicks"])
    assert doors == [[[11, 3], [11, 4]], [[22, 3], [22, 4]]]


def test_it_heeds_the_settings_beside_the_map(check, tmp_path):
    (tmp_path / "gridplay.toml").write_text('accept = ["3,0"]\n')
    seen = check(tmx(tmp_path, RING))
    assert seen["alerts"][0].startswith("Safe") and "Accepted doors" in seen["alerts"][0]
    assert (seen["selected"], seen["issues"]) == ([], [])


def test_a_level_with_spawns_is_safe_only_from_them(check, tmp_path):
    seen = check(tmx(tmp_path, [*RING[:2], "......S"]))
    assert seen["alerts"][0].startswith(
        "Safe: a player cannot keep an enemy that starts at a spawn walking"
    )
    assert len(seen["selected"]) == 5 and not seen["issues"]


def test_a_chase_names_where_the_player_stands(check, tmp_path):
    (tmp_path / "gridplay.toml").write_text("chase = true\n")
    seen = check(tmx(tmp_path, [row.replace("E", ".") for row in RING]))
    (text,) = texts(seen)
    assert "with the player at" in text and seen["selected"] == []


def test_each_leg_of_a_route_has_its_verdict(check, tmp_path):
    (tmp_path / "gridplay.toml").write_text('route = "Enemies to Exits to Enemies"\n')
    seen = check(tmx(tmp_path, ["S..?..E", *RING[1:]]))
    assert "Leg 1 of 2. Exploitable" in seen["alerts"][0] and "Leg 2 of 2" in seen["alerts"][0]
    assert [text.split(":")[0] for text in texts(seen)] == ["Enemies to Exits", "Exits to Enemies"]


def test_it_says_when_no_door_does_it_alone(check, tmp_path):
    seen = check(tmx(tmp_path, TWO_DOORS))
    assert "No door does it alone" in seen["alerts"][0]
    assert seen["selected"] and not seen["issues"]


def test_it_lists_a_spawn_with_no_route(check, tmp_path):
    seen = check(tmx(tmp_path, ["S#.?E"]))
    assert seen["alerts"][0].startswith("No route")
    assert "The spawn at 0,0 has no route to an exit." in texts(seen)
    assert seen["clicks"][-1]["selected"] == [[0, 0]]


def test_names_stay_text(check, tmp_path):
    door = '<b>T\u00fcr</b> "1"'
    seen = check(tmx(tmp_path, RING, name="-a 'b' $(c); \u00e9.tmx", door_name=door))
    assert "-a 'b' $(c); \u00e9.tmx: " in seen["issues"][0][1] and door in texts(seen)[0]
    assert "<b>" not in seen["alerts"][0]


def test_a_map_that_cannot_be_checked_gets_the_reason(check, tmp_path):
    seen = check(tmx(tmp_path, ["#.?.."]))
    ((kind, text),) = seen["issues"]
    assert kind == "error" and "--chase" in text
    assert "could not be checked" in seen["alerts"][0]


def test_it_says_how_to_install_the_command(check):
    seen = check(CRYPT, installed=False)
    assert "pip install" in seen["alerts"][0] and not seen["issues"]


@pytest.mark.parametrize("agree", [False, True])
def test_unsaved_changes_are_saved_first_or_nothing_is_checked(check, tmp_path, agree):
    level = tmx(tmp_path, ["S#.?E"])
    seen = check(level, remove="Enemies", agree=agree)
    assert len(seen["questions"]) == 1
    assert [alert.split(":")[0] for alert in seen["alerts"]] == ["Safe"] * agree
    assert ("Enemies" in level.read_text()) != agree

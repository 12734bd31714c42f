"""gridplay.toml, and folders of levels."""

import json
import os

import pytest
from level_files import CASES, drawn, ldtk_drawn, write
from level_runs import answer, level, refusal

LOOP, CORRIDOR = "...?..E .#####. .......", "#.?.E"


@pytest.fixture
def maps(tmp_path):
    (tmp_path / "maps/boss").mkdir(parents=True)
    write(tmp_path, drawn(CORRIDOR), "maps/hall.tmj")
    write(tmp_path, drawn(LOOP), "maps/boss/yard.tmj")
    return tmp_path / "maps"


def configure(maps, text):
    return write(maps.parent, text, "gridplay.toml")


def test_format_1_is_read_as_it_always_was():
    """That file is as people have stored theirs. Never change it, or what it is expected to mean."""
    _, out, err = level(CASES / "format-1", "--json")
    west, east, yard = map(json.loads, out.splitlines())
    assert err == "Checked 3 levels: 3 safe.\n"
    rules = {
        "step_order": ["right", "left", "down", "up"],
        "any_ties": False,
        "links_only": False,
        "chase": False,
        "allow_cut_off": False,
        "diagonals": "both-clear",
        "straight_cost": 10,
        "diagonal_cost": 14,
        "closed_cost": 99,
        "separate_doors": True,
        "costs": {"~": 3},
        "gates": ["L"],
    }
    assert rules.items() <= yard["rules"].items()
    assert yard["grid"] == ["...?..E", ".#####.", ".......", "?#?#?#E"]
    assert (yard["spawns"], yard["links"]) == ([[0, 0], [1, 2]], [[6, 2, 6, 0, 10]])
    assert (yard["accepted"], yard["fix"]) == ([[[3, 0]]], None)
    assert (west["accepted"], east["accepted"], west["rules"]["chase"]) == ([[[3, 0]]], [], True)


def test_a_folder_fails_only_on_something_new(maps):
    status, out, _ = level(maps)
    assert status == 1 and out.endswith("Checked 2 levels: 1 safe, 1 exploitable.\n")
    configure(maps, '[files."maps/boss/yard.tmj"]\naccept = ["3,0"]')
    status, out, _ = level(maps)
    assert status == 0 and "1. 3,0: a detour of 8; accepted" in out
    write(maps, drawn(LOOP), "new.tmj")
    assert level(maps)[0] == 1


def test_an_accepted_door_that_is_no_longer_at_fault_is_reported(maps):
    configure(maps, '[files."maps/hall.tmj"]\naccept = ["2,0", "1,0", "40,40"]')
    assert answer(maps / "hall.tmj")["needlessly_accepted"] == [[2, 0], [1, 0], [40, 40]]
    out = level(maps)[1]
    assert "needlessly accepted: 2,0; 1,0 and 40,40." in out
    assert "No longer at fault: 3 accepted doors." in out


def test_later_settings_replace_earlier_ones_but_cells_add_up(maps):
    configure(
        maps,
        """closed-cost = 1
        exit = "1,2"
        separate-doors = true
        [files."**/*.tmj"]
        closed-cost = 2
        [files."maps/boss"]
        closed-cost = 3
        exit = [[2, 2]]""",
    )
    yard = maps / "boss/yard.tmj"
    assert answer(yard)["rules"]["closed_cost"] == 3
    result = answer(yard, "--closed-cost 0 --exit 3,2 --join-doors")
    assert (result["rules"]["closed_cost"], result["rules"]["separate_doors"]) == (0, False)
    assert result["grid"][2] == ".EEE..."


def test_the_nearest_file_is_used_unless_one_is_chosen(maps, monkeypatch):
    outer = configure(maps, "closed-cost = 1\nstraight-cost = 5")
    write(maps, "closed-cost = 2", "boss/gridplay.toml")
    monkeypatch.chdir(maps / "boss")
    rules = answer("yard.tmj")["rules"]
    assert (rules["closed_cost"], rules["straight_cost"]) == (2, 1)
    assert answer("../hall.tmj")["rules"]["closed_cost"] == 1
    assert answer("yard.tmj", f"--config {outer}")["rules"]["closed_cost"] == 1


def test_a_levels_cells_move_with_it_in_a_world(tmp_path):
    levels = [ldtk_drawn("A", "#", worldX=0, worldY=0), ldtk_drawn("B", LOOP, worldX=10, worldY=0)]
    path = write(tmp_path, {"levels": levels}, "all.ldtk")
    write(tmp_path, '[files."all.ldtk".levels.B]\naccept = "3,0"', "gridplay.toml")
    assert answer(path, "--world")["accepted"] == [[[4, 0]]]
    assert answer(path, "--level B")["accepted"] == [[[3, 0]]]


@pytest.mark.parametrize(
    "text, message",
    [
        ('wals = "Rock"', '"wals" is no key here; did you mean walls?'),
        ("closed_cost = 1", "did you mean closed-cost?"),
        ("json = true", '"json" is no key here'),
        ('[files."maps/*"]\nformat = 1', 'files."maps/*": "format" is no key here'),
        ('[files."maps/*".levels.A]\nchase = true', "it takes exit, spawn, door, link, accept"),
        ('[files."maps/*".levels.A]\naccept = "1,1"', 'the level "A", which it lacks'),
        ('[files."mpas/*"]', "it matches no file"),
        ('[files."/maps"]', "a path from this file's folder"),
        ('[files.""]', "a path from this file's folder"),
        ('files = "maps"', "it must hold tables"),
        ("exclude = 3", "exclude: a pattern is"),
        ("format = 2", "reads format 1"),
        ('chase = "yes"', "chase: it must be true or false"),
        ("walls = true", "walls: it must be NAME"),
        ("accept = [3, 0]", "not a cell, such as 12,7"),
        ("diagonal-cost = 1.4", "as in 10 and 14"),
        ('everywhere = true\nspawns = "S"', "everywhere cannot go with spawns"),
        ("walls = Rock", "not valid TOML: Invalid value (at line 1, column 9)"),
        ("a = " + "[" * 9999, "nesting is deeper"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(maps, text, message):
    configure(maps, text)
    assert message in refusal(maps / "hall.tmj")


def test_what_a_folder_holds_besides_levels(maps):
    others = {"notes.txt": "To do: more maps", "set.json": {"type": "tileset"}, "a.png": b"\0"}
    for name, content in (others | {".old.tmj": "{", "rules.tmx": "<"}).items():
        write(maps, content, name)
    configure(maps, 'exclude = "**/rules.tmx"')
    os.symlink(maps, maps / "boss/again")
    status, out, err = level(maps)
    assert (status, err) == (1, "")
    assert out.endswith(
        'Skipped as not levels: "notes.txt", "set.json".\nChecked 2 levels: 1 safe, 1 exploitable.\n'
    )
    assert level(maps / "rules.tmx")[0] == level(maps / "notes.txt")[0] == 2
    write(maps, '{"layers": [', "cut.json")
    assert level(maps)[0] == 2


def test_a_folder_with_no_levels_is_not_safe(tmp_path):
    assert "has no levels" in refusal(tmp_path)
    write(tmp_path, "To do: a map", "notes.txt")
    assert "none of these is a level" in refusal(tmp_path)


def test_a_folders_maps_are_checked_alone_or_in_their_world(maps):
    write(maps, {"maps": [{"fileName": "hall.tmj"}]}, "all.world")
    for flags, first in ([], "hall.tmj"), (["--world"], "all.world"):
        lines = level(maps, "--json", *flags)[1].splitlines()
        assert [os.path.basename(json.loads(line)["file"]) for line in lines] == [first, "yard.tmj"]

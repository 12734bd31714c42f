"""From --names to --init to --accept-all."""

import json
import os
import shlex
import shutil
import tomllib

import pytest
from gridplay.commands.level.options import flags
from gridplay.commands.level.options.config import Configs
from level_files import CASES, PARSER, ROOT, drawn, ldtk_drawn, object_layer, thing, write
from level_runs import answer, level, refusal, saved

LOOP = "S..?..E .#####. ......."


def config_in(folder):
    return tomllib.loads((folder / "gridplay.toml").read_text())


def test_names_lists_what_the_command_would_refuse():
    assert level(CASES / "roles/case-water.txt", "--names", "--walls", "W") == (
        0,
        """Name  Cells  Role   First cell
W        33  walls  0,0
?         1  doors  4,1
E         1  exits  7,1
.        15  none   2,1
S         1  none   1,1
w         3  none   3,3
""",
        "",
    )
    assert "In doubt, in ladder-as-wall.ldtk, L: the walls" in level(CASES / "roles", "--names")[1]


def test_a_name_is_listed_once_for_all_the_levels(tmp_path):
    path = write(tmp_path, {"levels": [ldtk_drawn("A", "#.E"), ldtk_drawn("B", "##??")]})
    lines = list(map(json.loads, level(path, "--names", "--json")[1].splitlines()))
    assert [(e["name"], e["cells"], e["first"], e["level"], e["roles"]) for e in lines[::2]] == [
        ("Walls", 3, [0, 0], "A", ["walls"]),
        ("Doors", 2, [2, 0], "B", ["doors"]),
        ("Exit", 1, [2, 0], "A", ["exits"]),
    ]


@pytest.mark.parametrize(
    "case", sorted(CASES.glob("roles/*")) + sorted(CASES.glob("misread/*")), ids=lambda c: c.name
)
def test_init_changes_no_answer(tmp_path, case):
    path = shutil.copy(case, tmp_path)
    before = level(path, "--json")
    assert level(path, "--init")[0] == 0
    after = level(path, "--json")
    assert (after[0], after[2]) == (before[0], before[2])
    if before[1]:
        assert json.loads(after[1])["grid"] == json.loads(before[1])["grid"]


def test_init_states_what_is_sure_and_leaves_the_rest_in_comments(tmp_path):
    shutil.copy(CASES / "roles/background-walls.tmx", tmp_path)
    assert "with 1 doubt" in level(tmp_path, "--init")[1]
    stated = {"format": 1, "doors": ["Door"], "exits": ["Exit"], "spawns": ["Enemy"], "floor": []}
    assert config_in(tmp_path) == stated
    text = (tmp_path / "gridplay.toml").read_text()
    assert '# walls = ["Walls", "BackgroundWalls"]' in text and 'no role: "Ground"' in text
    assert "replaces no file" in refusal(tmp_path, "--init")
    assert (tmp_path / "gridplay.toml").read_text() == text


def test_init_keeps_a_tile_that_says_it_is_no_wall(tmp_path):
    shutil.copy(CASES / "roles/collides-false.tmx", tmp_path)
    level(tmp_path, "--init")
    assert {"walls": ["Walls"], "floor": ["Walls/collides=false"]}.items() <= config_in(
        tmp_path
    ).items()


def test_init_does_not_hide_a_file_above(tmp_path):
    (tmp_path / "maps").mkdir()
    write(tmp_path, "", "gridplay.toml"), write(tmp_path, ".?E", "maps/a.txt")
    assert "replaces no file" in refusal(tmp_path / "maps", "--init")


def test_one_map_is_checked_by_the_names_of_the_whole_game(tmp_path):
    doors = object_layer("Things", thing("Door 1", 1), thing("Door 2", 3))
    first = write(tmp_path, drawn("S...E #####", doors), "a.tmj")
    write(tmp_path, drawn("S.E ###", object_layer('Old "gate"\n', thing("", 1))), "b.tmj")
    level(tmp_path, "--init")
    assert config_in(tmp_path)["doors"] == ["Door *", 'Old "gate"\n']
    assert answer(first)["door_count"] == 2
    assert "matches nothing" in refusal(first, "--doors", "Door *", "--doors", "*gate*")
    write(tmp_path, 'doors = ["Door *", "Gaet"]', "gridplay.toml")
    assert '"Gaet" matches nothing' in refusal(first)


def test_init_writes_the_flags_that_it_is_given(tmp_path):
    words = shlex.split(
        "--walls X --floor , --gate L --cost ~=3 --door 1,0 --link 0,0:2,0 --accept 1,0 --accept L "
        "--diagonals always --step-order left,up,down,right --join-doors --big-tiles cell "
        """--route 'a to "b to c"' --chase-seconds 9"""
    )
    path = saved(tmp_path, "a..L~XE")
    given = Configs(None, flags.given_by(PARSER.parse_args([str(path), *words]))).settings_of(path)
    assert level(path, "--init", *words)[0] == 0
    stored = Configs(None, {}).settings_of(path)
    for flag in flags.FLAGS.values():
        if f"--{flag.key}" in words:
            values = getattr(stored, flag.field), getattr(given, flag.field)
            assert list(values[0]) == list(values[1]) if flag.repeats else values[0] == values[1]


def test_a_door_is_accepted_by_its_name(tmp_path):
    doors = object_layer("Doors", thing("Chapel", 3), thing("Vault", 5, 3, 2))
    path = saved(tmp_path, drawn("S.....E .#####. ....... #####..", doors))
    result = answer(path, "--accept chapel --accept Vault")
    assert (result["verdict"], result["needlessly_accepted"]) == ("safe", [[5, 3]])
    status, _, err = level(path, "--accept", "Chapl")
    assert (status, err) == (1, 'warning: --accept "Chapl" names no door\n')


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Ours\nclosed-cost   = 0 # keep\n",
        "# Ours\r\nclosed-cost = 0\r\n",
        "[files.'a[[]1].tmj']\naccept = '0,0'  # keep\n\n# Next\n[files.'*']\nchase = false",
        "[files.'a[[]1].tmj']\naccept = [\n  [0, 0],  # keep\n]\n",
        "files = { '*' = { chase = false } }  # keep\n",
        "files.'*'.chase = false  # keep\nclosed-cost = 0\n",
        "files.'a[[]1].tmj'.chase = false  # keep\nclosed-cost = 0\n",
        "[files.'a[[]1].tmj']\nchase = false\n\n# Next\n[files.'b.ldtk']\nlevels = { A = {} }\n",
        "[files.'b.ldtk'.levels.A]\naccept = []\n[files.'*']\n[files.'b.ldtk'] # keep\nchase = false\n",
    ],
)
def test_accept_all_keeps_the_file_and_makes_the_run_pass(tmp_path, text):
    write(tmp_path, drawn(LOOP), "a[1].tmj")
    write(tmp_path, {"levels": [ldtk_drawn("A", LOOP), ldtk_drawn("B", LOOP)]}, "b.ldtk")
    config = write(tmp_path, text, "gridplay.toml")
    status, out, err = level(tmp_path, "--accept-all", "--no-fix")
    assert (status, err) == (0, "") and out.startswith("Accepted 3 doors in ")
    assert level(tmp_path)[0] == 0
    written = config.read_bytes().decode()
    kept = [line for line in text.splitlines(True) if "accept" not in line and "{" not in line]
    assert all(line in written for line in kept) and written.count("#") == text.count("#")
    assert written.count("# Next\n[") == text.count("# Next")
    assert ("\r" in text) == (written.count("\r\n") == written.count("\n"))
    assert level(tmp_path, "--accept-all")[0] == 0 and config.read_bytes().decode() == written


@pytest.mark.parametrize("words", [["--chase"], ["--world"], ["--separate-doors"]])
def test_accept_all_starts_a_file(tmp_path, words):
    maps = [ldtk_drawn("A", "#", worldX=0, worldY=0), ldtk_drawn("B", LOOP, worldX=10, worldY=0)]
    path = write(tmp_path, {"levels": maps}, "all.ldtk")
    words = *words, *(["--level", "B"] if words != ["--world"] else [])
    assert (level(path, *words)[0], level(path, *words, "--accept-all")[0]) == (1, 0)
    assert config_in(tmp_path) == {"files": {"all.ldtk": {"levels": {"B": {"accept": ["3,0"]}}}}}


def test_accept_all_takes_doors_that_loop_only_together(tmp_path):
    path = saved(tmp_path, "S?????. .?????. .?????E")
    words = path, "--spawns", "S", "--separate-doors"
    fix = answer(path, "--spawns S --separate-doors")["fix"]
    assert level(*words, "--accept-all")[0] == 0
    assert len(config_in(tmp_path)["files"]["level"]["accept"]) == len(fix)


def test_no_route_cannot_be_accepted(tmp_path):
    assert level(saved(tmp_path, ".?#E"), "--accept-all")[0] == 1
    assert not (tmp_path / "gridplay.toml").exists()


def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path, config = saved(tmp_path, drawn(LOOP)), write(tmp_path, "# Ours\n", "gridplay.toml")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal(path, "--accept-all")
    assert config.read_text() == "# Ours\n" and len(os.listdir(tmp_path)) == 2


def test_a_linked_file_stays_a_link_and_keeps_its_mode(tmp_path):
    real = write(tmp_path, "", "shared.toml")
    real.chmod(0o640)
    (tmp_path / "gridplay.toml").symlink_to(real)
    assert level(saved(tmp_path, drawn(LOOP)), "--accept-all")[0] == 0
    assert "3,0" in real.read_text() and real.stat().st_mode & 0o777 == 0o640


def test_the_sample_game_passes():
    assert level(ROOT / "examples/levels/game")[1].endswith("Checked 2 levels: 2 safe.\n")

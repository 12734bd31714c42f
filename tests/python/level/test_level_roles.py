"""A level is never safe on a guess, and the flags that a question gives settle it."""

import re
import shlex

import pytest
from gridplay.commands.level.check import readings
from level_files import (
    CASES,
    drawn,
    ldtk_drawn,
    object_layer,
    properties,
    read,
    rows,
    thing,
    tile_layer,
    tmj,
    write,
)
from level_runs import answer, check, level, refusal, saved

ROLES = CASES / "roles"
LOOP = "S..?..E .#####. ......."


@pytest.mark.parametrize(
    "name, flags, walls",
    [
        ("case-water.txt", "--walls W --spawns S --cost w=3", 33),
        ("collides-false.tmx", "", 33),
        ("collides-on-objects.tmx", "--walls Ground/collides", 5),
        ("background-walls.tmx", "--floor BackgroundWalls", 33),
        ("ladder-as-wall.ldtk", "--floor ladder", 5),
        ("full-layer.ldtk", "--chase --floor Walls:2", 33),
    ],
)
def test_levels_that_were_taken_for_safe(name, flags, walls):
    result = answer(ROLES / name, flags)
    assert (result["verdict"], "".join(result["grid"]).count("#")) == ("exploitable", walls)


def offered(question):
    """The complete sets of flags in a question."""
    found = re.findall(r"(?:give|or else|or) (--.*?)(?= if |, or | or |;| for each|$)", question)
    return [shlex.split(each) for each in found if not re.search("NAME|SPAWN", each)]


@pytest.mark.parametrize(
    "name, flags, thing_in_doubt, statuses",
    [
        ("background-walls.tmx", "", '"BackgroundWalls"', [0, 1]),
        ("key-to-exit.tmx", "", '"Key to exit"', [0, 1, 0]),
        ("ladder-as-wall.ldtk", "", '"ladder"', [0, 1]),
        ("lane-a.txt", "--spawns S", "2,1", [0, 1]),
        ("paired-exits.tmx", "--spawns spawn_*", "--route", [0]),
        ("full-layer.ldtk", "--chase", '"Walls:2"', [1]),
        ("../editors/big_tile_wide.tmx", "", '"tile:5"', [0, 1]),
    ],
)
def test_following_a_question_works_at_the_first_try(name, flags, thing_in_doubt, statuses):
    words = ROLES / name, *flags.split()
    question = refusal(*words).strip()
    assert thing_in_doubt in question
    assert [level(*words, *more)[0] for more in offered(question)] == statuses


def row_of(tmp_path, layer, *things, flags=""):
    content = drawn("#?E...", object_layer(layer, *things))
    return rows(read(write(tmp_path, content), *flags.split())[0])[3:]


@pytest.mark.parametrize(
    "layer, name, own, flags, expected",
    [
        ("Doors", "Wall", {}, "", "#.."),
        ("Doors", "Enemy", {}, "", "..."),
        ("Doors", "Monster closet", {}, "", "?.."),
        ("Doors", "Door to throne room", {}, "", "?.."),
        ("Doors", "No door", {}, "", "..."),
        ("Doors", "Door no 2", {}, "", "?.."),
        ("Doors", "Hatch", {"door": False}, "", "..."),
        ("Doors", "Hatch", {"solid": True}, "--walls solid", "?.."),
        ("Exits", "Gate", {}, "", "?.."),
        ("Exits", "Gate", {}, "--exits Exit*", "E.."),
        ("Things", "Wall", {"collides": False}, "", "..."),
        ("Walls", "Rock", {"solid": False}, "--walls Walls", "#.."),
        ("Collisions", "Water", {"wall": False}, "", "#.."),
        ("Enemies", "Bat", {"solid": True}, "", "..."),
        (
            "Doors",
            "Hatch",
            {},
            "--floor Hatch --doors Doors --gate Hatch --exits Hatch --exits Exit",
            "...",
        ),
    ],
)
def test_what_a_thing_says_of_itself(tmp_path, layer, name, own, flags, expected):
    item = thing(name, 3, properties=properties(**own))
    assert row_of(tmp_path, layer, item, flags=flags) == expected


def test_a_gate_among_the_exits_is_the_exit_if_nothing_else_is(tmp_path):
    result = check(tmp_path, drawn("#?..", object_layer("Exits", thing("Gate", 3))))
    assert result["grid"] == ["#?.E"]
    assert result["warnings"] == ["an exit takes the place of a door at 3,0"]


def test_a_wall_among_the_doors_is_not_the_reason_for_safe(tmp_path):
    doors = object_layer("Doors", thing("East wall", 3))
    path = saved(tmp_path, drawn("S.....E .#####? .......", doors))
    question = refusal(path).strip()
    assert [level(path, *more)[0] for more in offered(question)] == [1, 0]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("tile:2-3", ".##.#.E"),
        ("A/tile:2-3", ".##...E"),
        ("a/*rock", "#.....E"),
        ("Cave/B/Rock", ".....#E"),
        ("Cave/B", "....##E"),
        ("B/path=a/b", ".....#E"),
        ("path=a/b", "#....#E"),
    ],
)
def test_a_name_in_one_layer_and_a_range(tmp_path, name, expected):
    inner = tile_layer("B", [0, 0, 0, 0, 2, 1, 0], 7, 1)
    group = {"type": "group", "name": "Cave", "layers": [inner]}
    tiles = [{"id": 0, "type": "Rock", "properties": properties(path="a/b")}]
    layers = tile_layer("A", [1, 2, 3, 4, 0, 0, 0], 7, 1), group
    path = write(tmp_path, tmj(layers, 7, 1, tilesets=[{"firstgid": 1, "tiles": tiles}]))
    assert rows(read(path, "--walls", name, "--exit", "6,0")[0]) == expected
    assert '"B/tile:4" matches nothing' in refusal(path, "--walls", "B/tile:4")


def test_a_character_matches_only_itself(tmp_path):
    assert '"w" is none of' in refusal(saved(tmp_path, "Ww?E"), "--walls", "W")
    assert check(tmp_path, "Ww#?E", "--walls W --floor w --floor #")["grid"] == ["#..?E"]


def test_a_roles_only_name_is_not_doubted(tmp_path):
    content = drawn("..?.E .....", object_layer("Things", thing("Stone wall", 2, 1)))
    assert check(tmp_path, content)["verdict"] == "safe"


def test_an_unclear_exit_beside_a_goal(tmp_path):
    things = object_layer("Things", thing("Key to exit", 1), thing("Goal", 6))
    assert '"Key to exit"' in refusal(saved(tmp_path, drawn(LOOP.replace("E", "."), things)))


def test_a_tiled_layer_of_walls_with_the_floor_in_it(tmp_path):
    numbers = [2 if cell == "#" else 1 for cell in LOOP.replace(" ", "")]
    content = drawn(LOOP.replace("#", "."), tile_layer("Walls", numbers, 7, 3))
    assert "next to no floor" in refusal(path := saved(tmp_path, content), "--chase")
    assert answer(path, "--floor Walls/tile:1")["verdict"] == "exploitable"


def test_two_rows_of_different_tiles_are_one_large_door(tmp_path):
    def lane(*tiles):
        numbers = [0, *tiles[:3], 0, 0, *tiles[3:], 0]
        return saved(
            tmp_path, drawn("S...E ..... #####", tile_layer("Gate", numbers + [0] * 5, 5, 3))
        )

    assert (level(lane(1, 2, 3, 4, 5, 6))[0], level(lane(1, 1, 1, 1, 1, 1))[0]) == (0, 2)


def test_more_doubts_than_can_be_tried(tmp_path, monkeypatch):
    things = (thing(f"{kind} wall", x, 2) for x, kind in enumerate(("Red", "Old", "Low")))
    path = saved(tmp_path, drawn("S?E ### ...", object_layer("Things", *things)))
    assert level(path)[0] == 0
    monkeypatch.setattr(readings, "MAX_READINGS", 7)
    question = refusal(path).strip()
    assert "too many readings" in question and level(path, *offered(question)[0])[0] == 0


def test_a_projects_names_are_listed_once(tmp_path):
    levels = [ldtk_drawn(name, text) for name, text in zip("ABCD", ("#?.", "#?.", "#.E", "#.E"))]
    _, out, err = level(write(tmp_path, {"levels": levels}))
    assert (out + err).count("Names: ") == 1 and err.count("it has no exit") == 2


def test_a_fault_of_ours_in_one_level_does_not_stop_a_folder(tmp_path, monkeypatch):
    real = readings.judge_reading
    monkeypatch.setattr(readings, "judge_reading", lambda l: real(l) if l.box.width > 2 else 1 // 0)
    write(tmp_path, "?E", "a.txt"), write(tmp_path, ".?E", "b.txt")
    status, out, err = level(tmp_path)
    assert status == 2 and "a.txt: a fault in gridplay itself" in err
    assert out.endswith("1 safe; 1 more could not be checked.\n")


def test_an_answer_keeps_the_floor_of_gridplay_toml(tmp_path):
    things = thing("Back wall", 3, 2), thing("Wall 9", 2, 2)
    path = saved(tmp_path, drawn(LOOP, object_layer("Things", *things)))
    write(tmp_path, 'floor = "Wall 9"', "gridplay.toml")
    assert [level(path, *more)[0] for more in offered(refusal(path).strip())] == [0, 1]
    assert '[files."PATTERN"]' in level(path, path)[2]


@pytest.mark.parametrize(
    "orientation, doors, is_block",
    [
        ("staggered", ".?.. ??.. .?..", True),
        ("staggered", ".??. .??. ....", False),
        ("hexagonal", ".??. .??. ....", True),
        ("hexagonal", ".?.. ??.. ....", False),
    ],
)
def test_a_block_on_a_staggered_map_is_a_rhombus(tmp_path, orientation, doors, is_block):
    lattice = {"staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 4}
    path = saved(tmp_path, drawn(doors, orientation=orientation, **lattice))
    assert ("tower slots" in level(path, "--names")[1]) == is_block

"""--route checks each leg by itself, and gives one fix for them all."""

import json
import random

import pytest
from level_files import CASES, drawn, object_layer, thing, write
from level_runs import level, refusal, saved


def legs(path, *words):
    return list(map(json.loads, level(path, "--json", *words)[1].splitlines()))


def test_paired_exits():
    routes = "--route", "spawn_a to exit_a", "--route", "spawn_b to exit_b"
    first, second = legs(CASES / "roles/paired-exits.tmx", *routes)
    assert (first["route"], first["verdict"]) == (["spawn_a", "exit_a"], "exploitable")
    assert (first["grid"][0], first["spawns"], first["fix"]) == ("...?..E", [[1, 0]], [[[3, 0]]])
    assert (second["grid"][0], second["verdict"]) == ("E..?...", "safe")
    status, out, _ = level(CASES / "roles/paired-exits.tmx", *routes)
    assert status == 1 and "paired-exits.tmx, route spawn_a to exit_a: " in out


def test_checkpoints(tmp_path):
    path = saved(tmp_path, "aE.?..b .#####. .......")
    assert legs(path, "--spawns", "a", "--floor", "b")[0]["route"] is None
    found = legs(path, "--route", "a to b to E")
    assert [(leg["route"], leg["verdict"]) for leg in found] == [
        (["a", "b"], "exploitable"),
        (["b", "E"], "exploitable"),
    ]


def test_a_stops_area_leaves_out_walls_unless_it_is_in_one(tmp_path):
    things = thing("Ford", 2, 0, 1, 2), thing("Way to town", 4, 1)
    path = saved(tmp_path, drawn("S?... #####", object_layer("Things", *things)))
    found = legs(path, "--route", 'Enemy to Ford to "Way to town" to Enemy')
    assert [leg["grid"] for leg in found] == [
        [".?E..", "#####"],
        [".?...", "####E"],
        ["E?...", "####."],
    ]


def test_a_door_that_ends_one_leg_is_in_the_fix_of_all(tmp_path):
    path = saved(tmp_path, "a.?.b.+.c .###.###. .........")
    found = legs(path, "--doors", "+", "--route", "a to +", "--route", "b to c")
    assert [leg["fix"] for leg in found] == [[[[2, 0]], [[6, 0]]]] * 2


def test_the_maps_of_a_game_need_not_have_every_route(tmp_path):
    for name, text in {"one": "a?E", "two": "a?b.E", "three": "c?b"}.items():
        write(tmp_path, text, f"{name}.txt")
    write(tmp_path, 'route = ["a to E", "b to E"]\nfloor = "c"', "gridplay.toml")
    status, out, err = level(tmp_path)
    assert 'three.txt: route b to E: "E" is nowhere' in err and status == 2
    assert 'it has no "b", so that route is left out' in out and "3 safe; 1 more" in out


@pytest.mark.parametrize(
    "words, message",
    [(["a to z"], '--route "z" matches nothing'), (["a to E", "--chase"], "cannot go with")],
)
def test_bad_routes(tmp_path, words, message):
    assert message in refusal(saved(tmp_path, "a?E"), "--route", *words)


def random_level(seed):
    cells = random.Random(seed).choices("..?", k=20)
    cells[0], cells[4], cells[17] = "abc"
    return " ".join("".join(cells[row : row + 5]) for row in range(0, 20, 5))


# In these, the legs' own fixes together have a door too many.
OVERLAPPING = ["#..? ?.c? .??a .b.?", "?c.. .?a# b#.? ??.?", "??.c .b?. ??.? #?.a"]


@pytest.mark.parametrize("rows", [*OVERLAPPING, *map(random_level, range(8))])
def test_the_fix_holds_for_every_leg_and_has_no_spare_door(tmp_path, rows):
    path = saved(tmp_path, rows)
    words = "--route", "a to b to c to a", "--separate-doors"
    fixes = [leg["fix"] for leg in legs(path, *words) if leg["verdict"] != "safe"]
    assert all(fix == fixes[0] for fix in fixes)
    held = ["--accept={},{}".format(*door[0]) for fix in fixes[:1] for door in fix]
    assert level(path, *words, *held)[0] == 0
    for spared in held:
        assert level(path, "--no-fix", *words, *set(held) - {spared})[0] == 1

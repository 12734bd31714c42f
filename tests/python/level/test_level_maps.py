"""Maps that are more than one square grid: links, worlds, hexagons and staggered diamonds."""

import itertools
import math
import random

import numpy as np
import pytest
from gridplay.commands.level.check import staggered_steps
from gridplay.commands.level.roles import links
from level_files import (
    CASES,
    drawn,
    entity,
    ldtk_drawn,
    object_layer,
    properties,
    read,
    refers_to,
    rows,
    thing,
    write,
)
from level_runs import answer, check, level, refusal, saved

STAGGERS = list(itertools.product("xy", ("odd", "even")))


def test_a_teleporter_is_a_step_one_way(tmp_path):
    result = answer(CASES / "misread/teleporter.tmx", "--straight-cost 10")
    assert (result["verdict"], result["links"], result["most_steps"]) == (
        "safe",
        [[3, 0, 5, 0, 10]],
        5,
    )
    assert check(tmp_path, "..#.E", "--spawn 0,0 --link 1,0:3,0")["most_steps"] == 3
    assert check(tmp_path, "..#.E", "--spawn 0,0 --link 3,0:1,0")["verdict"] == "no route"


def test_a_link_can_make_an_exploit(tmp_path):
    assert check(tmp_path, "....?E#.....E")["verdict"] == "safe"
    assert check(tmp_path, "....?E#.....E", "--link 0,0:7,0")["fix"] == [[[4, 0]]]


def test_links_by_name_run_from_each_cell_to_the_middle(tmp_path):
    pipe = thing("Pipe", 0, width=2, id=1, properties=refers_to(2))
    content = drawn("..#...?E", object_layer("A", pipe, thing("Pad", 3, width=3, id=2)))
    assert check(tmp_path, content)["links"] == []
    assert check(tmp_path, content, "--links Pipe")["links"] == [[0, 0, 4, 0, 1], [1, 0, 4, 0, 1]]
    assert "refers to no object" in refusal(saved(tmp_path, content), "--links", "Pad")


@pytest.mark.parametrize(
    "values, pads, warning",
    [
        ({"to": "Portal B"}, 1, None),
        ({"to": "Portal B"}, 2, "refers to no object"),
        ({"to": "Portal C"}, 1, "refers to no object"),
        ({"to": "Portal B", "dest_map": "cave"}, 1, "leads out of this map"),
    ],
)
def test_a_teleporter_may_refer_by_name(tmp_path, values, pads, warning):
    portal = thing("Portal A", 0, properties=properties(**values))
    things = object_layer("A", portal, *[thing("Portal B", 7)] * pads)
    result = check(tmp_path, drawn("....?E#.....E", things))
    if warning:
        assert result["links"] == [] and warning in result["warnings"][0]
    else:
        assert (result["verdict"], result["warnings"]) == ("exploitable", [])


def test_bad_links(tmp_path):
    stairs = thing("Stairs", 0, id=1, properties=refers_to(2))
    path = saved(tmp_path, drawn(".#?E", object_layer("A", stairs, thing("Pad", 1, id=2))))
    assert 'object "Pad" ends a link, but is inside a wall' in refusal(path)
    assert "--link 1,0 is on a wall" in refusal(saved(tmp_path, ".#E"), "--link", "0,0:1,0")


def test_links_have_a_limit(tmp_path, monkeypatch):
    for module in links, staggered_steps:
        monkeypatch.setattr(module, "MAX_LINKS", 0)
    assert "past the limit" in refusal(CASES / "misread/teleporter.tmx")
    assert "past the limit" in refusal(saved(tmp_path, drawn("#?E", orientation="hexagonal")))


def two_floors():
    to_cellar = [{"__identifier": "to", "__value": {"entityIid": "b"}}]
    stairs = entity("Stairs", 0, iid="a", fieldInstances=to_cellar)
    return {
        "levels": [
            ldtk_drawn("West", "...? ####", stairs, worldX=-40, worldY=0),
            ldtk_drawn("East", ".E", worldX=0, worldY=0),
            ldtk_drawn(
                "Cellar", "....E", entity("Foot", 0, iid="b"), worldX=-40, worldY=0, worldDepth=1
            ),
        ]
    }


def test_an_ldtk_world_is_one_map(tmp_path):
    result = check(tmp_path, two_floors(), "--world")
    assert (result["origin"], result["links"]) == ([-4, 0], [[-4, 0, -4, 3, 1]])
    assert result["grid"] == ["...?.E", "######", "######", "....E#"]
    assert result["fix"] == [[[-1, 0]]]
    assert result["parts"][2] == {
        "name": "Cellar",
        "origin": [-4, 3],
        "size": [5, 1],
        "shift": [-4, 3],
    }
    assert "or --world if the levels are one map" in level(saved(tmp_path, two_floors()))[2]


@pytest.mark.parametrize(
    "layout, expected", [("LinearHorizontal", "#?.E"), ("LinearVertical", "#? .E")]
)
def test_a_linear_world_is_laid_out_in_order(tmp_path, layout, expected):
    levels = [ldtk_drawn(text, text, worldX=-1, worldY=-1) for text in ("#?", ".E")]
    assert (
        check(tmp_path, {"worldLayout": layout, "levels": levels}, "--world")["grid"]
        == expected.split()
    )


def listed_world(folder, x=30, y=-10, **second):
    write(folder, drawn("#?."), "m_0_0.tmj")
    write(folder, drawn("#.E ...", **second), "m_1_-1.tmj")
    maps = [{"fileName": "m_0_0.tmj", "x": 0, "y": 0}, {"fileName": "m_1_-1.tmj", "x": x, "y": y}]
    return write(folder, {"type": "world", "maps": maps}, "all.world")


def test_a_tiled_world_by_list_or_by_pattern(tmp_path):
    pattern = {"regexp": r"m_(\d+)_(-?\d+)\.tmj", "multiplierX": 30, "multiplierY": 10}
    for path in listed_world(tmp_path), write(tmp_path, {"patterns": [pattern]}, "p.world"):
        result = answer(path, "--world")
        assert (result["origin"], result["grid"]) == ([0, -1], ["####.E", "#?...."])


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"x": 20}, "overlap"),
        ({"tilewidth": 20}, "differ in their grids"),
        ({"x": 10**6}, "the world: 100003 x 2 cells is past the limit"),
    ],
)
def test_bad_worlds(tmp_path, changes, message):
    assert message in refusal(listed_world(tmp_path, **changes))


def test_a_worlds_pattern_is_never_run_as_written(tmp_path):
    path = write(tmp_path, {"patterns": [{"regexp": r"(a+)+(b+)+$"}]}, "p.world")
    assert "not two numbers among plain text" in refusal(path)


def lattice(orientation, axis, index):
    """Regular hexagons, or square diamonds."""
    along, across = (104, 120) if orientation == "hexagonal" else (100, 100)
    width, height = (along, across) if axis == "y" else (across, along)
    size = {"tilewidth": width, "tileheight": height, "hexsidelength": 60}
    return {"orientation": orientation, "staggeraxis": axis, "staggerindex": index} | size


def centre(fields, x, y):
    """In pixels, by Tiled's rules."""
    width, height = fields["tilewidth"], fields["tileheight"]
    side = fields["hexsidelength"] * (fields["orientation"] == "hexagonal")
    moved = (y if fields["staggeraxis"] == "y" else x) % 2 == (fields["staggerindex"] == "odd")
    if fields["staggeraxis"] == "y":
        return (x + 0.5 + moved / 2) * width, y * (height + side) / 2 + height / 2
    return x * (width + side) / 2 + width / 2, (y + 0.5 + moved / 2) * height


@pytest.mark.parametrize("orientation, reach", [("hexagonal", 110), ("staggered", 75)])
@pytest.mark.parametrize("axis, index", STAGGERS)
def test_steps_and_doors_join_the_cells_that_touch(tmp_path, orientation, reach, axis, index):
    fields, rng = lattice(orientation, axis, index), random.Random(5)
    for _ in range(5):
        lines = ["E#?.~." if y == 0 else "".join(rng.choices(".#?", k=6)) for y in range(5)]
        mud = object_layer("Mud", dict(zip("xy", centre(fields, 4, 0), strict=True), point=True))
        result = check(tmp_path, drawn(" ".join(lines), mud, **fields), "--join-doors --cost Mud=7")
        cells = [(x, y) for y in range(5) for x in range(6) if lines[y][x] != "#"]
        touching = {
            (a, b)
            for a, b in itertools.permutations(cells, 2)
            if math.dist(centre(fields, *a), centre(fields, *b)) < reach
        }
        expected = [[*a, *b, 7 if b == (4, 0) else 1] for a, b in touching]
        assert sorted(result["links"]) == sorted(expected)
        left, doors = [(x, y) for x, y in cells if lines[y][x] == "?"], []
        while left:
            doors.append(door := [left.pop(0)])
            for cell in door:
                door += (near := [other for other in left if (cell, other) in touching])
                left = [other for other in left if other not in near]
        assert [sorted(map(tuple, door)) for door in result["doors"]] == list(map(sorted, doors))


@pytest.mark.parametrize("mode", ["never", "both-clear", "either-clear", "always"])
@pytest.mark.parametrize("axis, index", STAGGERS)
def test_a_staggered_map_plays_as_the_square_one_that_it_shows(tmp_path, mode, axis, index):
    fields, rng = lattice("staggered", axis, index), random.Random(6)
    flags = "--separate-doors --closed-cost 30 --straight-cost 10 --diagonals " + mode
    flags += " --diagonal-cost 14" * (mode != "never")
    for _ in range(6):
        lines = ["".join(rng.choices(".#?", (4, 2, 1), k=6)) for _ in range(6)]
        lines[2] = "#?.E" + lines[2][4:]
        square = np.full((14, 14), "#")
        for y, x in itertools.product(range(6), repeat=2):
            across, down = centre(fields, x, y)
            square[int((across + down + 25) // 100), int((across - down + 725) // 100)] = lines[y][
                x
            ]
        results = (
            check(tmp_path, drawn(" ".join(lines), **fields), flags),
            check(tmp_path, " ".join(map("".join, square)), flags),
        )
        for key in "verdict", "endless_cells", "no_route_cells", "most_steps":
            assert results[0][key] == results[1][key]


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
@pytest.mark.parametrize("axis, index", STAGGERS)
def test_an_object_takes_the_staggered_cell_that_it_is_drawn_on(tmp_path, orientation, axis, index):
    fields, rng = lattice(orientation, axis, index), random.Random(7)
    cells = list(itertools.product(range(5), repeat=2))
    for _ in range(20):
        point = rng.uniform(110, 240), rng.uniform(110, 240)
        x, y = min(cells, key=lambda cell: math.dist(centre(fields, *cell), point))
        left, top = np.subtract(
            centre(fields, x, y), (fields["tilewidth"] / 2, fields["tileheight"] / 2)
        )
        box = {"x": left, "y": top, "width": fields["tilewidth"], "height": fields["tileheight"]}
        for item in {"x": point[0], "y": point[1], "point": True}, box:
            content = drawn("..... " * 5, object_layer("Exit", item), **fields)
            assert rows(read(write(tmp_path, content))[0]).replace(" ", "") == (
                "." * (5 * y + x) + "E"
            ).ljust(25, ".")


@pytest.mark.parametrize(
    "orientation, flags, message",
    [
        ("hexagonal", "--diagonals always", "hexagons have no diagonals"),
        ("hexagonal", "--step-order up,down,left,right", "--step-order any"),
        ("staggered", "--diagonals both-clear", "a diagonal that passes a door"),
    ],
)
def test_rules_that_a_map_cannot_follow(tmp_path, orientation, flags, message):
    path = saved(tmp_path, drawn("#... .... .?.. .... ...E", orientation=orientation))
    assert message in refusal(path, *flags.split())

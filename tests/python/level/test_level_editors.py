"""What Tiled and LDtk leave unsaid in a level's file, and what they keep beside it."""

import itertools
import random
import shutil
from dataclasses import replace

import pytest
from gridplay.commands.level.formats.by_products import is_by_product
from gridplay.commands.level.formats.reading import read_document
from gridplay.commands.level.geometry.painter import Painter
from gridplay.commands.level.options.settings import Settings
from level_files import (
    CASES,
    drawn,
    int_grid,
    ldtk_drawn,
    object_layer,
    properties,
    thing,
    tile_layer,
    tmj,
    tmx,
    write,
)
from level_runs import answer, check, level, refusal, saved

EDITORS = CASES / "editors"
ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


@pytest.mark.parametrize(
    "name, flags, verdict, walls",
    [
        ("class_tile.tmx", "", "exploitable", 29),
        ("member_hides.tmx", "", "exploitable", 29),
        ("flags_tile.tmx", "--walls blocks=Walk", "exploitable", 29),
        ("ref_member.tmj", "", "exploitable", 20),
        ("ref_list.tmx", "", "exploitable", 20),
        ("floors.world", "--chase", "exploitable", 23),
        ("ext_a/Level_0.ldtkl", "", "exploitable", 35),
        ("linear_h.ldtk", "--world --level A --level C", "no route", 37),
        ("one_world.ldtk", "--level World", "safe", 16),
        ("one_world.ldtk", "--level world/Level_0", "safe", 16),
        ("half_cell_h.ldtk", "--world", "safe", 22),
    ],
)
def test_saved_files(name, flags, verdict, walls):
    result = answer(EDITORS / name, flags)
    assert (result["verdict"], "".join(result["grid"]).count("#")) == (verdict, walls)


@pytest.mark.parametrize("name", ["dir_backup", "dir_simplified", "dir_automap"])
def test_a_folders_search_leaves_out_what_the_editors_keep(name):
    status, out, err = level(EDITORS / name)
    assert (status, err) == (0, "")
    assert out.endswith("\n\nChecked 1 level: 1 safe.\n")


def document(folder, content, name="level"):
    return read_document(write(folder, content, name), Settings())


def features(folder, content, name="level"):
    return document(folder, content, name).drawings[0].features


def texts(feature):
    return {name.text for name in feature.names}


def member(name, value, kind="bool", **fields):
    return {"name": name, "type": kind, "value": value} | fields


def custom_class(name, *members, **fields):
    return {"type": "class", "name": name, "members": members} | fields


def project(folder, *types, name="game", **fields):
    write(folder, {"propertyTypes": types} | fields, f"{name}.tiled-project")


def one_object(folder, xml, *listed):
    """An object with these properties, which must be the same in TMX and in JSON."""
    body = f'<objectgroup><object id="1"><properties>{xml}</properties></object></objectgroup>'
    (first,), (second,) = (
        features(folder, content)
        for content in (tmx(body), tmj([object_layer("", {"id": 1, "properties": listed})]))
    )
    assert (first.names, first.references) == (second.names, second.references)
    return first


def test_a_class_gives_way_to_the_tile_the_template_and_the_object(tmp_path):
    project(tmp_path, custom_class("Box", *(member(key, "class", "string") for key in "abcd")))
    (maps := tmp_path / "maps/east").mkdir(parents=True)
    write(maps, {"object": {"properties": properties(c="template", d="template")}}, "box.tj")
    tile = {"id": 0, "type": "Box", "properties": properties(b="tile", c="tile", d="tile")}
    item = {"gid": 1, "template": "box.tj", "properties": properties(d="object")}
    layer = object_layer("", item, {"gid": 1, "type": "Other"})
    box, other = features(maps, tmj([layer], tilesets=[{"firstgid": 1, "tiles": [tile]}]))
    assert texts(box) == {"Box", "tile:1", "a=class", "b=tile", "c=template", "d=object"}
    assert texts(other) == {"Other", "tile:1", "b=tile", "c=tile", "d=tile"}


@pytest.mark.parametrize("use, expected", [("layer", [0]), ("tile", [1]), ("object", [2])])
def test_a_class_counts_where_it_may_be_used(tmp_path, use, expected):
    project(tmp_path, custom_class("Rock", member("solid", True), useAs=["property", use]))
    layers = [
        object_layer("A", {}, **{"class": "Rock"}),
        tile_layer("B", [1], 1, 1),
        object_layer("C", {"type": "Rock"}),
    ]
    content = tmj(layers, 1, 1, tilesets=[{"firstgid": 1, "tiles": [{"id": 0, "type": "Rock"}]}])
    found = features(tmp_path, content)
    assert [index for index, each in enumerate(found) if "solid" in texts(each)] == expected


def test_object_types_from_before_tiled_1_9(tmp_path):
    content = tmj([object_layer("", {"type": "Crate"})])
    assert texts(*features(tmp_path, content)) == {"Crate"}
    shutil.copy(EDITORS / "objecttypes.xml", tmp_path)
    assert texts(*features(tmp_path, content)) == {"Crate", "solid", "solid=true"}
    project(tmp_path, objectTypesFile="types.json")
    write(tmp_path, '[{"name": "Crate", "properties": [{"name": "kg", "value": 9}]}]', "types.json")
    assert texts(*features(tmp_path, content)) == {"Crate", "kg=9"}


def test_a_project_that_cannot_be_followed(tmp_path):
    path = saved(tmp_path, drawn("#?E", object_layer("A", {"type": "C0"})))
    project(tmp_path, custom_class("C0", member("solid", True)), name="a")
    project(tmp_path, custom_class("C0", member("solid", False)))
    assert 'a.tiled-project gives "C0" another meaning' in refusal(path)
    (tmp_path / "a.tiled-project").unlink()
    project(tmp_path, custom_class("C0", member("again", {}, "class", propertyType="C0")))
    assert "nesting is deeper" in refusal(path)
    write(tmp_path, "{", "game.tiled-project")
    assert "game.tiled-project: line 1, column 2: not valid JSON" in refusal(path)
    assert check(tmp_path, drawn("#?E"))["verdict"] == "safe"


def test_classes_cannot_expand_without_limit(tmp_path):
    def doubling(index):
        halves = (member(key * 1000, {}, "class", propertyType=f"C{index + 1}") for key in "ab")
        return custom_class(f"C{index}", *halves)

    project(tmp_path, *map(doubling, range(60)))
    assert "cells in all" in refusal(
        saved(tmp_path, drawn("#?E", object_layer("A", {"type": "C0"})))
    )


def test_members_have_defaults_and_short_names(tmp_path):
    project(
        tmp_path,
        custom_class("Body", member("solid", False), member("kg", 1, "int")),
        custom_class("Box", member("body", {"solid": True}, "class", propertyType="Body")),
    )
    xml = """<property name="box" type="class" propertytype="Box"><properties>
        <property name="body" type="class" propertytype="Body"><properties>
        <property name="kg" type="int" value="2"/></properties></property></properties></property>
        <property name="kg" value="3"/>"""
    box = member("box", {"body": {"kg": 2}}, "class", propertytype="Box")
    assert texts(one_object(tmp_path, xml, box, *properties(kg="3"))) == {
        "box.body.solid",
        "box.body.solid=true",
        "solid",
        "solid=true",
        "box.body.kg=2",
        "kg=3",
    }


def test_a_member_does_not_hide_its_layers_property(tmp_path):
    item = {"properties": properties(shadow={"solid": False})}
    content = tmj([object_layer("", item, properties=properties(solid=True))])
    assert texts(*features(tmp_path, content)) == {"solid", "solid=true", "shadow.solid=false"}


def test_references_in_members_and_lists(tmp_path):
    project(tmp_path, custom_class("Jump", member("to", 0, "object")))
    xml = """<property name="ways" type="list"><item type="object" value="5"/>
        <item type="list"><item type="object" value="6"/><item type="int" value="9"/></item>
        <item type="class" propertytype="Jump"/>
        <item type="class" propertytype="Jump"><properties>
        <property name="to" type="object" value="7"/></properties></item></property>"""
    items = [
        {"type": "object", "value": 5},
        {"type": "list", "value": [{"type": "object", "value": 6}, {"type": "int", "value": 9}]},
        {"type": "class", "propertytype": "Jump", "value": {}},
        {"type": "class", "propertytype": "Jump", "value": {"to": 7}},
    ]
    found = one_object(tmp_path, xml, member("ways", items, "list"))
    assert found.references == ("1:5", "1:6", "1:7")
    assert {"ways=9", "ways.to=7"} <= texts(found)


@pytest.mark.parametrize(
    "value, are_flags, expected",
    [
        ("Walk,Fly", True, ["Walk", "Fly"]),
        (5, True, ["Walk", "Fly"]),
        (0, True, []),
        (1, False, ["Sight"]),
        (7, False, []),
    ],
)
def test_an_enum_has_each_value_that_is_set(tmp_path, value, are_flags, expected):
    values = ["Walk", "Sight", "Fly"]
    project(tmp_path, {"type": "enum", "name": "E", "values": values, "valuesAsFlags": are_flags})
    kind = "int" if isinstance(value, int) else "string"
    xml = f'<property name="blocks" type="{kind}" propertytype="E" value="{value}"/>'
    found = one_object(tmp_path, xml, member("blocks", value, kind, propertytype="E"))
    assert texts(found) == {f"blocks={each}" for each in (value, *expected)}


def spread(read):
    """The rows of the cells that the large tiles take."""
    (drawing,) = read.drawings
    large = (replace(each, shape=each.spread) for each in drawing.features if each.spread)
    cells = Painter(drawing, read.budget).paint(large).tolist()
    return " ".join("".join(".x"[cell] for cell in row) for row in cells)


def test_a_large_tile_as_saved():
    rows = spread(read_document(EDITORS / "big_tile_wide.tmx", Settings())).split()
    assert rows == [".........", ".........", "..xxxxx..", ".........", "........."]


def test_large_tiles_of_several_kinds_in_several_chunks(tmp_path):
    tilesets = [
        {"firstgid": 2, "tilewidth": 20, "tileheight": 10},
        {"firstgid": 3, "tilewidth": 10, "tileheight": 20},
    ]
    chunks = [
        {"x": -4, "y": -2, "width": 4, "height": 2, "data": [1, 0, 0, 0, 3, 0, 2, 0]},
        {"x": -4, "y": 0, "width": 4, "height": 2, "data": [2, 0, 0, 0, 0, 0, 0, 2 | DIAGONALLY]},
    ]
    content = tmj([{"type": "tilelayer", "chunks": chunks}], infinite=True, tilesets=tilesets)
    assert spread(document(tmp_path, content)) == "x... x.xx xx.x ...x"


TRUNK = {"tiles": [{"id": 0, "objectgroup": {"objects": [thing("", 2, 1)]}}]}
NOTHING = "..... ..... ..... ....."


@pytest.mark.parametrize(
    "flips, fields, expected",
    [
        (0, {}, "..... .xxx. .xxx. ....."),
        (DIAGONALLY, {}, ".xx.. .xx.. .xx.. ....."),
        (0, {"tileoffset": {"x": -20, "y": 10}}, "..... ..... xx... xx..."),
        (0, {"tilerendersize": "grid"}, NOTHING),
        (0, {"tilewidth": 14, "tileheight": 14}, NOTHING),
        (0, {"tiles": [{"id": 0, "imagewidth": 10, "imageheight": 20}]}, "..... .x... .x... ....."),
        (0, TRUNK, "..... ..... ...x. ....."),
        (ACROSS, TRUNK, NOTHING),
        (DOWN, TRUNK, "..... ...x. ..... ....."),
        (DIAGONALLY, TRUNK, "..... ..... ..x.. ....."),
        (DIAGONALLY | DOWN, TRUNK, "..x.. ..... ..... ....."),
    ],
)
def test_a_large_tile_spreads_from_its_bottom_left_corner(tmp_path, flips, fields, expected):
    tileset = {"firstgid": 1, "tilewidth": 30, "tileheight": 20} | fields
    layer = tile_layer("A", [0] * 11 + [1 | flips] + [0] * 8)
    assert spread(document(tmp_path, tmj([layer], tilesets=[tileset]))) == expected


@pytest.mark.parametrize(
    "orientation, width, row, expected",
    [
        ("isometric", 20, 2, NOTHING),
        ("isometric", 40, 2, "..... .xx.. .xx.. ....."),
        ("staggered", 20, 2, NOTHING),
        ("staggered", 40, 2, ".x... xx... .x... ....."),
        ("staggered", 40, 3, "..... .x... .xx.. .x..."),
    ],
)
def test_an_upright_tile_stands_on_a_diamond(tmp_path, orientation, width, row, expected):
    tileset = {"firstgid": 1, "tilewidth": width, "tileheight": 90}
    tileset["tileoffset"] = {"x": (20 - width) // 2}
    numbers = [int(index == 5 * row + 1 + (orientation == "isometric")) for index in range(20)]
    content = tmj(
        [tile_layer("A", numbers)], orientation=orientation, tilewidth=20, tilesets=[tileset]
    )
    assert spread(document(tmp_path, content)) == expected


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
@pytest.mark.parametrize("axis", "xy")
def test_staggered_tiles_of_an_odd_size_lie_an_even_way_apart(tmp_path, orientation, axis):
    assert answer(EDITORS / "odd_hex.tmx")["doors"] == [[[35, 2]]]
    step = 1 if axis == "y" else -1
    x, y = (35 * 54 + 27, 27)[::step]
    fields = {"tilewidth": 55, "tileheight": 55, "hexsidelength": 28, "staggeraxis": axis}
    text = ("" if axis == "y" else " ").join("#E" + "." * 38)
    content = drawn(
        text, object_layer("Doors", {"x": x, "y": y}), orientation=orientation, **fields
    )
    assert check(tmp_path, content)["doors"] == [[[35, 0][::step]]]


@pytest.mark.parametrize(
    "values, target",
    [
        ({"map": "cave", "place": "Foot"}, [0, 2]),
        ({"target": "Cave", "entry": "Foot", "cost": 2}, [0, 2]),
        ({"to": "../below/cave.tmj", "at": "Foot"}, [0, 2]),
        ({"scene": "res://maps/cave.tscn", "at": "Foot"}, [0, 2]),
        ({"exitUrl": "cave.tmj#Foot"}, [0, 2]),
        ({"map": "cave", "kind": "hall", "at": "Foot"}, [0, 2]),
        ({"map": "hall", "at": "Foot"}, [1, 0]),
        ({"at": "Foot"}, [1, 0]),
        ({"map": "cave", "at": "Twin"}, None),
        ({"map": "cave"}, None),
        ({"map": "sky", "at": "Foot"}, None),
    ],
)
def test_a_stair_names_a_map_of_its_world_and_an_object_there(tmp_path, values, target):
    stairs = thing("Stairs", 0, properties=properties(**values))
    maps = {
        "above/hall.tmj": drawn("..?E#", object_layer("A", stairs, thing("Foot", 1))),
        "below/cave.tmj": drawn(
            "..E", object_layer("A", thing("Foot", 0), *[thing("Twin", 1)] * 2)
        ),
    }
    for name, content in maps.items():
        (tmp_path / name).parent.mkdir()
        write(tmp_path, content, name)
    listed = [{"fileName": name, "y": 20 * index} for index, name in enumerate(maps)]
    result = answer(write(tmp_path, {"maps": listed}, "all.world"))
    assert result["links"] == ([[0, 0, *target, 1]] if target else [])
    assert any("no link" in warning for warning in result["warnings"]) == (not target)


def test_a_lone_ldtk_level_needs_its_project_or_flags(tmp_path):
    path = shutil.copy(EDITORS / "ext_a/Level_0.ldtkl", tmp_path)
    shutil.copy(EDITORS / "one_world.ldtk", tmp_path / "another.ldtk")
    write(tmp_path, (tmp_path / "another.ldtk").read_text().replace("Level_0", "X"), "another.ldtk")
    assert "no .ldtk project that lists this level" in refusal(path)
    expected = answer(EDITORS / "ext_a.ldtk")["grid"]
    assert (
        answer(path, "--walls Collisions:1 --doors Collisions:2 --doors Door")["grid"] == expected
    )
    assert answer(path, "--walls Collisions:1 --floor Collisions:2")["door_count"] == 1
    assert "no .ldtk project" in answer(path, "--allow-missing --walls Collisions")["warnings"][0]
    shutil.copy(EDITORS / "ext_a.ldtk", tmp_path)
    assert answer(path)["grid"] == expected


@pytest.mark.parametrize(
    "layout, expected", [("LinearHorizontal", "#?###E"), ("LinearVertical", "#? ## #E")]
)
def test_a_linear_world_keeps_the_place_of_a_level_left_out(tmp_path, layout, expected):
    levels = [ldtk_drawn(*pair) for pair in zip("ZABC", ("..", "#?", "..", "#E"))]
    content = {"worldLayout": layout, "levels": levels}
    result = check(tmp_path, content, "--world --level A --level C")
    assert result["grid"] == expected.split()
    assert result["origin"] == ([2, 0] if layout == "LinearHorizontal" else [0, 1])


def test_a_level_is_meant_before_a_world_of_its_name(tmp_path):
    levels = [ldtk_drawn(name, "#?E") for name in ("World", "Cave")]
    assert check(tmp_path, {"levels": levels}, "--level World")["level"] == "World"
    assert check(tmp_path, {"levels": levels[1:]}, "--level World")["level"] == "Cave"


def test_a_layer_of_floor_does_not_make_an_ldtk_levels_grid_finer(tmp_path):
    hall = ldtk_drawn("Hall", "#?E")
    hall["layerInstances"].append(int_grid("Dust", [1] * 12, 6, pixels=5))
    assert check(tmp_path, {"levels": [hall]}, "--floor Dust")["grid"] == ["#?E"]


def sized_level(name, x, y, width, height):
    """Sized in pixels, of which a cell has ten."""
    text = " ".join(["E" * -(-width // 10)] * -(-height // 10))
    return ldtk_drawn(name, text, worldX=x, worldY=y) | {"pxWid": width, "pxHei": height}


def test_levels_that_touch_within_a_cell_keep_all_their_cells(tmp_path):
    rng = random.Random(3)
    for _ in range(20):
        xs, ys = (list(itertools.accumulate(rng.choices(range(1, 30), k=4))) for _ in "xy")
        levels = [
            sized_level(f"{left},{top}", left - 40, top - 40, right - left, bottom - top)
            for left, right in itertools.pairwise(xs)
            for top, bottom in itertools.pairwise(ys)
        ]
        rng.shuffle(levels)
        cells = "".join(check(tmp_path, {"levels": levels}, "--world --allow-missing")["grid"])
        assert cells == "E" * sum(len(each["layerInstances"][0]["intGridCsv"]) for each in levels)


@pytest.mark.parametrize("gap", [10, 14])
def test_levels_that_do_not_touch_stay_apart(tmp_path, gap):
    levels = [sized_level("A", 0, 0, 12, 10), sized_level("B", 12, 0, 10, 10)]
    levels.append(sized_level("C", 22 + gap, 0, 10, 10))
    assert check(tmp_path, {"levels": levels}, "--world --allow-missing")["grid"] == ["EEE#E"]
    levels = [levels[0], sized_level("B", 12 + gap, 0, 10, 10)]
    assert check(tmp_path, {"levels": levels}, "--world --allow-missing")["grid"] == ["EE#E"]


def test_levels_that_cannot_be_lined_up_are_refused(tmp_path):
    levels = [sized_level(f"Top {x}", x, 0, 12, 10) for x in (0, 12, 24)]
    path = saved(tmp_path, {"levels": [*levels, sized_level("Long", 0, 10, 40, 10)]})
    assert '"Top 24" and "Long" touch, but' in refusal(path, "--world")


def layers_named(*names):
    return tmj([{"type": "group", "layers": [object_layer(name) for name in names]}])


@pytest.mark.parametrize(
    "name, content, expected",
    [
        ("cliffs.tmj", layers_named("InputNot2_Ground", "output_Walls", "rule_options"), True),
        ("cliffs.json", layers_named("regions", "input_A", "output1_A", "// why"), True),
        ("factory.tmj", layers_named("input_belt", "output_belt", "Walls"), False),
        ("factory.tmj", layers_named("input_belt"), False),
        ("broken.tmx", '<map><layer name="input_A">', False),
        ("more.txt", "########\n[town*]\n../e.tmx\r\n\n// the rest\nrest/rules.txt\n", True),
        ("rules.txt", "# none yet\n", True),
        ("rules.txt", "###\n.?E\n###\n", False),
        ("walls.txt", "###\n", False),
    ],
)
def test_automapping_rules_are_told_by_their_content(tmp_path, name, content, expected):
    assert is_by_product(write(tmp_path, content, name)) == expected


def test_ldtks_folders_are_told_by_their_place_or_their_stamp(tmp_path):
    write(tmp_path, "{}", "game.ldtk")
    stamped = "old/66442c80-d7b0-11ee-8932-9baf5a7e4a8a_2025-03-01_10-00-00_crash"
    kept = "game", "backups", "other/simplified", "old/levels_2025-03-01_10-00-00"
    for name in "game/backups", "game/simplified", stamped, *kept:
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
        assert is_by_product(tmp_path / name) == (name not in kept)


def test_a_by_product_that_is_named_is_read():
    assert level(EDITORS / "dir_backup/game/backups")[0] == 1
    assert "automapping rules" in refusal(EDITORS / "dir_automap/rules.tmx")

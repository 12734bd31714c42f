"""Each format gives the grid that its editor shows."""

import itertools
import math
import random

import pytest
from gridplay.commands.files import InputError
from level_files import (
    CASES,
    PACKERS,
    entity,
    int_grid,
    ldtk_drawn,
    ldtk_level,
    object_layer,
    packed,
    read,
    rows,
    tile_layer,
    tmj,
    tmx,
    write,
)

YARD = "...?..E ...?... .#####. ......."
FLIPPED, ONLY_FLAGS = 0xE0000002, 0x80000000
NUMBERS = [1, 0, FLIPPED, 0, ONLY_FLAGS, 7]
DIAMONDS = {"orientation": "isometric", "tilewidth": 20}


def grid(folder, content, *words):
    (level,) = read(write(folder, content), *words)
    return rows(level)


def covered(folder, item, layer=None, **fields):
    """The cells that an object takes, on a map of 5 x 4."""
    content = tmj([object_layer("Exit", item, **layer or {})], **fields)
    return grid(folder, content).replace("E", "x")


@pytest.mark.parametrize("name", ["yard.txt", "yard.map", "yard.tmx", "yard.tmj", "castle.ldtk"])
def test_every_format_needs_no_flags(name):
    level = read(CASES / name)[0]
    assert (rows(level), level.warnings) == (YARD, [])
    assert level.spawns.sum() == level.spawns[0, 0] == (name not in ("yard.txt", "yard.map"))


@pytest.mark.parametrize(
    "text",
    [
        ".?E\n.#.",
        ".?e\r\n.#.\r\n",
        ".?E\r.#.\r",
        "\n  .?E  \n  .#.\t\n\n",
        ". ? E\n. # .\n",
        ".\t?\tE\n.\t#\t.\n",
        ".,?,E\n.,#,.\n,,\n",
        ".; ?; E;\n.; #; .;\n",
        "\ufeff.?E\n.#.\n",
        ".?E\n.#.\n".encode("utf-16"),
    ],
)
def test_text_as_people_save_it(tmp_path, text):
    assert grid(tmp_path, text) == ".?E .#."


def test_flags_give_characters_a_meaning(tmp_path):
    words = [
        "--walls",
        "x",
        "--doors",
        "+",
        "--exits",
        ">",
        "--spawns",
        "@",
        "--cost",
        "~=3",
        "--walls",
        "?",
    ]
    (level,) = read(write(tmp_path, "@+~>\nx?#."), *words)
    assert rows(level) == ".?.E ###."
    assert level.costs.tolist() == [[1, 1, 3, 1], [1, 1, 1, 1]]
    assert level.spawns.sum() == level.spawns[0, 0] == 1
    assert rows(read(CASES / "yard.map", "--cost", "W=2")[0]).split()[2] == ".###.#."


@pytest.mark.parametrize("compression", PACKERS)
def test_base64(tmp_path, compression):
    data = packed(NUMBERS, compression)
    coding = f'encoding="base64" compression="{compression}"'
    layer = f'<layer name="Walls" width="3" height="2"><data {coding}>\n  {data}\n </data></layer>'
    as_json = tile_layer("Walls", data, 3, 2, encoding="base64", compression=compression)
    for content in tmx(layer, 3, 2), tmj([as_json], 3, 2):
        assert grid(tmp_path, content, "--exit", "1,0") == "#E# ..#"


def test_plain_encodings(tmp_path):
    elements = "".join(f'\n <tile gid="{number}"/>' if number else "<tile/>" for number in NUMBERS)
    csv = ",\r\n".join(map(str, NUMBERS))
    for data in f"<data>{elements}\n</data>", f'<data encoding="csv">{csv}</data>':
        content = tmx(f'<layer name="Walls" width="3" height="2">{data}</layer>', 3, 2)
        assert grid(tmp_path, content, "--exit", "1,0") == "#E# ..#"
    assert (
        grid(tmp_path, tmj([tile_layer("Walls", NUMBERS, 3, 2)], 3, 2), "--exit", "1,0")
        == "#E# ..#"
    )


def test_an_infinite_map_is_the_box_of_its_tiles(tmp_path):
    chunks = '<chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk>'
    chunks += '<chunk x="-2" y="0" width="2" height="2">0,1,0,0</chunk>'
    body = f'<layer name="Walls"><data encoding="csv">{chunks}</data></layer>'
    body += '<layer name="Doors" width="5" height="4"><data encoding="csv"/></layer>'
    (level,) = read(write(tmp_path, tmx(body, infinite=1)), "--exit", "-3,0")
    assert (rows(level), level.box) == ("#.. E.#", (-3, -1, 3, 2))


def test_groups_pass_on_names_and_offsets(tmp_path):
    inner = {
        "type": "group",
        "name": "b",
        "offsetx": 4,
        "layers": [
            tile_layer("c", [1] + [0] * 19, offsetx=4, offsety=10),
            object_layer("d", {"x": 0, "y": 30, "width": 10, "height": 10}, offsetx=20),
        ],
    }
    content = tmj([{"type": "group", "name": "Rock", "offsetx": 10, "layers": [inner]}])
    assert grid(tmp_path, content, "--walls", "ROCK", "--exit", "0,0") == "E.... .#... ..... ...#."


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


@pytest.mark.parametrize(
    "item, expected",
    [
        ({"x": 5, "y": 6, "width": 20, "height": 10}, "..... xx... ..... ....."),
        ({"x": 20, "y": 10, "point": True}, "..... ..x.. ..... ....."),
        ({"x": 36, "y": 26, "width": 3, "height": 3}, "..... ..... ...x. ....."),
        ({"x": 10, "y": 10, "width": 30, "height": 2}, "..... .xxx. ..... ....."),
        ({"x": 17, "y": 0, "width": 2, "height": 20}, ".x... .x... ..... ....."),
        ({"x": -1e9, "y": 30, "width": 2e9, "height": 1e9}, "..... ..... ..... xxxxx"),
        ({"x": 20, "y": 10, "width": 30, "height": 10, "rotation": 90}, "..... .x... .x... .x..."),
        ({"x": 25, "y": 25, "width": 20, "height": 10, "rotation": 180}, "..... xx... ..... ....."),
        ({"x": 0, "y": 0, "width": 40, "height": 40, "ellipse": True}, ".xx.. xxxx. xxxx. .xx.."),
        ({"x": 12, "y": 12, "ellipse": True}, "..... .x... ..... ....."),
        ({"x": 0, "y": 0, "width": 90, "height": 40, "capsule": True}, ".xxxx xxxxx xxxxx .xxxx"),
        ({"x": 0, "y": 0, "polygon": points((0, 0), (42, 0), (0, 42))}, "xxxx. xxx.. xx... x...."),
        (
            {"x": 5, "y": 5, "polyline": points((0, 0), (20, 0), (30, 20))},
            "xxx.. ..xx. ...x. .....",
        ),
        (
            {"x": 0, "y": 0, "polyline": points((0, 0), (50, 0), (50, 40))},
            "xxxxx ....x ....x ....x",
        ),
        ({"x": 10, "y": 30, "width": 10, "height": 20, "gid": FLIPPED}, "..... .x... .x... ....."),
        (
            {"x": 10, "y": 30, "width": 10, "height": 20, "gid": 1, "rotation": 90},
            "..... ..... ..... .xx..",
        ),
        ({"x": 10, "y": 30, "gid": 1}, "..... ..... .x... ....."),
    ],
)
def test_objects_take_the_centres_that_they_cover(tmp_path, item, expected):
    assert covered(tmp_path, item) == expected


def test_turned_shapes_agree_with_testing_each_centre(tmp_path):
    rng = random.Random(1)
    for _ in range(200):
        x, y, width, height = (rng.uniform(12, 38) for _ in range(4))
        degrees, ellipse = rng.uniform(-360, 360), rng.random() < 0.5
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        expected = ""
        for row, col in itertools.product(range(4), range(5)):
            dx, dy = 10 * col + 5 - x, 10 * row + 5 - y
            u, v = (dx * cos + dy * sin) / width - 0.5, (dy * cos - dx * sin) / height - 0.5
            expected += ".x"[(math.hypot(u, v) if ellipse else max(abs(u), abs(v))) < 0.5]
        item = {"x": x, "y": y, "width": width, "height": height}
        if "x" in expected:
            found = covered(tmp_path, item | {"rotation": degrees, "ellipse": ellipse})
            assert found.replace(" ", "") == expected


def test_isometric_objects(tmp_path):
    area = {"x": 10, "y": 10, "width": 20, "height": 10}
    assert covered(tmp_path, area, **DIAMONDS) == "..... .xx.. ..... ....."
    assert covered(tmp_path, area, {"offsetx": 20}, **DIAMONDS) == "..xx. ..... ..... ....."
    tall_image = {"x": 30, "y": 20, "width": 20, "height": 60, "gid": 1}
    assert covered(tmp_path, tall_image, **DIAMONDS) == "..... ..x.. ..... ....."


def test_json_tilesets_and_templates_give_class_size_and_alignment(tmp_path):
    tileset = {"tilewidth": 20, "tileheight": 10, "objectalignment": "topleft"}
    write(tmp_path, tileset | {"tiles": [{"id": 1, "class": "Door"}]}, "set.tsj")
    write(tmp_path, {"object": {"type": "Wall", "width": 30, "height": 10}}, "wall.tj")
    objects = object_layer(
        "Things",
        {"x": 0, "y": 0, "gid": 4},
        {"x": 30, "y": 0, "gid": 4, "type": "Exit"},
        {"x": 0, "y": 20, "template": "wall.tj"},
        {"x": 0, "y": 30, "template": "wall.tj", "width": 10, "class": "Door"},
    )
    content = tmj([objects], tilesets=[{"firstgid": 3, "source": "set.tsj"}, {"firstgid": 1}])
    assert grid(tmp_path, content) == "??.EE ..... ###.. ?...."


def test_what_is_left_out_gets_a_warning(tmp_path):
    things = object_layer("Things", {"name": "Exit", "x": -5}, {"gid": 1})
    content = tmj([things], tilesets=[{"firstgid": 1, "source": "gone.tsx"}])
    (level,) = read(write(tmp_path, content), "--exit", "1,0", "--allow-missing")
    causes = "gone.tsx", "outside the map", 'no walls or doors. Names: "Things", "Exit"'
    assert all(cause in warning for cause, warning in zip(causes, level.warnings, strict=True))


@pytest.mark.parametrize(
    "pixels, expected", [(-9, ".#.E"), (9, ".#.E"), (19, "..#E"), (-10, "#..E")]
)
def test_a_tile_layer_moves_only_by_whole_cells(tmp_path, pixels, expected):
    content = tmj([tile_layer("Walls", [0, 1, 0, 0], 4, 1, offsetx=pixels)], 4, 1)
    assert grid(tmp_path, content, "--exit", "3,0") == expected


def test_an_object_with_no_size_takes_its_own_tiles(tmp_path):
    tiles = [{"id": 0, "imagewidth": 20, "imageheight": 10}]
    tileset = {"firstgid": 1, "tilewidth": 40, "tileheight": 40, "tiles": tiles}
    item = {"x": 10, "y": 30, "gid": 1}
    assert covered(tmp_path, item, tilesets=[tileset]) == "..... ..... .xx.. ....."


def test_an_objects_own_shape_replaces_its_templates(tmp_path):
    write(tmp_path, {"object": {"polygon": points((0, 0), (42, 0), (0, 42))}}, "shape.tj")
    item = {"x": 0, "y": 0, "template": "shape.tj"}
    assert covered(tmp_path, item) == "xxxx. xxx.. xx... x...."
    assert covered(tmp_path, item | {"point": True}) == "x.... ..... ..... ....."
    line = {"polyline": points((5, 5), (25, 5))}
    assert covered(tmp_path, item | line) == "xxx.. ..... ..... ....."


def test_json_tilesets_from_before_tiled_1_2(tmp_path):
    tables = {"tiles": {"1": {"type": "Door"}}, "tileproperties": {"0": {"collides": True}}}
    content = tmj([tile_layer("A", [1, 2, 3, 0], 4, 1)], 4, 1, tilesets=[{"firstgid": 1} | tables])
    assert grid(tmp_path, content, "--exit", "3,0") == "#?.E"


def test_an_ldtk_entity_that_straddles_two_cells_covers_its_own(tmp_path):
    door = entity("Door", 1.7, __grid=[1, 0])
    assert grid(tmp_path, {"levels": [ldtk_drawn("One", "...E", door)]}) == ".?.E"


def test_xml_in_a_legacy_encoding(tmp_path):
    body = '<objectgroup name="Caf\xe9"><object name="Exit" x="5" y="5"/></objectgroup>'
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + tmx(body, 2, 1)
    assert grid(tmp_path, text.encode("latin-1")) == "E."


def test_exits_override_doors_and_doors_walls(tmp_path):
    layers = [("Exit", [1, 0, 0]), ("Doors", [1, 1, 0]), ("Walls", [1, 1, 1])]
    content = tmj([tile_layer(name, data, 3, 1) for name, data in layers], 3, 1)
    assert grid(tmp_path, content) == "E?#"
    assert grid(tmp_path, content, "--walls", "Doors") == "E#."


@pytest.mark.parametrize("words", ["", "--everywhere"])
def test_a_spawn_in_the_walls_layer_is_no_wall(tmp_path, words):
    objects = {"x": 0}, {"x": 10, "type": "Enemy"}, {"x": 20, "name": "Exit"}
    assert grid(tmp_path, tmj([object_layer("Walls", *objects)], 3, 1), *words.split()) == "#.E"


def test_ldtk_levels_values_and_entities():
    castle = CASES / "castle.ldtk"
    yard, cellar = read(castle)
    assert (yard.drawing.name, cellar.drawing.name, rows(cellar)) == (
        "Yard",
        "Cellar",
        YARD.replace("?", "."),
    )
    assert rows(read(castle, "--level", "cellar", "--doors", "trapdoor")[0]) == rows(cellar)
    assert rows(read(castle, "--walls", "terrain")[0]).endswith(".##....")
    assert rows(read(castle, "--walls", "Terrain:2")[0]) == "...?..E ...?... ....... .##...."
    muddy = read(castle, "--walls", "Terrain", "--cost", "Mud=5")[0]
    assert (rows(muddy), muddy.costs[3].tolist()) == (YARD, [1, 5, 5, 1, 1, 1, 1])
    assert rows(read(castle, "--cost", "Terrain=5")[0]) == YARD
    assert rows(read(CASES / "castle/Cellar.ldtkl", "--walls", "Terrain:1")[0]) == rows(cellar)


def test_ldtk_worlds(tmp_path):
    worlds = [
        {"identifier": name, "levels": [ldtk_level("One", [int_grid("Exit", values, 3)])]}
        for name, values in (("Earth", [1, 0, 0]), ("Mars", [0, 0, 1]))
    ]
    path = write(tmp_path, {"levels": [], "worlds": worlds})
    assert [level.drawing.name for level in read(path, "--level", "one")] == [
        "Earth/One",
        "Mars/One",
    ]
    for choice in "mars", "Mars/One":
        assert [rows(level) for level in read(path, "--level", choice)] == ["..E"]


def test_ldtk_layers_with_other_grids_and_offsets(tmp_path):
    tiles = int_grid("Exit", [0] * 4, 4) | {"__type": "Tiles", "gridTiles": [{"px": [0, 0]}]}
    layers = [
        int_grid("Walls", [0, 1], 2, pixels=20),
        int_grid("Dust", [1] * 8, 8, pixels=5),
        tiles | {"__pxTotalOffsetX": 10},
    ]
    assert grid(tmp_path, {"levels": [ldtk_level("One", layers, 4, 2)]}) == ".E## ..##"


def walls(data, **fields):
    return tmj([tile_layer("Walls", data, 2, 1, **fields)], 2, 1)


@pytest.mark.parametrize(
    "content, words, message",
    [
        ("", "", "no rows"),
        ("..E\n.x.", "", 'line 2, column 2: "x" is none of'),
        ("## ##\n#..E#", "", 'line 1, column 3: " " is none of'),
        (".,,E", "", 'line 1, column 2: "," is none of'),
        ("..E\r\n..", "", "line 2: this row has 2 cells, not 3"),
        ("..E\n\n..E", "", "line 3: an empty line"),
        ("...", "", "no exit: give --exits NAME or --exit X,Y"),
        (".#E", "--exit 3,0", "--exit 3,0 is off the map, which runs from 0,0 to 2,0"),
        (".#E", "--spawn 1,0", "--spawn 1,0 is on a wall"),
        (".#E", "--level One", '--level "One" matches nothing'),
        ("type octile\nheight 2\nwidth 2\nmap\n.E\n", "", "it says 2 x 2 cells, but 2 x 1 follow"),
        ("type octile\nwidth 2\nmap\n.E\n", "", "a Moving AI map starts with"),
        (tmx("", orientation="round"), "", '"orientation" must be one of orthogonal'),
        (tmx("", orientation="oblique", skewx=10, skewy=10), "", "flattens the tiles"),
        ("[gd_scene format=3]\n", "", "this is a Godot scene"),
        ("%YAML 1.1\n", "", "a Unity scene"),
        (b"\x89PNG\r\n\x1a\n\0\0", "", "a binary file"),
        ("Type the map's name here.", "", "does not look like a level"),
        (walls([1, 0]) | {"tilesets": [{"source": "gone.tsx"}]}, "", "use --allow-missing"),
        (tmx("<layer>"), "", "line 3, column 3: not valid XML: mismatched tag"),
        ("<svg/>", "", 'its root is "svg"'),
        ("<tileset/>", "", "a Tiled tileset, not a map"),
        ("[1]", "", "not an editor's file"),
        (tmx("", tilewidth=0), "", '"tilewidth" must be a whole number from 1'),
        (tmx("", infinite=1), "", "has no tiles"),
        (walls([1]), "", 'layer "Walls": it has 1 tiles, but its size calls for 2'),
        (walls([1, -1]), "", "each tile must be a whole number"),
        (walls("1,4294967296"), "", "each tile must be a whole number"),
        (walls("1,x"), "", "tile 2 of its CSV"),
        (walls("1,,2"), "", "tile 2 of its CSV"),
        (walls("!", encoding="base64"), "", "not valid base64"),
        (walls(packed([1, 2]), encoding="base64", compression="zlib"), "", "zlib data is damaged"),
        (walls(packed([1, 2]), encoding="base64", compression="zstd"), "", "zstd data is damaged"),
        (walls(packed([1, 2]), encoding="base64", compression="lzma"), "", '"lzma" is none of'),
        (tmj([object_layer("A", {"x": "left"})]), "", 'layer "A", object 1: "x" must be a number'),
        (tmj([object_layer("A", {"template": "gone.tx"})]), "", "object 1: there is no file"),
        ({"levels": [ldtk_level("One", [])]}, "--level Two", 'Its levels: "One"'),
        (
            {"levels": [{"identifier": "One", "externalRelPath": "."}]},
            "",
            '"One": there is no file',
        ),
    ],
)
def test_bad_input_names_the_file_the_place_and_the_cause(tmp_path, content, words, message):
    with pytest.raises(InputError) as raised:
        grid(tmp_path, content, *words.split())
    assert str(raised.value).startswith(f"{tmp_path / 'level'}: ")
    assert message in str(raised.value)

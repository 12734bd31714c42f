"""Nothing that could change the answer is passed over: it is used, or the command asks."""

import pytest
from gridplay.commands.level.roles.names import Name
from gridplay.commands.level.roles.obvious import Meaning, meaning_of
from level_files import (
    CASES,
    drawn,
    entities,
    entity,
    int_grid,
    ldtk_level,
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

MISREAD = CASES / "misread"
YARD = ["...?.....", ".#####.#?", ".......#E"]


@pytest.mark.parametrize(
    "name, flags",
    [
        ("door-2", ""),
        ("door-tile", ""),
        ("collides", ""),
        ("tile-numbers", "--walls tile:1 --doors tile:2 --exits tile:3"),
        ("nudged-layer", ""),
        ("oblique", ""),
        ("tile-offset", ""),
    ],
)
def test_one_yard_in_many_guises(name, flags):
    result = answer(MISREAD / f"{name}.tmx", flags)
    assert (result["grid"], result["verdict"]) == (YARD, "exploitable")


@pytest.mark.parametrize(
    "name, flags, asked, settled",
    [
        ("unnamed-doors", "", "--doors", {"--doors Portcullis": 1, "--allow-missing": 0}),
        ("player-spawn", "", "--spawns", {"--spawns Goblin": 1, "--spawns Spawn": 0}),
        (
            "collision-and-walls",
            "--step-order down,up,left,right",
            "--walls",
            {"--walls Walls": 1, "--walls Collision": 0},
        ),
    ],
)
def test_what_is_ambiguous_names_the_flag_that_settles_it(name, flags, asked, settled):
    words = MISREAD / f"{name}.tmx", *flags.split()
    assert asked in refusal(*words)
    assert {more: level(*words, *more.split())[0] for more in settled} == settled


def test_a_thick_door_may_be_tower_slots(tmp_path):
    words = saved(tmp_path, "S?????. .?????. .?????E"), "--spawns", "S"
    assert "at 1,0" in refusal(*words) and "--separate-doors" in refusal(*words)
    assert (level(*words, "--separate-doors")[0], level(*words, "--join-doors")[0]) == (1, 0)
    assert level(*words, "--gate", "?")[0] == 0
    assert check(tmp_path, ".??. .?.. .??E", "--allow-cut-off --closed-cost 1")["verdict"] == "safe"


def test_readings_that_agree_are_not_refused(tmp_path):
    spawn = object_layer("Things", thing("Spawn", 0))
    assert check(tmp_path, drawn("..?.E #####", spawn))["warnings"] == []
    result = check(tmp_path, drawn("...?..E .#####. .......", spawn))
    assert result["verdict"] == "exploitable" and "the player's" in result["warnings"][0]


def test_a_goal_beside_an_exit(tmp_path):
    goal = object_layer("Things", thing("Goal", 2))
    assert "--exits" in refusal(saved(tmp_path, drawn("S..?..E .#####. .......", goal)))


@pytest.mark.parametrize("x, y", [(2, 1), (-4, 0)])
def test_a_spawn_that_is_off_the_floor_is_not_dropped(tmp_path, x, y):
    lost = object_layer("Things", thing("Enemy", x, y))
    assert "--everywhere" in refusal(saved(tmp_path, drawn("...?.SE .#####. .......", lost)))


def test_doubts_are_tried_together(tmp_path):
    # Only the Walls make a way round, and only an enemy that starts elsewhere comes to the door.
    things = object_layer("Things", thing("Spawn", 5), thing("Collision", 7, 2))
    path = saved(tmp_path, drawn("...?..E. .#####.. ........", things))
    error = refusal(path, "--step-order", "right,left,up,down")
    assert "--walls" in error and "--spawns" in error


@pytest.mark.parametrize(
    "meaning, names",
    {
        Meaning.DOOR: "Door 2,door1,IronDoor,door_left,DOORS,Enemy door,Castle gate,wallDoor",
        Meaning.EXIT: "Exit north,door1Exit,LevelExit",
        Meaning.WALL: "Walls 2,StoneWall,wall_layer",
        Meaning.MAYBE_WALL: "Walls above",
        Meaning.COLLISION: "CollisionLayer,colliders",
        Meaning.ENEMY: "Enemy spawn,Enemies,monster_3,Spawner",
        Meaning.MAYBE_ENEMY: "Spawn,spawn_1,SpawnPoint,Item spawner",
        None: "Outdoor,Navigate,Door switch,No collision,PlayerSpawn,Walls and doors,Gatehouse",
    }.items(),
)
def test_obvious_names_match_by_word(meaning, names):
    assert {name for name in names.split(",") if meaning_of(Name(name)) is not meaning} == set()


TILES = [
    {"id": 0, "type": "Rock", "properties": properties(hard=True, kind="granite")},
    {"id": 1, "properties": properties(hard=False, kind="gravel", depth=3)},
    {"id": 2, "objectgroup": {"objects": [{"width": 5}]}},
]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("rock", "#..#E"),
        ("R*K", "#..#E"),
        ("hard", "#..#E"),
        ("*hard*", "#..#E"),
        ("hard=false", ".#..E"),
        ("kind=gra*", "##.#E"),
        ("depth=3", ".#..E"),
        ("tile:2", ".#..E"),
        ("tile:collision", "..#.E"),
        ("R?ck*", "....E"),
        ("[R]ock*", "....E"),
    ],
)
def test_tiles_and_objects_by_class_property_number_and_wildcard(tmp_path, name, expected):
    layers = tile_layer("A", [1, 2, 3, 0, 0], 5, 1), object_layer("B", thing("", 3, 1, gid=1))
    content = tmj(layers, 5, 1, tilesets=[{"firstgid": 1, "tiles": TILES}])
    assert rows(read(write(tmp_path, content), "--walls", name, "--exit", "4,0")[0]) == expected


def test_a_name_is_meant_before_a_property(tmp_path):
    things = object_layer("A", thing("start", 0), thing("", 1, properties=properties(start=True)))
    path = write(tmp_path, drawn("...#?", things))
    (by_name,), (by_property,) = read(path, "--exits", "start"), read(path, "--exits", "start=true")
    assert (rows(by_name), rows(by_property)) == ("E..#?", ".E.#?")
    assert '"start=true" picks by property' in by_name.warnings[0]


def test_tiles_that_collide_are_the_walls_of_their_layer(tmp_path):
    tileset = {"firstgid": 1, "tiles": [{"id": 0, "properties": properties(solid=True)}]}
    enemy = thing("Enemy", 3, properties=properties(solid=True))
    layers = tile_layer("Walls", [1, 0, 2, 0, 0], 5, 1), object_layer("A", enemy)
    result = check(tmp_path, tmj(layers, 5, 1, tilesets=[tileset]), "--exit 1,0 --door 4,0")
    assert (result["grid"], result["verdict"]) == (["#E..?"], "safe")


def test_ldtk_value_groups_tags_and_fields(tmp_path):
    values = [{"value": 1, "groupUid": 7}, {"value": 2, "identifier": "Grass", "groupUid": 0}]
    groups = [{"uid": 7, "identifier": "Hard"}]
    defs = {
        "layers": [{"identifier": "Land", "intGridValues": values, "intGridValuesGroups": groups}],
        "tilesets": [{"uid": 4, "enumTags": [{"enumValueId": "Thorn", "tileIds": [5]}]}],
    }
    tiles = [{"px": [20, 0], "t": 5}, {"px": [20, 0], "t": 0}, {"px": [10, 0], "t": 0}]
    plants = {"__type": "Tiles", "__tilesetDefUid": 4, "gridTiles": tiles}
    fields = [{"__identifier": "opens", "__value": True}]
    layers = [
        int_grid("Land", [1, 2, 0, 0, 0], 5),
        int_grid("Plants", [0] * 5, 5) | plants,
        entities(entity("Hatch", 3, fieldInstances=fields), entity("Flag", 4, __tags=["aim"])),
    ]
    content = {"defs": defs, "levels": [ldtk_level("One", layers, 5)]}
    flags = "--walls Hard --walls Thorn --doors opens --exits aim"
    assert check(tmp_path, content, flags)["grid"] == ["#.#?E"]


def test_a_name_that_matches_nothing_lists_what_the_file_has(tmp_path):
    content = drawn("#?E", tilesets=[{"firstgid": 1, "tiles": TILES}])
    error = refusal(saved(tmp_path, content), "--doors", "Dor")
    assert '--doors "Dor" matches nothing' in error
    assert all(f'"{name}"' in error for name in ("Doors", "Rock", "hard", "kind=granite", "tile:1"))


def test_a_name_or_a_role_may_be_missing_from_some_files_but_not_all(tmp_path):
    plain = write(tmp_path, drawn("#.E"), "plain")
    hatch = write(tmp_path, drawn("#..E", object_layer("Hatch", thing("", 1))), "hatch")
    assert level(plain, hatch, "--doors", "Hatch")[0] == 0
    assert "and 1 more: no name says what the doors are" in refusal(plain, hatch)
    assert "what the walls are" in refusal(saved(tmp_path, drawn(".?E")))
    assert level(plain, "--doors", "Hatch", "--allow-missing")[0] == 0


def test_a_level_none_of_whose_doors_has_a_route_is_not_safe(tmp_path):
    status, out, _ = level(saved(tmp_path, ".?.#.E"))
    assert status == 1 and "no exit can be reached from any door" in out
    assert check(tmp_path, ".?.#?E")["verdict"] == "safe"

"""Short files that ask for a great deal, and damaged ones."""

import base64
import copy
import json
import os
import random
import re
import shutil
import subprocess
import sys
import zlib

import pytest
import zstandard
from gridplay.commands.files import InputError
from level_files import (
    CASES,
    ROOT,
    int_grid,
    ldtk_drawn,
    ldtk_level,
    object_layer,
    packed,
    read,
    refers_to,
    tile_layer,
    tmj,
    tmx,
    write,
)
from level_runs import level

MEMORY_CAP = 600 << 20
SEEDS = 200 * int(os.environ.get("GRIDPLAY_TEST_SCALE", "1"))


def bomb(compression):
    """A gigabyte of zeros, which is more than the cap."""
    packer = (
        zlib.compressobj(1) if compression == "zlib" else zstandard.ZstdCompressor().compressobj()
    )
    data = b"".join(packer.compress(bytes(1 << 20)) for _ in range(1024)) + packer.flush()
    text = base64.b64encode(data).decode()
    return tmj([tile_layer("Walls", text, encoding="base64", compression=compression)])


def laughs():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]>' + tmx('<layer name="&e10;"/>')


def far_chunks():
    chunks = [{"x": at, "y": at, "width": 1, "height": 1, "data": [1]} for at in (-30000, 30000)]
    return tmj([{"type": "tilelayer", "name": "Walls", "chunks": chunks}], infinite=True)


def many_layers():
    data = packed([0] * (1 << 20), "zstd")
    return tmj([tile_layer("A", data, 1024, 1024, encoding="base64", compression="zstd")] * 600)


def far_levels():
    return {"levels": [ldtk_drawn(str(at), "E", worldX=at, worldY=at) for at in (0, 600_000)]}


def many_hexagons():
    return tmj([object_layer("Exit", {"x": 5, "y": 5})], 2000, 2000, orientation="hexagonal")


def many_links():
    portals = [HUGE | {"id": 2, "properties": refers_to(1)}] * 20
    return tmj([object_layer("Exit", {"id": 1}), object_layer("Portal", *portals)], 1024, 1024)


HUGE = {"x": 0, "y": 0, "width": 1e9, "height": 1e9}
GREEDY = {
    "zlib": (lambda: bomb("zlib"), "inflates past the 20 tiles"),
    "zstd": (lambda: bomb("zstd"), "inflates past the 20 tiles"),
    "entities": (laughs, "could expand without limit"),
    "deep XML": (lambda: tmx("<group>" * 100_000), "nesting is deeper"),
    "deep JSON": (lambda: '{"layers": [' * 100_000, "nesting is deeper"),
    "elements": (lambda: tmx("<a/>" * 10_000_000), "limit of 500,000 elements"),
    "items": (lambda: tmj([object_layer("A", *[{}] * 2_000_000)]), "limit of 1,000,000 items"),
    "values": (lambda: '{"layers": [' + "{}," * 20_000_000 + "{}]}", "4,000,000 objects"),
    "strings": (lambda: '{"layers": [' + '"ab",' * 12_000_000 + "{}]}", "4,000,000 objects"),
    "attributes": (
        lambda: tmx("<a " + " ".join(f'a{i}=""' for i in range(2_500_000)) + "/>"),
        "limit of 2,000,000 attributes",
    ),
    "map": (lambda: tmx("", 60000, 60000), "60000 x 60000 cells is past the limit"),
    "layer": (lambda: tmj([tile_layer("A", "", 60000, 60000)]), "60000 x 60000 cells"),
    "chunks": (far_chunks, "60001 x 60001 cells is past the limit"),
    "layers": (many_layers, "cells in all"),
    "objects": (lambda: tmj([object_layer("Walls", *[HUGE] * 999)], 4096, 4096), "cells in all"),
    "spawns": (
        lambda: tmj([object_layer("Spawn", HUGE), object_layer("Exit", {})], 2048, 2048),
        "its spawns are past the limit",
    ),
    "LDtk": (
        lambda: {"levels": [ldtk_level("A", [int_grid("B", [1], 1)], 60000, 60000)]},
        "60000 x 60000 cells",
    ),
    "world": (far_levels, "the world: 60001 x 60001 cells is past the limit"),
    "hexagons": (many_hexagons, "past the limit of 16,777,216 links"),
    "links": (many_links, "past the limit of 16,777,216 links"),
    "Moving AI": (lambda: "type octile\nheight 99999\nwidth 99999\nmap\n.", "past the limit"),
    "rows": (lambda: ".\n" * 10_000_000, "1 x 65537 cells is past the limit"),
    "columns": (lambda: ". " * 10_000_000, "a row is past the limit"),
    "bytes": (lambda: "." * (65 << 20), "larger than the limit of 64 MiB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
@pytest.mark.parametrize("name", GREEDY)
def test_limits_hold_under_a_memory_cap(tmp_path, name):
    content, message = GREEDY[name]
    path = write(tmp_path, content())
    capped = f'ulimit -v {MEMORY_CAP >> 10} && exec "$@"'
    command = ["sh", "-c", capped, "sh", sys.executable, "-B", "-m", "gridplay", "level", path]
    command += "--allow-missing", "--world"
    settings = {"PYTHONPATH": str(ROOT / "examples/python"), "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, check=False
    )
    path.unlink()
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert message in done.stderr


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_map_cannot_wait_on_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="there is no file"):
        read(write(tmp_path, tmj([object_layer("A", {"template": "pipe"})])))


ODD_WORDS = [
    "",
    "0",
    "-1",
    "0.5",
    "1e-320",
    "99",
    "2147483648",
    "9" * 400,
    "nan",
    "-inf",
    " ",
    "\0",
    "é",
    "1,",
    "../",
]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    0.5,
    1e-320,
    99,
    1 << 31,
    10**400,
    float("nan"),
    [],
    {},
    [[]],
    [{}],
    [1, "x"],
    "\ud800",
    *ODD_WORDS,
]


def damage_text(rng, text):
    words = list(re.finditer(r"[\w.]+|\W", text))
    start, end = rng.choice(
        [word for word in words if word[0][0].isdigit() == (rng.random() < 0.9)] or words
    ).span()
    return text[:start] + rng.choice([*ODD_WORDS, rng.choice(words)[0]]) + text[end:]


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damage_json(rng, text):
    document = json.loads(text)
    places = list(slots(document))
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    parent[key] = copy.deepcopy(rng.choice([*ODD_VALUES, other[other_key]]))
    return json.dumps(document)


def spoilt(seed, text, damage):
    rng = random.Random(seed)
    for _ in range(rng.randint(1, 3)):
        text = damage(rng, text)
    return text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name, damaged, damage, flags",
    [
        ("yard.txt", "yard.txt", damage_text, ""),
        ("yard.map", "yard.map", damage_text, ""),
        ("yard.tmx", "yard.tmx", damage_text, "--walls Things"),
        ("yard.tmx", "parts/gate.tx", damage_text, "--walls Things"),
        ("yard.tmx", "parts/props.tsx", damage_text, "--walls Things"),
        ("yard.tmj", "yard.tmj", damage_json, ""),
        ("castle.ldtk", "castle.ldtk", damage_json, ""),
        ("castle.ldtk", "castle/Cellar.ldtkl", damage_json, ""),
        ("hive.tmj", "hive.tmj", damage_json, ""),
        ("tower.ldtk", "tower.ldtk", damage_json, "--world --walls Hard --walls Thorn"),
        ("land.world", "land.world", damage_json, ""),
        ("misread/collides.tmx", "misread/collides.tmx", damage_text, ""),
        ("misread/oblique.tmx", "misread/oblique.tmx", damage_text, ""),
        ("misread/teleporter.tmx", "misread/teleporter.tmx", damage_text, ""),
        ("editors/ref_member.tmj", "editors/game.tiled-project", damage_json, ""),
        ("editors/half_cell_h.ldtk", "editors/half_cell_h.ldtk", damage_json, "--world"),
        ("format-1", "format-1/gridplay.toml", damage_text, ""),
    ],
)
def test_a_damaged_file_is_checked_or_refused(tmp_path, name, damaged, damage, flags):
    shutil.copytree(CASES, tmp_path, dirs_exist_ok=True)
    assert level(tmp_path / name, *flags.split())[0] != 2
    refused = 0
    for seed in range(SEEDS):
        write(tmp_path, spoilt(seed, (CASES / damaged).read_text(), damage), damaged)
        status, _, err = level(tmp_path / name, *flags.split())
        assert "a fault in gridplay itself" not in err, f"seed {seed}: {err}"
        refused += status == 2
    assert 0 < refused < SEEDS

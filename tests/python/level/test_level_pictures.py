"""What `gridplay level` draws."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from gridplay.commands.level.report.pictures import canvas, gallery, styles
from gridplay.commands.level.report.pictures.panel import Shade
from level_files import CASES, drawn, int_grid, ldtk_level, tile_layer, tmj, write
from level_runs import level, saved
from matplotlib.colors import to_rgb
from matplotlib.image import imread

YARD = CASES / "yard.txt"


def texts(svg):
    """matplotlib draws text as outlines, after a comment that holds it."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    return [node.text.strip() for node in ElementTree.parse(svg, parser).iter(ElementTree.Comment)]


def test_names_stay_text(tmp_path):
    name, shown = "$\\frac$\x1b[2J\n\ud800<b>", "$\\frac$\\x1b[2J\\n\\ud800<b>"
    path = write(tmp_path, {"levels": [ldtk_level(name, [int_grid(name, [1, 0, 0], 3)])]})
    status, out, _ = level(
        path, "--exits", name, "--allow-missing", "--picture", tmp_path / "out.svg"
    )
    assert status == 0 and out.count(shown) >= 2 and "\x1b" not in out
    assert f"level, {shown}".replace("<b>", "&lt;b&gt;") in texts(tmp_path / "out.svg")
    assert json.loads(level(path, "--exits", name, "--allow-missing", "--json")[1])["level"] == name
    assert shown in level(write(tmp_path, tmj([tile_layer(name, [])])))[2]


def pixels(png, colour):
    """The X and Y of those above the legend that have this colour."""
    image = imread(png)[: -gallery.LEGEND_PIXELS, :, :3]
    return np.argwhere(np.abs(image - to_rgb(colour)).max(axis=2) < 0.005)[:, ::-1]


def test_the_picture_numbers_and_grades_the_doors(tmp_path):
    path = saved(tmp_path, "S..?.~E..?. .#####.###. .#####..... .......####")
    words = path, "--spawns", "S", "--spawn", "10,0", "--cost", "~=1", "--picture"
    for name in "out.svg", "out.png":
        assert level(*words, tmp_path / name)[0] == 1
    shown = {
        "The loop",
        "Enemy here: close",
        "Enemy here: open",
        "Spawn",
        "Exit",
        "1  +10",
        "2  +4",
        "Exploitable; 2 of 2 doors at fault",
    }
    assert shown <= set(texts(tmp_path / "out.svg"))
    worst, milder = (pixels(tmp_path / "out.png", styles.GRADE_COLOURS[grade]) for grade in (5, 2))
    assert min(len(worst), len(milder)) > 300 and worst[:, 0].max() < milder[:, 0].min()


@pytest.mark.parametrize(
    "fields, slope",
    [
        ({}, 1),
        ({"tilewidth": 20}, 2),
        ({"orientation": "isometric", "tilewidth": 20}, 0),
        ({"orientation": "oblique", "skewx": 5}, 1.5),
        ({"orientation": "staggered", "tilewidth": 20}, 6),
        ({"orientation": "hexagonal", "hexsidelength": 6, "staggeraxis": "x"}, 8 / 15),
    ],
)
def test_cells_lie_as_they_do_in_the_editor(tmp_path, fields, slope):
    """`slope` is how far the cell 1,1 lies across from 0,0, for each pixel that it lies down."""
    level(saved(tmp_path, drawn("#.? .E. ...", **fields)), "--picture", tmp_path / "out.png")
    wall, exit_ = (
        np.median(pixels(tmp_path / "out.png", styles.COLOURS[shade]), axis=0)
        for shade in (Shade.WALL, Shade.EXIT)
    )
    across, down = exit_ - wall
    assert across / down == pytest.approx(slope, rel=0.05, abs=0.03)


def test_the_cues_are_marked(tmp_path, monkeypatch):
    marked = {}
    monkeypatch.setattr(
        canvas.Canvas, "mark", lambda _, label, cells, *__: marked.update({label: cells[:, ::-1]})
    )
    path = saved(tmp_path, "....#. .##E.. .#.... ..?##. ...#.. ......")
    exploit = json.loads(level(path, "--json", "--picture", tmp_path / "out.svg")[1])["exploit"]
    assert marked["Enemy here: close"].tolist() == exploit["close_at"]
    assert marked["Enemy here: open"].tolist() == exploit["open_at"]


def test_a_spawn_with_no_route_is_ringed(tmp_path):
    for spawn, is_ringed in ("0,0", True), ("2,0", False):
        level(write(tmp_path, ".#.E"), "--spawn", spawn, "--picture", tmp_path / "out.svg")
        assert ("Spawn with no route" in texts(tmp_path / "out.svg")) == is_ringed


@pytest.mark.parametrize("times", [40, 9000])
def test_a_large_level_gets_a_close_up(tmp_path, times):
    rows = [row + "#######" * times for row in YARD.read_text().split()]
    assert level(write(tmp_path, "\n".join(rows)), "--picture", tmp_path / "out.svg")[::2] == (
        1,
        "",
    )
    assert "The exploit, close up" in texts(tmp_path / "out.svg")


def test_a_crowded_picture_keeps_the_unsafe_levels(tmp_path, monkeypatch):
    monkeypatch.setattr(gallery, "MAX_PANELS", 2)
    level(write(tmp_path, ".E"), CASES / "castle.ldtk", YARD, "--picture", tmp_path / "out.svg")
    shown = texts(tmp_path / "out.svg")
    assert {"castle.ldtk, Yard", "yard.txt"} <= set(shown) and "Safe" not in shown
    assert any(text.startswith("2 of 4 levels") for text in shown)


def test_a_picture_that_cannot_be_saved_loses_nothing(tmp_path):
    status, out, err = level(YARD, "--picture", tmp_path / "gone/out.png")
    assert status == 2 and "Exploitable" in out and "out.png" in err
    path = write(tmp_path, ".E")
    assert level(path, "--picture", path)[0] == 2 and path.read_text() == ".E"


def test_a_picture_is_never_handed_to_tex(tmp_path):
    status, _, err = level(YARD, "--picture", tmp_path / "level.pgf")
    assert status == 2 and "must end in .png, .svg or .pdf" in err

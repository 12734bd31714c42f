"""draw.py, which makes the README's picture."""

import subprocess
import sys
from pathlib import Path

import draw
import gridplay
from matplotlib.image import imread

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_the_picture_is_drawn(tmp_path):
    script, picture = ROOT / "examples/python/draw.py", tmp_path / "picture.png"
    assert run(sys.executable, script, picture).returncode == 0
    assert imread(picture).std() > 0.1
    (tmp_path / "bad").write_text("..\n..\n")
    result = run(sys.executable, script, picture, "--level", tmp_path / "bad")
    assert result.returncode == 1 and "no exit" in result.stderr


def test_the_drawn_route_ends_in_a_loop():
    rows = ["...?..E", ".#####.", "......."]
    route = draw.endless_route(rows, gridplay.maze_solve(rows), (0, 0))
    assert route == [(0, 0), (0, 1), (0, 2), (0, 1)]

"""draw.py, which makes the picture in docs/python.md."""

import subprocess
import sys
from pathlib import Path

import draw
import gridplay
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

ROOT = Path(__file__).parents[2]
DOOR = ["...?..E", ".#####.", "......."]


def run(*arguments):
    command = [sys.executable, ROOT / "examples/python/draw.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def panels():
    return {axes.get_label(): axes for axes in draw.draw(DOOR).axes}


def labels(axes):
    return {text.get_position(): text.get_text() for text in axes.texts if text.get_text()}


def test_the_maze_shows_its_answers_and_its_loop(panels):
    maze = panels["maze"]
    shown = labels(maze)
    assert [shown.get((x, 0)) for x in range(7)] == [None, None, None, "3", "2", "1", "0"]
    lines = {line.get_label(): line.get_xydata().tolist() for line in maze.lines}
    route, loop = lines["a runner's route"], lines["its endless loop"]
    assert route[0] == [0, 0] and (abs(np.diff(route, axis=0)).sum(axis=1) == 1).all()
    assert len(loop) > 2 and loop[0] == loop[-1] and route[-len(loop) :] == loop
    assert not any(tuple(place) in shown for place in route)


def test_the_board_shows_each_squares_turns_and_each_choice(panels):
    turns, take = gridplay.board_solve(draw.BOARD)
    shown = labels(panels["board"])
    assert (shown[0, 0], shown[9, 1], shown[0, 9]) == (
        f"start\n{turns[0]:.1f}",
        f"{turns[10]:.1f}",
        "goal",
    )
    arrows = [text.arrowprops["color"] for text in panels["board"].texts if not text.get_text()]
    ladders = [draw.GREEN if taken else draw.GREY for taken in take[: len(draw.LADDERS)]]
    assert arrows == ladders + [draw.RED] * len(draw.SNAKES) and len(set(ladders)) == 2


def test_the_bars_hold_nearly_every_game_and_average_to_the_mean(panels):
    shares = np.array([bar.get_height() for bar in panels["lengths"].patches])
    mean = gridplay.board_summary(draw.BOARD).mean
    assert 99.5 <= shares.sum() <= 100
    assert np.average(range(len(shares)), weights=shares) == pytest.approx(mean, rel=0.03)


@pytest.mark.parametrize(("level", "endless"), [("\n".join(DOOR), True), (". ? E\n\n", False)])
def test_the_saved_picture_is_pink_only_for_an_endless_level(tmp_path, level, endless):
    (tmp_path / "level").write_text(level)
    assert run(tmp_path / "picture.png", "--level", tmp_path / "level").returncode == 0
    pixels = imread(tmp_path / "picture.png")[..., :3]
    pink = (abs(pixels - to_rgb(draw.PINK)) < 0.01).all(axis=2)
    # The legend has a little of it either way.
    assert (pink.mean() > 0.01) == endless


def test_a_bad_level_is_an_error(tmp_path):
    (tmp_path / "level").write_text("..\n..\n")
    result = run(tmp_path / "picture.png", "--level", tmp_path / "level")
    assert result.returncode == 1 and "no exit" in result.stderr

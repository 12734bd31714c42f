"""The examples that need more than `make test` may assume: matplotlib or a terminal."""

import os
import pty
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


def test_a_slow_solve_shows_progress_only_on_a_terminal(tmp_path):
    # With this clock, every solve is slow.
    (tmp_path / "clock.c").write_text(
        "#include <time.h>\n"
        "int clock_gettime(clockid_t c, struct timespec *t) {"
        "static int s; *t = (struct timespec){++s}; return 0; }"
    )
    subprocess.run(["cc", "-shared", "-fPIC", "clock.c", "-o", "clock"], cwd=tmp_path, check=True)
    maze = "1\n600 600 1\nE" + ("." * 600 + "\n")[1:] + ("." * 600 + "\n") * 599 + "1 3\n"
    program, options = ROOT / "examples/build/maze", {"LD_PRELOAD": str(tmp_path / "clock")}
    assert run(program, input=maze, env=options).stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run([program], input=maze.encode(), stderr=terminal, env=options, check=True)
    assert b"\rsolving " in os.read(screen, 4096)

"""The C programs' progress line, which needs a terminal."""

import os
import pty
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_slow_solve_shows_progress_only_on_a_terminal(tmp_path):
    # With this clock, every solve is slow.
    (tmp_path / "clock.c").write_text(
        "#include <time.h>\ntime_t time(time_t *unused) { static time_t now; return now += 2; }"
    )
    subprocess.run(["cc", "-shared", "-fPIC", "clock.c", "-o", "clock"], cwd=tmp_path, check=True)
    maze = "1\n600 600 1\nE" + ("." * 600 + "\n")[1:] + ("." * 600 + "\n") * 599 + "1 3\n"
    program = ROOT / "examples/build/maze"
    options = {"input": maze.encode(), "env": {"LD_PRELOAD": str(tmp_path / "clock")}}
    assert subprocess.run([program], capture_output=True, check=True, **options).stderr == b""
    screen, terminal = pty.openpty()
    subprocess.run([program], stderr=terminal, check=True, **options)
    os.write(terminal, b"done")
    assert b"\rsolving " in os.read(screen, 4096)

"""Both commands keep their exit status whatever becomes of their output."""

import io
import os
import subprocess
import sys

import pytest
from gridplay.commands.level import command
from gridplay.commands.main import main
from level_files import CASES, ROOT, write

YARD, BOARD = CASES / "yard.txt", ROOT / "examples/samples/classic.txt"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "words, redirection, status",
    [
        (["level", "safe"], "2>&-", 0),
        (["level", "safe"], ">&-", 0),
        (["level", YARD], ">&- 2>&-", 1),
        (["level", "gone"], "2>/dev/full", 2),
        (["level", "--nonsense"], "2>/dev/full", 2),
        (["level", YARD], ">/dev/full 2>/dev/full", 2),
        (["board", BOARD], ">&- 2>&-", 0),
        (["board", "gone"], "2>/dev/full", 2),
    ],
)
def test_closed_and_full_streams(tmp_path, words, redirection, status):
    write(tmp_path, ".?E", "safe")
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-B", "-m", "gridplay"]
    settings = os.environ | {"PYTHONPATH": str(ROOT / "examples/python")}
    done = subprocess.run(
        shell + words, cwd=tmp_path, env=settings, capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (status, b"")


def test_a_fault_of_ours_is_not_taken_for_an_exploit(monkeypatch, capsys):
    monkeypatch.setattr(command, "run", lambda _: 1 // 0)
    assert main(["level", str(YARD)]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_dash_is_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(YARD.read_bytes())))
    assert main(["level", "-"]) == 1
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["level", "-"]) == 2
    assert "standard input is closed" in capsys.readouterr().err


def python(script, *words):
    settings = os.environ | {"PYTHONPATH": str(ROOT / "examples/python")}
    command = [sys.executable, "-B", "-c", script, *words]
    return subprocess.run(command, env=settings, capture_output=True, text=True, check=False)


INTERRUPTED_IMPORT = """
import signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
from gridplay.commands.main import main
sys.exit(main(sys.argv[2:]))
"""


# NumPy's C code imports datetime, and reports any failure of that as a broken installation.
@pytest.mark.parametrize("module", ["gc", "argparse", "numpy", "datetime", "gridplay.maze"])
def test_ctrl_c_during_start_up_is_quiet(module):
    done = python(INTERRUPTED_IMPORT, module, "level", YARD)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_a_text_level_loads_only_what_it_needs():
    script = "import sys, gridplay.commands.main as m; m.main(); print(*sys.modules)"
    loaded = set(python(script, "level", YARD).stdout.split())
    assert "gridplay.maze" in loaded
    assert not loaded & {"tqdm", "matplotlib", "gridplay.board", "gridplay.graph"}

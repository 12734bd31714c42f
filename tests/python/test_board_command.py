"""`gridplay board`, from its flags to its report."""

import json
import os
import random
import re
import resource
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import gridplay as gp
import numpy as np
import pytest
from gridplay.commands import progress
from gridplay.commands.main import main
from matplotlib.image import imread

ROOT = Path(__file__).parents[2]
AS_SAVED = ROOT / "tests/cases/as-saved"
CLASSIC = ROOT / "examples/samples/classic.txt"


@pytest.fixture
def board(tmp_path, capsys):
    """Runs the command on a file or a text, and gives its status, output and errors."""

    def board(source, *flags, name="board.txt"):
        if isinstance(source, str):
            (tmp_path / name).write_text(source)
            source = tmp_path / name
        return main(["board", str(source), *map(str, flags)]), *capsys.readouterr()

    return board


@pytest.fixture
def record(board):
    def record(*arguments, **options):
        status, out, errors = board(*arguments, "--json", **options)
        assert status == 0 and out.count("\n") == 1, errors
        return json.loads(out, parse_constant=pytest.fail)

    return record


def in_a_process(*words, memory=1 << 30, **variables):
    environment = os.environ | {
        "PYTHONPATH": str(ROOT / "examples/python"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.run(
        [sys.executable, "-m", "gridplay", "board", *words],
        env=environment | variables,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (memory, memory)),
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize(
    "case", json.loads((AS_SAVED / "index.json").read_text()), ids=lambda case: case["files"][0]
)
def test_boards_as_they_were_saved(board, record, case):
    arguments = *(AS_SAVED / name for name in case["files"]), "--goal", case["goal"]
    if "line" in case:
        status, out, errors = board(*arguments)
        assert (status, out, errors.count("\n")) == (2, "", 1)
        assert f"{case['files'][0]}: line {case['line']}: " in errors
    else:
        found = record(*arguments)
        assert found["mean"] == pytest.approx(case["mean"], rel=1e-9) and found["warnings"] == []


def test_the_classic_board(record):
    found = record(CLASSIC, "--exact")
    assert found["mean"] == pytest.approx(39.225122308235) == Fraction(found["exact"])
    names = "goal", "start", "snakes", "ladders", "median", "mode", "fewest_turns"
    assert [found[name] for name in names] == [100, 0, 10, 9, 32, 22, 7]
    assert found["uses"][found["jumps"].index([28, 84])] == pytest.approx(0.576, abs=5e-4)
    assert sum(found["win_chances"]) == pytest.approx(1) and found["unknown"] == {}


def test_every_house_rule_reaches_the_library(record):
    flags = "--goal 20 --start 1 --weights 1/2,0.25,1 --overshoot bounce --chain --extra-roll 2"
    found = record("3 9 forced\n9 15\n17 2\n18 4 forced", *flags.split(), "--optional")
    jumps = [(3, 9), (9, 15, "optional"), (17, 2, "optional"), (18, 4)]
    expected = gp.board_summary(gp.Board(20, jumps, [2, 1, 4], "bounce", True, 2), 1)
    assert found["mean"] == pytest.approx(expected.mean) and found["take"] == [1, 1, 0, 1]


def test_a_flag_overrides_the_file(record):
    text = "rows 2\ncolumns 3\nfaces 1\nnone"
    assert record(text)["mean"] == 6 and record(text, "--goal", 9)["mean"] == 9
    assert record(AS_SAVED / "config.yaml")["goal"] == 60


@pytest.mark.parametrize("players", [1, 2, 7])
def test_the_length_of_a_race(record, players):
    found = record(CLASSIC, "--players", players)
    chances, _ = gp.board_distribution(gp.Board(100, found["jumps"]), 2000)
    racing = (1 - np.cumsum(chances)) ** players
    assert found["mean_rounds"] == pytest.approx(racing.sum(), rel=1e-7)
    assert found["median_rounds"] == np.argmax(racing <= 0.5)
    assert len(found["win_chances"]) == players


def test_the_length_of_a_very_long_race(record):
    found = record("from,to,weight\n0,1,1\n1,1,999999999\n1,2,1", "--players", 3)
    assert found["mean_rounds"] == pytest.approx(
        1 + 1 / (1 - Fraction(10**9 - 1, 10**9) ** 3), 1e-7
    )


def test_a_table_with_choices(board, record):
    table = "from,choice,to,turns\n0,walk,2,4\n0,bus,1,1\n1,,1,1\n1,,2,1"
    assert record(table, "--exact")["exact"] == "3/1"
    out = board(table)[1]
    assert "2 (the highest square" in out and "bus on 0" in out
    assert "line 2: 1 has no moves" in board("from,to,weight\n0,1,1\n0,2,1")[2]


def test_a_game_that_may_never_end(board, record):
    arguments = "none", "--goal", 3, "--weights", "0,1,1,1", "--exact"
    found = record(*arguments)
    assert [found[name] for name in ("mean", "exact", "median", "mean_rounds")] == [None] * 4
    assert "Ever finishes  50%" in board(*arguments)[1]


def test_a_fraction_too_long_for_str(record):
    found = record(
        "none", "--goal", 400, "--weights", f"1,{10**15}", "--overshoot", "win", "--exact"
    )
    numerator, denominator = found["exact"].split("/")
    assert len(denominator) > 4300 and Decimal(numerator) / Decimal(denominator) == pytest.approx(
        200
    )


def test_the_report_first_says_what_was_read(board):
    status, out, errors = board("10 10\n1 38\nsnake 5 50\nLadders:\n40 2", "--start", 1)
    read, goal, start, rules = out.splitlines()[:4]
    assert status == 0 and read.endswith("1 snake and 2 ladders, and 1 jump to nowhere")
    assert "100 (the default" in goal and start.endswith(" 1") and "6 faces" in rules
    expected = (
        "line 1: .* nowhere",
        "line 2: .* not taken at the start",
        "line 3: .* goes up",
        "line 5: .* goes down",
    )
    assert all(re.search(words, errors) for words in expected)


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("4 140", "", "line 1: the jump from 4 to 140 is past the goal, which is 100 (the default"),
        ("4 14\n4 15", "", "line 2: the jump from 4 to 15 leaves the same square as the one in"),
        ("1 2\n4 14\n14 4", "--chain", "board.txt: line "),
        ("4 14", "--extra-roll 6 --extra-roll 1", "--extra-roll: given twice"),
        ("4 14", "--goal x", "--goal: a square must be"),
        ("4 14", "--players 0", "--players: it must be at least 1"),
        ("4 14", "--start 101", "the start, 101, is past the goal"),
        ("4 14", "--faces 2 --weights 1,1", "not both"),
        ("4 14", "--weights 0,0", "weight"),
        ("4 14", "--weights 1,1e-200 --exact", "as a fraction"),
        ("4 14", "--picture /nowhere/x.png", "/nowhere/x.png: No such file"),
        ("4 14", "--picture x.doc", "x.doc: a picture's name"),
        ("from,to,weight\n0,1,1\n1,1,1", "", "line 3: the move from 1 to 1 leaves the goal"),
        ("from,to,weight\n0,1,1\n1,2,0", "", "line 3: "),
        ("from,to,weight\n0,1,1", "--chain", "takes no --chain"),
        (Path("missing.txt"), "", "missing.txt: No such file"),
    ],
)
def test_bad_input_gets_one_line(board, text, flags, words):
    status, _, errors = board(text, *flags.split())
    assert (status, errors.count("\n")) == (2, 1) and words in errors


def test_progress_shows_only_on_a_terminal(board, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    assert board(CLASSIC)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    errors = board(CLASSIC)[2]
    assert "\rreading " in errors and "\rmean " in errors and errors.endswith(" \r")


def test_names_stay_text(board, tmp_path):
    name, table = "$\\oops$<b>\x1b[2J.csv", 'from,to,choice\n0,1,"\x1b]0;x\7"\n0,0,b'
    status, out, _ = board(table, "--picture", tmp_path / "board.svg", name=name)
    assert status == 0 and "\x1b" not in out and "\\x1b]0;x\\x07 on 0" in out
    assert "<b>" not in (tmp_path / "board.svg").read_text()


def long_game():
    sources = random.Random(1).sample(range(500, 1000), 60)
    return "\n".join(f"{source} {source // 9}" for source in sources)


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        (CLASSIC, "--optional"),
        (long_game(), "--goal 1000"),
        ("2 0", "--faces 1"),
        ("none", "--goal 0"),
    ],
    ids=["classic", "long", "endless", "empty"],
)
def test_a_picture_is_drawn(board, tmp_path, source, flags):
    assert board(source, *flags.split(), "--picture", tmp_path / "board.png")[0] == 0
    assert imread(tmp_path / "board.png").std() > 0.03


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50))


@pytest.mark.parametrize(
    ("suffix", "make", "words"),
    [
        ("yaml", lambda: LAUGHS, "aliases expand past the limit"),
        ("yaml", lambda: "[" * 100_000, "deeper than the limit"),
        ("yaml", lambda: "- 1\n" * 100_000, "larger than the limit of 256 KiB"),
        ("json", lambda: "[" * 1_000_000, "deeper than the limit"),
        ("json", lambda: "[" + "[]," * 1_390_000 + "[]]", "a jump is empty"),
        ("txt", lambda: "1" * 30_000_000, "longer than the limit"),
        ("txt", lambda: "goal 134000000\nnone", "memory"),
    ],
)
def test_limits_hold_under_a_memory_cap(tmp_path, suffix, make, words):
    (path := tmp_path / f"board.{suffix}").write_text(make())
    result = in_a_process(path, memory=700 << 20)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and words in result.stderr


def test_an_endless_file_is_refused():
    assert "larger than the limit of 32 MiB" in in_a_process("/dev/zero").stderr


def test_a_library_that_will_not_load_gets_one_line():
    result = in_a_process(CLASSIC, GRIDPLAY_LIBRARY="/nowhere/library")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "/nowhere/library" in result.stderr and "GRIDPLAY_LIBRARY" in result.stderr


@pytest.mark.parametrize(
    ("weights", "warns"),
    [
        ("0.5 0.4", True),
        ("60% 50%", True),
        ("0.33 0.66", False),
        ("1/3 2/3", False),
        ("1 0.5", False),
    ],
)
def test_chances_that_do_not_add_up_give_a_warning(board, weights, warns):
    status, _, err = board("from,to,chance\n0,0,{}\n0,1,{}".format(*weights.split()))
    assert status == 0 and ("line 2: the weights from 0 add up to" in err) == warns

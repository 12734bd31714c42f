"""`gridplay board`, from its flags to its report."""

import csv
import json
import os
import random
import resource
import shlex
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

ROOT = Path(__file__).parents[3]
AS_SAVED = ROOT / "tests/cases/as-saved"
MISREAD = ROOT / "tests/cases/misread-boards"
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


def in_a_process(*words, memory=1 << 30, text="", **variables):
    environment = os.environ | {
        "PYTHONPATH": str(ROOT / "examples/python"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.run(
        [sys.executable, "-m", "gridplay", "board", *words],
        env=environment | variables,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (memory, memory)),
        capture_output=True,
        input=text,
        text=True,
        check=False,
    )


def check_record(found, case):
    if "jumps" in case:
        assert found["jumps"] == case["jumps"]
    else:
        assert found["mean"] == pytest.approx(case["mean"], rel=1e-9)
    assert [case["warning"] in text for text in found["warnings"]] == [True] * ("warning" in case)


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
        check_record(record(*arguments), case)


# Of the files that may be either read or refused, these are read.
READ = {"start-length.csv"}
MISREAD_CASES = {case["file"]: case for case in json.loads((MISREAD / "index.json").read_text())}


@pytest.mark.parametrize("name", MISREAD_CASES)
def test_no_file_is_misread(board, record, name):
    case = MISREAD_CASES[name]
    arguments = MISREAD / name, *case.get("flags", ())
    if "refusal" in case and name not in READ:
        status, out, errors = board(*arguments)
        assert (status, out, errors.count("\n")) == (2, "", 1)
        assert case["refusal"] in errors.partition(name)[2]
    else:
        check_record(record(*arguments), case)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("six-again.json", "--ignore anotherGoOnSix --extra-roll 6"),
        ("two-dice.yaml", "--ignore number_of_die --dice 2d6"),
        ("from-one.csv", "--start 1"),
        ("hidden_snakes.xlsx", "--ignore 'Snakes (2)'"),
    ],
)
def test_a_flag_settles_a_refusal(record, name, flags):
    case = MISREAD_CASES[name]
    check_record(record(MISREAD / name, *case.get("flags", ()), *shlex.split(flags)), case)


def test_a_title_is_quoted_and_changes_nothing_else(board):
    title = "Drawn for the summer fair by the art club, who ask you to use a four-sided spinner"
    status, out, errors = board(f'"{title}"\nRainy day\nfrom,to\n4,94')
    assert (status, out) == board("from,to\n4,94")[:2] and errors.count("\n") == 1
    assert errors.startswith("warning: ") and title in errors and 'line 2: "Rainy day"' in errors


@pytest.mark.parametrize("empty", ["{0}", ""])
def test_a_row_for_every_square(record, empty):
    targets = {2: "7", 8: "3"}
    rows = (f"{square},{targets.get(square, empty.format(square))}" for square in range(11))
    found = record("square,to\n" + "\n".join(rows), "--goal", 10)
    assert found["mean"] == pytest.approx(7.924242424242424) and found["jumps"] == [[2, 7], [8, 3]]


def test_standard_input():
    result = in_a_process("-", "--json", text=CLASSIC.read_text())
    assert json.loads(result.stdout)["mean"] == pytest.approx(39.225122308235)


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


@pytest.mark.parametrize(("name", "mark"), [("board.yaml", ": "), ("board.txt", " = ")])
def test_every_flag_for_a_rule_is_a_key(record, name, mark):
    shared = {"goal": 20, "start": 1, "overshoot": "win", "extra-roll": 2, "players": 3}
    for die in {"faces": 4}, {"weights": "1,2,1/2"}, {"dice": "2d3"}:
        rules = (shared | die).items()
        flags = [word for key, value in rules for word in (f"--{key}", value)]
        keys = "".join(f"{key}{mark}{value}\n" for key, value in rules)
        jumps = "3: 9\n9: 15\n17: 2"
        by_key = record(f"{keys}chain{mark}yes\noptional{mark}true\n{jumps}", name=name)
        assert by_key == record(jumps, *flags, "--chain", "--optional", name=name)
    assert by_key["rules"]["weights"] == list("012321")


def test_a_size_and_a_die_as_people_write_them(record):
    found = record("Board size: 3x4\ndie: d1\nnone")
    assert (found["mean"], found["rules"]["weights"]) == (12, None)


def test_a_flag_overrides_the_file(record):
    text = "rows 2\ncolumns 3\nfaces 1\nnone"
    assert record(text)["mean"] == 6 and record(text, "--goal", 9)["mean"] == 9
    assert record(AS_SAVED / "config.yaml")["goal"] == 60
    assert record("dice: 2\nsize 6 x 6\nnone", "--faces", 1)["mean"] == 36


@pytest.mark.parametrize("players", [1, 2, 7])
def test_the_length_of_a_race(record, players):
    found = record(CLASSIC, "--players", players)
    chances, _ = gp.board_distribution(gp.Board(100, found["jumps"]), 2000)
    racing = (1 - np.cumsum(chances)) ** players
    assert found["mean_rounds"] == pytest.approx(racing.sum(), rel=1e-7)
    assert found["median_rounds"] == np.argmax(racing <= 0.5)
    assert len(found["win_chances"]) == players


def test_the_report_tells_one_player_from_the_table(board, record):
    length = record(CLASSIC, "--players", 4)["length"]
    assert length["mean_turns"] == pytest.approx(75.5346386375, abs=1e-7)
    assert (length["quantiles_turns"]["0.9"], length["quantiles_rounds"]["0.9"]) == (116, 29)
    _, alone, table, _ = board(CLASSIC, "--players", 4)[1].split("\n\n")
    assert alone.startswith("For one player alone") and "39.22512231" in alone
    assert table.startswith("For a table of 4 players")
    assert all(words in table for words in ("75.5346386", "19.266974", "116 (90%)"))


def test_what_each_jump_is_worth(board, record):
    # With a die of one face, the ladder skips 4 squares, and the snake is never met.
    arguments = "2 6\n4 1", "--goal", 8, "--faces", 1
    assert record(*arguments)["worth"] == [None, 0]
    assert "2 to 6: 1 times a game, and without it a game may never end" in board(*arguments)[1]
    assert "4 to 1: never used" in board(*arguments)[1]
    assert "2 to 6: 1 times a game, saves 4.00 turns" in board("2 6", *arguments[1:])[1]
    found = record(CLASSIC)
    assert len(found["worth"]) == 19
    for row, worth in enumerate(found["worth"]):
        others = found["jumps"][:row] + found["jumps"][row + 1 :]
        assert found["mean"] + worth == pytest.approx(gp.board_summary(gp.Board(100, others)).mean)
    many = "\n".join(f"{square} {square + 1}" for square in range(2, 400, 2))
    assert record(many, "--goal", 400)["worth"] is None


def test_traps_are_named(board, record):
    assert record(CLASSIC)["traps"] == []
    assert "Trapped on     99\n" in board(CLASSIC, "--dice", "2d6")[1]
    table = "from,to,weight\n0,1,1\n0,2,1\n0,5,1\n2,2,1\n3,4,1"
    assert record(table, "--goal", 5)["traps"] == [1, 2]


def test_each_square_as_csv(board, tmp_path):
    table = 'from,choice,to,turns\n0,"=cmd,""x""",1,1\n0,walk,2,9\n1,,2,2'
    status, out, _ = board(table, "--csv")
    assert status == 0 and list(csv.reader(out.splitlines())) == [
        ["square", "mean", "visits", "choice"],
        ["0", "3", "1", '\'=cmd,"x"'],
        ["1", "2", "1", ""],
        ["2", "0", "1", ""],
    ]
    for _ in range(2):
        assert "Mean turns" in board(table, "--csv", tmp_path / "squares.csv")[1]
        assert (tmp_path / "squares.csv").read_text() == out
    assert "would replace" in board(table, "--csv", tmp_path / "board.txt")[2]
    assert (tmp_path / "board.txt").read_text() == table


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
    assert "line 2: no move leaves 1" in board("from,to,weight\n0,1,1\n0,2,1", "--goal", 2)[2]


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
    status, out, errors = board("1 38\n5 50\n90 2", "--start", 1)
    read, goal, start, rules = out.splitlines()[:4]
    assert (status, errors) == (0, "") and read.endswith("1 snake and 2 ladders")
    assert (
        "100 (the default" in goal and "1 (its jump is taken only" in start and "6 faces" in rules
    )


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("4 140", "", "line 1: the jump from 4 to 140 is past the goal, which is 100 (the default"),
        ("4 94\n4 15", "", "line 2: the jump from 4 to 15 leaves the same square as the one in"),
        ("1 92\n4 14\n14 4", "--chain", "board.txt: line "),
        ("4 94", "--extra-roll 6 --extra-roll 1", "--extra-roll: given twice"),
        ("4 94", "--goal x", "--goal: the goal must be"),
        ("4 94", "--players 0", "--players: the number of players must be a whole number from 1"),
        ("4 94", "--start 101", "the start, 101, is past the goal"),
        ("4 94", "--faces 3 --weights 1,1", "not both"),
        ("4 94", "--weights 0,0", "weight"),
        ("4 94", "--weights 1,1e-200 --exact", "as a fraction"),
        ("4 94", "--picture /nowhere/x.png", "/nowhere/x.png: No such file"),
        ("4 94", "--picture x.doc", "x.doc: a picture's name"),
        ("10 10\n4 94", "", "line 1: 10 goes nowhere, and may tell the size; give --goal"),
        ("4 81", "", "the goal may not be 100; give --goal"),
        ("width 800\nheight 600\n4 94", "", "line 2: 480000 squares do not fit"),
        ("size 10\nrows 10\ncolumns 10\n4 9", "", "line 2: 100 squares do not fit"),
        ("rows 12\n4 94", "", "line 1: this gives only one side"),
        ("4 94\n0 38", "", "line 2: only landing on a square takes its jump; give --start 38"),
        ("snake 5 95", "", "line 1: the jump from 5 to 95 is called a snake, but goes up"),
        ("Ladders:\n90 2", "", "line 2: the jump from 90 to 2 is called a ladder, but goes down"),
        ("from,to\n4,94\n16,", "", "line 3: the jump from 16 has no target"),
        ("4 94", "--dice 2", "--dice: write the dice as 2d6"),
        ("4 94", "--json --csv", "--csv: give it a file's name"),
        ("from,to,weight\n0,1,1\n0,2,1", "", "line 2: no move leaves 1, so it may be the goal"),
        ("from,to,weight\n0,1,1\n1,0,1", "", "line 3: the move from 1 to 0 leaves the goal"),
        ("from,to,weight\n0,1,1\n1,2,0", "", "line 3: "),
        ("from,to,Cost\n4,94,1", "", "if these rows are jumps, give --ignore Cost"),
        ("from,to,cost,p\n4,94,1,1", "", "give --ignore cost --ignore p"),
        ("from,to,weight\n0,1,1", "--chain", "takes no --chain"),
        ("from,to,weight\n0,1,1", "--tune-rounds 5", "a table of moves has no jumps to tune"),
        ("from,to,weight\n0,1,1", "--save x.txt", "--save: it writes jumps"),
        ("4 94", "--goal 401 --tune-rounds 5", "board.txt: tuning takes at most 400 squares"),
        ("4 94", "--tune-rounds 0", "--tune-rounds: the mean of the rounds must be a number"),
        ("4 94", "--tune-rounds 9 --tune-spread nan", "--tune-spread: the standard deviation"),
        ("4 94", "--tune-spread 5", "--tune-spread: this is for tuning"),
        ("4 94", "--tune-rounds 9 --keep 94", "square 94 has no jump to keep"),
        ("4 94", "--save x.json", "x.json: --save writes a file of text"),
        ("4 94", "--save /nowhere/x.txt", "/nowhere/x.txt: No such file"),
        (Path("missing.txt"), "", "missing.txt: No such file"),
    ],
)
def test_bad_input_gets_one_line(board, text, flags, words):
    status, _, errors = board(text, *flags.split())
    assert (status, errors.count("\n")) == (2, 1) and words in errors


def test_a_tuned_board_is_reported_and_saved(board, record, tmp_path):
    saved, flags = tmp_path / "tuned.txt", ("--players", 4, "--tune-rounds", 25)
    found, old = record(CLASSIC, *flags, "--save", saved), record(CLASSIC, *flags[:2])
    assert old["tuned"] is None and found["tuned"] == {
        "rounds": 25,
        "spread": None,
        "keep": [],
        "reached": True,
        "proven_best": True,
        "changes": [{"source": 80, "old_target": 100, "new_target": 92}],
        "before": {key: old["length"][key] for key in ("mean_rounds", "deviation_rounds")},
        "after": {key: found["length"][key] for key in ("mean_rounds", "deviation_rounds")},
    }
    assert record(saved) == found | {"files": [str(saved)], "tuned": None}
    _, tuning, *rest = board(CLASSIC, *flags)[1].split("\n\n")
    assert "ladder 80 to 100 now goes to 92" in tuning and "after   mean 24.7978" in tuning
    assert rest == board(saved)[1].split("\n\n")[1:]
    kept = record(CLASSIC, *flags, "--keep", 80, "--keep", 28)
    assert [80, 100] in kept["jumps"] and [28, 84] in kept["jumps"] and kept["tuned"]["reached"]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("3 9 forced\n9 15\n17 2", "--goal 20 --start 1 --weights 1/2,0.25,1 --chain --optional"),
        ("4 x 5\ndie: d4\n0 7\n9 15 optional", "--start 0 --overshoot Bounce --extra-roll 2"),
        (
            "faces 3\nweights 1e-30 50% 1\nchain: no\n4 9\nSnakes\n1 0\n2 0\n3 0",
            "--goal 9 --start 3",
        ),
        ("dice: 2d3\nplayers: 5\nnone", "--goal 9 --overshoot win"),
    ],
)
def test_a_saved_board_keeps_its_rules(record, tmp_path, text, flags):
    found = record(text, *flags.split(), "--save", saved := tmp_path / "saved.txt")
    assert record(saved) == found | {"files": [str(saved)]}


def test_saving_replaces_only_its_own_file(board, tmp_path):
    saved = tmp_path / "saved.txt"
    assert [board(text, "--save", saved)[0] for text in ("4 94", "5 95")] == [0, 0]
    saved.write_text(edited := saved.read_text() + "snake 9 -> 2\n")
    for path, text in (saved, edited), (tmp_path / "board.txt", "4 94"):
        status, out, errors = board("4 94", "--tune-rounds", 9, "--save", path)
        assert (status, out, path.read_text()) == (2, "", text) and "would replace" in errors


def test_an_aim_that_is_out_of_reach(board, tmp_path):
    arguments = "2 6", "--goal", 8, "--faces", 1, "--players", 1, "--tune-rounds", "20,5"
    status, out, _ = board(*arguments, "--picture", tmp_path / "board.svg")
    assert status == 1 and "out of reach" in out and "2 to 6 now goes to 3" in out
    drawn = (tmp_path / "board.svg").read_text()
    assert all(words in drawn for words in ("its old way", "before: mean 4 rounds", "7 rounds"))
    status, out, errors = board(*arguments, "--json")
    assert status == 1 and "out of reach" in errors and not json.loads(out)["tuned"]["reached"]


def test_progress_shows_only_on_a_terminal(board, monkeypatch):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    assert board(CLASSIC)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    errors = board(CLASSIC, "--tune-rounds", 25)[2]
    assert "\rtuning " in errors
    assert "\rreading " in errors and "\rmean " in errors and errors.endswith(" \r")


def test_names_stay_text(board, tmp_path):
    name, table = "$\\oops$<b>\x1b[2J.csv", 'from,to,choice\n0,1,"\x1b]0;x\7"\n0,0,b'
    status, out, _ = board(table, "--picture", tmp_path / "board.svg", name=name)
    assert status == 0 and "\x1b" not in out and "\\x1b]0;x\\x07 on 0" in out
    drawn = (tmp_path / "board.svg").read_text()
    assert "<b>" not in drawn and "For one player alone" in drawn and "For a table of 2" in drawn


def long_game():
    sources = random.Random(1).sample(range(500, 1000), 60)
    return "\n".join(f"{source} {source // 9}" for source in sources)


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        (CLASSIC, "--optional"),
        (long_game(), "--goal 1000"),
        ("2 0", "--faces 1 --goal 9"),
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
        ("csv", lambda: "from,to,turns\n" + "0,1,1\n" * 1_000_001, "limit of 1,000,000"),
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
    ("column", "weights", "is_refused"),
    [
        ("chance", "0.5 0.48", True),
        ("chance", "1 0.5", True),
        ("weight", "0.5 0.4", True),
        ("weight", "100% 50%", True),
        ("chance", "0.33 0.66", False),
        ("chance", "1/3 2/3", False),
        ("chance", "25 75", False),
        ("weight", "1 0.5", False),
    ],
)
def test_chances_must_add_up(board, column, weights, is_refused):
    status, _, errors = board("from,to,{}\n0,0,{}\n0,1,{}".format(column, *weights.split()))
    assert (
        status == 2 * is_refused and ("line 2: the chances from 0 add up" in errors) == is_refused
    )

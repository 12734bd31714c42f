"""The level command's verdicts, and what it says when it has none."""

import itertools
import json
from types import SimpleNamespace

import pytest
from gridplay.commands import progress
from level_files import write
from level_runs import check, level, refusal, saved
from verdict_table import TABLE

TWO_DOORS = "...#. ..... E?.?."


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_the_table_of_verdicts(tmp_path, row):
    path = saved(tmp_path, " ".join(row.rows))
    result = json.loads(level(path, "--json", *row.flags)[1])
    assert (result["verdict"], bool(result["exploit"])) == (row.verdict, row.is_exploitable)
    status, out, err = level(path, *row.flags)
    assert (status, err) == (row.verdict != "safe", "")
    assert f"\n  {row.verdict.capitalize()}" in out
    assert ("\n  Exploitable" in out) == row.is_exploitable


def test_a_pocket_is_left_out_and_a_level_with_no_door_in_play_is_not_safe(tmp_path):
    status, out, _ = level(saved(tmp_path, "...?..E ####### #.#####"))
    assert status == 0 and "Left out: 1 of 7 cells" in out
    status, out, _ = level(saved(tmp_path, "?#..#. #E.... ......"))
    assert status == 1 and "no exit can be reached from any door" in out
    status, out, _ = level(saved(tmp_path, "?#..#. #E.... ......"), "--chase")
    assert status == 1 and "No route: no enemy can step into any door" in out


@pytest.mark.parametrize("rules", ["", "--chase"])
def test_an_accepted_door_counts_for_whether_any_is_in_play(tmp_path, rules):
    assert check(tmp_path, "..?.E#?", f"--accept 2,0 {rules}")["verdict"] == "safe"
    assert check(tmp_path, "....E#?", f"--accept 6,0 {rules}")["verdict"] == "no route"


def test_a_sealed_door_does_not_stop_a_folder(tmp_path):
    write(tmp_path, "S.E#?", "a.txt")
    write(tmp_path, "S?E", "b.txt")
    status, out, err = level(tmp_path, "--spawns", "S")
    assert (status, err) == (1, "") and "from any door" in out
    assert out.endswith("Checked 2 levels: 1 safe, 1 no route.\n")


def test_a_chase_has_every_door_in_play_and_so_has_its_fix(tmp_path):
    flags = "--chase --closed-cost 1"
    result = check(tmp_path, TWO_DOORS, flags)
    assert (result["verdict"], result["findings"]) == ("exploitable", [])
    assert result["exploit"]["target"] and result["exploit"]["close_at"] is None
    accepted = "".join(" --accept {},{}".format(*door[0]) for door in result["fix"])
    fixed = check(tmp_path, TWO_DOORS, flags + accepted)
    assert (fixed["verdict"], fixed["needlessly_accepted"]) == ("safe", [])


def test_a_chase_that_is_given_up_is_never_safe(tmp_path, monkeypatch):
    """By this clock, 100 seconds pass between any two looks at it."""
    clock = SimpleNamespace(monotonic=itertools.count(0, 100).__next__)
    monkeypatch.setattr(progress, "time", clock)
    path = saved(tmp_path, " ".join(["." * 20 + "?" + "." * 20] + ["." * 41] * 30))
    words = path, "--chase", "--closed-cost", "1", "--straight-cost", "10"
    for style in [], ["--json"]:
        err = refusal(*words, *style)
        assert "given up after --chase-seconds 60" in err and "% of the player's cells" in err
    assert level(*words, "--chase-seconds", "1000000")[0] == 0

import os
import re
import signal
import threading
from fractions import Fraction
from pathlib import Path

import gridplay as gp
import numpy as np
import pytest
from gridplay import verdict

ROOT = Path(__file__).parents[3]
HEADER = (ROOT / "include/gridplay.h").read_text()
HEIGHTS = np.loadtxt(ROOT / "tests/cases/ladders/sample3.in", np.int32)
TURNS = float((ROOT / "tests/cases/ladders/sample3.out").read_text())
DOOR = ["...?..E", ".#####.", "......."]
COIN = gp.Board(4, [(1, 3, gp.OPTIONAL)], 2, gp.Overshoot.WIN)


def test_every_public_name_is_there():
    assert all(hasattr(gp, name) and name in dir(gp) for name in gp.__all__)
    assert not hasattr(gp, "np")


def test_the_module_matches_the_header():
    functions = re.findall(r"^\w.*gridplay_(\w+)\(", HEADER, re.MULTILINE)
    assert "board_solve" in functions
    assert [name for name in functions if name not in gp.__all__] == ["error_array"]
    defined = dict(re.findall(r"#define GRIDPLAY_(\w+) \(?(-?\d+)", HEADER))
    ours = {name: getattr(gp, name) for name in ("FOREVER", "NO_ROUTE", "WALL", "MAX_CELLS")}
    ours |= {"JUMP_FORCED": gp.FORCED, "JUMP_OPTIONAL": gp.OPTIONAL}
    ours |= {member.name: member for member in (*gp.Status, *gp.Direction)}
    ours |= {f"OVERSHOOT_{member.name}": member for member in gp.Overshoot}
    ours |= {f"DIAGONALS_{member.name}": member for member in gp.Diagonals}
    ours |= {f"EVENT_{member.name}": member for member in gp.EventKind}
    ours |= {f"VERDICT_{member.name}": member for member in gp.VerdictKind}
    ours |= {"CUE_CLOSE": verdict._CUE_CLOSE, "CUE_OPEN": verdict._CUE_OPEN}
    assert ours == {name: int(defined[name]) for name in ours}
    assert f'"{gp.version()}"' in HEADER and f'"{gp.vector_level()}"' in HEADER
    assert gp.status_text(gp.Status.CANCELLED) == "cancelled"


@pytest.mark.parametrize(
    "heights",
    [
        HEIGHTS,
        HEIGHTS.tolist(),
        HEIGHTS.astype(np.uint64),
        HEIGHTS.astype(">i4"),
        np.asfortranarray(HEIGHTS),
        np.repeat(HEIGHTS, 2, axis=1)[:, ::2],
    ],
)
def test_ladders_in_any_layout(heights):
    assert gp.ladders_solve(heights) == pytest.approx(TURNS)
    assert gp.ladders_solve_batch([heights] * 20, gp.Options(2)) == pytest.approx([TURNS] * 20)
    turns, climb = gp.ladders_strategy(heights)
    assert turns[9, 0] == pytest.approx(TURNS) and 0 < climb.sum() <= np.count_nonzero(heights)
    assert gp.board_solve(gp.Board(99, gp.ladders_to_jumps(heights)))[0][0] == pytest.approx(TURNS)


def test_an_array_that_fits_is_not_copied(monkeypatch):
    passed = []
    monkeypatch.setattr(gp._native, "call", lambda _name, *arguments: passed.append(arguments[0]))
    batch, grid = HEIGHTS[np.newaxis], np.array([list(row) for row in DOOR], "S1")
    gp.ladders_solve_batch(batch)
    gp.maze_solve(grid)
    assert np.shares_memory(passed[0], batch) and np.shares_memory(passed[1], grid)


@pytest.mark.parametrize(
    "grid",
    [
        DOOR,
        "\r\n".join(DOOR) + "\n",
        " ".join(DOOR),
        "\n".join(" ".join(row) for row in DOOR),
        [" ".join(row) for row in DOOR],
        [list(row) for row in DOOR],
        np.array(DOOR),
        np.array(DOOR, "S"),
        [row.encode() for row in DOOR],
        np.array([list(row) for row in DOOR]),
        np.array([list(row) for row in DOOR], "S1"),
        np.array([list(map(ord, row)) for row in DOOR]),
    ],
)
def test_mazes_in_any_form(grid):
    moves = gp.maze_solve(grid)
    assert (moves[0, 0], moves[0, 4], moves[1, 1]) == (gp.FOREVER, 2, gp.WALL)
    assert gp.maze_steps(grid)[0, 2] == gp.Direction.LEFT | gp.Direction.RIGHT
    assert gp.maze_best_move(grid, moves, (0, 2)) == ((0, 1), ["...#..E", *DOOR[1:]])


def test_maze_rules():
    assert gp.maze_solve(".?E", gp.MazeRules(cut_off=True))[0, 0] == gp.FOREVER
    assert gp.maze_steps("E.E", gp.MazeRules((8, 4, 2, 1)))[0, 1] == gp.Direction.RIGHT


def test_spaced_cells_are_not_rows():
    assert gp.maze_solve(". ? E\n. . .").shape == (2, 3)
    assert gp.maze_solve(". ? E").shape == (1, 3)
    assert gp.maze_solve(".\n?\nE").shape == (3, 1)
    assert gp.maze_solve("..E .#.").shape == (2, 3)


def test_every_movement_rule_reaches_the_library():
    def moves(grid, **rules):
        return gp.maze_solve(grid, gp.MazeRules(**rules))[0, 0]

    assert moves("... ... ..E", diagonals="always") == 2
    assert moves("... ... ..E", diagonals=gp.Diagonals.ALWAYS, diagonal_cost=3) == 4
    assert moves("... ... ..E", diagonals=3, straight_cost=2, diagonal_cost=3) == 2
    assert moves("..E ...", costs=[[1, 9, 1], [1, 1, 1]]) == 4
    wide_door = "..?.E ..?.."
    assert moves(wide_door) == gp.FOREVER
    assert moves(wide_door, join_lifts=True) == 4
    assert moves(wide_door, gates=[[0, 0, 7, 0, 0]] * 2) == 4
    assert moves(DOOR, closed_cost=1) == 6


def test_a_play_and_a_fix():
    step, close, reopen = gp.EventKind
    events, loop_start = gp.maze_play(DOOR, (0, 0))
    loop = events[loop_start:]
    assert (close, (0, 3)) in loop and (reopen, (0, 3)) in loop
    assert gp.maze_play(DOOR, (0, 4)) == ([(step, (0, 5)), (step, (0, 6))], None)
    assert gp.maze_play(".#E", (0, 0)) == ([], None)
    assert gp.maze_fix(DOOR) == ["......E", *DOOR[1:]]
    assert gp.maze_fix(DOOR, [(0, 4)]) == DOOR
    with pytest.raises(gp.Error) as caught:
        gp.maze_fix(DOOR, [(0, 0), (1, 1)])
    assert (caught.value.array, caught.value.index) == ("starts", 1)


@pytest.mark.parametrize(
    "links",
    [
        [gp.Link((0, 0), (1, 2), 9), gp.Link((0, 0), (1, 1))],
        (((0, 0), (1, 2), 9), ((0, 0), (1, 1))),
        np.array([[0, 5, 9], [0, 4, 1]]),
        np.array([[0, 0], [5, 4], [9, 1]], np.uint32).T,
    ],
)
def test_links_in_any_form(links):
    grid, rules = [".#.", "#.E"], gp.MazeRules(links=links)
    assert gp.maze_solve(grid, rules)[0, 0] == 2
    steps, forced = gp.maze_steps_and_links(grid, rules)
    assert forced.tolist() == [False, True] and steps[1, 1] == gp.Direction.RIGHT
    assert gp.maze_steps(grid, rules).tolist() == steps.tolist()
    assert gp.maze_solve(grid, gp.MazeRules(links=links, links_only=True))[0, 0] == 1
    with pytest.raises(gp.Error, match="wall") as caught:
        gp.maze_solve([".#.", "##E"], rules)
    assert (caught.value.array, caught.value.index) == ("links", 1)


def test_any_ties():
    assert gp.maze_solve("..? .#. ..E")[0, 0] == 4
    assert gp.maze_solve("..? .#. ..E", gp.MazeRules(any_ties=True))[0, 0] == gp.FOREVER


def test_gates_are_numbered_audited_and_chased():
    assert gp.maze_gates("?? .?", gp.MazeRules(join_lifts=True)).tolist() == [[1, 1], [0, 1]]
    assert gp.maze_gates("?? .?").tolist() == [[1, 2], [0, 3]]
    assert gp.maze_audit(DOOR, [(2, 0)]) == [gp.Finding((0, 3), (2, 0), None, False, 8)]
    assert gp.maze_audit(DOOR, [(0, 4)]) == gp.maze_audit("E.") == []
    (finding,) = gp.maze_chase(DOOR)
    assert finding.target in [(0, 2), (0, 4)] and finding.detour == 12


def test_a_verdict():
    safe, exploitable, no_route = gp.VerdictKind
    assert gp.maze_check(DOOR, [(0, 4)]) == (safe, False, None, None, 2, 1, 1, None, None)
    assert gp.maze_check(DOOR, np.array([[0, 4], [0, 2]]))[:4] == (exploitable, True, (0, 2), None)
    assert gp.maze_check(".#.?E#?", [(0, 0)]) == (
        no_route,
        False,
        None,
        None,
        0,
        1,
        2,
        (0, 0),
        None,
    )
    assert (gp.maze_check(DOOR, with_moves=True).moves == gp.maze_solve(DOOR)).all()
    with pytest.raises(ValueError, match="off the 3 x 7 grid"):
        gp.maze_check(DOOR, np.array([[0, 7]]))


def test_an_exploit_and_its_cues():
    exploit = gp.maze_exploit(DOOR, [(0, 0)], gp.MazeRules(any_ties=True))
    assert exploit[:4] == ((0, 0), None, (0, 3), False)
    assert (exploit.close_at, exploit.open_at) == ([(0, 2)], [(1, 0)])
    assert gp.Event(gp.EventKind.CLOSE, (0, 3)) in exploit.events[exploit.loop_start :]
    assert gp.maze_exploit(DOOR, [(0, 4)]) is None
    lucky = gp.maze_exploit("..? .#. ..E", rules=gp.MazeRules(any_ties=True))
    assert (lucky.needs_luck, lucky.close_at, lucky.open_at) == (True, None, None)
    two_loops = "...?..E..?... .#####.#####. .#####....... .......######"
    assert gp.maze_exploit(two_loops).gate == (0, 3)
    assert gp.maze_exploit(two_loops, gate=(0, 9)).gate == (0, 9)


def test_a_chase_is_a_rule():
    ring, chase = [row.replace("E", ".") for row in DOOR], gp.MazeRules(chase=True)
    assert gp.maze_check(ring, rules=chase).target and gp.maze_exploit(ring, rules=chase).target
    assert gp.maze_audit(ring, rules=chase)[0].gate == (0, 3)
    assert gp.maze_check(gp.maze_fix(ring, rules=chase), rules=chase).kind == gp.VerdictKind.SAFE
    with pytest.raises(gp.Error, match="chase"):
        gp.maze_solve(DOOR, chase)


@pytest.mark.parametrize("find", [gp.maze_audit, gp.maze_chase])
def test_a_finding_for_every_lift_takes_one_call(find):
    seen = []
    rules, options = gp.MazeRules(cut_off=True), gp.Options(progress=seen.append)
    findings = find(".?" * 300 + "E", rules=rules, options=options)
    assert len(findings) == 300 and all(finding.seals for finding in findings)
    assert seen == sorted(seen)


@pytest.mark.parametrize(
    "jumps",
    [
        {1: (3, gp.OPTIONAL), 2: 0},
        {1: (3, "optional"), 2: 0},
        [(1, 3, gp.OPTIONAL), (2, 0)],
        [(1, 3, "Optional"), (2, 0, "forced")],
        {1: 3, 2: 0}.items(),
        {(1, 3), (2, 0)},
    ],
)
def test_a_board_as_python_users_write_it(jumps):
    board = gp.Board(4, jumps, [Fraction(1, 3), Fraction(2, 3)], "bounce")
    plain = gp.Board(4, [(1, 3), (2, 0)], [1, 2], gp.Overshoot.BOUNCE)
    assert gp.board_summary(board) == pytest.approx(gp.board_summary(plain))
    median = gp.board_quantiles(board, 0.5)
    assert type(median) is float and [median] == gp.board_quantiles(plain, [0.5])


def test_board_questions():
    turns, take = gp.board_solve(COIN)
    assert turns[0] == 2.25 and take.tolist() == [True]
    assert gp.board_summary(COIN) == pytest.approx(gp.Summary(2.25, 0.1875, 2, 1))
    assert gp.board_summary(COIN, start=2).mean == 1.5
    chances, left = gp.board_distribution(COIN, 3)
    assert chances.tolist() == [0, 0, 0.75] and left == 0.25
    assert gp.board_quantiles(COIN, [0.5, 0.9]).tolist() == [2, 3]
    assert gp.board_mode(COIN) == 2
    assert gp.board_visits(COIN).tolist() == [1, 0, 0.5, 0.75, 1]
    assert gp.board_win_chances(COIN, [0, 0]).tolist() == [0.8125, 0.1875]
    *moments, quantiles = gp.board_length(COIN, [0, 0], [0.9, 0.75])
    assert moments == pytest.approx([53 / 16, 87 / 256, 33 / 16, 15 / 256])
    assert quantiles.tolist() == [4, 3] and len(gp.board_length(COIN, [0]).quantiles) == 0
    assert gp.board_summary(gp.Board(1, die=[1, 3])).mean == 4
    assert gp.board_summary(gp.Board(3, [(1, 2), (2, 3)], 1, chain=True)).mean == 1
    assert gp.board_summary(gp.Board(3, die=1, extra_roll_face=1)).mean == 1
    assert gp.board_summary(gp.Board(3, [(2, 0)], 1)).mean == np.inf


def solve_with_links(links):
    return gp.maze_solve("E.", gp.MazeRules(links=links))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gp.ladders_solve([0, 0]), "2 dimensions"),
        (lambda: gp.ladders_solve([[0.0, 0.0]]), "must hold integers"),
        (lambda: gp.ladders_solve([[0, 2**32]]), "does not fit int32"),
        (lambda: gp.ladders_solve([[0, 2**70]]), "must hold integers"),
        (lambda: gp.maze_solve(["E.", "."]), "row 1 has 1 cells"),
        (lambda: gp.maze_solve(["E ?.", "#. ."]), "row 0 has a gap"),
        (lambda: gp.maze_solve("E? ..\n## .."), "row 0 has a gap"),
        (lambda: gp.maze_solve("E\u012e"), "none of"),
        (lambda: gp.maze_solve(np.array([[69, 256 + 46]])), "does not fit uint8"),
        (lambda: gp.maze_solve("E", gp.MazeRules((1, 2, 4))), "4 directions"),
        (lambda: gp.maze_solve("E", options=gp.Options(threads=-1)), "threads is -1"),
        (lambda: gp.maze_best_move("E.", [[0]], (0, 1)), "moves has the shape"),
        (lambda: gp.maze_best_move("E.\n..", [[0, 1], [1, 2]], (0, 2)), "off the 2 x 2 grid"),
        (lambda: gp.board_solve(gp.Board(2**32 + 5)), "goal is"),
        (lambda: gp.board_solve(gp.Board(9.5)), "integer"),
        (lambda: gp.board_solve(gp.Board(9, [(1, -1)])), "does not fit uint32"),
        (lambda: gp.board_solve(gp.Board(9, [(1, 2, 0, 0)])), "2 or 3 numbers"),
        (lambda: gp.board_solve(gp.Board(9, die=[])), "number of faces is 0"),
        (lambda: gp.board_solve(gp.Board(9, {1: 2.5})), "must hold integers"),
        (lambda: gp.board_solve(gp.Board(9, iter([(1, 2)]))), "2 dimensions"),
        (lambda: gp.board_solve(gp.Board(9, overshoot="wrap")), "stay, win, bounce"),
        (lambda: gp.board_solve(gp.Board(9, moves=[(0, 0, 9)])), "move 0 must have"),
        (lambda: gp.board_solve(gp.Board(9, moves=[(0, 0, 9, 1.5, 1)])), "turns must hold int"),
        (lambda: gp.board_exact_mean(COIN, -1), "square -1"),
        (lambda: gp.maze_solve("E.", gp.MazeRules(costs=[[1]])), "costs has the shape"),
        (lambda: gp.maze_solve("E.", gp.MazeRules(straight_cost=2**16)), "straight_cost is"),
        (lambda: gp.maze_play("E.", (0, -1)), "off the 1 x 2 grid"),
        (lambda: solve_with_links([((0, 0), (1, 0))]), "link 0: the target .* is off"),
        (lambda: solve_with_links([((0, 0), (0, 1), 1.5)]), "link 0 is"),
        (lambda: solve_with_links([((0, 0), (0, 1), -1)]), "link 0: the cost is -1"),
        (lambda: solve_with_links([(0, 1, 1)]), "link 0 is"),
        (lambda: solve_with_links(iter([((0, 0), (0, 1))])), "must be a list"),
        (lambda: solve_with_links(np.array([[0, 1]])), "3 columns"),
        (lambda: solve_with_links(np.array([[0, 1, 1.5]])), "must hold integers"),
        (lambda: gp.board_mode(COIN, start=2**32), "start is"),
        (lambda: gp.board_quantiles(COIN, ["0.5"]), "must hold numbers"),
    ],
)
def test_nothing_is_cast_silently(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_refusal_is_an_exception():
    with pytest.raises(gp.Error, match="row 0, column 1") as caught:
        gp.maze_solve("Ex")
    assert (caught.value.status, caught.value.index) == (gp.Status.INVALID_ARGUMENT, 1)
    with pytest.raises(gp.Error, match="memory_limit") as caught:
        gp.board_solve(COIN, gp.Options(memory_limit=1))
    assert (caught.value.status, caught.value.index) == (gp.Status.LIMIT_EXCEEDED, None)


def test_progress_is_reported_and_its_exception_raised_again():
    seen = []
    thread = threading.Thread(target=gp.board_solve, args=(COIN, gp.Options(progress=seen.append)))
    thread.start()
    thread.join()
    assert seen == [0, 1]
    with pytest.raises(ZeroDivisionError):
        gp.board_solve(COIN, gp.Options(progress=lambda fraction: 1 / fraction))


@pytest.mark.parametrize(
    ("number", "exception"), [(signal.SIGINT, KeyboardInterrupt), (signal.SIGUSR1, TimeoutError)]
)
def test_a_signal_handlers_exception_stops_a_call_that_would_take_hours(number, exception):
    def handler(*_):
        raise exception

    before = signal.signal(number, handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), number))
    with pytest.raises(exception):
        timer.start()
        try:
            gp.board_distribution(gp.Board(10**7), 10**6)
        finally:
            timer.cancel()
    assert signal.signal(number, before) is handler

"""`board_tune`, against a game that is followed turn by turn, and against trying every board."""

import itertools
import math
import random
from dataclasses import replace
from pathlib import Path

import gridplay as gp
import numpy as np
import pytest
from gridplay.tuning import _search

CLASSIC = gp.Board(
    100, np.loadtxt(Path(__file__).parents[3] / "examples/samples/classic.txt", int).tolist()
)


def followed(goal, jumps, faces, players):
    """The rounds' mean and deviation under the usual rules, without the library."""
    turn = np.zeros((goal + 1, goal + 1))
    for square, roll in itertools.product(range(goal), range(1, faces + 1)):
        lands = square + roll
        turn[square, square if lands > goal else jumps.get(lands, lands)] += 1 / faces
    where, racing = np.eye(goal + 1)[0], [1.0]
    while racing[-1] > 1e-13:
        if len(racing) > 3000:
            return math.inf, math.inf
        where = where @ turn
        racing.append(where[:goal].sum() ** players)
    mean = sum(racing)
    return mean, math.sqrt(sum((2 * n + 1) * chance for n, chance in enumerate(racing)) - mean**2)


def meets(figures, rounds, spread):
    return abs(figures[0] / rounds - 1) <= 0.01 and figures[1] <= (spread or math.inf)


def allowed(goal, jumps, source):
    squares = range(source + 1, goal + 1) if jumps[source] > source else range(source)
    return [square for square in squares if square == jumps[source] or square not in jumps]


def cost(old, new):
    distances = [abs(new[source] - old[source]) for source in old]
    return sum(map(bool, distances)), sum(distances)


def targets(board):
    return {jump[0]: jump[1] for jump in board.jumps}


def check_promises(board, tuning, keep=()):
    old, new = targets(board), targets(tuning.board)
    assert list(new) == list(old) and replace(tuning.board, jumps=board.jumps) == board
    assert tuning.changes == [(at, old[at], new[at]) for at in old if new[at] != old[at]]
    assert all(new[source] in allowed(board.goal, old, source) for source in old)
    assert all(new[source] == old[source] for source in keep)


@pytest.mark.parametrize(("spread", "most_changes"), [(None, 1), (5, 8)])
def test_the_classic_board(spread, most_changes):
    tuning = gp.board_tune(CLASSIC, 4, 25, spread)
    check_promises(CLASSIC, tuning)
    figures = followed(100, targets(tuning.board), 6, 4)
    assert tuning.is_reached and meets(figures, 25, spread) and len(tuning.changes) <= most_changes
    assert figures == pytest.approx((tuning.after.mean_rounds, tuning.after.variance_rounds**0.5))
    assert tuning.before.mean_rounds == pytest.approx(followed(100, targets(CLASSIC), 6, 4)[0])
    assert tuning.is_proven_best == (spread is None)


def small_jumps(generator, goal, count):
    sources = generator.sample(range(1, goal), count)
    return {at: generator.choice([to for to in range(goal + 1) if to != at]) for at in sources}


@pytest.mark.parametrize("seed", range(6))
def test_small_boards_get_the_least_change(seed):
    generator, goal, faces, players = random.Random(seed), 12, 3, 1 + seed % 3
    old = small_jumps(generator, goal, 3)
    every = [
        dict(zip(old, new))
        for new in itertools.product(*(allowed(goal, old, source) for source in old))
    ]
    boards = [(cost(old, new), followed(goal, new, faces, players)) for new in every]
    finite = [figures for _, figures in boards if math.isfinite(figures[0])]
    board = gp.Board(goal, [*old.items()], faces)
    for mean, deviation in generator.sample(finite, 4):
        aim = mean * 1.003, generator.choice([None, deviation * 1.02])
        least = min(price for price, figures in boards if meets(figures, *aim))
        tuning = gp.board_tune(board, players, *aim)
        check_promises(board, tuning)
        assert meets(followed(goal, targets(tuning.board), faces, players), *aim)
        assert tuning.is_reached and tuning.is_proven_best
        assert cost(old, targets(tuning.board)) == least
    shortest = gp.board_tune(board, players, 0.5)
    assert shortest.is_proven_best and not shortest.is_reached
    assert shortest.after.mean_rounds == pytest.approx(min(finite)[0], rel=2e-4)


@pytest.mark.parametrize("seed", range(4))
def test_the_local_search_leaves_no_change_that_could_be_shorter(seed, monkeypatch):
    monkeypatch.setattr(_search, "_SQUARES_TO_EXHAUST", 0)
    generator = random.Random(seed)
    old = small_jumps(generator, 30, 7)
    keep = [*old][:1]
    other = {at: old[at] if at in keep else generator.choice(allowed(30, old, at)) for at in old}
    mean, deviation = followed(30, other, 6, 2)
    board, aim = gp.Board(30, [*old.items()]), (mean, deviation * 1.05)
    tuning = gp.board_tune(board, 2, *aim, keep)
    check_promises(board, tuning, keep)
    new = targets(tuning.board)
    assert tuning.is_reached and meets(followed(30, new, 6, 2), *aim)
    assert tuning.board == gp.board_tune(board, 2, *aim, keep).board
    for source, was, now in tuning.changes:
        for nearer in allowed(30, old, source):
            if abs(nearer - was) < abs(now - was):
                assert not meets(followed(30, new | {source: nearer}, 6, 2), *aim)


def test_the_rules_and_the_start_are_followed():
    jumps = [(3, 9, gp.FORCED), (9, 15, gp.OPTIONAL), (17, 2, gp.OPTIONAL), (18, 4, gp.FORCED)]
    board = gp.Board(20, jumps, [2, 1, 4], "bounce", True, 2)
    tuning = gp.board_tune(board, 3, 100, start=1)
    check_promises(board, tuning)
    assert [jump[2] for jump in tuning.board.jumps] == [jump[2] for jump in jumps]
    assert tuning.after.mean_rounds == gp.board_length(tuning.board, [1] * 3).mean_rounds
    # The longest game would have a snake to square 0, which is off a board that starts on 1.
    assert not tuning.is_reached and targets(tuning.board)[18] == 1


def test_the_game_is_sure_to_finish():
    # With a die of one face, a ladder must clear each snake.
    jumps = {2: 3, 5: 1, 8: 9, 11: 7}
    tuning = gp.board_tune(gp.Board(14, jumps, 1), 1, 6)
    assert math.isinf(tuning.before.mean_rounds) and tuning.is_reached
    assert followed(14, targets(tuning.board), 1, 1)[0] == 6
    longest = gp.board_tune(gp.Board(14, {2: 13, 5: 1}, 1), 1, 1000)
    assert longest.changes == [(2, 13, 6)] and longest.after.mean_rounds == 10
    hopeless = gp.board_tune(gp.Board(14, jumps, 1), 1, 6, keep=[2])
    assert hopeless.changes == [] and not hopeless.is_reached


def test_the_search_stops_when_its_effort_is_spent(monkeypatch):
    monkeypatch.setattr(_search, "_SQUARES_TO_SEARCH", 10_000)
    monkeypatch.setattr(_search, "_SQUARES_TO_EXHAUST", 0)
    tuning = gp.board_tune(CLASSIC, 4, 1000)
    check_promises(CLASSIC, tuning)
    assert 0 < len(tuning.changes) < 3 and not (tuning.is_reached or tuning.is_proven_best)


def test_a_board_with_nothing_to_change():
    bare = gp.Board(10, die=1)
    for rounds, is_reached in (10, True), (11, False):
        tuning = gp.board_tune(bare, 2, rounds, 0.1)
        assert (tuning.changes, tuning.is_reached) == ([], is_reached)


def test_progress_rises_and_can_cancel():
    seen = []
    gp.board_tune(CLASSIC, 4, 25, options=gp.Options(progress=seen.append))
    assert seen == sorted(seen) and seen[-1] == 1 and len({*seen}) > 3
    with pytest.raises(ZeroDivisionError):
        gp.board_tune(CLASSIC, 4, 25, options=gp.Options(progress=lambda done: 1 / (done < 0.5)))


@pytest.mark.parametrize(
    ("board", "arguments", "words"),
    [
        (gp.Board(1, moves=[gp.Move(0, 0, 1)]), (2, 5), "a table of moves"),
        (gp.Board(401), (2, 5), "at most 400 squares"),
        (gp.Board(99, {n: 0 for n in range(1, 62)}), (2, 5), "at most 60 jumps"),
        (gp.Board(99, die=25), (2, 5), "at most 24 faces"),
        (CLASSIC, (0, 5), "players is 0"),
        (CLASSIC, (2, math.nan), "rounds is nan"),
        (CLASSIC, (2, 5, 0), "spread is 0"),
        (CLASSIC, (2, 5, None, [2]), "square 2 has no jump"),
    ],
)
def test_what_cannot_be_tuned(board, arguments, words):
    with pytest.raises(ValueError, match=words):
        gp.board_tune(board, *arguments)

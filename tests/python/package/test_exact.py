"""Tables of moves, games from a rule, and exact means."""

import json
import math
import random
from fractions import Fraction
from itertools import islice
from pathlib import Path

import gridplay as gp
import numpy as np
import pytest
from gridplay import GOAL, Outcome
from gridplay._rational import large_primes, rebuild

PUBLISHED = json.loads((Path(__file__).parents[2] / "cases/published-boards.json").read_text())
CLASSIC = gp.Board(100, PUBLISHED[0]["jumps"])


def test_the_classic_board():
    assert gp.board_exact_mean(CLASSIC) == Fraction(
        225837582538403273407117496273279920181931269186581786048583,
        5757472998140039232950575874628786131130999406013041613400,
    )
    assert gp.board_solve_modulo(CLASSIC, 998244353)[0] == 828294547
    assert gp.board_uses(CLASSIC)[CLASSIC.jumps.index([28, 84])] == pytest.approx(0.576, abs=5e-4)


def cherry_o(cherries):
    for change in (1, 2, 3, 4, -2, -2, -10):
        after = max(0, cherries + change)
        yield Outcome(GOAL if after >= 10 else after)


def test_cherry_o():
    game = gp.Game(0, cherry_o)
    assert game.exact_mean(0) == Fraction(494813746, 31313403)
    assert gp.board_win_chances(game.board, [0, 0])[0] == pytest.approx(0.5187, abs=5e-5)
    assert sum(game.visits().values()) == pytest.approx(game.means()[0])
    assert game.means()[9] == pytest.approx(game.exact_mean(9))
    assert game.best_choices() == {}


def test_a_rule_with_free_rolls_matches_the_dice_board():
    jumps = {3: 22, 27: 1}

    def six_rolls_again(state):
        square, is_free = state
        for roll in range(1, 7):
            to = jumps.get(square + roll, square + roll) if square + roll <= 30 else square
            yield Outcome(GOAL if to == 30 else (to, roll == 6), turns=0 if is_free else 1)

    expected = gp.board_exact_mean(gp.Board(30, jumps, extra_roll_face=6))
    assert gp.Game((0, False), six_rolls_again).exact_mean((0, False)) == expected


def test_choices_and_dead_ends_by_state():
    rules = {
        "home": {"walk": Outcome(GOAL, turns=5), "gamble": [Outcome("bus"), Outcome("pit")]},
        "bus": {
            "wait": [Outcome("bus", Fraction(2, 3)), Outcome(GOAL, Fraction(1, 3))],
            "walk": Outcome(GOAL, turns=4),
        },
        "pit": [],
    }
    game = gp.Game("home", rules.get)
    assert game.best_choices() == {"home": "walk", "bus": "wait"}
    assert game.means() == pytest.approx({"home": 5, "bus": 3, "pit": math.inf})
    assert [game.exact_mean(state) for state in (*rules, GOAL)] == [5, 3, math.inf, 0]
    assert gp.board_solve_modulo(game.board, 7)[game.squares["pit"]] == gp.NO_RESIDUE
    assert gp.Game("pit", rules.get).means() == {"pit": math.inf}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda state: [(state + 1, 1)], "not an Outcome"),
        (lambda state: None, "None for 0"),
        (lambda state: Outcome(state + 1), "more than 50 states"),
    ],
)
def test_a_faulty_rule_is_refused(rule, words):
    with pytest.raises((TypeError, ValueError), match=words):
        gp.Game(0, rule, max_states=50)


def satisfies_its_equations(board, means):
    """Each mean is the least over its choices. With no free move, only the true means are."""
    for square in range(board.goal):
        draws = {}
        for move in board.moves:
            if move.source == square:
                draws.setdefault(move.choice, []).append(move)
        values = [
            sum(m.weight * (m.turns + means[m.target]) for m in draw) / sum(m.weight for m in draw)
            for draw in draws.values()
        ]
        if means[square] != min(values, default=math.inf):
            return False
    return True


@pytest.mark.parametrize("seed", range(60))
def test_random_tables_satisfy_their_equations_exactly(seed):
    pick = random.Random(seed).randrange
    goal = pick(2, 25)
    moves = [
        gp.Move(source, choice, pick(goal + 1), pick(1, 4), Fraction(pick(1, 50), pick(1, 9)))
        for source in range(goal)
        for choice in range(pick(1, 3) if pick(30) else 0)
        for _ in range(pick(1, 5))
    ]
    board = gp.Board(goal, moves=moves)
    means = gp.board_exact_means(board)
    assert satisfies_its_equations(board, means)
    assert gp.board_solve(board)[0] == pytest.approx([float(mean) for mean in means], rel=1e-9)


def test_optional_jumps_keep_their_best_play():
    board = gp.Board(30, [(3, 22, "optional"), (22, 4, "optional"), (27, 1)], chain=True)
    means = gp.board_exact_means(board)
    assert gp.board_solve(board)[0] == pytest.approx([float(mean) for mean in means], rel=1e-9)


@pytest.mark.parametrize("goal", [82, 300])
@pytest.mark.parametrize("step", [1, -1])
def test_a_play_that_is_worse_by_less_than_rounding_is_not_followed(goal, step):
    dice = [range(1, 7), (3, 4)][::step]
    best = [Fraction(0)] * (goal + 6)
    for square in reversed(range(goal)):
        best[square] = 1 + min(sum(best[square + face] for face in die) / len(die) for die in dice)
    assert best[goal - 82] == Fraction(
        275010159462638466148019283835, 11603727898301852489443442688
    )
    moves = [
        gp.Move(square, choice, min(goal, square + face))
        for square in range(goal)
        for choice, die in enumerate(dice)
        for face in die
    ]
    assert gp.board_exact_means(gp.Board(goal, moves=moves)) == best[: goal + 1]


def test_a_jump_from_0_is_refused_unless_something_can_land_there():
    with pytest.raises(ValueError, match="give its target as the start"):
        gp.board_summary(gp.Board(9, {0: 5}))
    # The best play declines the only way there.
    board = gp.Board(9, {0: 1, 7: (0, "optional")}, chain=True)
    assert gp.board_exact_mean(board) == gp.board_exact_mean(gp.Board(9))


def test_weights_count_as_they_are_written():
    def mean(die):
        return gp.board_exact_mean(gp.Board(9, {5: 1}, die))

    assert mean([0.1, 0.2, 0.7]) == mean([Fraction(n, 7) for n in (1, 2, 7)]) == mean([1, 2, 7])
    assert mean([1 / 3] * 3) == mean(3)
    with pytest.raises(ValueError, match="as a fraction"):
        mean([1 / 30, 1 / 7])
    with pytest.raises(gp.Error, match="weight"):
        mean([0.5, math.nan])


def test_a_prime_that_divides_a_pivot_is_passed_over():
    prime = next(large_primes())
    parts = [prime >> 32 << 32, prime & 0xFFFFFFFF]
    board = gp.Board(1, moves=[(0, 0, 0, 1, 1), *((0, 0, 1, 1, part) for part in parts)])
    with pytest.raises(gp.Error, match="prime"):
        gp.board_solve_modulo(board, prime)
    assert gp.board_exact_mean(board) == Fraction(prime + 1, prime)


def test_a_fraction_is_given_only_once_it_is_confirmed():
    value, primes = Fraction(3**400, 7**200), list(islice(large_primes(), 25))
    residues = [value.numerator * pow(value.denominator, -1, prime) % prime for prime in primes]
    found = [rebuild(primes[:count], [residues[:count]]) for count in range(2, 26)]
    assert found == [None] * 20 + [[value]] * 4


def test_a_large_board_with_progress():
    generator, seen = np.random.default_rng(1), []
    sources = generator.choice(np.arange(30, 1970), 200, replace=False)
    board = gp.Board(2000, np.c_[sources, sources + generator.integers(-25, 25, 200)])
    mean = gp.board_exact_mean(board, options=gp.Options(progress=seen.append))
    assert float(mean) == pytest.approx(gp.board_summary(board).mean, rel=1e-9)
    prime = 998244353
    assert (
        mean.numerator * pow(mean.denominator, -1, prime) % prime
        == gp.board_solve_modulo(board, prime)[0]
    )
    assert seen == sorted(seen) and (seen[0], seen[-1]) == (0, 1)

"""Each claim of docs/curing.md, against every way that a player can play a naive game."""

import itertools
import os
import random
from dataclasses import replace
from functools import cache

import gridplay
import pytest
from naive_game import CLEAR_CORNERS, OPEN, Game, lasting, touching_groups

GAMES = 40 * int(os.environ.get("GRIDPLAY_TEST_SCALE", "1"))
RING = "...?..E/.#####./......."
HALL = "E?..?E"


def random_game(rng, door_count):
    width, height = rng.randint(3, 6), rng.randint(2, 4)
    places = list(itertools.product(range(width), range(height)))
    cells = rng.sample(places, max(6, len(places) * 4 // 5))
    exits, lifts = cells[: rng.randint(1, 2)], cells[2 : 2 + door_count + rng.randint(0, 1)]
    return Game(
        cells,
        [frozenset(lifts[door::door_count]) for door in range(door_count)],
        exits,
        rng.choice(["never", *CLEAR_CORNERS]),
        *rng.choice([(1, 1), (2, 3)]),
        closed_cost=rng.choice([0, 0, 4]),
        costs={cell: rng.randint(2, 3) for cell in cells if rng.random() < 0.1},
        links=[tuple(rng.sample(cells, 2)) for _ in range(rng.choice([0, 0, 2]))],
    )


@cache
def exploitable_games(door_count):
    rng = random.Random(door_count)
    games = (random_game(rng, door_count) for _ in itertools.count())
    return list(itertools.islice(filter(Game.endless, games), GAMES))


def can_last(game, memory, turns):
    """Whether some play never ends. `turns` gives each (cell, memory) that can follow one."""
    successors, waiting = {}, [(cell, memory) for cell in game.cells]
    while waiting:
        state = waiting.pop()
        if state not in successors:
            successors[state] = set(turns(*state))
            waiting += successors[state]
    return bool(lasting(successors))


def fair_settings(game, cell):
    """Those that leave the enemy a route."""
    return [setting for setting in game.settings(cell) if game.has_route(cell, setting)]


def doors_on(place, setting):
    return frozenset(door for door in setting if place in door)


def lasts_if_enemies_ignore_doors(game, opening):
    def turns(cell, broken):
        for setting, place in itertools.product(game.settings(cell), game.cheapest_steps(cell)):
            in_the_way = doors_on(place, setting - broken)
            if not in_the_way or opening == "as he steps":
                yield place, broken
            else:
                yield cell, broken | in_the_way if opening == "for good" else broken

    return can_last(game, frozenset(), turns)


@pytest.mark.parametrize("opening", ["as he steps", "for good"])
def test_an_enemy_who_plans_as_though_doors_were_open_arrives(opening):
    assert not any(lasts_if_enemies_ignore_doors(game, opening) for game in exploitable_games(3))


def test_he_stalls_if_a_door_can_be_shut_again_before_he_is_through():
    assert lasts_if_enemies_ignore_doors(Game.of("..?.E"), "in a turn of its own")


def test_being_able_to_open_doors_is_no_cure():
    assert Game.of(RING, closed_cost=8).endless()
    assert not Game.of(RING, closed_cost=1).endless()


def most_door_cells_on_a_route(game):
    @cache
    def most_from(cell):
        counts = (
            len(doors_on(place, game.doors)) + most_from(place)
            for place in game.cheapest_steps(cell)
        )
        return max(counts, default=0)

    return max(map(most_from, game.cells))


def with_steps_just_dear_enough(game, door_cells):
    """A closed door costs 1, and the cheapest step at least `door_cells` + 1."""
    scale = door_cells // game.straight_cost + 1
    steps = {name: scale * getattr(game, name) for name in ("straight_cost", "diagonal_cost")}
    return replace(game, closed_cost=1, **steps)


def test_under_a_small_closed_cost_every_step_brings_the_enemy_nearer():
    for game in exploitable_games(3):
        cured = with_steps_just_dear_enough(game, most_door_cells_on_a_route(game))
        for cell in game.cells:
            for setting in cured.settings(cell):
                places = cured.cheapest_steps(cell, setting)
                assert all(cured.distance(place) < cured.distance(cell) for place in places)


def test_counting_every_door_cell_cures_a_chase_too():
    for game in exploitable_games(2)[: GAMES // 4]:
        cured = with_steps_just_dear_enough(game, sum(map(len, game.doors)))
        assert not any(replace(cured, exits=[player]).endless() for player in game.cells)


def test_a_closed_cost_must_be_strictly_small_enough_for_the_whole_route():
    assert Game.of(HALL, closed_cost=1).endless()
    assert not Game.of(HALL, closed_cost=1, straight_cost=2).endless()
    assert Game.of("E?.?..?.?E", closed_cost=1, straight_cost=2).endless()
    assert not Game.of("E?.?..?.?E", closed_cost=1, straight_cost=3).endless()


def lasts_with_limited_switches(game, rule):
    """A door that the player or the enemy has opened is rubble, and stays open."""

    def turns(cell, memory):
        before, rubble = memory
        for setting in fair_settings(game, cell):
            forbidden = {"only close": before - setting, "only open": setting - before}
            if forbidden.get(rule) or setting & rubble:
                continue
            for place in game.cheapest_steps(cell, setting):
                after = setting - doors_on(place, setting)
                opened = (before | setting) - after
                yield place, (after, opened if rule == "rubble that clears" else rubble | opened)

    return can_last(game, (frozenset(game.doors) if rule == "only open" else OPEN, OPEN), turns)


@pytest.mark.parametrize("rule", ["only close", "only open", "rubble"])
def test_doors_that_run_out_of_switches_let_the_enemy_arrive(rule):
    assert not any(lasts_with_limited_switches(game, rule) for game in exploitable_games(2))


def test_switches_that_come_back_do_not():
    assert lasts_with_limited_switches(Game.of(RING), "rubble that clears")


def test_a_route_from_the_spawn_is_not_a_route_for_the_enemy():
    game, spawn, enemy = Game.of(".?.?E/.###./....."), (0, 0), (2, 0)
    assert game.cheapest_steps(spawn) == [(1, 0)] and game.cheapest_steps((1, 0)) == [enemy]
    towers = frozenset(game.doors)
    assert game.has_route(spawn, towers) and not game.has_route(enemy, towers)


def lasts_with_cooldowns(game, cooldowns):
    """A door closes again only once the enemy has walked as much as its cooldown."""

    def turns(cell, memory):
        before, waits = memory
        for setting in fair_settings(game, cell):
            closing = [door in setting - before for door in game.doors]
            if any(itertools.compress(waits, closing)):
                continue
            begun = [c if closes else wait for c, closes, wait in zip(cooldowns, closing, waits)]
            for place in game.cheapest_steps(cell, setting):
                walked = min(cost for to, cost in game.steps(cell, OPEN) if to == place)
                left = tuple(max(0, wait - walked) for wait in begun)
                yield place, (setting - doors_on(place, setting), left)

    return can_last(game, (OPEN, (0,) * len(game.doors)), turns)


def audited_detour(game):
    """The detour that the library reports for a game's only door."""
    width, height = (1 + max(axis) for axis in zip(*game.cells))

    def by_row(values, otherwise):
        return [[values.get((x, y), otherwise) for x in range(width)] for y in range(height)]

    (door,) = game.doors
    marks = dict.fromkeys(game.cells, ".") | dict.fromkeys(door, "?")
    rules = gridplay.MazeRules(
        costs=by_row(game.costs, 1),
        gates=by_row({}, 1),
        diagonals=list(CLEAR_CORNERS).index(game.diagonals),
        straight_cost=game.straight_cost,
        diagonal_cost=game.diagonal_cost,
        closed_cost=game.closed_cost,
        links=[(source[::-1], target[::-1], game.straight_cost) for source, target in game.links],
        any_ties=True,
    )
    rows = ["".join(row) for row in by_row(marks | dict.fromkeys(game.exits, "E"), "#")]
    (finding,) = gridplay.maze_audit(rows, rules=rules)
    return finding.detour


def test_a_cooldown_longer_than_the_reported_detour_cures_a_lone_door():
    for game in exploitable_games(1):
        assert lasts_with_cooldowns(game, [0])
        assert not lasts_with_cooldowns(game, [audited_detour(game) + 1])


def test_a_cooldown_as_long_as_the_detour_does_not():
    ring = Game.of(RING)
    assert audited_detour(ring) == 8
    assert lasts_with_cooldowns(ring, [8]) and not lasts_with_cooldowns(ring, [9])


def test_doors_that_take_turns_beat_their_cooldowns():
    game = Game.of("..?.?..E/.######./........")
    detours = [audited_detour(replace(game, doors=[door])) for door in game.doors]
    assert detours == [6, 10] and lasts_with_cooldowns(game, [7, 11])


def cells_lost_to_any_enemy(game):
    """The player sets the doors, and the enemy then takes any step that he likes, or waits."""
    won = set(game.exits)

    def wins_from(cell):
        choices = (dict(game.steps(cell, setting)) for setting in fair_settings(game, cell))
        return game.has_route(cell) and all(not won.isdisjoint(places) for places in choices)

    while gained := set(filter(wins_from, set(game.cells) - won)):
        won |= gained
    return {cell for cell in game.cells if game.has_route(cell)} - won


def test_no_enemy_leaves_a_room_whose_two_ways_out_have_doors():
    rng, trapped = random.Random(0), 0
    for _ in range(GAMES):
        floor = [cell for cell in itertools.product(range(4), repeat=2) if rng.random() < 0.8]
        room = max(touching_groups(floor), key=len)
        (west, low), (east, high) = min(room), max(room)
        lifts, exits = ([(west - far, low), (east + far, high)] for far in (1, 2))
        game = Game([*room, *lifts, *exits], [frozenset({lift}) for lift in lifts], exits)
        if (west, low) != (east, high):
            assert cells_lost_to_any_enemy(game) == room
            trapped += 1
    assert trapped > GAMES / 2 and not cells_lost_to_any_enemy(Game.of("E?.?E"))


def lasts_if_enemies_plan_only_when_blocked(game):
    def turns(cell, planned_for):
        for setting in fair_settings(game, cell):
            for place in game.cheapest_steps(cell, planned_for):
                if place in dict(game.steps(cell, setting)):
                    yield place, planned_for
                else:
                    yield from ((other, setting) for other in game.cheapest_steps(cell, setting))

    return can_last(game, OPEN, turns)


def test_planning_only_when_blocked_beats_one_door_but_not_two():
    assert not any(map(lasts_if_enemies_plan_only_when_blocked, exploitable_games(1)))
    assert lasts_if_enemies_plan_only_when_blocked(Game.of(HALL))

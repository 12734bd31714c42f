"""The table that tests the checkers is itself right, by the manual's words and a naive game."""

import argparse
from dataclasses import replace

import pytest
from naive_game import OPEN, Game, cells_of, touching_groups
from verdict_table import TABLE


def cell(text):
    return tuple(map(int, text.split(",")))


def parse(flags):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for switch in "chase", "allow-cut-off", "join-doors", "separate-doors":
        parser.add_argument(f"--{switch}", action="store_true")
    for name, default in ("straight", 1), ("diagonal", 0), ("closed", 0):
        parser.add_argument(f"--{name}-cost", type=int, default=default)
    for name in "spawn", "link", "cost", "gate":
        parser.add_argument(f"--{name}", action="append", default=[])
    parser.add_argument("--spawns", default="")
    parser.add_argument("--diagonals", default="never")
    parser.add_argument("--step-order", type=lambda text: text.split(","), default=())
    return parser.parse_args(flags)


def game_of(rows, flags):
    lifts = cells_of(rows, "?")
    doors = [frozenset({lift}) for lift in lifts]
    if touching_groups(lifts) != doors:
        assert flags.join_doors != flags.separate_doors
        doors = touching_groups(lifts) if flags.join_doors else doors
    return Game(
        cells_of(rows, set("".join(rows)) - {"#"}),
        doors + [frozenset(cells_of(rows, name)) for name in flags.gate],
        cells_of(rows, "E"),
        flags.diagonals,
        flags.straight_cost,
        flags.diagonal_cost,
        flags.closed_cost,
        {place: int(cost[2:]) for cost in flags.cost for place in cells_of(rows, cost[0])},
        [tuple(map(cell, link.split(":"))) for link in flags.link],
        flags.step_order,
        flags.allow_cut_off,
    )


def judge_walks(game, spawns):
    """Whether a route is lacking, and whether there is an exploit."""
    starts = spawns or [place for place in game.cells if place not in game.exits]
    starts_have_routes = (all if spawns else any)(map(game.has_route, starts))
    is_a_door_in_play = any(game.has_route(lift) for door in game.doors for lift in door)
    has_routes = starts_have_routes and (is_a_door_in_play or not game.doors)
    return not has_routes, not game.endless().isdisjoint(starts)


def judge_chase(game):
    is_a_door_in_play = any(
        place in door and source not in door
        for source in game.cells
        for place, _ in game.steps(source, OPEN)
        for door in game.doors
    )
    floor = set(game.cells).difference(*game.doors)
    is_exploitable = any(replace(game, exits=[player]).endless() for player in floor)
    return bool(game.doors) and not is_a_door_in_play, is_exploitable


@pytest.mark.parametrize("row", TABLE, ids=str)
def test_a_naive_game_agrees(row):
    flags = parse(row.flags)
    game = game_of(row.rows, flags)
    spawns = [*map(cell, flags.spawn), *cells_of(row.rows, flags.spawns)]
    lacks_a_route, is_exploitable = judge_chase(game) if flags.chase else judge_walks(game, spawns)
    verdict = "no route" if lacks_a_route else "exploitable" if is_exploitable else "safe"
    assert (verdict, is_exploitable) == (row.verdict, row.is_exploitable)

"""The command's flags."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from ...maze import Diagonals, Direction, MazeRules
from ..files import InputError
from .drawing import Role
from .json_report import mode_name
from .picking import Choices

MAX_COST, MAX_CLOSED_COST = (1 << 16) - 1, (1 << 32) - 1
MODES = {mode_name(mode): mode for mode in Diagonals}
STRAIGHT_STEPS = "up", "down", "left", "right"

EPILOG = """A NAME, in any letter case, is that of a layer, a group, an object or its class, an
IntGrid value, an entity, or a character of a text level. Obvious ones, such as Walls, Collisions,
Doors, Exit and Spawn, need no flag. Cells are X,Y from 0, as editors show them. The exit status
is 0 if every level is safe, 1 if one is not, and 2 for bad input."""


def _name(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return text


def _cell(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\(?\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\)?", text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a cell, such as 12,7")
    return int(match[1]), int(match[2])


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\d{1,18}", text.strip()) or not least <= int(text) <= most:
            hint = "; scale the costs, as in 10 and 14 for 1 and 1.4" if "." in text else ""
            cause = f"{text!r} is not a whole number from {least} to {most}{hint}"
            raise argparse.ArgumentTypeError(cause)
        return int(text)

    return parse


def _named_cost(text: str) -> tuple[str, int]:
    name, _, cost = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=COST, such as Water=3")
    return name, _whole(1, MAX_COST)(cost)


def _step_order(text: str) -> list[Direction]:
    words = text.lower().replace(",", " ").split()
    if sorted(words) != sorted(STRAIGHT_STEPS):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not {','.join(STRAIGHT_STEPS)} in some order"
        )
    return [Direction[word.upper()] for word in words]


def _add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what is what (each may be repeated)")

    def add(flag: str, metavar: str, parse: Callable[[str], object], meaning: str) -> None:
        group.add_argument(
            flag, metavar=metavar, type=parse, action="append", default=[], help=meaning
        )

    add("--walls", "NAME", _name, "what blocks the way")
    add("--doors", "NAME", _name, "what a player can open and close")
    add("--exits", "NAME", _name, "what enemies head for")
    add("--spawns", "NAME", _name, "where enemies start; with no spawn, every cell is checked")
    add("--exit", "X,Y", _cell, "one more exit")
    add("--spawn", "X,Y", _cell, "a cell where an enemy starts")
    add("--level", "NAME", _name, "check only this level, or world, of an LDtk project")
    add("--cost", "NAME=N", _named_cost, "entering these cells costs N times as much")
    add("--gate", "NAME", _name, "these cells are one door, even where they do not touch")
    group.add_argument("--everywhere", action="store_true", help="check every cell, not the spawns")


def _add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("movement rules").add_argument
    cost = _whole(1, MAX_COST)
    add(
        "--diagonals",
        choices=MODES,
        type=str.lower,
        default="never",
        help="when a diagonal step may pass its two corners",
    )
    add("--straight-cost", metavar="N", type=cost, default=1, help="of a step (default: 1)")
    add("--diagonal-cost", metavar="N", type=cost, help="(default: that of a straight step)")
    add(
        "--closed-cost",
        metavar="N",
        type=_whole(0, MAX_CLOSED_COST),
        default=0,
        help="enemies open a closed door for this much more (default: 0, they cannot)",
    )
    add(
        "--step-order",
        metavar="ORDER",
        type=_step_order,
        default=",".join(STRAIGHT_STEPS),
        help="how enemies break ties (default: %(default)s)",
    )
    add("--allow-cut-off", action="store_true", help="a player may leave an enemy with no route")
    add("--separate-doors", action="store_true", help="door cells that touch move apart")
    add("--join-lifts", dest="separate_doors", action="store_false", help=argparse.SUPPRESS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    # An infinite map has cells such as -3,5, which argparse would take for a flag.
    parser._negative_number_matcher = re.compile(r"-\d")
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help="text, Moving AI, Tiled or LDtk")
    add("--json", action="store_true", help="print each level as one line of JSON")
    add("--picture", metavar="FILE", type=Path, help="draw the levels, as .png, .svg or .pdf")
    _add_reading(parser)
    _add_rules(parser)


def choices_of(arguments: argparse.Namespace) -> Choices:
    if arguments.everywhere and (arguments.spawn or arguments.spawns):
        raise InputError(None, "--everywhere", "it cannot go with --spawn or --spawns")
    return Choices(
        {role: getattr(arguments, role.value) for role in Role},
        arguments.level,
        arguments.exit,
        arguments.spawn,
        arguments.everywhere,
        arguments.cost,
        arguments.gate,
    )


def rules_of(arguments: argparse.Namespace) -> MazeRules:
    if arguments.diagonal_cost and arguments.diagonals == "never":
        raise InputError(None, "--diagonal-cost", "it does nothing without --diagonals MODE")
    return MazeRules(
        arguments.step_order,
        arguments.allow_cut_off,
        join_lifts=not arguments.separate_doors,
        diagonals=MODES[arguments.diagonals],
        straight_cost=arguments.straight_cost,
        diagonal_cost=arguments.diagonal_cost or arguments.straight_cost,
        closed_cost=arguments.closed_cost,
    )

"""The command's flags. Those in `FLAGS` are also the keys of gridplay.toml."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ....maze import Diagonals, Direction
from ...files import InputError
from ..limits import MAX_CLOSED_COST, MAX_COST
from .settings import RIVALS, XY, Given, Route, Settings

MODES = {mode.name.lower().replace("_", "-"): mode for mode in Diagonals}
STRAIGHT_STEPS = "up", "down", "left", "right"
BIG_TILES = "cell", "picture"
MAX_SECONDS = 1_000_000

EPILOG = """A NAME, in any letter case and with * for any text, is that of a layer, a group, an
object, a class, a tag, an IntGrid value, or a true property; or it is a character,
KEY=VALUE, tile:GID, tile:13-14 or tile:collision. Layer/NAME keeps it to one layer. Obvious names,
such as Walls, Door 2, Exit and Enemy, need no flag. Cells are X,Y from 0, as editors show them. The
exit status is 0 if every level is safe, 1 if one is not, and 2 for bad input."""


def _name(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return text


def _cell(text: str) -> XY:
    if not (match := re.fullmatch(r"\(?\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*\)?", text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a cell, such as 12,7")
    return int(match[1]), int(match[2])


def _cell_or_name(text: str) -> XY | str:
    is_meant_as_cell = re.fullmatch(r"[-\s,.()]*\d[-\d\s,.()]*", text)
    return _cell(text) if is_meant_as_cell else _name(text)


def _route(text: str) -> Route:
    stops = re.findall(r'\s*("[^"]+"|\S.*?)(?:\s+to\s+(?=\S)|\s*$)', text, re.DOTALL)
    if len(stops) < 2:
        cause = f"{text!r} is not two or more names, such as 'Camp to Ford to Castle'"
        raise argparse.ArgumentTypeError(cause)
    return tuple(re.sub(r'^"(.+)"$', r"\1", stop) for stop in stops)


def _big_tiles(text: str) -> str:
    if text.lower() not in BIG_TILES:
        raise argparse.ArgumentTypeError(f"{text!r} is neither {' nor '.join(BIG_TILES)}")
    return text.lower()


def _link(text: str) -> tuple[XY, XY]:
    if text.count(":") != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not two cells, such as 12,7:30,2")
    source, target = map(_cell, text.split(":"))
    if source == target:
        raise argparse.ArgumentTypeError(f"{text!r} leads from a cell to itself")
    return source, target


def _whole(least: int, most: int, of_fractions: str = "") -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\d{1,18}", text.strip()) or not least <= int(text) <= most:
            hint = of_fractions if "." in text else ""
            cause = f"{text!r} is not a whole number from {least} to {most}{hint}"
            raise argparse.ArgumentTypeError(cause)
        return int(text)

    return parse


_SCALE = "; scale the costs, as in 10 and 14 for 1 and 1.4"
_cost = _whole(1, MAX_COST, _SCALE)


def _named_cost(text: str) -> tuple[str, int]:
    name, _, cost = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=COST, such as Water=3")
    return name, _cost(cost)


def _mode(text: str) -> Diagonals:
    if text.lower() not in MODES:
        raise argparse.ArgumentTypeError(f"{text!r} is none of {', '.join(MODES)}")
    return MODES[text.lower()]


def _step_order(text: str) -> list[Direction]:
    words = text.lower().replace(",", " ").split()
    if words == ["any"]:
        return []
    if sorted(words) != sorted(STRAIGHT_STEPS):
        cause = f"{text!r} is neither any nor {','.join(STRAIGHT_STEPS)} in some order"
        raise argparse.ArgumentTypeError(cause)
    return [Direction[word.upper()] for word in words]


class Flag(NamedTuple):
    key: str
    meaning: str
    metavar: str = ""
    parse: Callable[[str], object] | None = None
    """None for a switch, which takes no value."""
    repeats: bool = False

    @property
    def field(self) -> str:
        return self.key.replace("-", "_")


def _names(key: str, meaning: str) -> Flag:
    return Flag(key, meaning, "NAME", _name, repeats=True)


def _cells(key: str, meaning: str) -> Flag:
    return Flag(key, meaning, "X,Y", _cell, repeats=True)


_GROUPS = {
    "what to check": [
        Flag("chase", "enemies hunt the player, and need no exit"),
        Flag("everywhere", "check from every cell, not from the spawns"),
        Flag("world", "the levels of an LDtk world, or the maps of a Tiled world, are one map"),
        _names("level", "check only this level, or world, of an LDtk project"),
        Flag("route", "check each leg by itself; may be repeated", "'A to B'", _route, True),
        Flag(
            "accept",
            "a door that is known to be at fault; it counts as held open",
            "X,Y|NAME",
            _cell_or_name,
            repeats=True,
        ),
        Flag("no-fix", "do not work out which doors to hold open"),
        Flag(
            "fix-seconds",
            f"give up a level's fix after this long (default: {Settings.fix_seconds})",
            "N",
            _whole(1, MAX_SECONDS),
        ),
        Flag(
            "chase-seconds",
            f"give up a level's chase after this long (default: {Settings.chase_seconds})",
            "N",
            _whole(1, MAX_SECONDS),
        ),
        Flag(
            "big-tiles",
            "a tile that is larger than the grid takes its cell, or all under its picture",
            "|".join(BIG_TILES),
            _big_tiles,
        ),
        Flag("allow-missing", "go on without walls, doors, a tileset or a name that was given"),
    ],
    "what is what (each may be repeated)": [
        _names("walls", "what blocks the way"),
        _names("doors", "what a player can open and close"),
        _names("exits", "what enemies head for"),
        _names("spawns", "where enemies start; with no spawn, every cell is checked"),
        _names("links", "objects that are a step to the object that they refer to"),
        _names("floor", "what has no role, whatever its name or another flag says"),
        _names("gate", "these cells are one door, even where they do not touch"),
        Flag("cost", "entering these cells costs N times as much", "NAME=N", _named_cost, True),
        _cells("door", "one more door cell"),
        _cells("exit", "one more exit"),
        _cells("spawn", "a cell where an enemy starts"),
        Flag("link", "one more step, one way", "X,Y:X,Y", _link, repeats=True),
    ],
    "movement rules": [
        Flag(
            "diagonals", f"when a diagonal may pass its corners: {', '.join(MODES)}", "MODE", _mode
        ),
        Flag("straight-cost", "of a step (default: 1)", "N", _cost),
        Flag("diagonal-cost", "(default: that of a straight step)", "N", _cost),
        Flag(
            "closed-cost",
            "enemies open a closed door for this much more (default: 0, they cannot)",
            "N",
            _whole(0, MAX_CLOSED_COST, _SCALE),
        ),
        Flag(
            "step-order",
            f"how enemies break ties, such as {','.join(STRAIGHT_STEPS)} (default: any)",
            "ORDER",
            _step_order,
        ),
        Flag("allow-cut-off", "a player may leave an enemy with no route"),
        Flag("separate-doors", "door cells that touch move apart, as tower slots do"),
        Flag("join-doors", "door cells that touch are one door, whatever their shape"),
    ],
}
FLAGS = {flag.key: flag for group in _GROUPS.values() for flag in group}


def _spelt_cell(cell: XY | str) -> str:
    return cell if isinstance(cell, str) else f"{cell[0]},{cell[1]}"


_SPELLINGS: dict[object, Callable[[Any], str]] = {
    _cell: _spelt_cell,
    _cell_or_name: _spelt_cell,
    _link: lambda link: ":".join(map(_spelt_cell, link)),
    _named_cost: lambda pair: f"{pair[0]}={pair[1]}",
    _mode: lambda mode: next(name for name in MODES if MODES[name] is mode),
    _step_order: lambda order: ",".join(step.name.lower() for step in order) or "any",
    _route: lambda stops: " to ".join(f'"{s}"' if "to" in s.split() else s for s in stops),
}


def as_stored(flag: Flag, value: Any) -> object:
    """A flag's parsed value, as gridplay.toml has it."""
    if (spell := _SPELLINGS.get(flag.parse)) is None:
        return value
    return list(map(spell, value)) if flag.repeats else spell(value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    # An infinite map has cells such as -3,5, which argparse would take for a flag.
    parser._negative_number_matcher = re.compile(r"-\d")
    add = parser.add_argument
    kinds = "a Tiled, LDtk, Moving AI or text file, or a folder of them"
    add("files", metavar="FILE", type=Path, nargs="+", help=kinds)
    add("--json", action="store_true", help="print each level as one line of JSON")
    add("--picture", metavar="FILE", type=Path, help="draw the levels, as .png, .svg or .pdf")
    add("--config", metavar="FILE", type=Path, help="flags as TOML (default: gridplay.toml)")
    add = parser.add_argument_group("setting a game up").add_mutually_exclusive_group().add_argument
    add("--names", action="store_true", help="list every name, with its cells and its role")
    add("--init", action="store_true", help="write the names and flags as a new gridplay.toml")
    add("--accept-all", action="store_true", help="write every level's fix into it, as accepted")
    for title, flags in _GROUPS.items():
        add = parser.add_argument_group(title, argument_default=argparse.SUPPRESS).add_argument
        for key, meaning, metavar, parse, repeats in flags:
            if parse is None:
                add(f"--{key}", action="store_true", help=meaning)
            else:
                action = "append" if repeats else "store"
                add(f"--{key}", action=action, metavar=metavar, type=parse, help=meaning)
    add("--join-lifts", dest="join_doors", action="store_true", help=argparse.SUPPRESS)


def refuse_rivals(given: Given, file: Path | None = None, place: str | None = None) -> None:
    for pair in RIVALS:
        if all(map(given.get, pair)):
            first, second = (("" if file else "--") + name.replace("_", "-") for name in pair)
            raise InputError(file, place, f"{first} cannot go with {second}")


def given_by(arguments: argparse.Namespace) -> Given:
    fields = (flag.field for flag in FLAGS.values())
    given = {field: getattr(arguments, field) for field in fields if field in arguments}
    refuse_rivals(given)
    return given

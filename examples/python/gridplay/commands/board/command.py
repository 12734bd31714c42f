"""The flags of `gridplay board`, and its steps."""

import argparse
from pathlib import Path
from typing import Any

from ..._native import Error
from ..files import InputError
from ..output import print_json, print_note, print_warning
from .model.odds import work_out
from .model.question import Question, pose
from .model.sheet import Sheet
from .model.tuning import Tuned, Wish, read_wish, tune
from .read.files import read_files
from .report.csv import STANDARD_OUTPUT, write_squares
from .report.json import record
from .report.picture import draw
from .report.saved import check_can_save, save
from .report.text import aim, print_findings, print_tuning, print_what_was_read

OUT_OF_REACH = 1
MOST_WARNINGS = 10
_SETTINGS = {
    "goal": ("N", "the squares are 0 to N (default: what the file says, or 100 if that fits)"),
    "start": ("N", "the square to start on (default 0)"),
    "faces": ("N", "a fair die that shows 1 to N (default 6)"),
    "dice": ("2d6", "so many fair dice of so many sides, added up"),
    "weights": ("A,B,...", "a weight for each face, such as 2, 0.5 or 1/3"),
    "overshoot": ("RULE", "for a roll past the goal: stay (default), win or bounce"),
    "chain": (None, "a jump that ends on another jump's source goes on"),
    "extra_roll": ("FACE", "this face gives another roll in the same turn"),
    "optional": (None, "jumps are optional unless the file calls them forced"),
    "players": ("N", "how many race each other (default 2)"),
}


class _Once(argparse.Action):
    """Refuses a second value, which would otherwise replace the first without a word."""

    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(flags, self.dest) is not None:
            raise InputError(None, flag, "given twice, but it takes one value")
        setattr(flags, self.dest, value)


def _add_tuning(group: "argparse._ArgumentGroup") -> None:
    group.add_argument(
        "--tune-rounds",
        metavar="R",
        action=_Once,
        help="move as few targets as it can, until the players finish in a mean of R rounds",
    )
    group.add_argument(
        "--tune-spread",
        metavar="S",
        action=_Once,
        help="also keep the rounds' standard deviation to at most S",
    )
    group.add_argument(
        "--keep",
        metavar="SQUARE",
        action="append",
        default=[],
        help="leave the jump from this square alone; may be given again",
    )
    group.add_argument(
        "--save",
        metavar="FILE",
        type=Path,
        action=_Once,
        help="write the board, with its rules, as text that this command reads",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="jumps or a table of moves, as text, CSV, .xlsx, .ods, JSON or YAML; several files "
        "make one board, and - is standard input",
    )
    for name, (value, text) in _SETTINGS.items():
        flag = f"--{name.replace('_', '-')}"
        if value:
            parser.add_argument(flag, metavar=value, action=_Once, help=text)
        else:
            parser.add_argument(flag, action="store_const", const="yes", help=text)
    parser.add_argument(
        "--ignore",
        metavar="NAME",
        action="append",
        default=[],
        help="leave out this column, key or sheet; may be given again",
    )
    parser.add_argument("--exact", action="store_true", help="give the mean as a fraction too")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of text")
    parser.add_argument(
        "--csv",
        metavar="FILE",
        type=Path,
        nargs="?",
        const=STANDARD_OUTPUT,
        action=_Once,
        help="write each square's mean and visits; with no FILE, print them instead of the report",
    )
    parser.add_argument(
        "--picture",
        metavar="FILE",
        type=Path,
        action=_Once,
        help="draw the board and the length of its games: .png, .svg or .pdf",
    )
    _add_tuning(parser.add_argument_group("tuning"))


def _print_warnings(found: list[str]) -> None:
    for warning in found[:MOST_WARNINGS]:
        print_warning(warning)
    if found[MOST_WARNINGS:]:
        print_warning(f"and {len(found) - MOST_WARNINGS} more, which --json lists")


def _describe(question: Question, tuned: Tuned | None, flags: argparse.Namespace) -> None:
    if flags.save:
        save(flags.save, question)
    if flags.csv:
        write_squares(flags.csv, question)
    if flags.csv == STANDARD_OUTPUT and not flags.picture:
        return
    odds = work_out(question, flags.exact)
    if flags.json:
        print_json(record(question, odds, tuned))
    elif _prints_text(flags):
        print_findings(question, odds)
    if flags.picture:
        draw(flags.picture, question, odds, tuned)


def _prints_text(flags: argparse.Namespace) -> bool:
    return not flags.json and flags.csv != STANDARD_OUTPUT


def _answer(question: Question, wish: Wish | None, flags: argparse.Namespace) -> int:
    if flags.save:
        check_can_save(flags.save, question)
    if _prints_text(flags):
        print_what_was_read(question)
    _print_warnings(question.sheet.warnings)
    if wish is None:
        _describe(question, None, flags)
        return 0
    tuned = tune(question, wish)
    if _prints_text(flags):
        print_tuning(tuned)
    elif not tuned.tuning.is_reached:
        print_note(f"out of reach: {aim(tuned)}; this is the nearest board that was found")
    _describe(tuned.new, tuned, flags)
    return 0 if tuned.tuning.is_reached else OUT_OF_REACH


def run(flags: argparse.Namespace) -> int:
    if flags.json and flags.csv == STANDARD_OUTPUT:
        raise InputError(None, "--csv", "give it a file's name, since --json prints too")
    wish = read_wish(flags.tune_rounds, flags.tune_spread, flags.keep)
    sheet = Sheet(flags.ignore)
    for name in _SETTINGS:
        if (text := getattr(flags, name)) is not None:
            sheet.set_flag(name, text.strip())
    read_files(flags.files, sheet)
    question = pose(flags.files, sheet)
    try:
        return _answer(question, wish, flags)
    except Error as error:
        raise question.refusal(error) from None
    except ValueError as error:
        raise InputError(flags.files[0], None, str(error)) from None

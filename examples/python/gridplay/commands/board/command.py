"""The flags of `gridplay board`, and its steps."""

import argparse
import warnings
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..._board import UnusedJumpWarning
from ..._native import Error
from ..files import InputError
from ..output import print_json, print_warning
from . import report
from .odds import work_out
from .picture import draw
from .question import Question, pose
from .reading import read_files
from .vocabulary import Refusal, overshoot, weight, whole

MAX_PLAYERS, MAX_FACES = 1000, 1 << 16
MOST_WARNINGS = 10


class _Once(argparse.Action):
    """Refuses a second value, which would otherwise replace the first without a word."""

    def __call__(
        self, parser: object, flags: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(flags, self.dest) is not None:
            raise InputError(None, flag, "given twice, but it takes one value")
        setattr(flags, self.dest, value)


def _checked(flag: str, convert: Callable[[str], object]) -> Callable[[str], object]:
    def check(text: str) -> object:
        try:
            return convert(text)
        except Refusal as refusal:
            raise InputError(None, flag, str(refusal)) from None

    return check


def _count(most: int, least: int = 1) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if (count := whole(text, "it", most)) < least:
            raise Refusal(f"it must be at least {least}")
        return count

    return convert


def _weights(text: str) -> list[Fraction]:
    return [weight(part) for part in text.split(",")]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, value: str, convert: Callable[[str], object], text: str) -> None:
        parser.add_argument(
            flag, metavar=value, type=_checked(flag, convert), action=_Once, help=text
        )

    def switch(flag: str, text: str) -> None:
        parser.add_argument(flag, action="store_true", default=None, help=text)

    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="jumps or a table of moves, as text, CSV, JSON or YAML; several files make one board",
    )
    add("--goal", "N", whole, "the squares are 0 to N (default: what the file says, or 100)")
    add("--start", "N", whole, "the square to start on (default 0)")
    add("--faces", "N", _count(MAX_FACES), "a fair die that shows 1 to N (default 6)")
    add("--weights", "A,B,...", _weights, "a weight for each face, such as 2, 0.5 or 1/3")
    add("--overshoot", "RULE", overshoot, "for a roll past the goal: stay (default), win or bounce")
    switch("--chain", "a jump that ends on another jump's source goes on")
    add(
        "--extra-roll",
        "FACE",
        _count(MAX_FACES, 0),
        "this face gives another roll in the same turn",
    )
    switch("--optional", "jumps are optional unless the file calls them forced")
    add("--players", "N", _count(MAX_PLAYERS), "how many race each other (default 2)")
    switch("--exact", "give the mean as a fraction too")
    switch("--json", "print one JSON object instead of text")
    add("--picture", "FILE", Path, "draw the board and its distribution: .png, .svg or .pdf")


def _print_warnings(found: list[str]) -> None:
    for warning in found[:MOST_WARNINGS]:
        print_warning(warning)
    if found[MOST_WARNINGS:]:
        print_warning(f"and {len(found) - MOST_WARNINGS} more, which --json lists")


def _answer(question: Question, flags: argparse.Namespace) -> None:
    if not flags.json:
        report.print_lines(report.what_was_read(question))
    _print_warnings(question.sheet.warnings)
    odds = work_out(question, bool(flags.exact))
    if flags.json:
        print_json(report.record(question, odds))
    else:
        print()
        report.print_lines(report.findings(question, odds))
    if flags.picture:
        draw(flags.picture, question, odds)


def run(flags: argparse.Namespace) -> int:
    if flags.faces and flags.weights:
        raise InputError(None, None, "give --faces or --weights, not both")
    question = pose(flags, read_files(flags.files))
    try:
        # The question's own warning names the line.
        with warnings.catch_warnings(action="ignore", category=UnusedJumpWarning):
            _answer(question, flags)
    except Error as error:
        raise question.refusal(error) from None
    except ValueError as error:
        raise InputError(flags.files[0], None, str(error)) from None
    return 0

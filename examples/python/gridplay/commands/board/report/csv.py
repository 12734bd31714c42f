"""Writes each square's figures as CSV."""

import csv
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from ....board import board_solve, board_visits
from ...files import InputError
from ...output import printable
from ...progress import showing_progress
from ..model.question import Question
from .text import choices_made

STANDARD_OUTPUT = Path("-")
HEADER = "square", "mean", "visits", "choice"


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does."""
    return printable(f"'{name}" if name.startswith(tuple("=+-@")) else name)


def _write(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    table = csv.writer(file, lineterminator="\n")
    table.writerow(HEADER)
    table.writerows(rows)


def _holds_other_data(path: Path) -> bool:
    """As it does if `--csv snakes.csv ladders.csv` was meant to read both files."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start := ",".join(HEADER).encode())) not in (start, b"")


def write_squares(path: Path, question: Question) -> None:
    with showing_progress("squares") as options:
        means, take = board_solve(question.board, options)
        visits = board_visits(question.board, question.start, options)
    choices = choices_made(question, take.tolist())
    rows = (
        (square, f"{mean:.10g}", f"{visited:.10g}", _as_text(choices.get(square, "")))
        for square, (mean, visited) in enumerate(zip(means, visits, strict=True))
    )
    if path == STANDARD_OUTPUT:
        _write(sys.stdout, rows)
        return
    try:
        if _holds_other_data(path):
            raise InputError(path, None, "--csv would replace this file, which it did not write")
        with path.open("w", encoding="utf-8", newline="") as file:
            _write(file, rows)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None

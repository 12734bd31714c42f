"""Runs `gridplay level` over its files."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ...maze import MazeRules
from ..files import InputError
from ..output import BAD_INPUT, print_error, print_json
from .flags import add_arguments, choices_of, rules_of
from .formats.reading import read_document
from .json_report import as_json
from .layout import lay_out, place_of
from .picking import Choices, Picker
from .picture import Gallery
from .report import counted, describe
from .verdict import Finding, Verdict, judge

__all__ = ["add_arguments", "run"]

NOT_SAFE = 1


def _check_file(path: Path, choices: Choices, rules: MazeRules) -> Iterator[Finding | InputError]:
    """Errors are given, not raised, so that one bad file or level does not hide the others."""
    try:
        document = read_document(path, choices)
        yield from (each for each in document.drawings if isinstance(each, InputError))
        drawings = [each for each in document.drawings if not isinstance(each, InputError)]
        if not drawings:
            return
        picker = Picker(path, document, choices)
    except (InputError, MemoryError) as error:
        yield error if isinstance(error, InputError) else InputError(path, None, "out of memory")
        return
    for drawing in drawings:
        try:
            level = lay_out(path, document, drawing, picker)
            yield judge(level, rules)
        except InputError as error:
            yield error
        except MemoryError:
            yield InputError(path, place_of(drawing.name), "out of memory")


def _summary(verdicts: Counter[Verdict], errors: int) -> str:
    parts = [f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict]]
    checked = counted(verdicts.total(), "level") + (f": {', '.join(parts)}" if parts else "")
    return f"Checked {checked}" + (f"; {errors:,} more could not be checked." if errors else ".")


def _spare_the_inputs(picture: Path | None, files: list[Path]) -> None:
    if picture and os.path.realpath(picture) in map(os.path.realpath, files):
        raise InputError(picture, None, "the picture would overwrite this level")


def run(arguments: argparse.Namespace) -> int:
    choices, rules = choices_of(arguments), rules_of(arguments)
    _spare_the_inputs(arguments.picture, arguments.files)
    gallery = Gallery()
    verdicts, errors = Counter[Verdict](), 0
    for path in arguments.files:
        for result in _check_file(path, choices, rules):
            if isinstance(result, InputError):
                print_error(result)
                errors += 1
                continue
            if arguments.json:
                print_json(as_json(result, choices))
            else:
                print("\n" * bool(verdicts) + describe(result, choices), flush=True)
            verdicts[result.verdict] += 1
            if arguments.picture:
                gallery.add(result)
    if not arguments.json and verdicts and verdicts.total() + errors > 1:
        print(f"\n{_summary(verdicts, errors)}", flush=True)
    if arguments.picture and verdicts:
        gallery.save(arguments.picture)
    if errors:
        return BAD_INPUT
    return 0 if verdicts.total() == verdicts[Verdict.SAFE] else NOT_SAFE

"""Runs `gridplay level` over its files. What only one flag needs is imported once it is given."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..files import InputError
from ..output import BAD_INPUT, print_error, print_json, print_note, print_warning, printable
from ..wording import counted, listed
from .attempt import attempt
from .check.advice import Advice
from .check.readings import Question
from .check.run import advice_on
from .check.verdict import Verdict
from .geometry.drawing import NotALevel, place_of
from .options.config import Configs
from .options.flags import add_arguments, given_by
from .options.inputs import Input, gather, rest_of_game
from .report.text import describe
from .roles.survey import Survey

__all__ = ["add_arguments", "run"]

NOT_SAFE = 1
SHOWN_SKIPPED = 10
OF_MANY_FILES = (
    "note: a flag holds for every file. If the others use other names, put the answer under "
    '[files."PATTERN"] in gridplay.toml, which --init starts'
)


class _Tally:
    def __init__(self) -> None:
        self.verdicts = Counter[Verdict]()
        self.errors = self.needlessly_accepted = 0
        self.has_a_fix = self.has_asked = False
        self.skipped: list[str] = []

    def fail(self, error: InputError, count: int = 1) -> None:
        print_error(error)
        self.errors += count
        self.has_asked |= isinstance(error, Question)

    def add(self, advice: Advice) -> None:
        self.verdicts[advice.judgement.verdict] += 1
        self.needlessly_accepted += len(advice.needlessly_accepted)
        self.has_a_fix |= bool(advice.doors_to_hold)

    def summary(self) -> Iterator[str]:
        if self.skipped:
            yield f"Skipped as not levels: {listed(self.skipped, SHOWN_SKIPPED)}."
        if self.needlessly_accepted:
            yield f"No longer at fault: {counted(self.needlessly_accepted, 'accepted door')}."
        counts = [f"{self.verdicts[each]:,} {each}" for each in Verdict if self.verdicts[each]]
        failed = f"; {self.errors:,} more could not be checked" if self.errors else ""
        yield f"Checked {counted(self.verdicts.total(), 'level')}: {', '.join(counts)}{failed}."

    def status(self) -> int:
        if self.errors:
            return BAD_INPUT
        return 0 if self.verdicts.keys() == {Verdict.SAFE} else NOT_SAFE


def _results(survey: Survey, tally: _Tally) -> Iterator[Advice | InputError]:
    for warning in survey.warnings:
        print_warning(warning)
    if refusal := survey.refusal():
        tally.fail(refusal, len(survey.refused()))
    for each, picker in survey.pickers():
        if isinstance(picker, NotALevel) and each.may_be_no_level:
            tally.skipped.append(each.path.name)
        else:
            yield from [picker] if isinstance(picker, InputError) else advice_on(picker)


def _tell(advice: Advice, as_line_of_json: bool, tally: _Tally) -> None:
    if as_line_of_json:
        from .report.json import as_json

        print_json(as_json(advice))
    else:
        if tally.verdicts:
            print()
        for line in describe(advice, with_cures=not tally.has_a_fix):
            print(line, flush=True)
    tally.add(advice)


def _told(survey: Survey, as_lines_of_json: bool, tally: _Tally) -> Iterator[Advice]:
    """Tells each level, and gives those that could be told."""
    for result in _results(survey, tally):
        if isinstance(result, InputError):
            tally.fail(result)
            continue
        tell, level = partial(_tell, result, as_lines_of_json, tally), result.level
        if error := attempt(tell, level.document.path, place_of(level.drawing.name)):
            tally.fail(error)
        else:
            yield result


def _spare_the_inputs(picture: Path | None, inputs: Sequence[Input]) -> None:
    if picture and os.path.realpath(picture) in (os.path.realpath(each.path) for each in inputs):
        raise InputError(picture, None, "the picture would overwrite this level")


def _sum_up(tally: _Tally, arguments: argparse.Namespace) -> None:
    has_folder = any(map(os.path.isdir, arguments.files))
    if arguments.json and has_folder:
        for line in tally.summary():
            print_note(line)
    elif not arguments.json and (has_folder or tally.verdicts.total() + tally.errors > 1):
        print("", *map(printable, tally.summary()), sep="\n", flush=True)


def _check(arguments: argparse.Namespace) -> int:
    configs = Configs(arguments.config, given_by(arguments))
    inputs = gather(arguments.files, configs)
    _spare_the_inputs(arguments.picture, inputs)
    gallery, tally = None, _Tally()
    if arguments.picture:
        from .report.pictures.gallery import Gallery

        gallery = Gallery()
    for advice in _told(Survey(inputs, rest_of_game(inputs, configs)), arguments.json, tally):
        if gallery:
            gallery.add(advice)
    if tally.has_asked and len(inputs) - len(tally.skipped) > 1:
        print_note(OF_MANY_FILES)
    if tally.verdicts:
        _sum_up(tally, arguments)
        if gallery:
            gallery.save(arguments.picture)
    elif not tally.errors:
        raise InputError(None, None, f"none of these is a level: {listed(tally.skipped)}")
    return tally.status()


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.names or arguments.init or arguments.accept_all):
        return _check(arguments)
    from .setup import steps

    if arguments.picture and not arguments.accept_all:
        raise InputError(None, "--picture", "--names and --init check no level, so they draw none")
    if arguments.names:
        return steps.list_names(arguments)
    if arguments.init:
        return steps.write_first_config(arguments)
    for line in steps.write_baseline(arguments):
        if arguments.json:
            print_note(line)
        else:
            print(printable(line), end="\n\n", flush=True)
    return _check(arguments)

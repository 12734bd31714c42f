"""Runs `gridplay level` over its files."""

import argparse
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..files import InputError
from ..output import BAD_INPUT, print_error, print_json, print_note, printable
from ..wording import counted, listed
from .check.advice import Advice
from .check.verdict import Judgement, Verdict, judge
from .geometry.drawing import Document, NotALevel, place_of
from .options.config import Configs
from .options.flags import add_arguments, given_by
from .options.inputs import Input, gather
from .options.settings import Settings
from .report.json import as_json
from .report.pictures.gallery import Gallery
from .report.text import describe
from .roles.layout import Layout
from .roles.picking import Picker
from .roles.survey import Survey

__all__ = ["add_arguments", "run"]

NOT_SAFE = 1
SHOWN_SKIPPED = 10


@dataclass
class _Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    errors: int = 0
    needlessly_accepted: int = 0
    has_a_fix: bool = False
    skipped: list[str] = field(default_factory=list)

    def fail(self, error: InputError, count: int = 1) -> None:
        print_error(error)
        self.errors += count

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


def _judge_each(document: Document, settings: Settings) -> Iterator[Judgement | InputError]:
    """Errors are given, not raised, so that one bad level does not hide the others."""
    picker = Picker(document, settings)
    for drawing in document.drawings:
        if isinstance(drawing, InputError):
            yield drawing
            continue
        try:
            yield judge(Layout(document, drawing, picker, settings))
        except InputError as error:
            yield error
        except MemoryError:
            yield InputError(document.path, place_of(drawing.name), "out of memory")


def _judgements(inputs: Sequence[Input], tally: _Tally) -> Iterator[Judgement]:
    survey = Survey(inputs)
    if refusal := survey.refusal():
        tally.fail(refusal, len(survey.refused()))
    for each, document in survey.documents():
        if isinstance(document, NotALevel) and each.may_be_no_level:
            tally.skipped.append(each.path.name)
        elif isinstance(document, InputError):
            tally.fail(document)
        else:
            for result in _judge_each(document, each.settings):
                if isinstance(result, InputError):
                    tally.fail(result)
                else:
                    yield result


def _spare_the_inputs(picture: Path | None, inputs: Sequence[Input]) -> None:
    if picture and os.path.realpath(picture) in (os.path.realpath(each.path) for each in inputs):
        raise InputError(picture, None, "the picture would overwrite this level")


def _tell(advice: Advice, as_line_of_json: bool, so_far: _Tally) -> None:
    if as_line_of_json:
        print_json(as_json(advice))
        return
    if so_far.verdicts:
        print()
    for line in describe(advice, with_cures=not so_far.has_a_fix):
        print(line, flush=True)


def _sum_up(tally: _Tally, arguments: argparse.Namespace) -> None:
    has_folder = any(map(os.path.isdir, arguments.files))
    if arguments.json and has_folder:
        for line in tally.summary():
            print_note(line)
    elif not arguments.json and (has_folder or tally.verdicts.total() + tally.errors > 1):
        print("", *map(printable, tally.summary()), sep="\n", flush=True)


def run(arguments: argparse.Namespace) -> int:
    inputs = gather(arguments.files, Configs(arguments.config, given_by(arguments)))
    _spare_the_inputs(arguments.picture, inputs)
    gallery, tally = Gallery(), _Tally()
    for judgement in _judgements(inputs, tally):
        advice = Advice(judgement)
        _tell(advice, arguments.json, tally)
        tally.has_a_fix |= bool(advice.fix)
        tally.verdicts[judgement.verdict] += 1
        tally.needlessly_accepted += len(advice.needlessly_accepted)
        if arguments.picture:
            gallery.add(advice)
    if tally.verdicts:
        _sum_up(tally, arguments)
        if arguments.picture:
            gallery.save(arguments.picture)
    elif not tally.errors:
        raise InputError(None, None, f"none of these is a level: {listed(tally.skipped)}")
    return tally.status()

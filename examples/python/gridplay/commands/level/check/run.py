"""Judges each level of a run's files. Errors are given, not raised, so that none hides a level."""

from collections.abc import Iterator
from functools import partial

from ...files import InputError
from ..attempt import attempt
from ..geometry.drawing import Drawing, place_of
from ..roles.layout import Layout
from ..roles.picking import Picker
from .advice import Advice
from .readings import judge
from .routes import advise


def _advice(picker: Picker, drawing: Drawing) -> list[Advice]:
    return advise(judge(Layout(picker, drawing)))


def advice_on(picker: Picker) -> Iterator[Advice | InputError]:
    """For each level of a file, or each leg of its routes."""
    for drawing in picker.document.drawings:
        if isinstance(drawing, InputError):
            yield drawing
            continue
        work = partial(_advice, picker, drawing)
        found = attempt(work, picker.document.path, place_of(drawing.name))
        yield from [found] if isinstance(found, InputError) else found

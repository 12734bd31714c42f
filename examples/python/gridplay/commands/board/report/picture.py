"""Draws a board beside the length of its games."""

from pathlib import Path

from ...output import picture, printable
from ...wording import counted
from ..model.odds import Odds
from ..model.question import Question
from ..model.tuning import Tuned
from .lengths import draw_before_tuning, draw_one_player, draw_table
from .text import contents
from .track import draw_track


def _title(question: Question, tuned: Tuned | None) -> str:
    names = printable(", ".join(file.name for file in question.files))
    title = f"{names[:50]}\n{contents(question)}"
    if tuned:
        reach = "" if tuned.tuning.is_reached else ", which is out of reach"
        moved = counted(len(tuned.tuning.changes), "target")
        title += f"; {moved} moved for {tuned.wish.rounds:g} rounds{reach}"
    return title


def draw(path: Path, question: Question, odds: Odds, tuned: Tuned | None) -> None:
    shows_table = question.players > 1 or tuned is not None
    with picture(path, 13, 6.5) as canvas:
        cells = canvas.add_gridspec(1 + shows_table, 2, width_ratios=[1.25, 1])
        track = canvas.add_subplot(cells[:, 0])
        draw_track(track, question, odds, tuned.tuning.changes if tuned else [])
        track.set_title(_title(question, tuned))
        draw_one_player(canvas.add_subplot(cells[0, 1]), question.board, question.start, odds)
        if shows_table:
            table = canvas.add_subplot(cells[1, 1])
            if tuned:
                draw_before_tuning(table, tuned)
            draw_table(table, question, odds)

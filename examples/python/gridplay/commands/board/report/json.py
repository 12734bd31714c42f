"""A board's report as a record, for JSON."""

import math
from collections.abc import Iterable
from typing import Any

from ....board import Length
from ..model.odds import LEVELS, TABLE_LEVELS, Odds, rounds
from ..model.question import Question
from ..model.tuning import Tuned
from .text import fraction


def _whole(turns: float | None) -> float | None:
    return int(turns) if turns is not None and turns < 1 << 53 else turns


def _by_level(levels: Iterable[float], turns: Iterable[float]) -> dict[str, float | None]:
    return dict(zip(map(str, levels), map(_whole, turns), strict=False))


def _table(question: Question, odds: Odds) -> dict[str, Any]:
    length = odds.length
    turns = length.quantiles.tolist() if length else []
    by_round = _by_level(TABLE_LEVELS, (rounds(turn, question.players) for turn in turns))
    return {
        "players": question.players,
        "win_chances": odds.win_chances,
        "mean_rounds": length and length.mean_rounds,
        "median_rounds": by_round.get("0.5"),
        "length": length
        and {
            "mean_turns": length.mean_turns,
            "deviation_turns": math.sqrt(length.variance_turns),
            "quantiles_turns": _by_level(TABLE_LEVELS, turns),
            **_rounds(length),
            "quantiles_rounds": by_round,
        },
    }


def _rounds(length: Length) -> dict[str, float]:
    return {
        "mean_rounds": length.mean_rounds,
        "deviation_rounds": math.sqrt(length.variance_rounds),
    }


def _tuned(tuned: Tuned) -> dict[str, Any]:
    tuning = tuned.tuning
    return {
        **tuned.wish._asdict(),
        "reached": tuning.is_reached,
        "proven_best": tuning.is_proven_best,
        "changes": [change._asdict() for change in tuning.changes],
        "before": _rounds(tuning.before),
        "after": _rounds(tuning.after),
    }


def record(question: Question, odds: Odds, tuned: Tuned | None) -> dict[str, Any]:
    summary, jumps = odds.summary, question.jumps
    turns = _by_level(LEVELS, odds.quantiles or ())
    table = _table(question, odds)
    reason = odds.unknown.get("length")
    unknown = dict.fromkeys(("mean_rounds", "median_rounds"), reason) if reason else {}
    return {
        "files": [str(file) for file in question.files],
        "goal": question.board.goal,
        "start": question.start,
        "rules": question.rules,
        "jumps": [[jump.source, jump.target] for jump in jumps],
        "snakes": sum(jump.target < jump.source for jump in jumps),
        "ladders": sum(jump.target > jump.source for jump in jumps),
        "moves": len(question.moves),
        "mean": summary.mean,
        "exact": fraction(odds.exact),
        "variance": summary.variance,
        "deviation": math.sqrt(summary.variance),
        "fewest_turns": _whole(summary.fewest_turns),
        "finish_chance": summary.finish_chance,
        "traps": odds.traps,
        "median": turns.get("0.5"),
        "mode": _whole(odds.mode),
        "quantiles": turns or None,
        **table,
        "uses": odds.uses,
        "take": odds.take,
        "worth": odds.worth,
        "tuned": tuned and _tuned(tuned),
        "warnings": question.sheet.warnings,
        "unknown": odds.unknown | unknown,
    }

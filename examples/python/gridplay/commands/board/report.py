"""A board's report, as text or as a record for JSON."""

import heapq
import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..output import printable
from .odds import LEVELS, Odds
from .question import Question

MOST_LISTED = 5
MOST_SEATS_LISTED = 12
_OVERSHOOTS = {"stay": "stays put", "win": "wins", "bounce": "bounces back"}


def _fraction(mean: Fraction | float | None) -> str | None:
    if not isinstance(mean, Fraction):
        return None
    # Python refuses to print an int of more than 4,300 digits, but not a Decimal.
    return f"{Decimal(mean.numerator)}/{Decimal(mean.denominator)}"


def _whole(turns: float | None) -> float | None:
    return int(turns) if turns is not None and turns < 1 << 53 else turns


def record(question: Question, odds: Odds) -> dict[str, Any]:
    sheet, summary = question.sheet, odds.summary
    turns = dict(zip(map(str, LEVELS), map(_whole, odds.quantiles or ()), strict=False))
    return {
        "files": [str(file) for file in question.files],
        "goal": question.board.goal,
        "start": question.start,
        "rules": question.rules,
        "jumps": [[jump.source, jump.target] for jump in sheet.jumps],
        "snakes": sum(jump.target < jump.source for jump in sheet.jumps),
        "ladders": sum(jump.target > jump.source for jump in sheet.jumps),
        "moves": len(sheet.moves),
        "mean": summary.mean,
        "exact": _fraction(odds.exact),
        "variance": summary.variance,
        "deviation": math.sqrt(summary.variance),
        "fewest_turns": _whole(summary.fewest_turns),
        "finish_chance": summary.finish_chance,
        "median": turns.get("0.5"),
        "mode": _whole(odds.mode),
        "quantiles": turns or None,
        "players": question.players,
        "win_chances": odds.win_chances,
        "mean_rounds": odds.mean_rounds,
        "median_rounds": _whole(odds.median_rounds),
        "uses": odds.uses,
        "take": odds.take,
        "warnings": sheet.warnings,
        "unknown": odds.unknown,
    }


def figure(value: float | None, digits: int = 10) -> str:
    return (
        "unknown" if value is None else "infinite" if math.isinf(value) else f"{value:.{digits}g}"
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")


def contents(question: Question) -> str:
    sheet = question.sheet
    if sheet.moves:
        draws = {move[:2] for move in sheet.moves}
        squares = {source for source, _ in draws}
        choices = f", with {len(draws)} choices" if len(draws) > len(squares) else ""
        moves = _counted(len(sheet.moves), "move")
        return f"a table of {moves} from {_counted(len(squares), 'square')}{choices}"
    snakes = sum(jump.target < jump.source for jump in sheet.jumps)
    ladders = sum(jump.target > jump.source for jump in sheet.jumps)
    idle = len(sheet.jumps) - snakes - ladders
    text = f"{_counted(snakes, 'snake')} and {_counted(ladders, 'ladder')}"
    return f"{text}, and {_counted(idle, 'jump')} to nowhere" if idle else text


def _rules(rules: dict[str, Any]) -> Iterator[str]:
    if not rules:
        yield "those of the table"
        return
    if rules["weights"]:
        yield f"a die weighted {_some(rules['weights'], 20)}"
    else:
        yield f"a fair die of {_counted(rules['faces'], 'face')}"
    yield f"a roll past the goal {_OVERSHOOTS[rules['overshoot']]}"
    if rules["chain"]:
        yield "jumps chain"
    if rules["extra_roll"]:
        yield f"a {rules['extra_roll']} rolls again"
    if rules["optional"]:
        yield _counted(len(rules["optional"]), "optional jump")


def what_was_read(question: Question) -> Iterator[tuple[str, str]]:
    yield "Read", f"{', '.join(map(str, question.files))}: {contents(question)}"
    yield "Goal", f"{question.board.goal} ({question.goal_origin})"
    yield "Start", str(question.start)
    yield "Rules", "; ".join(_rules(question.rules))


def _row_name(question: Question, row: int) -> str:
    if question.sheet.moves:
        move = question.sheet.moves[row]
        return f"move {move.source} to {move.target}"
    source, target = question.sheet.jumps[row][:2]
    kind = "ladder" if target > source else "snake" if target < source else "jump"
    return f"{kind} {source} to {target}"


def _best_play(question: Question, take: list[bool]) -> Iterator[tuple[str, str]]:
    sheet = question.sheet
    if question.rules.get("optional"):
        declined = [_row_name(question, row) for row, taken in enumerate(take) if not taken]
        yield "Decline", _some(declined, 2 * MOST_LISTED) or "none"
    names, rows = list(sheet.choices), list(zip(sheet.moves, take, strict=False))
    with_choice = {move.source for move, taken in rows if not taken}
    made = {
        move.source: move.choice for move, taken in rows if taken and move.source in with_choice
    }
    if made:
        choices = [f"{names[made[square]]} on {square}" for square in sorted(made)]
        yield "Choose", _some(choices, 2 * MOST_LISTED)


def findings(question: Question, odds: Odds) -> Iterator[tuple[str, str]]:
    summary = odds.summary
    yield "Mean turns", figure(summary.mean)
    if odds.exact is not None:
        yield "Exactly", _fraction(odds.exact) or "infinite"
    yield "Spread", f"standard deviation {figure(math.sqrt(summary.variance), 6)}"
    if odds.quantiles:
        pairs = zip(LEVELS, odds.quantiles, strict=True)
        yield "Over by turn", ", ".join(f"{figure(turn)} ({level:.0%})" for level, turn in pairs)
    yield "Median", figure(odds.quantiles[LEVELS.index(0.5)] if odds.quantiles else None)
    yield "Mode", figure(odds.mode)
    yield "Fewest turns", figure(summary.fewest_turns)
    if math.isinf(summary.mean):
        yield "Ever finishes", f"{figure(100 * summary.finish_chance)}%"
    if odds.win_chances:
        seats = [f"{chance:.4%}" for chance in odds.win_chances]
        yield "Win chances", f"{_some(seats, MOST_SEATS_LISTED)}, in order of play"
    rounds = f"mean {figure(odds.mean_rounds, 7)} rounds, median {figure(odds.median_rounds)}"
    yield _counted(question.players, "player"), rounds
    yield from _best_play(question, odds.take or [])
    uses = odds.uses or []
    busiest = heapq.nlargest(MOST_LISTED, range(len(uses)), uses.__getitem__)
    for rank, row in enumerate(row for row in busiest if uses[row]):
        yield (
            "" if rank else "Most used",
            f"{_row_name(question, row)}: {figure(uses[row], 3)} times a game",
        )
    for name, reason in odds.unknown.items():
        yield "Unknown", f"{name.replace('_', ' ')}: {reason}"


def print_lines(lines: Iterator[tuple[str, str]]) -> None:
    for label, text in lines:
        print(f"{label:<15}{printable(text)}", flush=True)

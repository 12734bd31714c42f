"""A board's report, as text."""

import heapq
import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ....tuning import Tuning
from ...output import printable
from ...wording import counted, some
from ..model.odds import LEVELS, TABLE_LEVELS, Odds, rounds
from ..model.question import Question
from ..model.tuning import Tuned

MOST_BUSY, MOST_LISTED = 5, 10
MOST_SEATS_LISTED = 12
_OVERSHOOTS = {"stay": "stays put", "win": "wins", "bounce": "bounces back"}

Lines = Iterator[tuple[str, str]]
"""Each line's label, and its text."""


def fraction(mean: Fraction | float | None) -> str | None:
    if not isinstance(mean, Fraction):
        return None
    # Python refuses to print an int of more than 4,300 digits, but not a Decimal.
    return f"{Decimal(mean.numerator)}/{Decimal(mean.denominator)}"


def figure(value: float | None, digits: int = 10) -> str:
    return (
        "unknown" if value is None else "infinite" if math.isinf(value) else f"{value:.{digits}g}"
    )


def jump_kind(source: int, target: int) -> str:
    return "ladder" if target > source else "snake"


def contents(question: Question) -> str:
    if question.moves:
        draws = {move[:2] for move in question.moves}
        squares = {source for source, _ in draws}
        choices = f", with {len(draws)} choices" if len(draws) > len(squares) else ""
        moves = counted(len(question.moves), "move")
        return f"a table of {moves} from {counted(len(squares), 'square')}{choices}"
    snakes = sum(jump.target < jump.source for jump in question.jumps)
    return f"{counted(snakes, 'snake')} and {counted(len(question.jumps) - snakes, 'ladder')}"


def _rules(rules: dict[str, Any]) -> Iterator[str]:
    if not rules:
        yield "those of the table"
        return
    if rules["weights"]:
        yield f"rolls of 1 to {rules['faces']}, weighted {some(rules['weights'], 20)}"
    else:
        yield f"a fair die of {counted(rules['faces'], 'face')}"
    yield f"a roll past the goal {_OVERSHOOTS[rules['overshoot']]}"
    if rules["chain"]:
        yield "jumps chain"
    if rules["extra_roll"]:
        yield f"a {rules['extra_roll']} rolls again"
    if rules["optional"]:
        yield counted(len(rules["optional"]), "optional jump")


def _what_was_read(question: Question) -> Lines:
    yield "Read", f"{', '.join(map(str, question.files))}: {contents(question)}"
    yield "Goal", f"{question.board.goal} ({question.goal_origin})"
    has_jump = any(jump.source == question.start for jump in question.jumps)
    yield "Start", f"{question.start}{' (its jump is taken only by landing there)' * has_jump}"
    yield "Rules", "; ".join(_rules(question.rules))


def _row_name(question: Question, row: int) -> str:
    if question.moves:
        move = question.moves[row]
        return f"move {move.source} to {move.target}"
    source, target = question.jumps[row][:2]
    return f"{jump_kind(source, target)} {source} to {target}"


def choices_made(question: Question, take: list[bool]) -> dict[int, str]:
    """The best choice's name, on each square where there is a choice."""
    if not question.moves:
        optional = {*question.rules["optional"]}
        jumps = zip(question.jumps, take, strict=False)
        return {
            j.source: "take" if taken else "decline" for j, taken in jumps if j.source in optional
        }
    rows = list(zip(question.moves, take, strict=False))
    with_choice = {move.source for move, taken in rows if not taken}
    made = (move for move, taken in rows if taken and move.source in with_choice)
    return {move.source: question.sheet.choices[move.choice] for move in made}


def _best_play(question: Question, take: list[bool]) -> Lines:
    if question.rules.get("optional"):
        declined = [_row_name(question, row) for row, taken in enumerate(take) if not taken]
        yield "Decline", some(declined, MOST_LISTED) or "none"
    elif made := choices_made(question, take):
        yield (
            "Choose",
            some([f"{made[square]} on {square}" for square in sorted(made)], MOST_LISTED),
        )


def _over_by(levels: Iterable[float], turns: Iterable[float]) -> str:
    pairs = zip(levels, turns, strict=True)
    return ", ".join(
        f"{'never' if math.isinf(turn) else figure(turn)} ({level:.0%})" for level, turn in pairs
    )


def _one_player(question: Question, odds: Odds) -> Lines:
    summary = odds.summary
    yield "Mean turns", figure(summary.mean)
    if odds.exact is not None:
        yield "Exactly", fraction(odds.exact) or "infinite"
    yield "Spread", f"standard deviation {figure(math.sqrt(summary.variance), 6)}"
    if odds.quantiles:
        yield "Over by turn", _over_by(LEVELS, odds.quantiles)
    yield "Median", figure(odds.quantiles[LEVELS.index(0.5)] if odds.quantiles else None)
    yield "Mode", figure(odds.mode)
    yield "Fewest turns", figure(summary.fewest_turns)
    if math.isinf(summary.mean):
        yield "Ever finishes", f"{figure(100 * summary.finish_chance)}%"
    if odds.traps:
        yield "Trapped on", some([str(square) for square in odds.traps], 2 * MOST_LISTED)
    if odds.take:
        yield from _best_play(question, odds.take)


def _mean_and_spread(mean: float, variance: float) -> str:
    return f"mean {figure(mean, 9)}, standard deviation {figure(math.sqrt(variance), 6)}"


def _table(question: Question, odds: Odds) -> Lines:
    if length := odds.length:
        turns = length.quantiles.tolist()
        yield "Turns in all", _mean_and_spread(length.mean_turns, length.variance_turns)
        yield "Over by turn", _over_by(TABLE_LEVELS, turns)
        yield "Rounds", _mean_and_spread(length.mean_rounds, length.variance_rounds)
        yield "Over by round", _over_by(TABLE_LEVELS, (rounds(t, question.players) for t in turns))
    if odds.win_chances:
        seats = [f"{chance:.4%}" for chance in odds.win_chances]
        yield "Win chances", f"{some(seats, MOST_SEATS_LISTED)}, in order of play"


def _effect(worth: float) -> str:
    if math.isnan(worth):
        return ""
    if math.isinf(worth):
        return ", and without it " + ("a game may never end" if worth > 0 else "every game ends")
    turns = f"{abs(worth):.2f}" if abs(worth) < 100 else figure(abs(worth), 3)
    return f", {'adds' if round(worth, 2) < 0 else 'saves'} {turns} turns"


def _rows(question: Question, odds: Odds) -> Lines:
    """Every jump by its worth if that is known, or else the most used jumps or moves."""
    uses, worth = odds.uses or [], odds.worth
    if uses and worth and not all(map(math.isnan, worth)):
        label = "Jumps"
        rows = sorted(
            range(len(uses)), key=lambda row: 0 if math.isnan(worth[row]) else -worth[row]
        )
    else:
        label = "Most used"
        rows = heapq.nlargest(
            MOST_BUSY, filter(uses.__getitem__, range(len(uses))), uses.__getitem__
        )
    for row in rows:
        used = "without end" if math.isinf(uses[row]) else f"{figure(uses[row], 3)} times a game"
        used += _effect(worth[row]) if worth else ""
        yield label, f"{_row_name(question, row)}: {used if uses[row] else 'never used'}"
        label = ""


def aim(tuned: Tuned) -> str:
    rounds, spread, _ = tuned.wish
    most = "" if spread is None else f", with a standard deviation of at most {spread:g}"
    return f"a mean of {rounds:g} rounds{most}"


def _outcome(tuning: Tuning) -> str:
    if not tuning.is_reached:
        nearest = "there is" if tuning.is_proven_best else "that was found"
        return f"out of reach; this is the nearest board {nearest}"
    if not tuning.changes:
        return "the board meets the aim as it is"
    least = "no smaller change does it" if tuning.is_proven_best else "the least that was found"
    return f"reached by moving {counted(len(tuning.changes), 'target')}; {least}"


def _tuning(tuned: Tuned) -> Lines:
    tuning = tuned.tuning
    yield "Aim", aim(tuned)
    yield "Result", _outcome(tuning)
    for number, (source, old, new) in enumerate(tuning.changes):
        change = f"{jump_kind(source, old)} {source} to {old} now goes to {new}"
        yield "" if number else "Changes", change
    for label, length in ("Rounds before", tuning.before), ("Rounds after", tuning.after):
        yield label, _mean_and_spread(length.mean_rounds, length.variance_rounds)


def _print(lines: Iterable[tuple[str, str]], heading: str | None = None) -> None:
    text = [f"{label:<15}{printable(text)}" for label, text in lines]
    if text:
        print(*(["", heading] if heading else []), *text, sep="\n", flush=True)


def print_what_was_read(question: Question) -> None:
    _print(_what_was_read(question))


def print_tuning(tuned: Tuned) -> None:
    _print(_tuning(tuned), f"Tuning for {counted(tuned.new.players, 'player')}")
    if tuned.tuning.changes:
        print("The rest of the report describes the new board.")


def print_findings(question: Question, odds: Odds) -> None:
    _print(_one_player(question, odds), "For one player alone")
    if question.players > 1:
        table = f"For a table of {question.players} players, until the first one finishes"
        _print(_table(question, odds), table)
    _print(_rows(question, odds), "In one player's game")
    reasons = ((name.replace("_", " ").capitalize(), why) for name, why in odds.unknown.items())
    _print(reasons, "Unknown")

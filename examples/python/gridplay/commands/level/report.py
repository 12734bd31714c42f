"""A finding in words."""

import itertools
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np

from ...maze import FOREVER, NO_ROUTE, Diagonals, Direction, EventKind, MazeRules
from ..output import printable
from .doors import Cells
from .drawing import Box, Role, listed, quoted
from .layout import EXIT, WALL
from .picking import Choices
from .verdict import Event, Exploit, Finding, Verdict

WIDTH = 100
SHOWN_CELLS = 4
SHOWN_DOORS = 4
SHOWN_FIXES = 40
SHOWN_LINES = 6
SHOWN_WARNINGS = 10

DIAGONALS = {
    Diagonals.BOTH_CLEAR: "diagonals if both corners are clear",
    Diagonals.EITHER_CLEAR: "diagonals if either corner is clear",
    Diagonals.ALWAYS: "diagonals always",
}


def counted(count: int | np.integer, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def step_names(rules: MazeRules) -> list[str]:
    return [str(Direction(step).name).lower() for step in rules.step_order]


def _some(items: Sequence[str], total: int) -> str:
    words = [*items, f"{total - len(items):,} more"] if total > len(items) else list(items)
    return " and ".join(filter(None, ["; ".join(words[:-1]), words[-1]]))


def _cell(box: Box, cell: Sequence[int] | Cells) -> str:
    return "{},{}".format(*box.xy((cell[0], cell[1])))


def _cells(box: Box, cells: Cells) -> str:
    return _some([_cell(box, cell) for cell in cells[:SHOWN_CELLS]], len(cells))


def _doors(box: Box, doors: Sequence[Cells], most: int) -> str:
    """A door goes by its first cell."""
    shown = [_cell(box, door[0]) for door in doors[:most]]
    return f"the door{'s' if len(doors) > 1 else ''} at {_some(shown, len(doors))}"


def _what_was_read(finding: Finding, choices: Choices) -> str:
    level = finding.level
    counts = {
        Role.WALL: counted(np.count_nonzero(level.grid == WALL), "wall cell"),
        Role.DOOR: counted(finding.door_count, "door"),
        Role.EXIT: counted(np.count_nonzero(level.grid == EXIT), "exit cell"),
        Role.SPAWN: counted(np.count_nonzero(level.spawns), "spawn cell"),
    }
    given = {Role.EXIT: choices.exits, Role.SPAWN: choices.spawns}
    parts = []
    for role, count in counts.items():
        sources = [listed(level.sources[role])] if level.sources[role] else []
        sources += [f"{x},{y}" for x, y in given.get(role, ())]
        parts.append(f"{count} ({'; '.join(sources)})" if sources else count)
    return ", ".join(parts)


def _rules(rules: MazeRules, choices: Choices) -> Iterator[str]:
    yield f"steps {', '.join(step_names(rules))}"
    if rules.straight_cost > 1:
        yield f"a straight step costs {rules.straight_cost}"
    if rules.diagonals:
        yield f"{DIAGONALS[Diagonals(int(rules.diagonals))]}, costing {rules.diagonal_cost}"
    for name, cost in choices.costs:
        yield f"{quoted(name)} costs {cost}"
    if not rules.join_lifts:
        yield "touching doors move apart"
    for name in choices.gates:
        yield f"{quoted(name)} moves as one"
    yield (
        f"closed doors cost {rules.closed_cost} more" if rules.closed_cost else "closed doors block"
    )
    yield "enemies may be sealed in" if rules.cut_off else "a route must stay open"


def _sentence(box: Box, kind: EventKind, events: list[Event]) -> str:
    if kind == EventKind.STEP:
        walk = "steps" if len(events) == 1 else f"walks {len(events):,} steps"
        return f"The enemy {walk} to {_cell(box, events[-1].cells[0])}."
    doors = _doors(box, [event.cells for event in events], SHOWN_DOORS)
    return f"{kind.name.capitalize()} {doors}."


def _script(box: Box, events: list[Event]) -> list[str]:
    """A line for each walk, after the switches that cause it."""
    lines: list[list[str]] = [[]]
    for kind, group in itertools.groupby(events, lambda event: event.kind):
        lines[-1].append(_sentence(box, kind, list(group)))
        if kind == EventKind.STEP:
            lines.append([])
    told = [" ".join(line) for line in lines if line]
    if len(told) > SHOWN_LINES:
        skipped = len(told) - SHOWN_LINES + 1
        told[SHOWN_LINES - 2 : -1] = [f"({skipped:,} more lines, which --json has.)"]
    return [f"    {line}" for line in told]


def _exploit(box: Box, exploit: Exploit) -> Iterator[str]:
    yield f"  With every door open, an enemy starts at {_cell(box, exploit.start)}."
    yield from _script(box, exploit.lead)
    if exploit.loop:
        yield "  Then, over and over:" if exploit.lead else "  Over and over:"
        yield from _script(box, exploit.loop)
    else:
        yield "  The enemy is now sealed in."


def _share(finding: Finding, moves: int, every: str = "all") -> str:
    noun = "spawn cell" if finding.level.spawns.any() else "cell"
    some, total = finding.starts_with(moves).sum(), finding.starts.sum()
    if some == total:
        return f"the {noun}" if total == 1 else f"{every} {counted(total, noun)}"
    return f"{some:,} of {counted(total, noun)}"


def _verdict(finding: Finding) -> Iterator[str]:
    box, has_spawns = finding.level.box, finding.level.spawns.any()
    stranded = finding.starts_with(NO_ROUTE)
    if finding.verdict is Verdict.NO_ROUTE:
        which = f": {_cells(box, np.argwhere(stranded))}" if has_spawns else ""
        share = _share(finding, NO_ROUTE, "any of the")
        yield f"  No route: even with every door open, no exit can be reached from {share}{which}."
    if finding.exploit:
        share = _share(finding, FOREVER)
        yield f"  Exploitable: from {share}, a player can keep an enemy from every exit for ever."
        yield from _exploit(box, finding.exploit)
        yield f"  Fix: hold open {_doors(box, finding.fix, SHOWN_FIXES)}."
    if finding.verdict is Verdict.SAFE:
        start = "spawn" if has_spawns else "cell that has a route" if stranded.any() else "cell"
        steps = counted(finding.most_moves() or 0, "step")
        yield f"  Safe: from every {start}, an enemy reaches an exit in at most {steps}."
    if stranded.any() and finding.verdict is not Verdict.NO_ROUTE:
        yield f"  Left out: {_share(finding, NO_ROUTE)}, with no route to an exit."


def describe(finding: Finding, choices: Choices) -> str:
    level, box = finding.level, finding.level.box
    origin = f" from {box.left},{box.top}" if box.left or box.top else ""
    warnings = level.warnings[:SHOWN_WARNINGS]
    if len(level.warnings) > SHOWN_WARNINGS:
        warnings.append(f"and {len(level.warnings) - SHOWN_WARNINGS:,} more, which --json has")
    lines = [
        f"  Read: {_what_was_read(finding, choices)}.",
        f"  Rules: {'; '.join(_rules(finding.rules, choices))}.",
        *(f"  Warning: {warning}." for warning in warnings),
        *_verdict(finding),
    ]
    wrapper = textwrap.TextWrapper(
        WIDTH, subsequent_indent=" " * 6, break_long_words=False, break_on_hyphens=False
    )
    heading = f"{level.title()}: {level.format}, {box.width} x {box.height} cells{origin}"
    return "\n".join([printable(heading), *(wrapper.fill(printable(line)) for line in lines)])

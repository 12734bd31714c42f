"""A level's answers in words. Each line is given as soon as it is known."""

import itertools
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np

from ....maze import FOREVER, NO_ROUTE, Cell, Diagonals, EventKind
from ...output import printable
from ...wording import counted, listed, quoted, series
from ..check.advice import Advice, Fault
from ..check.exploit import Event, Exploit
from ..check.verdict import Judgement, Verdict, Walks
from ..geometry.drawing import Box, Cells, Role
from ..options.settings import Settings
from ..roles.level import EXIT, WALL, Level

WIDTH = 100
SHOWN_CELLS = 4
SHOWN_CUES = 6
SHOWN_DOORS = 4
SHOWN_FAULTS, SHOWN_ACCEPTED = 10, 5
SHOWN_FIXES = 12
SHOWN_LINES = 6
SHOWN_NAMES = 8
SHOWN_WARNINGS = 10

DIAGONALS = {
    Diagonals.BOTH_CLEAR: "diagonals if both corners are clear",
    Diagonals.EITHER_CLEAR: "diagonals if either corner is clear",
    Diagonals.ALWAYS: "diagonals always",
}
CURES = (
    "  Or keep the doors: let enemies open them and plan as though all were open, or let doors only "
    "close, or only open, while an enemy walks, leaving it a route. See docs/curing.md."
)


def step_names(settings: Settings) -> list[str]:
    return [str(step.name).lower() for step in settings.step_order]


def _cells(box: Box, cells: Cells) -> str:
    return series([box.label(cell) for cell in cells[:SHOWN_CELLS]], len(cells))


def _doors(box: Box, doors: Sequence[Cells], total: int) -> str:
    """A door goes by its first cell."""
    return (
        f"the door{'s' if total > 1 else ''} at {series([box.label(d[0]) for d in doors], total)}"
    )


def _heading(level: Level) -> str:
    box, drawing = level.box, level.drawing
    kind = level.document.format
    if drawing.parts:
        kind += f" of {counted(len(drawing.parts), 'map')}"
    if drawing.lattice.orientation != "orthogonal":
        kind += f", {drawing.lattice.orientation}"
    origin = f" from {box.left},{box.top}" if box.left or box.top else ""
    return f"{level.title()}: {kind}, {box.width} x {box.height} cells{origin}"


def _what_was_read(advice: Advice) -> Iterator[str]:
    level, settings = advice.level, advice.level.settings
    counts = {
        Role.WALL: counted(np.count_nonzero(level.grid == WALL), "wall cell"),
        Role.DOOR: counted(advice.doors.count, "door"),
    }
    if not settings.chase:
        counts[Role.EXIT] = counted(np.count_nonzero(level.grid == EXIT), "exit cell")
        spawns = np.count_nonzero(level.spawns)
        counts[Role.SPAWN] = counted(spawns, "spawn cell") if spawns else "enemies start anywhere"
    if len(level.links):
        counts[Role.LINK] = counted(len(level.links), "link")
    given = {Role.DOOR: settings.door, Role.EXIT: settings.exit, Role.SPAWN: settings.spawn}
    for role, count in counts.items():
        sources = [listed(level.sources[role], SHOWN_NAMES)] if level.sources[role] else []
        sources += [f"{x},{y}" for x, y in given.get(role, ())]
        yield f"{count} ({'; '.join(sources)})" if sources else count


def _rules(settings: Settings) -> Iterator[str]:
    if settings.chase:
        yield "enemies chase the player"
    yield (
        f"steps {', '.join(step_names(settings))}" if settings.step_order else "any cheapest route"
    )
    if settings.straight_cost > 1:
        yield f"a straight step costs {settings.straight_cost}"
    if settings.diagonals:
        cost = settings.diagonal_cost or settings.straight_cost
        yield f"{DIAGONALS[settings.diagonals]}, costing {cost}"
    for name, cost in settings.cost:
        yield f"{quoted(name)} costs {cost}"
    if settings.separate_doors:
        yield "touching doors move apart"
    for name in settings.gate:
        yield f"{quoted(name)} moves as one"
    toll = settings.closed_cost
    yield f"closed doors cost {toll} more" if toll else "closed doors block"
    yield "enemies may be sealed in" if settings.allow_cut_off else "a route must stay open"


def _warnings(warnings: Sequence[str]) -> Iterator[str]:
    yield from (f"  Warning: {warning}." for warning in warnings[:SHOWN_WARNINGS])
    if len(warnings) > SHOWN_WARNINGS:
        yield f"  Warning: and {len(warnings) - SHOWN_WARNINGS:,} more, which --json has."


def _share(level: Level, walks: Walks, moves: int, every: str = "all") -> str:
    noun = "spawn cell" if level.spawns.any() else "cell"
    some, total = walks.starts_with(moves).sum(), walks.starts.sum()
    if some == total:
        few = {1: f"the {noun}", 2: f"either {noun}"}
        return few.get(int(total), f"{every} {counted(total, noun)}")
    return f"{some:,} of {counted(total, noun)}"


def _safe(judgement: Judgement) -> str:
    held = len(judgement.accepted)
    return f"Safe, with {counted(held, 'accepted door')} held open" if held else "Safe"


def _left_out(judgement: Judgement, walks: Walks) -> str:
    share, answer = _share(judgement.level, walks, NO_ROUTE), judgement.answer
    if left_out := answer.gate_count - answer.gates_in_play:
        share += f" and {left_out:,} of {counted(judgement.game.doors.count, 'door')}"
    return f"  Left out: {share}, with no route to an exit."


def _without_a_route(judgement: Judgement, walks: Walks) -> str:
    if judgement.answer.stranded_start is None:
        return "any door"
    level = judgement.level
    share = _share(level, walks, NO_ROUTE, "any of the")
    if not level.spawns.any():
        return share
    return f"{share}: {_cells(level.box, np.argwhere(walks.starts_with(NO_ROUTE)))}"


def _verdict_of_walks(judgement: Judgement, walks: Walks) -> Iterator[str]:
    level, stranded = judgement.level, walks.starts_with(NO_ROUTE)
    has_spawns = level.spawns.any()
    if judgement.verdict is Verdict.NO_ROUTE:
        where = _without_a_route(judgement, walks)
        yield f"  No route: even with every door open, no exit can be reached from {where}."
    if judgement.is_exploitable:
        share = _share(level, walks, FOREVER)
        yield f"  Exploitable: from {share}, a player can keep an enemy from every exit for ever."
    if judgement.is_safe:
        start = "spawn" if has_spawns else "cell that has a route" if stranded.any() else "cell"
        steps = counted(judgement.answer.most_steps, "step")
        yield f"  {_safe(judgement)}: from every {start}, an enemy reaches an exit in at most {steps}."
    if stranded.any() and judgement.verdict is not Verdict.NO_ROUTE:
        yield _left_out(judgement, walks)


def _verdict_of_chase(judgement: Judgement) -> Iterator[str]:
    if judgement.verdict is Verdict.NO_ROUTE:
        yield "  No route: no enemy can step into any door."
    if judgement.is_exploitable:
        yield "  Exploitable: a player who stands still can keep an enemy away for ever."
    if judgement.is_safe:
        yield f"  {_safe(judgement)}: wherever the player stands, an enemy cannot be kept away for ever."


def _verdict(judgement: Judgement) -> Iterator[str]:
    walks = judgement.walks
    return _verdict_of_walks(judgement, walks) if walks else _verdict_of_chase(judgement)


def _fault(level: Level, fault: Fault) -> str:
    finding, (x, y) = fault.finding, level.box.xy(fault.finding.gate)
    door = f"{x},{y}" + (f" {quoted(fault.name)}" if fault.name else "")
    for part in level.drawing.parts:
        if part.placed.cell(x, y):
            door += f" ({x - part.shift[0]},{y - part.shift[1]} in {part.name})"
    notes = [f"a detour of {finding.detour:,}"] if finding.detour or not finding.seals else []
    notes += ["seals an enemy in"] * finding.seals + ["accepted"] * fault.is_accepted
    return f"  {fault.rank:>3}. {door}: {'; '.join(notes)}"


def _faults(advice: Advice) -> Iterator[str]:
    if faults := advice.faults:
        yield f"  Doors at fault, worst first ({len(faults):,} of {advice.doors.count:,}):"
        accepted = [fault for fault in faults if fault.is_accepted]
        shown = advice.new_faults[:SHOWN_FAULTS] + accepted[:SHOWN_ACCEPTED]
        yield from (_fault(advice.level, each) for each in sorted(shown, key=lambda f: f.rank))
        if len(faults) > len(shown):
            yield f"       and {len(faults) - len(shown):,} more, which --json has."
    if faults is not None and advice.judgement.is_exploitable and not advice.new_faults:
        yield f"  No {'other ' if faults else ''}door is at fault by itself: it takes two or more."
    if needless := advice.needlessly_accepted:
        cells = series([f"{x},{y}" for x, y in needless], len(needless))
        yield f"  No longer at fault, and needlessly accepted: {cells}."
    if not advice.level.settings.allow_cut_off and (count := advice.sealing_doors):
        yield f"  {counted(count, 'door')} can seal an enemy in, which counts only with --allow-cut-off."


def _sentence(box: Box, kind: EventKind, events: list[Event]) -> str:
    if kind == EventKind.STEP:
        walk = "steps" if len(events) == 1 else f"walks {len(events):,} steps"
        return f"The enemy {walk} to {box.label(events[-1].cells[0])}."
    doors = _doors(box, [event.cells for event in events[:SHOWN_DOORS]], len(events))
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


def _cue(box: Box, cells: list[Cell]) -> str:
    if len(cells) > SHOWN_CUES:
        return f"any of {len(cells):,} cells"
    *others, last = map(box.label, cells)
    return f"{'; '.join(others)} or {last}" if others else last


def _cues(box: Box, exploit: Exploit) -> str:
    close_at, open_at = exploit.close_at or [], exploit.open_at or []
    told = f"close the door whenever the enemy is at {_cue(box, close_at)}"
    if open_at:
        told += f", and open it at {_cue(box, open_at)}"
    is_counted = max(len(close_at), len(open_at)) > SHOWN_CUES
    where = " --picture and --json have them." if is_counted else ""
    return f"  The enemy has other routes that cost the same. To cover them all, {told}.{where}"


def _exploit(box: Box, exploit: Exploit) -> Iterator[str]:
    player = f" the player stands at {box.label(exploit.target)} and" if exploit.target else ""
    yield f"  With every door open,{player} an enemy starts at {box.label(exploit.start)}."
    yield from _script(box, exploit.lead)
    if exploit.loop:
        yield "  Then, over and over:" if exploit.lead else "  Over and over:"
        yield from _script(box, exploit.loop)
    else:
        yield "  The enemy is now sealed in."
    if exploit.has_untold_cues():
        yield _cues(box, exploit)
    if exploit.needs_luck:
        yield "  This may need luck with ties: where routes cost the same, the enemy must go as told."


def _fix(advice: Advice, fix: list[Cells]) -> str:
    at_fault = {fault.door for fault in advice.new_faults}
    parts = []
    if len(fix) > SHOWN_DOORS and len(at_fault) > 1:
        which = "at fault and not accepted" if advice.judgement.accepted else "at fault"
        parts.append(f"the {len(at_fault):,} doors {which}")
        fix = [door for door in fix if advice.doors.at(tuple(door[0])) not in at_fault]
    if fix:
        parts.append(_doors(advice.level.box, fix[:SHOWN_FIXES], len(fix)))
    title = "Fix, for all the legs" if advice.level.leg else "Fix"
    return f"  {title}: hold open {', and '.join(parts)}."


def _lines(advice: Advice, with_cures: bool) -> Iterator[str]:
    level = advice.level
    yield f"  Read: {', '.join(_what_was_read(advice))}."
    yield f"  Rules: {'; '.join(_rules(level.settings))}."
    yield from _warnings(level.warnings)
    yield from _verdict(advice.judgement)
    yield from _faults(advice)
    if advice.exploit:
        yield from _exploit(level.box, advice.exploit)
    if advice.doors_to_hold:
        yield _fix(advice, advice.doors_to_hold)
        if with_cures:
            yield CURES
    yield from _warnings(advice.refusals)


def describe(advice: Advice, with_cures: bool) -> Iterator[str]:
    """The cures follow a fix. They hold for any level, so a run needs them only once."""
    wrapper = textwrap.TextWrapper(
        WIDTH, subsequent_indent=" " * 6, break_long_words=False, break_on_hyphens=False
    )
    yield printable(_heading(advice.level))
    yield from (wrapper.fill(printable(line)) for line in _lines(advice, with_cures))

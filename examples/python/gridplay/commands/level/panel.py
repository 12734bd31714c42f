"""What a picture shows of one level, kept small until all the levels are in."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ...maze import FOREVER, NO_ROUTE, EventKind
from ..output import printable
from .doors import Cells
from .drawing import Box
from .layout import DOOR, EXIT, WALL
from .report import counted
from .verdict import Event, Finding, Verdict

MAX_TITLE = 48


class Shade(IntEnum):
    """A cell takes the last one that applies."""

    FLOOR = 0
    ENDLESS = 1
    NO_ROUTE = 2
    WALL = 3
    DOOR = 4
    FIX = 5
    EXIT = 6


def _shades(finding: Finding) -> NDArray[np.uint8]:
    grid = finding.level.grid
    shades = np.zeros(grid.shape, np.uint8)
    shades[finding.moves == FOREVER] = Shade.ENDLESS
    shades[finding.moves == NO_ROUTE] = Shade.NO_ROUTE
    for character, shade in (WALL, Shade.WALL), (DOOR, Shade.DOOR), (EXIT, Shade.EXIT):
        shades[grid == character] = shade
    for door in finding.fix:
        shades[tuple(door.T)] = Shade.FIX
    return shades


def _title(finding: Finding) -> str:
    level = finding.level
    name = printable(f"{level.path.name}, {level.name}" if level.name else level.path.name)
    name = name if len(name) <= MAX_TITLE else f"...{name[3 - MAX_TITLE :]}"
    fix = f"; hold open {len(finding.fix):,} of {counted(finding.door_count, 'door')}"
    return f"{name}\n{finding.verdict.capitalize()}{fix if finding.fix else ''}"


def _walk(start: Cells, events: list[Event]) -> Cells:
    return np.concatenate([start, *(e.cells for e in events if e.kind == EventKind.STEP)])


@dataclass(frozen=True)
class Panel:
    title: str
    safe: bool
    box: Box
    shades: NDArray[np.uint8]
    costly: NDArray[np.bool_] | None
    spawns: NDArray[np.bool_]
    fix: list[Cells]
    lead: Cells
    """The enemy's walk up to the loop, from its start. Empty if there is no exploit."""
    loop: Cells
    """Its walk around the loop, or the one cell where it is sealed in."""
    turns: Cells
    """Where it stands, in the loop, when a door is switched."""
    switched: list[Cells]
    """The doors that the player closes."""

    @staticmethod
    def of(finding: Finding) -> "Panel":
        level, exploit = finding.level, finding.exploit
        lead = loop = turns = np.empty((0, 2), np.intp)
        switched = {}
        if exploit:
            lead = _walk(np.array([exploit.start]), exploit.lead)
            loop = _walk(lead[-1:], exploit.loop)
            is_step = np.array([event.kind == EventKind.STEP for event in exploit.loop], np.bool_)
            turns = loop[is_step.cumsum()[~is_step]]
            closings = (e for e in exploit.lead + exploit.loop if e.kind == EventKind.CLOSE)
            switched = {tuple(event.cells[0]): event.cells for event in closings}
        return Panel(
            _title(finding),
            finding.verdict is Verdict.SAFE,
            level.box,
            _shades(finding),
            None if level.costs is None else (level.costs > 1) & (level.grid != WALL),
            level.spawns,
            finding.fix,
            lead,
            loop,
            turns,
            list(switched.values()),
        )

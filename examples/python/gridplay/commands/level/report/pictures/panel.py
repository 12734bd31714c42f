"""What a picture shows of one level, kept small until all the levels are in."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....maze import FOREVER, NO_ROUTE, Cell, EventKind
from ....output import printable
from ....wording import counted
from ...check.advice import Advice
from ...check.exploit import Event
from ...geometry.drawing import Box, Cells, Mask, Part
from ...geometry.lattice import Lattice
from ...roles.level import DOOR, EXIT, WALL

MAX_TITLE = 48
GRADES = 6
"""How many colours tell a short detour from a long one."""


class Shade(IntEnum):
    """Where cells share a pixel, the last of these shows."""

    VOID = 0
    FLOOR = 1
    ENDLESS = 2
    NO_ROUTE = 3
    WALL = 4
    DOOR = 5
    ACCEPTED = 6
    FIX = 7
    EXIT = 8
    FAULT = 9
    """The mildest. The worse grades follow it."""


class Badge(NamedTuple):
    """A door of the report's list."""

    rank: int
    cell: Cells
    """The middle one of its cells."""
    detour: int
    seals: bool
    shade: int


def _badges(advice: Advice) -> list[Badge]:
    worst = max((fault.finding.detour for fault in advice.new_faults), default=0)
    badges = []
    for fault in advice.faults or ():
        cells, detour, seals = (
            advice.doors.cells(fault.door),
            fault.finding.detour,
            fault.finding.seals,
        )
        grade = GRADES - 1 if seals else min(GRADES * detour // max(worst, 1), GRADES - 1)
        shade = Shade.ACCEPTED if fault.is_accepted else Shade.FAULT + grade
        badges.append(Badge(fault.rank, cells[len(cells) // 2], detour, seals, shade))
    return badges


def _shades(advice: Advice, badges: list[Badge]) -> NDArray[np.uint8]:
    level, walks = advice.level, advice.judgement.walks
    shades = np.full(level.grid.shape, Shade.FLOOR, np.uint8)
    if walks:
        shades[walks.moves == FOREVER] = Shade.ENDLESS
        shades[walks.moves == NO_ROUTE] = Shade.NO_ROUTE
        shades[level.grid == EXIT] = Shade.EXIT
    shades[level.grid == WALL] = Shade.WALL
    by_door = np.full(advice.doors.count + 1, Shade.DOOR, np.uint8)
    by_door[[advice.doors.at(tuple(door[0])) for door in advice.doors_to_hold or ()]] = Shade.FIX
    by_door[advice.judgement.accepted] = Shade.ACCEPTED
    by_door[[fault.door for fault in advice.faults or ()]] = [badge.shade for badge in badges]
    shades[level.grid == DOOR] = by_door[advice.doors.numbers[level.grid == DOOR]]
    in_a_part = np.full(shades.shape, not level.drawing.parts)
    for part in level.drawing.parts:
        in_a_part[level.box.slices(part.placed)] = True
    shades[~in_a_part] = Shade.VOID
    return shades


def _title(advice: Advice) -> str:
    level = advice.level
    parts = level.document.path.name, level.drawing.name, level.leg
    name = printable(", ".join(str(part) for part in parts if part))
    name = name if len(name) <= MAX_TITLE else f"...{name[3 - MAX_TITLE :]}"
    doors = counted(advice.doors.count, "door")
    count = f"; {len(advice.new_faults):,} of {doors} at fault" if advice.new_faults else ""
    return f"{name}\n{advice.judgement.verdict.capitalize()}{count}"


def _walk(start: Cells, events: list[Event]) -> Cells:
    return np.concatenate([start, *(e.cells for e in events if e.kind == EventKind.STEP)])


class Story(NamedTuple):
    """The exploit. Each of these is empty if there is none."""

    lead: Cells
    """The enemy's walk up to the loop, from its start."""
    loop: Cells
    """Its walk around the loop, or the one cell where it is sealed in."""
    close_at: Cells
    open_at: Cells
    """Where it is when a door is switched: the cues, or without any, as in the script."""
    switched: Cells
    """The doors that the player closes."""
    player: Cells


def _as_cells(cells: Collection[Cell]) -> Cells:
    return np.array(sorted(cells), np.intp).reshape(-1, 2)


def _story(advice: Advice) -> Story:
    nothing = np.empty((0, 2), np.intp)
    if not (exploit := advice.exploit):
        return Story(nothing, nothing, nothing, nothing, nothing, nothing)
    lead = _walk(np.array([exploit.start]), exploit.lead)
    loop = _walk(lead[-1:], exploit.loop)
    closings = (e for e in exploit.lead + exploit.loop if e.kind == EventKind.CLOSE)
    switched = {tuple(event.cells[0]): event.cells for event in closings}
    return Story(
        lead,
        loop,
        _as_cells(exploit.close_at or exploit.scripted(EventKind.CLOSE)),
        _as_cells(exploit.open_at or exploit.scripted(EventKind.OPEN)),
        np.concatenate([nothing, *switched.values()]),
        np.array([exploit.target]) if exploit.target else nothing,
    )


@dataclass(frozen=True)
class Panel:
    title: str
    safe: bool
    box: Box
    lattice: Lattice
    parts: list[Part]
    shades: NDArray[np.uint8]
    costly: Mask | None
    spawns: Mask
    links: NDArray[np.uint32]
    badges: list[Badge]
    story: Story

    @staticmethod
    def of(advice: Advice) -> "Panel":
        level, badges = advice.level, _badges(advice)
        return Panel(
            _title(advice),
            advice.judgement.is_safe,
            level.box,
            level.drawing.lattice,
            level.drawing.parts,
            _shades(advice, badges),
            None if level.costs is None else (level.costs > 1) & (level.grid != WALL),
            level.spawns,
            level.links,
            badges,
            _story(advice),
        )

"""A level's answers as JSON, in which a cell is [X, Y]."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ....maze import FOREVER, NO_ROUTE, EventKind
from ..check.advice import Advice, Fault
from ..check.exploit import Event, Exploit
from ..check.verdict import Judgement
from ..geometry.drawing import Box, Cells, Mask, Part
from ..options.flags import MODES, STRAIGHT_STEPS
from ..roles.level import Level
from .text import step_names


def _cells(box: Box, cells: Cells) -> Any:
    return (cells[:, ::-1] + (box.left, box.top)).tolist()


def _doors(advice: Advice, numbers: Iterable[int]) -> list[Any]:
    return [_cells(advice.level.box, advice.doors.cells(number)) for number in numbers]


def _event(box: Box, event: Event) -> dict[str, Any]:
    cells = _cells(box, event.cells)
    return {event.kind.name.lower(): cells[0] if event.kind == EventKind.STEP else cells}


def _exploit(box: Box, exploit: Exploit) -> dict[str, Any]:
    return {
        "start": box.xy(exploit.start),
        "target": exploit.target and box.xy(exploit.target),
        "needs_luck": exploit.needs_luck,
        "close_at": None if exploit.close_at is None else list(map(box.xy, exploit.close_at)),
        "open_at": None if exploit.open_at is None else list(map(box.xy, exploit.open_at)),
        "lead": [_event(box, event) for event in exploit.lead],
        "loop": [_event(box, event) for event in exploit.loop],
    }


def _finding(advice: Advice, fault: Fault) -> dict[str, Any]:
    box, finding = advice.level.box, fault.finding
    return {
        "door": _cells(box, advice.doors.cells(fault.door)),
        "name": fault.name,
        "start": box.xy(finding.start),
        "detour": finding.detour,
        "seals": finding.seals,
        "target": finding.target and box.xy(finding.target),
        "accepted": fault.is_accepted,
    }


def _rules(level: Level) -> dict[str, Any]:
    settings = level.settings
    return {
        "step_order": step_names(settings) or STRAIGHT_STEPS,
        "any_ties": not settings.step_order,
        "links_only": level.drawing.lattice.is_staggered,
        "chase": settings.chase,
        "allow_cut_off": settings.allow_cut_off,
        "diagonals": next(name for name, mode in MODES.items() if mode is settings.diagonals),
        "straight_cost": settings.straight_cost,
        "diagonal_cost": settings.diagonal_cost or settings.straight_cost,
        "closed_cost": settings.closed_cost,
        "separate_doors": settings.separate_doors,
        "costs": dict(settings.cost),
        "gates": list(settings.gate),
    }


def _part(part: Part) -> dict[str, Any]:
    left, top, width, height = part.placed
    return {"name": part.name, "origin": [left, top], "size": [width, height], "shift": part.shift}


def _links(advice: Advice) -> Any:
    box, links = advice.level.box, advice.judgement.game.links.astype(np.int64)
    rows, cols = np.divmod(links[:, :2], box.width)
    xs, ys = cols + box.left, rows + box.top
    return np.column_stack([xs[:, 0], ys[:, 0], xs[:, 1], ys[:, 1], links[:, 2]]).tolist()


def _runs(box: Box, cells: Mask) -> Any:
    """The first cell and the length of each run along a row."""
    edges = np.argwhere(np.diff(cells, prepend=False, append=False))
    firsts, ends = edges[::2], edges[1::2]
    return np.column_stack([firsts[:, ::-1] + (box.left, box.top), (ends - firsts)[:, 1]]).tolist()


def _walks(judgement: Judgement) -> dict[str, Any]:
    level, walks = judgement.level, judgement.walks
    if walks is None:
        unknown = dict.fromkeys(["endless", "endless_cells", "no_route_cells", "most_steps"])
        return unknown | {"endless_spawns": [], "no_route_spawns": []}
    box, endless, stranded = level.box, walks.moves == FOREVER, walks.moves == NO_ROUTE
    has_bound = not judgement.is_exploitable and (walks.starts & ~stranded).any()
    return {
        "endless": _runs(box, endless),
        "endless_cells": int(endless.sum()),
        "no_route_cells": int(stranded.sum()),
        "most_steps": judgement.answer.most_steps if has_bound else None,
        "endless_spawns": _cells(box, np.argwhere(level.spawns & endless)),
        "no_route_spawns": _cells(box, np.argwhere(level.spawns & stranded)),
    }


def as_json(advice: Advice) -> dict[str, Any]:
    judgement, level, box = advice.judgement, advice.level, advice.level.box
    faults, exploit, fix, costs = (
        advice.faults,
        advice.exploit,
        advice.doors_to_hold,
        judgement.game.rules.costs,
    )
    return {
        "file": str(level.document.path),
        "level": level.drawing.name,
        "route": level.leg,
        "format": level.document.format,
        "orientation": level.drawing.lattice.orientation,
        "origin": [box.left, box.top],
        "parts": [_part(part) for part in level.drawing.parts],
        "grid": [row.tobytes().decode() for row in level.grid],
        "names": {role.value: names for role, names in level.sources.items()},
        "door_count": advice.doors.count,
        "doors": _doors(advice, range(1, advice.doors.count + 1)),
        "spawns": _cells(box, np.argwhere(level.spawns)),
        "costs": None if costs is None else np.asarray(costs).tolist(),
        "links": _links(advice),
        "accepted": _doors(advice, judgement.accepted),
        "rules": _rules(level),
        "verdict": judgement.verdict.value,
        **_walks(judgement),
        "findings": None if faults is None else [_finding(advice, fault) for fault in faults],
        "sealing_doors": advice.sealing_doors,
        "needlessly_accepted": advice.needlessly_accepted,
        "exploit": exploit and _exploit(box, exploit),
        "fix": None if fix is None else [_cells(box, door) for door in fix],
        "warnings": level.warnings + advice.refusals,
    }

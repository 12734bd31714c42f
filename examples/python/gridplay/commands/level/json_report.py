"""A finding as JSON, in which a cell is [X, Y]."""

from typing import Any

import numpy as np

from ...maze import FOREVER, NO_ROUTE, Diagonals, EventKind
from .doors import Cells
from .drawing import Box
from .picking import Choices
from .report import step_names
from .verdict import Event, Exploit, Finding


def mode_name(diagonals: Diagonals) -> str:
    return diagonals.name.lower().replace("_", "-")


def _cells(box: Box, cells: Cells) -> Any:
    return (cells[:, ::-1] + (box.left, box.top)).tolist()


def _event(box: Box, event: Event) -> dict[str, Any]:
    cells = _cells(box, event.cells)
    return {event.kind.name.lower(): cells[0] if event.kind == EventKind.STEP else cells}


def _exploit(box: Box, exploit: Exploit) -> dict[str, Any]:
    return {
        "start": box.xy(exploit.start),
        "lead": [_event(box, event) for event in exploit.lead],
        "loop": [_event(box, event) for event in exploit.loop],
    }


def _rules(finding: Finding, choices: Choices) -> dict[str, Any]:
    rules = finding.rules
    return {
        "step_order": step_names(rules),
        "allow_cut_off": rules.cut_off,
        "diagonals": mode_name(Diagonals(int(rules.diagonals))),
        "straight_cost": rules.straight_cost,
        "diagonal_cost": rules.diagonal_cost,
        "closed_cost": rules.closed_cost,
        "separate_doors": not rules.join_lifts,
        "costs": dict(choices.costs),
        "gates": list(choices.gates),
    }


def as_json(finding: Finding, choices: Choices) -> dict[str, Any]:
    level, box = finding.level, finding.level.box
    return {
        "file": str(level.path),
        "level": level.name,
        "format": level.format,
        "origin": [box.left, box.top],
        "grid": [row.tobytes().decode() for row in level.grid],
        "names": {role.value: names for role, names in level.sources.items()},
        "door_count": finding.door_count,
        "spawns": _cells(box, np.argwhere(level.spawns)),
        "rules": _rules(finding, choices),
        "warnings": level.warnings,
        "verdict": finding.verdict.value,
        "endless_cells": int((finding.moves == FOREVER).sum()),
        "no_route_cells": int((finding.moves == NO_ROUTE).sum()),
        "endless_spawns": _cells(box, np.argwhere(level.spawns & (finding.moves == FOREVER))),
        "no_route_spawns": _cells(box, np.argwhere(level.spawns & (finding.moves == NO_ROUTE))),
        "most_steps": finding.most_moves(),
        "exploit": _exploit(box, finding.exploit) if finding.exploit else None,
        "fix": [_cells(box, door) for door in finding.fix],
    }

"""What follows a verdict: the doors at fault, an exploit and the fix.

Each is worked out when it is first asked for, so that the report can print the others meanwhile.
If the library refuses one, or the fix takes too long, it is None and a warning says why: the verdict
stands.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from .... import maze
from ...._native import Error
from ....maze import Cell
from ...progress import showing_progress
from ..geometry.drawing import Mask
from ..options.settings import XY
from ..roles.level import FLOOR
from .exploit import Exploit, Teller
from .verdict import Judgement, walks_of

Result = TypeVar("Result")


@dataclass(frozen=True)
class Fault:
    """A door that is an exploit by itself."""

    rank: int
    """Its number in the report and the picture, from 1 for the worst."""
    door: int
    name: str | None
    is_accepted: bool
    finding: maze.Finding


def _listed(cells: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(cells).tolist()]


class Advice:
    def __init__(self, judgement: Judgement) -> None:
        self.judgement, self.level, self.doors = judgement, judgement.level, judgement.game.doors
        self._game, self._walks = judgement.game, judgement.walks
        self.refusals: list[str] = []

    def _unless_refused(self, what: str, work: Callable[[], Result]) -> Result | None:
        try:
            return work()
        except (Error, MemoryError) as error:
            cause = str(error) or "out of memory"
        except TimeoutError:
            cause = f"it takes longer than --fix-seconds {self.level.settings.fix_seconds}"
        self.refusals.append(f"{what} could not be worked out: {cause}")
        return None

    def _audit(self, rules: maze.MazeRules) -> list[maze.Finding]:
        with showing_progress("auditing") as options:
            if self.level.settings.chase:
                return maze.maze_chase(self._game.grid, rules, options)
            return maze.maze_audit(self._game.grid, _listed(self.level.spawns), rules, options)

    def _faults(self) -> list[Fault]:
        findings, accepted = self.judgement.chase, set(self.judgement.accepted)
        if findings is None:
            findings = (
                self._audit(self._game.rules) if self.judgement.is_exploitable or accepted else []
            )
        names = {self.doors.at(cell): name for cell, name in self.level.door_names.items()}
        doors = (self.doors.at(finding.gate) for finding in findings)
        return [
            Fault(rank, door, names.get(door), door in accepted, finding)
            for rank, (door, finding) in enumerate(zip(doors, findings, strict=True), 1)
        ]

    @cached_property
    def faults(self) -> list[Fault] | None:
        return self._unless_refused("the doors at fault", self._faults)

    @property
    def new_faults(self) -> list[Fault]:
        return [fault for fault in self.faults or () if not fault.is_accepted]

    def _sealing_doors(self) -> int:
        rules = self._game.rules
        if rules.closed_cost or not self.doors.count:
            return 0
        if rules.cut_off and self.faults is not None:
            return sum(fault.finding.seals for fault in self.faults)
        return sum(finding.seals for finding in self._audit(replace(rules, cut_off=True)))

    @cached_property
    def sealing_doors(self) -> int | None:
        """How many can seal an enemy in, whether or not the rules count that as an exploit."""
        return self._unless_refused("the doors that seal", self._sealing_doors)

    def _needed(self, at_fault: set[int], others: Iterable[int]) -> set[int]:
        """Of the other accepted doors, those that make an exploit together with more doors."""
        held = {*at_fault, *others}

        def endless_count(doors: set[int]) -> int:
            return int(
                walks_of(self.level, self._game.holding(doors)).starts_with(maze.FOREVER).sum()
            )

        if self._walks is None or held == at_fault:
            return set()
        before = endless_count(held)
        for door in sorted(held - at_fault):
            if endless_count(held - {door}) == before:
                held.remove(door)
        return held - at_fault

    def _needlessly_accepted(self) -> list[XY]:
        at_fault = {fault.door for fault in self.faults or ()}
        needed = at_fault | self._needed(at_fault, self.judgement.accepted)
        cells = {xy: self.level.box.cell(*xy) for xy in self.level.settings.accept}
        return [xy for xy, cell in cells.items() if not cell or self.doors.at(cell) not in needed]

    @cached_property
    def needlessly_accepted(self) -> list[XY]:
        """The cells of --accept that are no door, or whose door is not at fault."""
        if self.faults is None or not self.level.settings.accept:
            return []
        return self._unless_refused("the accepted doors", self._needlessly_accepted) or []

    def _exploit(self) -> Exploit:
        teller = Teller(self._game.holding(self.judgement.accepted), self.level.spawns)
        if self.new_faults or self._walks is None:
            return teller.with_one_door([fault.finding for fault in self.new_faults])
        return teller.with_all_doors(self._walks.starts_with(maze.FOREVER))

    @cached_property
    def exploit(self) -> Exploit | None:
        if not self.judgement.is_exploitable:
            return None
        return self._unless_refused("the exploit", self._exploit)

    def _fix(self) -> list[int]:
        if self._walks is None:
            return sorted(fault.door for fault in self.new_faults)
        game = self._game.holding(self.judgement.accepted)
        starts = _listed(self.level.spawns & (self._walks.moves == maze.FOREVER))
        with showing_progress("fixing", self.level.settings.fix_seconds) as options:
            rows = maze.maze_fix(game.grid, starts, game.rules, options)
        fixed = np.frombuffer("".join(rows).encode(), np.uint8).reshape(game.grid.shape)
        return list(
            map(int, np.unique(self.doors.numbers[(fixed == FLOOR) & (game.grid != FLOOR)]))
        )

    @cached_property
    def fix(self) -> list[int] | None:
        """The doors to hold open, besides the accepted ones."""
        if self.level.settings.no_fix:
            return None
        return self._unless_refused("the fix", self._fix) if self.judgement.is_exploitable else []

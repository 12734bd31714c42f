"""What follows a verdict: the doors at fault, an exploit and the fix.

Each is worked out when it is first asked for, so that the report can print the others meanwhile.
If the library refuses one, or it takes too long, it is None and a warning says why: the verdict
stands.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from .... import maze
from ...._native import Error
from ...progress import TooSlow
from ..geometry.drawing import Cells
from ..options.settings import XY
from .accepted import needed_together
from .exploit import Exploit, find_exploit
from .game import Game, cells_of
from .verdict import Judgement, asking

Result = TypeVar("Result")


class Fault(NamedTuple):
    """A door that is an exploit by itself."""

    rank: int
    """Its number in the report and the picture, from 1 for the worst."""
    door: int
    name: str | None
    is_accepted: bool
    finding: maze.Finding


class Advice:
    def __init__(self, judgement: Judgement) -> None:
        self.judgement, self.level, self.doors = judgement, judgement.level, judgement.game.doors
        self._game, self._settings = judgement.game, judgement.level.settings
        self.refusals: list[str] = []

    @cached_property
    def _checked_game(self) -> Game:
        """The one that the verdict is about, in which the accepted doors are held open."""
        return self._game.holding(self.judgement.accepted)

    def _unless_refused(
        self, what: str, work: Callable[[], Result], time_limit: str = ""
    ) -> Result | None:
        try:
            return work()
        except (Error, MemoryError) as error:
            cause = str(error) or "out of memory"
        except TooSlow:
            limit = time_limit or f"--chase-seconds {self._settings.chase_seconds}"
            cause = f"it takes longer than {limit}"
        self.refusals.append(f"{what} could not be worked out: {cause}")
        return None

    def _audit(self, game: Game) -> list[maze.Finding]:
        with asking("auditing", self._settings) as options:
            return maze.maze_audit(game.grid, game.spawns, game.rules, options)

    def _findings(self) -> list[maze.Finding]:
        accepted, is_exploitable = set(self.judgement.accepted), self.judgement.is_exploitable
        findings = self._audit(self._game) if is_exploitable or accepted else []
        has_nothing_new = all(self.doors.at(finding.gate) in accepted for finding in findings)
        # A chase's audit looks from afar only if it finds no door from beside, accepted or not.
        if self._settings.chase and is_exploitable and accepted and has_nothing_new:
            findings += self._audit(self._checked_game)
            findings.sort(key=lambda finding: -finding.detour)
        return findings

    def _faults(self) -> list[Fault]:
        findings, accepted = self._findings(), set(self.judgement.accepted)
        names = {self.doors.at(cell): name for cell, name in self.level.door_names.items()}
        doors = (self.doors.at(finding.gate) for finding in findings)
        return [
            Fault(rank, door, names.get(door), door in accepted, finding)
            for rank, (door, finding) in enumerate(zip(doors, findings, strict=True), 1)
        ]

    @cached_property
    def faults(self) -> list[Fault] | None:
        return self._unless_refused("the doors at fault", self._faults)

    @cached_property
    def new_faults(self) -> list[Fault]:
        return [fault for fault in self.faults or () if not fault.is_accepted]

    def _sealing_doors(self) -> int:
        rules = self._game.rules
        if rules.closed_cost or not self.doors.count:
            return 0
        if rules.cut_off and self.faults is not None:
            return sum(fault.finding.seals for fault in self.faults)
        grid, sealing = self._game.grid, replace(rules, cut_off=True)
        with asking("auditing", self._settings) as options:
            # A door that seals does so from beside it, so a chase need not look from afar.
            if rules.chase:
                findings = maze.maze_chase(grid, sealing, options)
            else:
                findings = maze.maze_audit(grid, self._game.spawns, sealing, options)
        return sum(finding.seals for finding in findings)

    @cached_property
    def sealing_doors(self) -> int | None:
        """How many can seal an enemy in, whether or not the rules count that as an exploit."""
        return self._unless_refused("the doors that seal", self._sealing_doors)

    def _needlessly_accepted(self) -> list[XY]:
        at_fault = {fault.door for fault in self.faults or ()}
        needed = at_fault | needed_together(self.judgement, at_fault)
        needless: dict[int | XY, XY] = {}
        for xy in self.level.accepted:
            door = self.doors.at(cell) if (cell := self.level.box.cell(*xy)) else 0
            if door not in needed:
                needless.setdefault(door or xy, xy)
        return list(needless.values())

    @cached_property
    def needlessly_accepted(self) -> list[XY]:
        """The accepted cells that are no door, and one of each such door that is not at fault."""
        if self.faults is None or not self.level.accepted:
            return []
        return self._unless_refused("the accepted doors", self._needlessly_accepted) or []

    def _exploit(self) -> Exploit | None:
        with asking("playing", self._settings) as options:
            return find_exploit(self._checked_game, options)

    @cached_property
    def exploit(self) -> Exploit | None:
        if not self.judgement.is_exploitable:
            return None
        return self._unless_refused("the exploit", self._exploit)

    def _fix(self) -> list[int]:
        game, walks = self._checked_game, self.judgement.walks
        starts = cells_of(self.level.spawns & (walks.moves == maze.FOREVER)) if walks else ()
        with asking("fixing", self._settings, self._settings.fix_seconds) as options:
            rows = maze.maze_fix(game.grid, starts, game.rules, options)
        fixed = np.frombuffer("".join(rows).encode(), np.uint8).reshape(game.grid.shape)
        return sorted(set(self.doors.numbers[fixed != game.grid].tolist()))

    @cached_property
    def fix(self) -> list[int] | None:
        """The doors to hold open, besides the accepted ones."""
        if self._settings.no_fix:
            return None
        limit = f"--fix-seconds {self._settings.fix_seconds}"
        return (
            self._unless_refused("the fix", self._fix, limit)
            if self.judgement.is_exploitable
            else []
        )

    @cached_property
    def doors_to_hold(self) -> list[Cells] | None:
        """The fix as it is reported, which on a route is for all the legs."""
        return None if self.fix is None else list(map(self.doors.cells, self.fix))

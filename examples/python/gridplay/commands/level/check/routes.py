"""One fix for all the legs of a level's routes.

To hold a door open only takes choices from the player, so the legs' own fixes together make every
leg safe. A door may then be spare, if another leg's doors break the same loop.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..geometry.drawing import Cells
from ..options.settings import XY
from .advice import Advice
from .verdict import Judgement, judge_reading

Doors = dict[XY, Cells]
"""By their first cells, since a leg that ends at a door numbers the others differently."""


def _doors(advice: Advice, numbers: Sequence[int]) -> Doors:
    return {advice.level.box.xy(cells[0]): cells for cells in map(advice.doors.cells, numbers)}


def _is_cured(leg: Advice, held: Sequence[XY]) -> bool:
    level = replace(leg.level, accepted=[*leg.level.accepted, *held])
    return not judge_reading(level).is_exploitable


class _SharedFix:
    def __init__(self) -> None:
        self.legs: list[Advice] = []

    def _give_back(self, held: Doors, fixes: list[Doors]) -> None:
        """What is left when the time is up is still a fix."""
        deadline = time.monotonic() + self.legs[0].level.settings.fix_seconds
        at_fault = (_doors(leg, [fault.door for fault in leg.new_faults]) for leg in self.legs)
        for door in sorted(held.keys() - set().union(*at_fault)):
            rest = [each for each in held if each != door]
            unsure = (leg for leg, fix in zip(self.legs, fixes) if not fix.keys() <= set(rest))
            if time.monotonic() < deadline and all(_is_cured(leg, rest) for leg in unsure):
                del held[door]

    @cached_property
    def doors(self) -> list[Cells] | None:
        if any(leg.fix is None for leg in self.legs):
            return None
        fixes = [_doors(leg, leg.fix or ()) for leg in self.legs]
        held = {first: cells for fix in fixes for first, cells in fix.items()}
        if len(self.legs) > 1:
            self._give_back(held, fixes)
        return sorted(held.values(), key=lambda cells: tuple(cells[0]))


class _LegAdvice(Advice):
    def __init__(self, judgement: Judgement, shared: _SharedFix) -> None:
        super().__init__(judgement)
        self._shared = shared
        shared.legs.append(self)

    @cached_property
    def doors_to_hold(self) -> list[Cells] | None:
        if self._shared.doors is None and self.fix is not None:
            self.refusals.append("the fix could not be worked out for another leg")
        return self._shared.doors


def advise(judgements: Sequence[Judgement]) -> list[Advice]:
    """Each exploitable leg gets the same fix."""
    shared = _SharedFix()
    return [
        _LegAdvice(each, shared) if each.level.leg and each.is_exploitable else Advice(each)
        for each in judgements
    ]

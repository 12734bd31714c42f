"""What the flags and gridplay.toml say about one file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ....maze import Diagonals, Direction
from ..geometry.drawing import Drawing, Role

XY = tuple[int, int]
Route = tuple[str, ...]
"""The names of its stops."""
Given = Mapping[str, Any]
"""The settings that one source gives, by the names of their fields."""

CELL_FIELDS = "exit", "spawn", "door", "link", "accept"
"""A later source adds to these, and replaces the others."""
RIVALS = (
    ("everywhere", "spawn"),
    ("everywhere", "spawns"),
    ("everywhere", "route"),
    ("chase", "route"),
    ("separate_doors", "join_doors"),
)
"""One source cannot give both of a pair, and a later source's choice ends an earlier one's."""


@dataclass(frozen=True)
class Settings:
    """Each field but the last is named after its flag."""

    walls: Sequence[str] = ()
    doors: Sequence[str] = ()
    exits: Sequence[str] = ()
    spawns: Sequence[str] = ()
    links: Sequence[str] = ()
    floor: Sequence[str] = ()
    gate: Sequence[str] = ()
    route: Sequence[Route] = ()
    cost: Sequence[tuple[str, int]] = ()
    exit: Sequence[XY] = ()
    spawn: Sequence[XY] = ()
    door: Sequence[XY] = ()
    link: Sequence[tuple[XY, XY]] = ()
    accept: Sequence[XY | str] = ()
    level: Sequence[str] = ()
    world: bool = False
    allow_missing: bool = False
    everywhere: bool = False
    chase: bool = False
    no_fix: bool = False
    fix_seconds: int = 60
    chase_seconds: int = 60
    diagonals: Diagonals = Diagonals.NEVER
    straight_cost: int = 1
    diagonal_cost: int = 0
    closed_cost: int = 0
    step_order: Sequence[Direction] = ()
    """Empty for any ties."""
    allow_cut_off: bool = False
    separate_doors: bool = False
    join_doors: bool = False
    big_tiles: str | None = None
    by_level: Sequence[tuple[str, Given]] = field(default=(), repr=False)
    """More cells, for the levels of a project or the maps of a world, in their own coordinates."""

    def names(self, role: Role) -> Sequence[str]:
        names: Sequence[str] = getattr(self, role.value)
        return names

    def patterns(self) -> Iterator[tuple[str, str]]:
        """Each NAME that says what is what, after its flag."""
        for role in Role:
            yield from ((f"--{role.value}", name) for name in self.names(role))
        yield from (("--floor", name) for name in self.floor)
        yield from (("--route", stop) for route in self.route for stop in route)
        yield from (("--gate", name) for name in self.gate)
        yield from (("--cost", name) for name, _ in self.cost)

    def accepted_names(self) -> list[str]:
        lists = [self.accept, *(given.get("accept", ()) for _, given in self.by_level)]
        return [door for doors in lists for door in doors if isinstance(door, str)]

    def then(self, given: Given) -> "Settings":
        """These settings, with a later source's on top."""
        changes = dict(given)
        for name in given.keys() & {*CELL_FIELDS, "by_level"}:
            changes[name] = (*getattr(self, name), *given[name])
        for pair in RIVALS:
            for name, rival in pair, pair[::-1]:
                if given.get(name):
                    changes[rival] = getattr(Settings, rival)
        if given.get("diagonals") is Diagonals.NEVER:
            changes.setdefault("diagonal_cost", 0)
        return replace(self, **changes)

    def of_drawing(self, drawing: Drawing) -> "Settings":
        """With the cells that were given for this level, or for the parts of this world."""
        shifts = {part.name.casefold(): part.shift for part in drawing.parts}
        shifts = shifts or {(drawing.name or "").casefold(): (0, 0)}
        settings = self
        for name, cells in self.by_level:
            if shift := shifts.get(name.casefold()):
                settings = settings.then({key: _moved(each, shift) for key, each in cells.items()})
        return settings


def _moved(cells: Any, shift: XY) -> Any:
    if isinstance(cells, str):
        return cells
    if cells and isinstance(cells[0], int):
        return cells[0] + shift[0], cells[1] + shift[1]
    return tuple(_moved(each, shift) for each in cells)

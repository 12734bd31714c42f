"""Lays the picked features out as the grid that the library takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..files import InputError
from .drawing import Box, Document, Drawing, Feature, Mask, Role, Shape, listed, quoted
from .limits import MAX_SPAWN_CELLS
from .picking import Picker, named
from .shapes import least_cells

FLOOR, WALL, DOOR, EXIT = b".#?E"


@dataclass(frozen=True)
class Level:
    path: Path
    name: str | None
    format: str
    box: Box
    grid: NDArray[np.uint8]
    spawns: Mask
    costs: NDArray[np.uint16] | None
    gates: NDArray[np.uint32] | None
    sources: dict[Role, list[str]]
    """The names that gave each role its cells, as the file spells them."""
    warnings: list[str]

    def title(self) -> str:
        return f"{self.path}, level {self.name}" if self.name else str(self.path)


def place_of(level_name: str | None) -> str | None:
    return None if level_name is None else f"level {quoted(level_name)}"


class _Layout:
    def __init__(self, path: Path, document: Document, drawing: Drawing, picker: Picker) -> None:
        self.path, self.drawing, self.picker = path, drawing, picker
        self.box, self.budget, self.choices = drawing.box, document.budget, picker.choices
        self.budget.spend(self.box.area, place_of(drawing.name))
        self.picked = {role: picker.pick(drawing.features, role) for role in Role}
        self.warnings = list(document.warnings)

    def error(self, cause: str) -> InputError:
        return InputError(self.path, place_of(self.drawing.name), cause)

    def clipped(self, shape: Shape | None, place: str) -> tuple[tuple[slice, slice], Mask] | None:
        if shape is None or not (window := shape.bounds().overlap(self.box)).area:
            return None
        self.budget.spend(shape.work(window), place)
        mask = shape.mask(window)
        return (self.box.slices(window), mask) if mask.any() else None

    def paint(self, features: Iterable[Feature], allowed: Mask | None = None) -> Mask:
        """Warns of an object that comes to nothing, outside the map or the `allowed` cells."""
        cells = np.zeros((self.box.height, self.box.width), np.bool_)
        for feature in features:
            shape, place = feature.shape, feature.place
            if part := self.clipped(shape, place) or self.clipped(least_cells(shape), place):
                window, mask = part
                mask = mask if allowed is None else mask & allowed[window]
                cells[window] |= mask
                if not mask.any():
                    self.warnings.append(f"{place} is left out: it is inside a wall")
            elif feature.is_object:
                self.warnings.append(f"{place} is left out: it is outside the map")
        return cells

    def cell(self, flag: str, xy: tuple[int, int]) -> tuple[int, int]:
        box, (x, y) = self.box, xy
        if not Box(x, y, 1, 1).overlap(box).area:
            span = f"{box.left},{box.top} to {box.right - 1},{box.bottom - 1}"
            raise self.error(f"{flag} {x},{y} is off the map, which runs from {span}")
        return y - box.top, x - box.left

    def grid(self) -> NDArray[np.uint8]:
        grid = np.full((self.box.height, self.box.width), FLOOR, np.uint8)
        for role, character in (Role.WALL, WALL), (Role.DOOR, DOOR), (Role.EXIT, EXIT):
            grid[self.paint(self.picked[role])] = character
        for x, y in self.choices.exits:
            if grid[cell := self.cell("--exit", (x, y))] == WALL:
                self.warnings.append(f"--exit {x},{y} is on a wall, which it replaces")
            grid[cell] = EXIT
        if not (grid == EXIT).any():
            why = "".join(f" ({warning})" for warning in self.warnings[-1:])
            raise self.error(
                f"it has no exit{why}: give --exits NAME or --exit X,Y. {self.picker.hint()}"
            )
        return grid

    def spawns(self, grid: NDArray[np.uint8]) -> Mask:
        spawns = self.paint(self.picked[Role.SPAWN], allowed=grid != WALL)
        for x, y in self.choices.spawns:
            if grid[cell := self.cell("--spawn", (x, y))] == WALL:
                raise self.error(f"--spawn {x},{y} is on a wall")
            spawns[cell] = True
        if self.choices.names[Role.SPAWN] and self.picked[Role.SPAWN] and not spawns.any():
            raise self.error("every spawn is inside a wall or outside the map")
        if spawns.sum() > MAX_SPAWN_CELLS:
            raise self.error(
                f"its spawns are past the limit of {MAX_SPAWN_CELLS:,} cells: use --everywhere"
            )
        return spawns

    def costs(self) -> NDArray[np.uint16] | None:
        if not self.choices.costs:
            return None
        costs = np.ones((self.box.height, self.box.width), np.uint16)
        for name, cost in self.choices.costs:
            costs[self.paint(named(self.drawing.features, [name]))] = cost
        return costs

    def gates(self, grid: NDArray[np.uint8]) -> NDArray[np.uint32] | None:
        if not self.choices.gates:
            return None
        gates = np.zeros(grid.shape, np.uint32)
        for number, name in enumerate(self.choices.gates, 1):
            cells = self.paint(named(self.drawing.features, [name])) & (grid == DOOR)
            # Two names that share a cell move as one.
            shared = np.isin(gates, np.setdiff1d(gates[cells], [0]))
            gates[cells | shared] = number
        return gates

    def sources(self, role: Role) -> list[str]:
        folded = {name.casefold() for name in self.picker.names(role)}
        names = (
            name
            for feature in self.picked[role]
            for name in feature.names
            if name.casefold() in folded or feature.role is role
        )
        return list(dict.fromkeys(names))

    def warn_of_doubtful_names(self) -> None:
        features = self.drawing.features
        for role in Role:
            unused = set(features) - set(self.picked[role])
            if names := [name for name in self.picker.passed_over(role) if named(unused, [name])]:
                self.warnings.append(
                    f"the {role.value} are {listed(self.picker.names(role))} and not "
                    f"{listed(names)}; --{role.value} NAME chooses"
                )
        says_what_cells_are = any(feature.role for feature in features)
        lacking = [role.value for role in (Role.WALL, Role.DOOR) if not self.picker.names(role)]
        if lacking and not says_what_cells_are:
            flags = " and ".join(f"--{flag} NAME" for flag in lacking)
            self.warnings.append(
                f"no name says what the {' and '.join(lacking)} are: give {flags}. {self.picker.hint()}"
            )


def lay_out(path: Path, document: Document, drawing: Drawing, picker: Picker) -> Level:
    layout = _Layout(path, document, drawing, picker)
    grid = layout.grid()
    spawns, costs, gates = layout.spawns(grid), layout.costs(), layout.gates(grid)
    layout.warn_of_doubtful_names()
    sources = {role: layout.sources(role) for role in Role}
    warnings = list(dict.fromkeys(layout.warnings))
    return Level(
        path,
        drawing.name,
        document.format,
        drawing.box,
        grid,
        spawns,
        costs,
        gates,
        sources,
        warnings,
    )

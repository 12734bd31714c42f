"""Lays the picked features out as a level, in each way that the file can be read."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from ....maze import Cell
from ...files import InputError
from ...wording import listed, quoted
from ..geometry.drawing import Document, Drawing, Feature, Mask, Role, place_of
from ..geometry.neighbours import surrounded
from ..geometry.painter import Painter
from ..limits import MAX_SPAWN_CELLS
from ..options.settings import XY, Settings
from .level import DOOR, EXIT, FLOOR, WALL, Level
from .links import Teleporters, may_leave_the_map
from .names import Name, hint
from .picking import Picker, having

SHOWN_DOUBTS = 5


class Doubt(Enum):
    """Something that has a second reading."""

    WALLS = auto()
    EXITS = auto()
    SPAWNS = auto()
    LOST_SPAWN = auto()
    THICK_DOOR = auto()


_DOUBT_OF = {Role.WALL: Doubt.WALLS, Role.EXIT: Doubt.EXITS, Role.SPAWN: Doubt.SPAWNS}


def _spelt(features: Iterable[Feature], names: set[Name]) -> list[str]:
    return list(dict.fromkeys(n.text for each in features for n in each.names if n in names))


def _places(features: Sequence[Feature]) -> str:
    return features[0].place + (f" and {len(features) - 1:,} more" if features[1:] else "")


class Layout:
    """It paints once, so that a second reading costs the file's budget nothing more."""

    def __init__(
        self, document: Document, drawing: Drawing, picker: Picker, settings: Settings
    ) -> None:
        self._document, self._drawing, self._picker = document, drawing, picker
        self._settings = settings.of_drawing(drawing)
        document.budget.spend(drawing.box.area, place_of(drawing.name))
        self._painter = Painter(drawing, document.budget)
        self._picked = {role: picker.pick(drawing.features, role) for role in Role}
        if self._settings.chase or self._settings.everywhere:
            self._picked[Role.SPAWN] = []
        self._cells = {role: self._painter.paint(self._picked[role]) for role in _DOUBT_OF}
        self._other_cells: dict[Role, Mask] = {}
        self._door_names: dict[Cell, str] = {}
        self._cells[Role.DOOR] = self._doors()
        self._costs, self._levers = self._cost_of_cells(), self._lever_numbers()
        self._warnings = [
            f"{cause}, so its tiles have no names" for cause in document.missing_tilesets
        ]
        self.doubts: dict[Doubt, str] = {}
        """For each, the question and the flag that answers it."""

        grid = self._grid(())
        self._links = self._link_steps(grid == WALL)
        self._note_doubtful_names()
        self._note_lost_spawns(grid)
        self._thick = self._note_thick_doors(grid)
        self._note_what_is_left_out()

    def error(self, cause: str) -> InputError:
        return InputError(self._document.path, place_of(self._drawing.name), cause)

    def _cell(self, flag: str, xy: XY) -> Cell:
        box = self._drawing.box
        if (cell := box.cell(*xy)) is None:
            span = f"{box.left},{box.top} to {box.right - 1},{box.bottom - 1}"
            raise self.error(f"{flag} {xy[0]},{xy[1]} is off the map, which runs from {span}")
        return cell

    def _open_cell(self, flag: str, xy: XY, walls: Mask) -> Cell:
        if walls[cell := self._cell(flag, xy)]:
            raise self.error(f"{flag} {xy[0]},{xy[1]} is on a wall")
        return cell

    def _named(self, pattern: str) -> Mask:
        return self._painter.paint(having(self._drawing.features, self._picker.matching([pattern])))

    def _doors(self) -> Mask:
        picked = self._picked[Role.DOOR]
        cells = self._painter.paint(each for each in picked if not each.is_object)
        for door in picked:
            if door.is_object and (stroke := self._painter.stroke(door)):
                cells[stroke.window] |= stroke.mask
                if door.label:
                    self._door_names[stroke.first()] = door.label
        for xy in self._settings.door:
            cells[self._cell("--door", xy)] = True
        return cells

    def _cost_of_cells(self) -> NDArray[np.uint16] | None:
        if not self._settings.cost:
            return None
        costs = np.ones_like(self._cells[Role.DOOR], np.uint16)
        for pattern, cost in self._settings.cost:
            costs[self._named(pattern)] = cost
        return costs

    def _lever_numbers(self) -> NDArray[np.uint32] | None:
        if not self._settings.gate:
            return None
        levers = np.zeros_like(self._cells[Role.DOOR], np.uint32)
        for number, pattern in enumerate(self._settings.gate, 1):
            cells = self._named(pattern)
            # Two names that share a cell move as one.
            levers[cells | np.isin(levers, np.setdiff1d(levers[cells], [0]))] = number
        return levers

    def _link_steps(self, walls: Mask) -> NDArray[np.uint32]:
        found = Teleporters(self._picked[Role.LINK], self._drawing.features, self._painter)
        self._picked[Role.LINK] = [source for source, _ in found.pairs]
        in_other_roles = {*self._picked[Role.DOOR], *self._picked[Role.EXIT]}
        unlinked = [each for each in found.unlinked if each not in in_other_roles]
        if leaving := [each for each in unlinked if may_leave_the_map(each)]:
            self._warnings.append(f"no link from {_places(leaving)}: it leads out of this map")
        if unset := [each for each in unlinked if not may_leave_the_map(each)]:
            if self._settings.links and not found.pairs and not leaving:
                raise self.error(f"--links picks {_places(unset)}, which refers to no object")
            cause = "it refers to no object; --link X,Y:X,Y gives one"
            self._warnings.append(f"no link from {_places(unset)}: {cause}")
        given = [
            [np.ravel_multi_index(self._open_cell("--link", xy, walls), walls.shape) for xy in link]
            for link in self._settings.link
        ]
        return np.vstack(
            [found.steps(walls, self.error), np.array(given, np.uint32).reshape(-1, 2)]
        )

    def _note_doubtful_names(self) -> None:
        features = self._drawing.features
        for role, doubt in _DOUBT_OF.items():
            doubtful = self._picker.doubtful[role]
            if not doubtful or (self._settings.chase and role is not Role.WALL):
                continue
            others = self._picker.pick(features, role, other=True)
            other = self._painter.paint(others)
            if np.array_equal(other, self._cells[role]):
                continue
            self._other_cells[role] = other
            differing = set(others).symmetric_difference(self._picked[role])
            in_doubt = (each for each in features if each in differing)
            names = listed(_spelt(in_doubt, doubtful), SHOWN_DOUBTS)
            if role is Role.SPAWN:
                question = f"enemies are taken to start at {names}, which may be the player's"
                self.doubts[doubt] = f"{question}: give --spawns NAME or --everywhere"
            else:
                taken = listed(_spelt(features, self._picker.names[role]), SHOWN_DOUBTS)
                question = (
                    f"the {role.value} are taken from {taken}, but {names} may be {role.value} too"
                )
                self.doubts[doubt] = f"{question}: give --{role.value} NAME for each that is"

    def _note_lost_spawns(self, grid: NDArray[np.uint8]) -> None:
        """An enemy may come out of a wall, or walk in from outside, to a cell that we cannot know."""
        lost = [
            spawn.place
            for spawn in self._picked[Role.SPAWN]
            if not (stroke := self._painter.stroke(spawn))
            or (grid[stroke.window][stroke.mask] == WALL).all()
        ]
        if not lost:
            return
        if self._settings.spawns and len(lost) == len(self._picked[Role.SPAWN]):
            raise self.error("every spawn is inside a wall or outside the map")
        question = f"{lost[0]} is left out, as a spawn inside a wall or outside the map"
        self.doubts[Doubt.LOST_SPAWN] = f"{question}: move it, or give --everywhere"

    def _note_thick_doors(self, grid: NDArray[np.uint8]) -> Mask | None:
        if self._settings.separate_doors or self._settings.join_doors:
            return None
        doors = grid == DOOR if self._levers is None else (grid == DOOR) & (self._levers == 0)
        if not (thick := surrounded(doors, self._drawing)).any():
            return None
        where = self._drawing.box.label(divmod(int(thick.argmax()), thick.shape[1]))
        question = (
            f"the block of door cells at {where} is taken as one door, but may be tower slots"
        )
        self.doubts[Doubt.THICK_DOOR] = f"{question}: give --join-doors or --separate-doors"
        return thick

    def _note_what_is_left_out(self) -> None:
        self._warnings += [
            f"{at} is left out: it is outside the map" for at in self._painter.outside
        ]
        empty = [role.value for role in (Role.WALL, Role.DOOR) if not self._cells[role].any()]
        if empty and self._document.is_from_editor:
            self._warnings.append(f"it has no {' or '.join(empty)}. {hint(self._picker.known)}")
        for key in self._picker.hidden_properties():
            self._warnings.append(
                f"{quoted(key)} picks by name; {quoted(f'{key}=true')} picks by property"
            )
        for x, y in self._settings.exit:
            if self._cells[Role.WALL][self._cell("--exit", (x, y))]:
                self._warnings.append(f"--exit {x},{y} is on a wall, which it replaces")

    def _cells_of(self, role: Role, reading: Collection[Doubt]) -> Mask:
        return (self._other_cells if _DOUBT_OF.get(role) in reading else self._cells)[role]

    def _grid(self, reading: Collection[Doubt]) -> NDArray[np.uint8]:
        box, parts = self._drawing.box, self._drawing.parts
        grid = np.full((box.height, box.width), WALL if parts else FLOOR, np.uint8)
        for part in parts:
            grid[box.slices(part.placed)] = FLOOR
        for role, character in (Role.WALL, WALL), (Role.DOOR, DOOR), (Role.EXIT, EXIT):
            grid[self._cells_of(role, reading)] = character
        for xy in self._settings.exit:
            grid[self._cell("--exit", xy)] = EXIT
        if not self._settings.chase and not (grid == EXIT).any():
            raise self._no_exit()
        return grid

    def _no_exit(self) -> InputError:
        why = "".join(f" ({each.place} is outside the map)" for each in self._picked[Role.EXIT][:1])
        ways = "give --exits NAME or --exit X,Y, or --chase if enemies hunt the player"
        if len(self._document.drawings) > 1 and not self._drawing.parts:
            ways += ", or --world if the levels are one map"
        return self.error(f"it has no exit{why}: {ways}. {hint(self._picker.known)}")

    def _spawns(self, walls: Mask, reading: Collection[Doubt]) -> Mask:
        if self._settings.chase or Doubt.LOST_SPAWN in reading:
            return self._painter.blank()
        spawns = self._cells_of(Role.SPAWN, reading) & ~walls
        for xy in self._settings.spawn:
            spawns[self._open_cell("--spawn", xy, walls)] = True
        if np.count_nonzero(spawns) > MAX_SPAWN_CELLS:
            limit = f"the limit of {MAX_SPAWN_CELLS:,} cells"
            raise self.error(f"its spawns are past {limit}: use --everywhere")
        return spawns

    def _sources(self, role: Role) -> list[str]:
        picked = self._picked[role]
        by_format = {name for each in picked if each.role is role for name in each.names}
        return _spelt(picked, self._picker.names[role] | by_format)

    def level(self, reading: Collection[Doubt] = ()) -> Level:
        """`reading` has the doubts that are settled the other way."""
        grid = self._grid(reading)
        walls = grid == WALL
        return Level(
            self._document,
            self._drawing,
            self._settings,
            grid,
            self._spawns(walls, reading),
            self._costs,
            self._levers,
            self._links[~walls.ravel()[self._links].any(axis=1)],
            self._thick if Doubt.THICK_DOOR in reading else None,
            self._door_names,
            {role: self._sources(role) for role in Role},
            list(dict.fromkeys(self._warnings)),
        )

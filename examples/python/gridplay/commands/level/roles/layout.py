"""Lays the picked features out as a level, in each way that the file can be read."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ....maze import Cell
from ...files import InputError
from ...wording import quoted
from ..geometry.drawing import Drawing, Feature, Mask, Role, place_of
from ..geometry.painter import Painter
from ..limits import MAX_SPAWN_CELLS, Budget
from ..options.settings import XY
from .level import DOOR, EXIT, FLOOR, WALL, Leg, Level
from .links import Teleporters, may_leave_the_map
from .picking import TERRAIN, Picker
from .reading import Reading

Grid = NDArray[np.uint8]


def _places(features: Sequence[Feature]) -> str:
    return features[0].place + (f" and {len(features) - 1:,} more" if features[1:] else "")


class Layout:
    def __init__(self, picker: Picker, drawing: Drawing) -> None:
        document = picker.document
        self.document, self.drawing, self.picker = document, drawing, picker
        self.settings = picker.settings.of_drawing(drawing)
        document.budget.spend(drawing.box.area, place_of(drawing.name))
        self._painter = Painter(drawing, document.budget)
        self._order = {feature: index for index, feature in enumerate(drawing.features)}
        self._warnings = [
            f"{cause}, so its tiles have no names" for cause in document.missing_files
        ]
        self.legs = self._legs()
        self.roles = self._roles_in_play()
        picked = {role: self.among(picker.picks[role]) for role in Role}
        if Role.SPAWN not in self.roles:
            picked[Role.SPAWN] = []
        if self.legs:
            picked[Role.EXIT] = []
        self.first = Reading(picked, spreads_tiles=self.settings.big_tiles == "picture")
        self._painted: dict[tuple[Feature, ...], Mask] = {}
        self._door_names: dict[Cell, str] = {}
        self._paint_doors()
        self.terrain = self._terrain(self.first)
        """The first reading's cells."""
        self.lost_spawns = list(filter(self._is_lost, picked[Role.SPAWN]))
        self._teleporters = Teleporters(picked[Role.LINK], drawing.features, self._painter)

    def error(self, cause: str, leg: Leg | None = None) -> InputError:
        places = place_of(self.drawing.name), leg and f"route {leg}"
        return InputError(self.document.path, ", ".join(filter(None, places)), cause)

    def among(self, features: Collection[Feature]) -> list[Feature]:
        """Those of a file's features that are in this level, in its order."""
        if len(features) >= len(self._order):
            return [each for each in self._order if each in features]
        return sorted(filter(self._order.__contains__, features), key=self._order.__getitem__)

    def has_any(self, features: Iterable[Feature]) -> bool:
        return not self._order.keys().isdisjoint(features)

    def _legs(self) -> list[Leg]:
        """The maps of one game need not have the same routes."""
        legs: list[Leg] = []
        for route in self.settings.route:
            if self.has_any(self.picker.find(route[:1])):
                legs += itertools.starmap(Leg, itertools.pairwise(route))
            else:
                self._warnings.append(f"it has no {quoted(route[0])}, so that route is left out")
        return list(dict.fromkeys(legs))

    def _roles_in_play(self) -> list[Role]:
        if self.settings.chase or self.legs:
            return [Role.WALL, Role.DOOR]
        return [*TERRAIN] if self.settings.everywhere else [*TERRAIN, Role.SPAWN]

    def _cell(self, flag: str, xy: XY) -> Cell:
        box = self.drawing.box
        if (cell := box.cell(*xy)) is None:
            span = f"{box.left},{box.top} to {box.right - 1},{box.bottom - 1}"
            raise self.error(f"{flag} {xy[0]},{xy[1]} is off the map, which runs from {span}")
        return cell

    def _open_cell(self, flag: str, xy: XY, walls: Mask) -> Cell:
        if walls[cell := self._cell(flag, xy)]:
            raise self.error(f"{flag} {xy[0]},{xy[1]} is on a wall")
        return cell

    def _paint(self, features: Sequence[Feature], reading: Reading) -> Mask:
        """The result is shared. The first reading's are kept, and only they cost the file."""
        if reading.spreads_tiles and any(each.spread for each in features):
            features = [replace(f, shape=f.spread) if f.spread else f for f in features]
        if (cells := self._painted.get(tuple(features))) is not None:
            return cells
        if reading is not self.first:
            return self.cells_under(features)
        return self._painted.setdefault(tuple(features), self._painter.paint(features))

    def cells_under(self, features: Sequence[Feature]) -> Mask:
        return Painter(self.drawing, Budget(self.document.path)).paint(features)

    def cells_of(self, role: Role) -> Mask:
        return self._paint(self.first.picked[role], self.first)

    def _paint_doors(self) -> None:
        """There can be thousands, so their names are noted as they are painted."""
        doors = self.first.picked[Role.DOOR]
        cells = self._paint([each for each in doors if not each.is_object], self.first).copy()
        for door in doors:
            if door.is_object and (stroke := self._painter.stroke(door)):
                cells[stroke.window] |= stroke.mask
                if door.label:
                    self._door_names[stroke.first()] = door.label
        if not self.first.spreads_tiles:
            self._painted[tuple(doors)] = cells

    def _costs(self, reading: Reading) -> NDArray[np.uint16] | None:
        if not self.settings.cost:
            return None
        costs = np.ones(self.terrain.shape, np.uint16)
        for pattern, cost in self.settings.cost:
            costs[self._paint(self.among(self.picker.catalogue.find([pattern])), reading)] = cost
        return costs

    def levers(self, reading: Reading) -> NDArray[np.uint32] | None:
        if not self.settings.gate:
            return None
        levers = np.zeros(self.terrain.shape, np.uint32)
        for number, pattern in enumerate(self.settings.gate, 1):
            cells = self._paint(self.among(self.picker.find([pattern])), reading)
            # Two names that share a cell move as one.
            levers[cells | np.isin(levers, np.setdiff1d(levers[cells], [0]))] = number
        return levers

    def ground(self) -> Mask:
        """All cells but those between the maps of a world."""
        box, parts = self.drawing.box, self.drawing.parts
        ground = np.full((box.height, box.width), not parts)
        for part in parts:
            ground[box.slices(part.placed)] = True
        return ground

    def _terrain(self, reading: Reading) -> Grid:
        grid = np.where(self.ground(), np.uint8(FLOOR), np.uint8(WALL))
        grid[self._paint(reading.picked[Role.WALL], reading)] = WALL
        grid[self._paint(reading.picked[Role.DOOR], reading)] = DOOR
        for xy in self.settings.door:
            grid[self._cell("--door", xy)] = DOOR
        grid[self._paint(reading.picked[Role.EXIT], reading)] = EXIT
        for xy in self.settings.exit:
            grid[self._cell("--exit", xy)] = FLOOR if self.legs else EXIT
        return grid

    def _is_lost(self, spawn: Feature) -> bool:
        stroke = self._painter.stroke(spawn)
        return not stroke or bool((self.terrain[stroke.window][stroke.mask] == WALL).all())

    @cached_property
    def _links(self) -> NDArray[np.uint32]:
        found, walls = self._teleporters, self.terrain == WALL
        in_other_roles = {*self.first.picked[Role.DOOR], *self.picker.picks[Role.EXIT]}
        unlinked = [each for each in found.unlinked if each not in in_other_roles]
        if leaving := [each for each in unlinked if may_leave_the_map(each)]:
            self._warnings.append(f"no link from {_places(leaving)}: it leads out of this map")
        if unset := [each for each in unlinked if not may_leave_the_map(each)]:
            if self.settings.links and not found.pairs and not leaving:
                raise self.error(f"--links picks {_places(unset)}, which refers to no object")
            cause = "it refers to no object; --link X,Y:X,Y gives one"
            self._warnings.append(f"no link from {_places(unset)}: {cause}")
        given = [
            [np.ravel_multi_index(self._open_cell("--link", xy, walls), walls.shape) for xy in link]
            for link in self.settings.link
        ]
        return np.vstack(
            [found.steps(walls, self.error), np.array(given, np.uint32).reshape(-1, 2)]
        )

    def _no_exit(self) -> InputError:
        exits = self.first.picked[Role.EXIT]
        why = "".join(f" ({each.place} is outside the map)" for each in exits[:1])
        ways = "give --exits NAME or --exit X,Y, or --chase if enemies hunt the player"
        if len(self.document.drawings) > 1 and not self.drawing.parts:
            ways += ", or --world if the levels are one map"
        return self.error(f"it has no exit{why}: {ways}. {self.picker.hint()}")

    def _spawns(self, grid: Grid, reading: Reading) -> Mask:
        if self.settings.chase or reading.starts_anywhere:
            return self._painter.blank()
        if self.settings.spawns and 0 < len(self.lost_spawns) == len(self.first.picked[Role.SPAWN]):
            raise self.error("every spawn is inside a wall or outside the map")
        walls = grid == WALL
        spawns: Mask = self._paint(reading.picked[Role.SPAWN], reading) & ~walls
        for xy in self.settings.spawn:
            spawns[self._open_cell("--spawn", xy, walls)] = True
        return spawns

    def _stop(self, pattern: str, usable: Mask, reading: Reading, leg: Leg) -> Mask:
        """Its usable cells, or all of them if it has none, as a gate in a wall has not."""
        cells = self._paint(self.among(self.picker.find([pattern])), reading)
        if not cells.any():
            raise self.error(f"{quoted(pattern)} is nowhere on this map", leg)
        return np.asarray(cells & usable) if (cells & usable).any() else cells

    def _lay_leg(self, grid: Grid, reading: Reading, leg: Leg) -> Mask:
        """Makes its end the only exit, and gives its start."""
        start = self._stop(leg.start, grid != WALL, reading, leg)
        end = self._stop(leg.end, grid == FLOOR, reading, leg)
        grid[start & (grid == WALL)] = FLOOR
        grid[end] = EXIT
        return start

    @cached_property
    def _remarks(self) -> list[str]:
        remarks = [f"{at} is left out: it is outside the map" for at in self._painter.outside]
        empty = [role.value for role in (Role.WALL, Role.DOOR) if not self._has_cells(role)]
        if empty and self.document.is_from_editor:
            remarks.append(f"it has no {' or '.join(empty)}. {self.picker.hint()}")
        for key in self.picker.hidden_properties():
            remarks.append(
                f"{quoted(key)} picks by name; {quoted(f'{key}=true')} picks by property"
            )
        for x, y in self.settings.exit:
            if self.cells_of(Role.WALL)[self._cell("--exit", (x, y))]:
                remarks.append(f"--exit {x},{y} is on a wall, which it replaces")
        return remarks

    def _has_cells(self, role: Role) -> bool:
        return bool(self.cells_of(role).any() or (role is Role.DOOR and self.settings.door))

    def _replaced_doors(self, grid: Grid) -> list[str]:
        doors = self.cells_of(Role.DOOR).copy()
        for xy in self.settings.door:
            doors[self._cell("--door", xy)] = True
        if not len(cells := np.argwhere(doors & (grid == EXIT))):
            return []
        more = f" and {len(cells) - 1:,} more" if len(cells) > 1 else ""
        return [f"an exit takes the place of a door at {self.drawing.box.label(cells[0])}{more}"]

    def _sources(self, leg: Leg | None) -> dict[Role, list[str]]:
        """The names that gave each role its cells."""
        picks, picked = dict(self.picker.picks), dict(self.first.picked)
        picked[Role.LINK] = [source for source, _ in self._teleporters.pairs]
        for role, stop in zip((Role.SPAWN, Role.EXIT), leg or ()):
            picks[role] = self.picker.find([stop])
            picked[role] = self.among(picks[role])
        return {
            role: list(
                dict.fromkeys(n.text for f in picked[role] for n in f.names if n in picks[role][f])
            )
            for role in Role
        }

    @cached_property
    def _accepted(self) -> list[XY]:
        """A door's name stands for its cells."""
        named = self.picker.find(each for each in self.settings.accept if isinstance(each, str))
        doors = [door for door in self.among(named) if door in self.picker.picks[Role.DOOR]]
        cells = np.argwhere(self._paint(doors, self.first)).tolist() if doors else ()
        given = [each for each in self.settings.accept if not isinstance(each, str)]
        return given + [self.drawing.box.xy((row, col)) for row, col in cells]

    def level(self, reading: Reading | None = None, leg: Leg | None = None) -> Level:
        """By the first reading, unless another is given."""
        reading = reading or self.first
        grid = self.terrain.copy() if reading is self.first else self._terrain(reading)
        if not (leg or self.settings.chase or (grid == EXIT).any()):
            raise self._no_exit() if reading is self.first else self.error("it has no exit")
        spawns = self._lay_leg(grid, reading, leg) if leg else self._spawns(grid, reading)
        if np.count_nonzero(spawns) > MAX_SPAWN_CELLS:
            limit = f"the limit of {MAX_SPAWN_CELLS:,} cells"
            raise self.error(f"its spawns are past {limit}: use --everywhere", leg)
        links = self._links[(grid.ravel()[self._links] != WALL).all(axis=1)]
        return Level(
            self.document,
            self.drawing,
            self.settings,
            grid,
            spawns,
            self._costs(reading),
            self.levers(reading),
            links,
            reading.slots,
            self._door_names,
            self._sources(leg),
            list(dict.fromkeys([*self._warnings, *self._remarks, *self._replaced_doors(grid)])),
            self._accepted,
            leg,
        )

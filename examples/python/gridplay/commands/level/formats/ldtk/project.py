"""LDtk projects: their levels one by one, or each world as one map."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ....files import InputError, load_json, read_text
from ....wording import listed, quoted
from ...geometry.drawing import Box, Document, Drawing
from ...limits import MAX_COORDINATE, Budget
from ..nearby import files_in_or_above
from ..record import Record
from ..world import World, check_part_count
from .level import Definitions, IsWanted, LevelReader
from .placing import OutOfStep, corners_in_cells

SINGLE_WORLD = "World"
"""What LDtk calls the world of a project that lists none."""
NO_PROJECT = "there is no .ldtk project that lists this level in or above its folder"


class _Level(NamedTuple):
    name: str
    """It starts with its world's, if there are several."""
    record: Record
    world: Record

    def spellings(self) -> set[str]:
        return {self.name.casefold(), *self.name.casefold().split("/")}

    def spellings_with_world(self) -> set[str]:
        """For a project that has only one, which is then no part of the level's name."""
        world = (self.world.text("identifier") or SINGLE_WORLD).casefold()
        return {world, f"{world}/{self.name.casefold()}"}

    def size(self) -> tuple[int, int]:
        return self.record.whole("pxWid", least=1), self.record.whole("pxHei", least=1)


def _levels(project: Record) -> Iterator[_Level]:
    if "layerInstances" in project:
        yield _Level(project.text("identifier"), project, project)
    worlds = project.records("worlds")
    for world in [project, *worlds]:
        prefix = f"{world.text('identifier')}/" if world is not project and len(worlds) > 1 else ""
        for level in world.records("levels"):
            yield _Level(prefix + level.text("identifier"), level, world)


def _chosen(project: Record, levels: list[_Level], choices: Sequence[str]) -> list[_Level]:
    chosen = set[int]()
    for choice in choices:
        for spellings in _Level.spellings, _Level.spellings_with_world:
            if found := {id(each) for each in levels if choice.casefold() in spellings(each)}:
                chosen |= found
                break
        else:
            names = listed(level.name for level in levels)
            raise project.error(f"--level {quoted(choice)} matches nothing. Its levels: {names}")
    return [level for level in levels if not choices or id(level) in chosen]


def _pixels(levels: list[_Level], whole_floor: list[_Level]) -> list[Box]:
    """A linear world saves no places, only an order, in which the levels that are left out count."""
    layout = levels[0].world.text("worldLayout")
    if layout not in ("LinearHorizontal", "LinearVertical"):
        places = (
            [math.floor(each.record.number(f"world{axis}")) for axis in "XY"] for each in levels
        )
        return [Box(x, y, *level.size()) for level, (x, y) in zip(levels, places)]
    boxes, last = {}, Box(0, 0, 0, 0)
    for level in whole_floor:
        x, y = (last.right, 0) if layout == "LinearHorizontal" else (0, last.bottom)
        boxes[id(level)] = last = Box(x, y, *level.size())
    return [boxes[id(level)] for level in levels]


def _floor(
    reader: LevelReader, levels: list[_Level], whole_floor: list[_Level]
) -> list[tuple[Drawing, Box]]:
    """Each of these levels, which are at one depth, and where it lies."""
    drawings = [reader.drawing(level.name, level.record) for level in levels]
    try:
        corners = corners_in_cells(_pixels(levels, whole_floor), drawings[0].lattice.tile_size[0])
    except OutOfStep as error:
        names = " and ".join(quoted(levels[index].name) for index in error.args)
        cause = "touch, but their cells cannot be lined up: give each level a size in whole cells"
        raise levels[0].world.error(f"{names} {cause}") from None
    return [(drawing, drawing.box.moved(*corner)) for drawing, corner in zip(drawings, corners)]


def _depth(level: _Level) -> int:
    return level.record.whole("worldDepth", 0, least=-MAX_COORDINATE)


def _grouped(levels: list[_Level], key: Callable[[_Level], int]) -> dict[int, list[_Level]]:
    groups: dict[int, list[_Level]] = {}
    for level in levels:
        groups.setdefault(key(level), []).append(level)
    return groups


def _world(reader: LevelReader, levels: list[_Level], whole_world: list[_Level]) -> Drawing:
    """Floors would hide each other, so each is laid out below the last, with a wall between."""
    record = levels[0].world
    check_part_count(record, len(levels))
    world, next_top = World(record), None
    whole_floors = _grouped(whole_world, _depth)
    for depth, alike in sorted(_grouped(levels, _depth).items()):
        floor = _floor(reader, alike, whole_floors[depth])
        extent = Box.around([box for _, box in floor])
        lowering = 0 if next_top is None else next_top - extent.top
        for drawing, box in floor:
            world.add(str(drawing.name), drawing, (box.left, box.top + lowering))
        next_top = extent.bottom + lowering + 1
    return world.joined(record.text("identifier") or None)


def _attempt(read: Callable[[], Drawing]) -> Drawing | InputError:
    try:
        return read()
    except InputError as error:
        return error.with_traceback(None)


def _lists(project: Record, level: Record) -> bool:
    """By its path, or else by its id, if it has been moved."""
    own_id = level.text("iid")
    for each in _levels(project):
        relative = each.record.text("externalRelPath").replace("\\", "/")
        is_at_path = os.path.abspath(project.path.parent / relative) == os.path.abspath(level.path)
        if is_at_path or (own_id and each.record.text("iid") == own_id):
            return True
    return False


def _project_of(level: Record) -> Record | None:
    """LDtk keeps levels in a folder that is named after their project, whatever its ending."""
    as_json = f"{Path(os.path.abspath(level.path)).parent.name}.json"
    nearby = files_in_or_above(level.path, lambda name: name.endswith(".ldtk") or name == as_json)
    for path in (path for paths in nearby for path in paths):
        # Another project may be damaged. If its own is, the level is said to have none.
        with suppress(InputError):
            if _lists(project := Record.of_file(path, load_json(path, read_text(path))), level):
                return project
    return None


def _has_nameless_tiles(drawings: list[Drawing | InputError], is_wanted: IsWanted) -> bool:
    """Whether some are known only by their numbers, and no flag gives those a meaning."""
    features = (
        each for drawing in drawings if isinstance(drawing, Drawing) for each in drawing.features
    )
    return any(not each.is_object and not is_wanted(list(each.own)) for each in features)


def read_ldtk(
    root: Record, is_wanted: IsWanted, choices: Sequence[str], as_worlds: bool
) -> Document:
    """`root` is a project, or one level of it. `choices` name the levels to read, if not all."""
    if not (levels := list(_levels(root))):
        raise root.error("the project has no levels")
    project = _project_of(root) if "layerInstances" in root else root
    reader = LevelReader(Definitions(project or root), is_wanted, Budget(root.path))
    chosen = _chosen(root, levels, choices)
    if as_worlds:
        worlds, whole = (_grouped(each, lambda level: id(level.world)) for each in (chosen, levels))
        drawings = [_attempt(partial(_world, reader, worlds[key], whole[key])) for key in worlds]
    else:
        drawings = [_attempt(partial(reader.drawing, each.name, each.record)) for each in chosen]
    lacks_names = project is None and _has_nameless_tiles(drawings, is_wanted)
    return Document(
        root.path,
        "LDtk world" if as_worlds else "LDtk level",
        drawings,
        reader.budget,
        declared_names=reader.definitions.names,
        level_names=[level.name for level in levels],
        missing_tilesets=[NO_PROJECT] * lacks_names,
    )

"""LDtk projects: their levels one by one, or each world as one map."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....files import InputError
from ....wording import listed, quoted
from ...geometry.drawing import Box, Document, Drawing
from ...limits import MAX_COORDINATE
from ..record import Record
from ..world import World, check_part_count
from .level import IsWanted, LevelReader


class _Level(NamedTuple):
    name: str
    """It starts with its world's, if there are several."""
    record: Record
    world: Record

    def answers_to(self, choice: str) -> bool:
        return choice.casefold() in (self.name.casefold(), *self.name.casefold().split("/"))


def _levels(project: Record) -> Iterator[_Level]:
    if "layerInstances" in project:
        yield _Level(project.text("identifier"), project, project)
    worlds = project.records("worlds")
    for world in [project, *worlds]:
        prefix = f"{world.text('identifier')}/" if world is not project and len(worlds) > 1 else ""
        for level in world.records("levels"):
            yield _Level(prefix + level.text("identifier"), level, world)


def _chosen(project: Record, choices: Sequence[str]) -> list[_Level]:
    if not (levels := list(_levels(project))):
        raise project.error("the project has no levels")
    for choice in choices:
        if not any(level.answers_to(choice) for level in levels):
            names = listed(level.name for level in levels)
            raise project.error(f"--level {quoted(choice)} matches nothing. Its levels: {names}")
    return [level for level in levels if not choices or any(map(level.answers_to, choices))]


def _floor(reader: LevelReader, levels: list[_Level]) -> Iterator[tuple[Drawing, Box]]:
    """Each level of one depth, and where it lies. A linear world saves no places, only an order."""
    last = Box(0, 0, 0, 0)
    for level in levels:
        drawing = reader.drawing(level.name, level.record)
        match level.world.text("worldLayout"):
            case "LinearHorizontal":
                x, y = last.right, 0
            case "LinearVertical":
                x, y = 0, last.bottom
            case _:
                cell = drawing.lattice.tile_size[0]
                x, y = (
                    math.floor(level.record.number(f"world{axis}") / cell + 0.5) for axis in "XY"
                )
        last = drawing.box.moved(x, y)
        yield drawing, last


def _depth(level: _Level) -> int:
    return level.record.whole("worldDepth", 0, least=-MAX_COORDINATE)


def _world(reader: LevelReader, levels: list[_Level]) -> Drawing:
    """Floors would hide each other, so each is laid out below the last, with a wall between."""
    record = levels[0].world
    check_part_count(record, len(levels))
    world, next_top = World(record), None
    for _, alike in itertools.groupby(sorted(levels, key=_depth), _depth):
        floor = list(_floor(reader, list(alike)))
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


def read_ldtk(
    project: Record, is_wanted: IsWanted, choices: Sequence[str], as_worlds: bool
) -> Document:
    """`choices` name the levels to read, if not all."""
    reader, levels = LevelReader(project, is_wanted), _chosen(project, choices)
    if as_worlds:
        worlds = itertools.groupby(levels, lambda level: id(level.world))
        drawings = [_attempt(partial(_world, reader, list(members))) for _, members in worlds]
    else:
        drawings = [_attempt(partial(reader.drawing, each.name, each.record)) for each in levels]
    return Document(
        project.path,
        "LDtk world" if as_worlds else "LDtk level",
        drawings,
        reader.budget,
        declared_names=reader.definitions.names,
        level_names=[level.name for level in _levels(project)],
    )

"""An LDtk world as one map."""

import math
from collections.abc import Callable

from ....wording import quoted
from ...geometry.drawing import Box, Drawing
from ...limits import MAX_COORDINATE
from ..world import World, check_part_count
from .entries import Entry
from .level import LevelReader
from .placing import OutOfStep, corners_in_cells


def _saved_box(level: Entry) -> Box:
    x, y = (math.floor(level.record.number(key)) for key in ("worldX", "worldY"))
    return Box(x, y, *level.size())


def _pixels(levels: list[Entry], whole_floor: list[Entry]) -> list[Box]:
    """A linear world saves no places, only an order, in which the levels that are left out count."""
    layout = levels[0].world.text("worldLayout")
    if layout not in ("LinearHorizontal", "LinearVertical"):
        return list(map(_saved_box, levels))
    boxes, last = {}, Box(0, 0, 0, 0)
    for level in whole_floor:
        x, y = (last.right, 0) if layout == "LinearHorizontal" else (0, last.bottom)
        boxes[id(level)] = last = Box(x, y, *level.size())
    return [boxes[id(level)] for level in levels]


def _floor(
    reader: LevelReader, levels: list[Entry], whole_floor: list[Entry]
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


def _depth(level: Entry) -> int:
    return level.record.whole("worldDepth", 0, least=-MAX_COORDINATE)


def grouped(levels: list[Entry], key: Callable[[Entry], int]) -> dict[int, list[Entry]]:
    groups: dict[int, list[Entry]] = {}
    for level in levels:
        groups.setdefault(key(level), []).append(level)
    return groups


def joined(reader: LevelReader, levels: list[Entry], whole_world: list[Entry]) -> Drawing:
    """Floors would hide each other, so each is laid out below the last, with a wall between."""
    record = levels[0].world
    check_part_count(record, len(levels))
    world, next_top = World(record), None
    whole_floors = grouped(whole_world, _depth)
    for depth, alike in sorted(grouped(levels, _depth).items()):
        floor = _floor(reader, alike, whole_floors[depth])
        extent = Box.around([box for _, box in floor])
        lowering = 0 if next_top is None else next_top - extent.top
        for drawing, box in floor:
            world.add(str(drawing.name), drawing, (box.left, box.top + lowering))
        next_top = extent.bottom + lowering + 1
    return world.joined(record.text("identifier") or None)

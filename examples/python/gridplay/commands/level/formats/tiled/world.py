"""Tiled's .world files, which place maps by a list or by the numbers in their names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....files import read_text
from ....wording import quoted
from ...geometry.drawing import Document, Drawing
from ..record import Record
from ..world import World, check_part_count
from .map import TiledFiles
from .sources import load
from .stairs import with_stairs

MAX_PATTERNS = 100

# A regular expression from a file could take for ever to match. So we take only the form that
# worlds use, two numbers among plain text, and write a bounded expression from it.
_TEXT = r"((?:[\w .,@#=~-]|\\[^\w])*)"
_NUMBER = r"(0\*)?\((-\?)?(?:\\d|\[0-9\])\+\)"
_PATTERN = re.compile(rf"(\^?){_TEXT}{_NUMBER}{_TEXT}{_NUMBER}{_TEXT}(\$?)")


class _Placement(NamedTuple):
    path: Path
    x: float
    y: float


def _expression(pattern: Record) -> re.Pattern[str]:
    if not (form := _PATTERN.fullmatch(written := pattern.text("regexp"))):
        raise pattern.error(
            f"the pattern {quoted(written)} is not two numbers among plain text, such as "
            r'"map_(\d+)_(-?\d+)\.tmx"; list the maps under "maps"'
        )
    start, before, *x, between, y_zeros, y_sign, after, end = form.groups("")
    first, second = (
        rf"{'0{0,9}' if zeros else ''}({sign}[0-9]{{1,9}})"
        for zeros, sign in (x, (y_zeros, y_sign))
    )
    return re.compile(start + before + first + between + second + after + end)


def _by_pattern(pattern: Record, names: list[str]) -> Iterator[_Placement]:
    for match in filter(None, map(_expression(pattern).search, names)):
        x, y = (
            int(number) * pattern.number(f"multiplier{axis}", 1)
            + pattern.number(f"offset{axis}", 0)
            for number, axis in zip(match.groups(), "XY", strict=True)
        )
        yield _Placement(pattern.path.parent / match.string, x, y)


def _placements(world: Record) -> list[_Placement]:
    maps, patterns = world.records("maps"), world.records("patterns")
    if len(patterns) > MAX_PATTERNS:
        raise world.error(f"the world is past the limit of {MAX_PATTERNS} patterns")
    names = sorted(entry.name for entry in os.scandir(world.path.parent) if entry.is_file())
    matched = [each for pattern in patterns for each in _by_pattern(pattern, names)]
    check_part_count(world, len(maps) + len(matched))
    return [
        _Placement(entry.linked_file("fileName"), entry.number("x", 0), entry.number("y", 0))
        for entry in maps
    ] + matched


def maps_of_world(path: Path) -> list[Path]:
    return [placement.path for placement in _placements(load(path, read_text(path)))]


def _shift(tiled_map: Record, drawing: Drawing, placement: _Placement) -> tuple[int, int]:
    lattice, pixels = drawing.lattice, np.array([placement.x, placement.y])
    if lattice.orientation == "isometric":
        # Such a map is placed by its left corner, and has its first cell at its top one.
        pixels[0] += tiled_map.whole("height", 0) * lattice.tile_size[0] / 2
    across, down = shift = [int(units) for units in np.floor(pixels @ lattice.to_units + 0.5)]
    if lattice.is_staggered and shift[lattice.axis] % 2:
        raise tiled_map.error("where the world puts it, its staggered lines are out of step")
    return across, down


def read_tiled_world(root: Record) -> Document:
    placements = _placements(root)
    files, world = TiledFiles(root, placements[0].path), World(root)
    for placement in placements:
        tiled_map = files.sources.load(placement.path)
        if "layers" not in tiled_map:
            raise root.error(f"{placement.path} is not a map")
        drawing = files.drawing(tiled_map)
        name = os.path.relpath(placement.path, root.path.parent)
        world.add(name, drawing, _shift(tiled_map, drawing, placement))
    return files.document("Tiled world", with_stairs(world.joined(None)))

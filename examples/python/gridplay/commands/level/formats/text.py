"""Levels with a character for each cell: plain text, and Moving AI maps.

Each character is a name, so a flag can give a meaning to one that the format lacks.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ...files import InputError
from ...wording import quoted
from ..geometry.drawing import Box, Document, Drawing, Feature, Role
from ..geometry.tiles import TileLayer, Tiles
from ..limits import MAX_MAP_SIDE, Budget, check_size
from ..roles.names import Kind, plain

PLAIN = {".": None, "#": Role.WALL, "?": Role.DOOR, "E": Role.EXIT, "e": Role.EXIT}
MOVING_AI = PLAIN | dict.fromkeys("GS") | dict.fromkeys("@OTW", Role.WALL)
SPACES, COMMAS = " \t\xa0", ",;"
MAX_LINE_LENGTH = 8 * MAX_MAP_SIDE
SAMPLE_LENGTH = 4096

MOVING_AI_START = re.compile(r"\s*type\s+\S+\s+(height|width)\b", re.IGNORECASE)
_MOVING_AI_HEADER = re.compile(
    r"\s*type\s+\S+\s+(height|width)\s+([0-9]{1,18})\s+(?!\1)(height|width)\s+([0-9]{1,18})\s+map\b",
    re.IGNORECASE,
)


class _Reader:
    def __init__(
        self, path: Path, text: str, alphabet: Mapping[str, Role | None], named: set[str]
    ) -> None:
        self.path, self.text, self.alphabet, self.named = path, text, alphabet, named
        self.spaces = "".join(set(SPACES) - named)
        self.commas = "".join(set(COMMAS) - named)
        self.seen: set[str] = set()

    def error(self, position: int, cause: str, column: bool = False) -> InputError:
        before = self.text[:position]
        line = 1 + before.count("\n") + before.count("\r") - before.count("\r\n")
        start = max(before.rfind("\n"), before.rfind("\r"))
        place = f"line {line}, column {position - start}" if column else f"line {line}"
        return InputError(self.path, place, cause)

    def cells(self, line: re.Match[str]) -> str:
        """A line's cells, which are side by side, or all parted by spaces or commas."""
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise self.error(line.start(), f"a row is past the limit of {MAX_MAP_SIDE:,} cells")
        row = line[0].lstrip(self.spaces).rstrip(self.spaces + self.commas)
        if not row:
            return row
        tight = row.translate(dict.fromkeys(map(ord, self.spaces)))
        if len(tight) > 1 and tight[1] in self.commas and set(tight[1::2]) == {tight[1]}:
            row = tight[::2]
        elif len(tight) < len(row) and len(tight) == len(row.split()):
            row = tight
        self.check_characters(line, row)
        return row

    def check_characters(self, line: re.Match[str], row: str) -> None:
        characters = set(row)
        self.seen |= characters
        unknown = [c for c in characters - self.alphabet.keys() if c not in self.named]
        if unknown:
            first = min(unknown, key=row.index)
            indent = len(line[0]) - len(line[0].lstrip(self.spaces))
            cause = (
                f"{quoted(first)} is none of {' '.join(self.alphabet)}. If it is a cell, name it "
                "in --walls, --doors, --exits, --spawns or --cost"
            )
            raise self.error(line.start() + line[0].index(first, indent), cause, column=True)

    def rows(self, start: int) -> Iterator[tuple[int, str]]:
        """Each row, after where it starts."""
        end = None
        for line in re.compile(r"[^\r\n]+").finditer(self.text, start):
            if row := self.cells(line):
                if end is not None and self.text.count("\n", end, line.start()) > 1:
                    cause = "an empty line comes before this row; a file holds one level"
                    raise self.error(line.start(), cause)
                end = line.end()
                yield line.start(), row

    def drawing(self, start: int = 0, width: int | None = None) -> Drawing:
        rows: list[str] = []
        for position, row in self.rows(start):
            width = width or len(row)
            if len(row) != width:
                raise self.error(position, f"this row has {len(row)} cells, not {width}")
            rows.append(row)
            check_size(self.path, f"row {len(rows)}", width, len(rows))
        if not rows:
            raise InputError(self.path, None, "the file has no rows of cells")
        layer = TileLayer()
        layer.add(np.array(rows).view(np.uint32).reshape(len(rows), -1))
        features = [
            Feature(
                plain(c, kind=Kind.CHARACTER),
                Tiles(layer, [ord(c)]),
                quoted(c),
                role=self.alphabet.get(c),
            )
            for c in sorted(self.seen)
        ]
        return Drawing(None, Box(0, 0, len(rows[0]), len(rows)), features)


def looks_like_cells(text: str, named: set[str]) -> bool:
    """Whether most of its start is cells. A level with a slip in it passes, and prose does not."""
    start = [c for c in text[:SAMPLE_LENGTH] if not c.isspace() and c not in COMMAS]
    return 2 * sum(c in PLAIN or c in named for c in start) > len(start)


def read_plain(path: Path, text: str, named: set[str]) -> Document:
    drawing = _Reader(path, text, PLAIN, named).drawing()
    return Document(path, "plain text", [drawing], Budget(path), is_from_editor=False)


def read_moving_ai(path: Path, text: str, named: set[str]) -> Document:
    header = _MOVING_AI_HEADER.match(text)
    if not header:
        cause = 'a Moving AI map starts with the lines "type octile", "height N", "width N", "map"'
        raise InputError(path, "the header", cause)
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    width, height = size["width"], size["height"]
    check_size(path, "the header", width, height)
    drawing = _Reader(path, text, MOVING_AI, named).drawing(header.end(), width)
    if (drawing.box.width, drawing.box.height) != (width, height):
        cause = f"it says {width} x {height} cells, but {drawing.box.width} x {drawing.box.height} follow"
        raise InputError(path, "the header", cause)
    return Document(path, "Moving AI map", [drawing], Budget(path), is_from_editor=False)

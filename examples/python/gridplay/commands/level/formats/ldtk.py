"""LDtk projects, and their level files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...files import InputError, load_json, read_text
from ..drawing import Box, Document, Drawing, Feature, Mask, listed, quoted
from ..limits import Budget, check_size
from ..shapes import UNIT_SQUARE, Polygon, Tiles
from .record import Record
from .tile_data import decode


@dataclass(frozen=True)
class _Layer:
    record: Record
    name: str
    type: str
    tile_pixels: int
    value_names: dict[int, str]

    def names(self) -> set[str]:
        numbered = (f"{self.name}:{value}" for value in self.value_names)
        return {name.casefold() for name in (self.name, *self.value_names.values(), *numbered)}

    def offset(self) -> tuple[float, float]:
        x, y = (self.record.number(f"__pxTotalOffset{axis}", 0) for axis in "XY")
        return x, y

    def size(self) -> tuple[int, int]:
        return self.record.whole("__cWid", least=1), self.record.whole("__cHei", least=1)


def _cell_pixels(level: Record, layers: list[_Layer], wanted: set[str]) -> int:
    """Layers can differ in their grids. The finest of those that were asked for loses nothing."""
    grids = [layer for layer in layers if layer.type != "Entities"]
    asked_for = [layer for layer in grids if layer.names() & wanted]
    int_grids = [layer for layer in grids if layer.type == "IntGrid"]
    if not layers:
        raise level.error("it has no layers")
    return min(layer.tile_pixels for layer in asked_for or int_grids or layers)


class _Reader:
    def __init__(self, project: Record, wanted: set[str]) -> None:
        self.wanted, self.budget = wanted, Budget(project.path)
        definitions = project.record("defs")
        self.names = [entity.text("identifier") for entity in definitions.records("entities")]
        self.value_names: dict[str, dict[int, str]] = {}
        for layer in definitions.records("layers"):
            name, values = layer.text("identifier"), layer.records("intGridValues")
            named = {v.whole("value", i): v.text("identifier") for i, v in enumerate(values, 1)}
            self.value_names[name] = named
            if layer.text("__type", layer.text("type")) != "AutoLayer":
                self.names += name, *named.values(), *(f"{name}:{value}" for value in named)

    def layers(self, level: Record) -> Iterator[_Layer]:
        if "layerInstances" not in level and "externalRelPath" in level:
            path = level.linked_file("externalRelPath")
            text = read_text(path)
            # Many levels could name one large file.
            self.budget.spend(len(text), level.place)
            level = Record.of_file(path, load_json(path, text)).at(str(level.place))
        for record in level.records("layerInstances"):
            name, kind = record.text("__identifier"), record.text("__type")
            record = record.at(level.inside(f"layer {quoted(name)}"))
            # An auto-layer only decorates an IntGrid, often under the same name.
            if kind != "AutoLayer":
                pixels = record.whole("__gridSize", least=1)
                yield _Layer(record, name, kind, pixels, self.value_names.get(name, {}))

    def values(self, layer: _Layer) -> Iterator[tuple[tuple[str, ...], Mask]]:
        numbers = decode(layer.record, "intGridCsv", layer.size(), self.budget)
        for value in np.unique(numbers[numbers != 0]).tolist():
            self.budget.spend(numbers.size, layer.record.place)
            names = layer.name, layer.value_names.get(value, ""), f"{layer.name}:{value}"
            yield names, numbers == value

    def tiles(self, layer: _Layer) -> Iterator[tuple[tuple[str, ...], Mask]]:
        width, height = layer.size()
        check_size(layer.record.path, layer.record.place, width, height)
        self.budget.spend(width * height, layer.record.place)
        filled = np.zeros((height, width), np.bool_)
        for tile in layer.record.records("gridTiles"):
            col, row = (int(pixels // layer.tile_pixels) for pixels in tile.pair("px"))
            if 0 <= row < height and 0 <= col < width:
                filled[row, col] = True
        if filled.any():
            yield (layer.name,), filled

    def entities(self, layer: _Layer, cell: int) -> Iterator[Feature]:
        for entity in layer.record.records("entityInstances"):
            name, (x, y) = entity.text("__identifier"), entity.pair("px")
            place = layer.record.inside(f"entity {quoted(name)} at pixel {x:g},{y:g}")
            size = [entity.number(side, layer.tile_pixels) for side in ("width", "height")]
            corners = (
                (UNIT_SQUARE - entity.pair("__pivot", [0, 0])) * size + (x, y) + layer.offset()
            )
            yield Feature((layer.name, name), Polygon(corners / cell), place, is_object=True)

    def features(self, layer: _Layer, cell: int) -> Iterator[Feature]:
        if layer.type == "Entities":
            yield from self.entities(layer, cell)
            return
        left, top = (pixels / cell for pixels in layer.offset())
        for names, filled in self.values(layer) if layer.type == "IntGrid" else self.tiles(layer):
            shape = Tiles(filled, left, top, layer.tile_pixels / cell)
            yield Feature(names, shape, str(layer.record.place))

    def drawing(self, name: str, level: Record) -> Drawing | InputError:
        level = level.at(f"level {quoted(name)}")
        try:
            layers = list(self.layers(level))
            cell = _cell_pixels(level, layers, self.wanted)
            width, height = (-(-level.whole(key, least=1) // cell) for key in ("pxWid", "pxHei"))
            check_size(level.path, level.place, width, height)
            features = [feature for layer in layers for feature in self.features(layer, cell)]
        except InputError as error:
            return error.with_traceback(None)
        return Drawing(name, Box(0, 0, width, height), features)


def _levels(project: Record) -> Iterator[tuple[str, Record]]:
    """Each level by its name, which starts with its world's if there are several."""
    if "layerInstances" in project:
        yield project.text("identifier"), project
    worlds = project.records("worlds")
    for world in [project, *worlds]:
        prefix = f"{world.text('identifier')}/" if world is not project and len(worlds) > 1 else ""
        for level in world.records("levels"):
            yield prefix + level.text("identifier"), level


def _answers_to(name: str) -> set[str]:
    return {name.casefold(), *name.casefold().split("/")}


def read_ldtk(project: Record, wanted: set[str], chosen: Sequence[str]) -> Document:
    """`wanted` are the names that may be picked, and `chosen` those of the levels, if not all."""
    reader, levels = _Reader(project, wanted), list(_levels(project))
    if not levels:
        raise project.error("the project has no levels")
    for choice in chosen:
        if not any(choice.casefold() in _answers_to(name) for name, _ in levels):
            names = listed(name for name, _ in levels)
            raise project.error(f"--level {quoted(choice)} matches nothing. Its levels: {names}")
    folded = {choice.casefold() for choice in chosen}
    drawings = [
        reader.drawing(name, level)
        for name, level in levels
        if not chosen or folded & _answers_to(name)
    ]
    return Document("LDtk level", drawings, reader.budget, reader.names)

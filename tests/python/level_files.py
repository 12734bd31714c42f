"""Writes small editors' files, and reads them as the level command does."""

import argparse
import base64
import gzip
import json
import struct
import zlib
from pathlib import Path

import zstandard
from gridplay.commands.level.formats.reading import read_document
from gridplay.commands.level.options import flags
from gridplay.commands.level.options.config import Configs
from gridplay.commands.level.roles.layout import Layout
from gridplay.commands.level.roles.picking import Picker

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases/levels"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}

PARSER = argparse.ArgumentParser()
flags.add_arguments(PARSER)


def layouts(path, *words):
    given = flags.given_by(PARSER.parse_args([str(path), *words]))
    settings = Configs(None, given).settings_of(path)
    document = read_document(path, settings)
    for drawing in document.drawings:
        if isinstance(drawing, Exception):
            raise drawing
    picker = Picker(document, settings)
    return [Layout(picker, drawing) for drawing in document.drawings]


def read(path, *words):
    return [layout.level() for layout in layouts(path, *words)]


def rows(level):
    return " ".join(row.tobytes().decode() for row in level.grid)


def write(folder, content, name="level"):
    path = folder / name
    text = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def packed(numbers, compression=""):
    data = PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))
    return base64.b64encode(data).decode()


def tmx(body, width=5, height=4, **attributes):
    attributes = {"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10} | attributes
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f'<map width="{width}" height="{height}" {written}>\n{body}\n</map>'


def tmj(layers, width=5, height=4, **fields):
    size = {"width": width, "height": height, "tilewidth": 10, "tileheight": 10}
    return {"type": "map", "orientation": "orthogonal", "layers": layers} | size | fields


def tile_layer(name, data, width=5, height=4, **fields):
    size = {"width": width, "height": height}
    return {"type": "tilelayer", "name": name, "data": data} | size | fields


def object_layer(name, *objects, **fields):
    return {"type": "objectgroup", "name": name, "objects": objects} | fields


def int_grid(name, values, width, pixels=10):
    size = {"__cWid": width, "__cHei": len(values) // width, "__gridSize": pixels}
    return {"__identifier": name, "__type": "IntGrid", "intGridCsv": values} | size


def ldtk_level(name, layers, width=3, height=1):
    return {"identifier": name, "pxWid": 10 * width, "pxHei": 10 * height, "layerInstances": layers}


def thing(name, x, y=0, width=1, height=1, **fields):
    """A Tiled object that covers these cells."""
    box = {"x": 10 * x, "y": 10 * y, "width": 10 * width, "height": 10 * height}
    return {"name": name} | box | fields


def properties(**values):
    return [{"name": key, "value": value} for key, value in values.items()]


def refers_to(object_id):
    return [{"name": "to", "type": "object", "value": object_id}]


def drawn(text, *more_layers, **fields):
    """A Tiled map with the layers Walls, Doors, Exit and Enemy, from rows of `. # ? E S`."""
    lines = text.split()
    size, cells = (len(lines[0]), len(lines)), "".join(lines)
    names = {"Walls": "#", "Doors": "?", "Exit": "E", "Enemy": "S"}
    layers = [
        tile_layer(name, [int(c == own) for c in cells], *size) for name, own in names.items()
    ]
    return tmj([*layers, *more_layers], *size, **fields)


def entity(name, x, y=0, **fields):
    return {"__identifier": name, "px": [10 * x, 10 * y], "width": 10, "height": 10} | fields


def entities(*instances):
    layer = {"__identifier": "Things", "__type": "Entities", "__gridSize": 10}
    return layer | {"entityInstances": instances}


def ldtk_drawn(name, text, *instances, **fields):
    lines = text.split()
    names = {"Walls": "#", "Doors": "?", "Exit": "E"}
    layers = [
        int_grid(layer, [int(c == own) for c in "".join(lines)], len(lines[0]))
        for layer, own in names.items()
    ]
    return ldtk_level(name, [*layers, entities(*instances)], len(lines[0]), len(lines)) | fields

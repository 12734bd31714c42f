"""Writes small editors' files, and reads them as the level command does."""

import argparse
import base64
import gzip
import json
import struct
import zlib
from pathlib import Path

import zstandard
from gridplay.commands.level import flags
from gridplay.commands.level.formats.reading import read_document
from gridplay.commands.level.layout import lay_out
from gridplay.commands.level.picking import Picker

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases/levels"
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}

PARSER = argparse.ArgumentParser()
flags.add_arguments(PARSER)


def read(path, *words):
    choices = flags.choices_of(PARSER.parse_args([str(path), *words]))
    document = read_document(path, choices)
    for drawing in document.drawings:
        if isinstance(drawing, Exception):
            raise drawing
    picker = Picker(path, document, choices)
    return [lay_out(path, document, drawing, picker) for drawing in document.drawings]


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

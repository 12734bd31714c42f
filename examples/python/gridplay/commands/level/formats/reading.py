"""Tells a file's format by its content, and reads it."""

from pathlib import Path

from ...files import InputError, read_text
from ..drawing import Document, quoted
from ..picking import OBVIOUS_NAMES, Choices
from .ldtk import read_ldtk
from .record import Record
from .text import MOVING_AI_START, read_moving_ai, read_plain
from .tiled import read_tiled
from .tiled_sources import load


def _read_editor_file(root: Record, choices: Choices) -> Document:
    if any(key in root for key in ("levels", "worlds", "layerInstances")):
        obvious = {name for ranks in OBVIOUS_NAMES.values() for rank in ranks for name in rank}
        return read_ldtk(root, choices.folded_names() | obvious, choices.levels)
    if "layers" in root:
        return read_tiled(root)
    if root.text("type") in ("tileset", "template", "world"):
        raise root.error(f"this is a Tiled {root.text('type')}, not a map")
    raise root.error('this is neither a Tiled map, with "layers", nor LDtk\'s, with "levels"')


def read_document(path: Path, choices: Choices) -> Document:
    text = read_text(path)
    if text.lstrip().startswith(("<", "{", "[")):
        document = _read_editor_file(load(path, text), choices)
    elif MOVING_AI_START.match(text):
        document = read_moving_ai(path, text, choices.folded_names())
    else:
        document = read_plain(path, text, choices.folded_names())
    if choices.levels and document.format != "LDtk level":
        cause = (
            f"--level {quoted(choices.levels[0])} matches nothing: the file is one unnamed level"
        )
        raise InputError(path, None, cause)
    return document

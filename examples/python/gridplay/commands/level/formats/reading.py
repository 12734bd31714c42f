"""Tells a file's format by its content, and reads it."""

import re
from functools import partial
from pathlib import Path

from ...files import InputError, read_text
from ...wording import listed, quoted
from ..geometry.drawing import Document, NotALevel
from ..options.settings import Settings
from ..roles.names import Name, matching
from ..roles.obvious import meaning_of
from .text import MOVING_AI_START, looks_like_cells, read_moving_ai, read_plain

_FOREIGN_STARTS = {
    r"\[gd_(scene|resource)\b": "a Godot scene or resource",
    r"%YAML": "YAML, such as a Unity scene",
    r"(--.*\s+)?return\s*\{": "Lua, such as Tiled exports",
    r'\{\s*"ogmoVersion"': "an Ogmo level",
    r'\{\s*"(\$GM|resourceType)': "a GameMaker file",
    r"\[[A-Za-z_][\w .-]*\]\s*\n": "an INI or TOML file",
    r"(?s:.)*[\0-\x08]": "a binary file, such as a picture or an archive",
}
_SAMPLE_LENGTH = 1024
_FORMATS = "gridplay reads Tiled's TMX and JSON, LDtk, Moving AI maps and plain text"


def _is_wanted(settings: Settings, names: list[Name]) -> bool:
    given = (pattern for flag, pattern in settings.patterns() if flag != "--floor")
    return any(matching(pattern, names) for pattern in given) or any(map(meaning_of, names))


def _is_stated(settings: Settings, names: list[Name]) -> bool:
    return any(matching(pattern, names) for _, pattern in settings.patterns())


def _read_editor_file(path: Path, text: str, settings: Settings) -> Document:
    """Each reader is imported when it is needed, since that takes longer than a small level does."""
    from .tiled.sources import load

    root = load(path, text)
    if any(key in root for key in ("levels", "worlds", "layerInstances")):
        from .ldtk.project import read_ldtk

        is_wanted, is_stated = partial(_is_wanted, settings), partial(_is_stated, settings)
        return read_ldtk(root, is_wanted, is_stated, settings.level, settings.world)
    if "layers" in root:
        from .tiled.map import read_tiled

        return read_tiled(root)
    kind = root.fields.get("type")
    if kind == "world" or root.path.suffix == ".world":
        from .tiled.world import read_tiled_world

        return read_tiled_world(root)
    if kind in ("tileset", "template"):
        raise NotALevel(root.path, None, f"this is a Tiled {kind}, not a map")
    cause = 'this is neither a Tiled map, with "layers", nor LDtk\'s, with "levels"'
    raise (InputError if kind == "map" else NotALevel)(root.path, None, cause)


def _read_plain(path: Path, text: str, characters: set[str]) -> Document:
    try:
        return read_plain(path, text, characters)
    except InputError as error:
        if looks_like_cells(text, characters):
            raise
        cause = f"this does not look like a level ({_FORMATS}): {error.cause}"
        raise NotALevel(path, error.place, cause) from None


def _read(path: Path, settings: Settings) -> Document:
    text = read_text(path)
    start = text.lstrip()[:_SAMPLE_LENGTH]
    for pattern, kind in _FOREIGN_STARTS.items():
        if re.match(pattern, start):
            raise NotALevel(path, None, f"this is {kind}, which is not read: {_FORMATS}")
    characters = {pattern for _, pattern in settings.patterns()}
    if start.startswith("["):
        raise NotALevel(path, None, f"this is not an editor's file: {_FORMATS}")
    if start.startswith(("<", "{")):
        return _read_editor_file(path, text, settings)
    if MOVING_AI_START.match(text):
        return read_moving_ai(path, text, characters)
    return _read_plain(path, text, characters)


def read_document(path: Path, settings: Settings) -> Document:
    document = _read(path, settings)
    if settings.level and not document.format.startswith("LDtk"):
        cause = f"--level {quoted(settings.level[0])} matches nothing: the file is not LDtk's"
        raise InputError(path, None, cause)
    known = {name.casefold() for name in document.level_names}
    for name, _ in settings.by_level:
        if name.casefold() not in known:
            cause = f"its settings name the level {quoted(name)}, which it lacks"
            raise InputError(path, None, f"{cause}. Its levels: {listed(document.level_names)}")
    if document.missing_files and not settings.allow_missing:
        cause = "that file could mark walls or doors: restore it, or use --allow-missing"
        raise InputError(path, None, f"{document.missing_files[0]}, and {cause}")
    return document

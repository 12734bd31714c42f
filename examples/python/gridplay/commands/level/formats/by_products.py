"""What the editors keep beside the levels, and a folder's search leaves out."""

import os
import re
from pathlib import Path

from ...files import InputError, read_text

_LDTK_FOLDERS = "backups", "simplified"
_LDTK_BACKUP = re.compile(r"[0-9a-f-]{36}_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d(_\w+)?")
"""The project's id and the time. A project can have these kept in any folder."""

_RULE_LIST = "rules.txt"
_COMMENT_OR_FILTER = "#", "//", "["
_RULE_ENDINGS = ".tmx", ".tmj", ".json", ".txt"
_INPUT_LAYER = re.compile(r"""["'](?i:input)[^"'_]{0,99}_""")


def _is_ldtks(folder: Path) -> bool:
    """LDtk writes into a folder that is named after the project, and lies beside it."""
    owner = os.path.dirname(os.path.abspath(folder))
    has_project = any(os.path.isfile(owner + ending) for ending in (".ldtk", ".json"))
    return (folder.name in _LDTK_FOLDERS and has_project) or bool(
        _LDTK_BACKUP.fullmatch(folder.name)
    )


def _lists_rules(path: Path, text: str) -> bool:
    """Each line of such a list names a map of rules, or another list."""
    lines = (line[0].rstrip() for line in re.finditer(r"\S.*", text))
    files = (line.lower() for line in lines if not line.startswith(_COMMENT_OR_FILTER))
    if (first := next(files, None)) is None:
        return path.name == _RULE_LIST
    return first.endswith(_RULE_ENDINGS) and all(line.endswith(_RULE_ENDINGS) for line in files)


def _is_for_automapping(path: Path) -> bool:
    text = read_text(path)
    if path.suffix.lower() == ".txt":
        return _lists_rules(path, text)
    if not _INPUT_LAYER.search(text):
        return False
    from .tiled.map import holds_only_rules
    from .tiled.sources import load

    return holds_only_rules(load(path, text))


def is_by_product(path: Path) -> bool:
    """Of a folder or a file. One that cannot be read is not, so that its fault is reported."""
    if os.path.isdir(path):
        return _is_ldtks(path)
    try:
        return path.suffix.lower() in _RULE_ENDINGS and _is_for_automapping(path)
    except (InputError, MemoryError):
        return False

"""Reads all of a board's files into one sheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...files import InputError, decode, read_bytes, read_text
from ..model import vocabulary
from ..model.sheet import Sheet
from .documents import read_document
from .lines import read_lines
from .trees import json_tree, yaml_tree
from .workbooks import ZIP_START, read_workbook

MAX_BYTES, MAX_JSON_BYTES, MAX_YAML_BYTES = 32 << 20, 4 << 20, 256 << 10
_NO_JUMPS = "found no jumps; a board without any is the word 'none'"
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')


def _read_file(path: Path, label: str | None, sheet: Sheet) -> None:
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        read_document(path, yaml_tree(path, read_text(path, MAX_YAML_BYTES)), label, sheet)
        return
    data = read_bytes(path, MAX_JSON_BYTES if suffix == ".json" else MAX_BYTES)
    if data.startswith(ZIP_START):
        read_workbook(path, data, label, sheet)
        return
    text = decode(path, data)
    if suffix == ".json" or (_JSON_START.match(text) and len(text) <= MAX_JSON_BYTES):
        read_document(path, json_tree(path, text), label, sheet)
    elif "\0" in text:
        raise InputError(path, None, "this is not text; save a spreadsheet as .xlsx, .ods or CSV")
    else:
        read_lines(path, text, label, sheet)


def read_files(paths: Sequence[Path], sheet: Sheet) -> None:
    for path in paths:
        before = sheet.size(), sheet.settings_read
        # Alone, snakes.csv may well hold the ladders too.
        _read_file(path, vocabulary.label(path.stem) if len(paths) > 1 else None, sheet)
        if (sheet.size(), sheet.settings_read) == before:
            raise InputError(path, None, _NO_JUMPS)
    if not sheet.size():
        raise InputError(paths[0], None, _NO_JUMPS)

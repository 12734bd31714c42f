"""Reads all of a board's files into one sheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...files import InputError, decode, read_bytes, read_text
from ...wording import series
from ..model import vocabulary
from ..model.sheet import Sheet
from .counts import check_named_counts
from .documents import read_document
from .lines import read_lines
from .trees import json_tree, yaml_tree
from .workbooks import ZIP_START, read_workbook

MAX_BYTES, MAX_JSON_BYTES, MAX_YAML_BYTES = 32 << 20, 4 << 20, 256 << 10
MOST_LEFT_OUT_QUOTED = 100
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


def _left_out(sheet: Sheet) -> str:
    shown = series(sheet.left_out[:MOST_LEFT_OUT_QUOTED], len(sheet.left_out))
    return f"left out, so any rule there is not followed: {shown}"


def _no_jumps(path: Path, sheet: Sheet) -> InputError:
    cause = "found no jumps; a board without any is the word 'none'"
    return InputError(path, None, f"{cause}; {_left_out(sheet)}" if sheet.left_out else cause)


def read_files(paths: Sequence[Path], sheet: Sheet) -> None:
    for path in paths:
        before = sheet.size(), sheet.settings_read
        # Alone, snakes.csv may well hold the ladders too.
        _read_file(path, vocabulary.label(path.stem) if len(paths) > 1 else None, sheet)
        if (sheet.size(), sheet.settings_read) == before:
            raise _no_jumps(path, sheet)
    if not sheet.size():
        raise _no_jumps(paths[0], sheet)
    check_named_counts(sheet)
    if sheet.left_out:
        sheet.warnings.append(_left_out(sheet))

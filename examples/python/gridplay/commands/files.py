"""Reads the commands' input files, within limits."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

MAX_FILE_BYTES = 64 << 20
MAX_NESTING = 64
MAX_JSON_PARTS = 4_000_000


class InputError(Exception):
    """Bad input. Its text is one line: the file, the place in it, and the cause."""

    def __init__(self, file: Path | str | None, place: str | None, cause: str) -> None:
        super().__init__(file, place, cause)
        self.file, self.place, self.cause = file, place, cause

    def __str__(self) -> str:
        return ": ".join(str(part) for part in (self.file, self.place, self.cause) if part)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("-", None, "standard input is closed")
    return sys.stdin.buffer


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The path "-" is standard input."""
    try:
        with nullcontext(_standard_input()) if str(path) == "-" else path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None
    except ValueError:
        raise InputError(path, None, "no file can have this name") from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise InputError(path, None, f"the file is larger than the limit of {size}")
    return data


def decode(path: Path, data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32. Other bytes stay distinct, as surrogates: no digit and no cell."""
    try:
        return data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise InputError(path, None, f"not valid {error.encoding} text") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(path, read_bytes(path, limit))


def too_deep(path: Path, place: str | None = None) -> InputError:
    return InputError(path, place, f"the nesting is deeper than the limit of {MAX_NESTING}")


def load_json(path: Path, text: str, **hooks: Any) -> Any:
    # Parsed, each of these takes some 25 times its text.
    if text.count("{") + text.count("[") + text.count('"') // 2 > MAX_JSON_PARTS:
        cause = f"the JSON is past the limit of {MAX_JSON_PARTS:,} objects, lists, keys and strings"
        raise InputError(path, None, cause)
    try:
        document = json.loads(text, **hooks)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(path, place, f"not valid JSON: {error.msg}") from None
    except RecursionError:
        raise too_deep(path) from None
    except ValueError:
        raise InputError(path, None, "a number has too many digits") from None
    layer = [document]
    for _ in range(MAX_NESTING):
        layer = [
            child
            for parent in layer
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if layer:
        raise too_deep(path)
    return document

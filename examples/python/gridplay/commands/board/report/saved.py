"""Writes a board with its rules, as typed text that the command reads back."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from ...files import InputError, read_bytes
from ..model.question import HOUSE_RULES, Question
from .text import jump_kind

_OTHER_FORMATS = ".json", ".yaml", ".yml", ".xlsx", ".ods"


def _signature(body: bytes) -> bytes:
    """The first line. Its checksum shows later that the file holds nobody's edits."""
    return f"# Saved by gridplay board ({zlib.crc32(body):08x})\n".encode()


def _holds_other_data(path: Path) -> bool:
    if not (path.is_file() and (data := read_bytes(path))):
        return False
    return not data.startswith(_signature(data.partition(b"\n")[2]))


def check_can_save(path: Path, question: Question) -> None:
    if question.moves:
        raise InputError(None, "--save", "it writes jumps, and this is a table of moves")
    if str(path) == "-" or path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(path, None, "--save writes a file of text; give a name such as board.txt")
    if _holds_other_data(path):
        cause = "--save would replace this file, which it did not write or which was edited since"
        raise InputError(path, None, cause)


def _lines(question: Question) -> Iterator[str]:
    yield f"goal: {question.board.goal}"
    yield f"start: {question.start}"
    yield f"players: {question.players}"
    for rule in HOUSE_RULES:
        # Each jump says for itself whether it is optional.
        if rule != "optional" and (setting := question.sheet.settings.get(rule)):
            yield f"{rule}: {' '.join(setting.text.split())}"
    yield ""
    optional = {*question.rules["optional"]}
    for source, target, *_ in question.jumps:
        ending = " optional" if source in optional else ""
        yield f"{jump_kind(source, target)} {source} -> {target}{ending}"
    if not question.jumps:
        yield "none"


def save(path: Path, question: Question) -> None:
    check_can_save(path, question)
    body = "".join(f"{line}\n" for line in _lines(question)).encode()
    try:
        path.write_bytes(_signature(body) + body)
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None

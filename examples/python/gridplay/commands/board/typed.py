"""Jumps as they are typed: `4 14`, `ladder 4 -> 14`, `4: 14,` or `(4, 14), (9, 31)`."""

import re
from typing import NamedTuple

from . import vocabulary
from .sheet import Jump, Place
from .vocabulary import NUMBER, Refusal, quoted, whole

MAX_LINE = 1 << 16
_NUMBER = re.compile(NUMBER)
_JOINER = r"""["']?\s*(?:[-=]{0,2}>|[-:=→–—]|\bto\b)\s*["']?"""
_MARKED_PAIR = re.compile(rf"{NUMBER}{_JOINER}{NUMBER}|[(\[{{]\s*{NUMBER},\s*{NUMBER}\s*[)\]}}]")
_NEGATIVE = re.compile(r"(?<![\w\"'>-])[-.]\d")
_STRAY_MARK = re.compile(r"""[^\w\s,;:|=(){}\[\]"'.>*→–—•-]|\d""")
_KNOWN_WORDS = {*vocabulary.JUMP_WORDS, "optional", "forced", "from", "to", "up", "down", "at"}
_KNOWN_WORDS |= {"square", "goes", "and", "const", "let", "var"}


class Typed(NamedTuple):
    jump: Jump
    ordinal: int | None
    """A third number, in front. The caller must see that it numbers the rows."""


def _check_text(line: str, rest: str) -> None:
    if _NEGATIVE.search(line):
        raise Refusal(f"a square must be a whole number from 0: {quoted(line)}")
    names = re.findall(r"\w+", rest)
    unknown = [name for name in names if not {*vocabulary.words(name)} <= _KNOWN_WORDS]
    for stray in (*unknown, *_STRAY_MARK.findall(rest)):
        raise Refusal(
            f"{quoted(stray)} is no part of a jump; put # before a remark: {quoted(line)}"
        )
    if re.match(r"\D*\bto\b", line, re.IGNORECASE):
        raise Refusal(f"a jump's source must come before its target: {quoted(line)}")


def wrong_count(count: int) -> Refusal:
    found = "a lone number" if count == 1 else f"{count} numbers"
    return Refusal(
        f"found {found} where a jump needs two. If this is a size, a count or a die, remove it "
        "and see --goal and --faces; if there are more columns, name them in a header"
    )


def read_typed(line: str, label: str | None, place: Place) -> list[Typed]:
    if len(line) > MAX_LINE:
        raise Refusal(f"longer than the limit of {MAX_LINE:,} characters")
    numbers, rest = _NUMBER.findall(line), _NUMBER.sub(" ", line)
    _check_text(line, rest)
    words = vocabulary.words(rest)
    labels = {vocabulary.LABELS[word] for word in words if word in vocabulary.LABELS}
    ordinal = whole(numbers.pop(0)) if len(numbers) == 3 else None
    are_marked = 2 * len(_MARKED_PAIR.findall(line)) == len(numbers) > 0
    if len(numbers) != 2 and not are_marked:
        raise wrong_count(len(numbers))
    if len(labels) > 1 and not are_marked:
        raise Refusal(f"this looks like counts of snakes and ladders, not a jump: {quoted(line)}")
    optional = True if "optional" in words else False if "forced" in words else None
    if optional is not None and len(numbers) > 2:
        raise Refusal("a jump that is called optional or forced needs a line of its own")
    named = vocabulary.only_meaning(vocabulary.LABELS, words) if labels else label
    return [
        Typed(Jump(whole(source), whole(target), named, optional, place), ordinal)
        for source, target in zip(numbers[::2], numbers[1::2], strict=True)
    ]

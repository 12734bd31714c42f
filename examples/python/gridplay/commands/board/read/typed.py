"""Jumps as they are typed: `4 14`, `ladder 4 -> 14`, `4: 14,` or `(4, 14), (9, 31)`."""

import re

from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Jump, Place
from ..model.values import NUMBER, Refusal, whole

MAX_LINE = 1 << 16
_NUMBER = re.compile(NUMBER)
_LIST_NUMBER = re.compile(r"^\d+[.)]\s")
_JOINER = r"""["']?\s*(?:[-=]{0,2}>|[-:=→–—]|\bto\b)\s*["']?"""
_MARKED_PAIR = re.compile(rf"{NUMBER}{_JOINER}{NUMBER}|[(\[{{]\s*{NUMBER},\s*{NUMBER}\s*[)\]}}]")
_SIGNED = re.compile(r"(?<![\w\"'>-])[-+–]\d")
_STRAY_MARK = re.compile(r"""[^\w\s,;:|=(){}\[\]"'.>*→–—•-]|\d""")
_KNOWN_WORDS = {*vocabulary.JUMP_WORDS, *vocabulary.CODE_WORDS, "optional", "forced"}
_KNOWN_WORDS |= {"from", "to", "up", "down", "at", "square", "goes", "and"}


def _check_text(line: str, rest: str) -> None:
    if _SIGNED.search(line):
        raise Refusal(
            f"a square has no sign; for offsets, begin with the header 'from,offset': {quoted(line)}"
        )
    if re.search(r"(?<![\w.])\.\d", line):
        raise Refusal(f"a square must be a whole number: {quoted(line)}")
    if re.search(r"(?i)\d\D*\b(up|down)\W*\d", line):
        raise Refusal(f"write 'to' before a target, which may else be a distance: {quoted(line)}")
    names = re.findall(r"\w+", rest)
    unknown = [name for name in names if not {*vocabulary.words(name)} <= _KNOWN_WORDS]
    for stray in (*unknown, *_STRAY_MARK.findall(rest)):
        raise Refusal(
            f"{quoted(stray)} is no part of a jump; put '# ' before a remark: {quoted(line)}"
        )
    if re.match(r"\D*\bto\b", line, re.IGNORECASE):
        raise Refusal(f"a jump's source must come before its target: {quoted(line)}")


def _wrong_count(count: int) -> Refusal:
    found = "a lone number" if count == 1 else f"{count} numbers"
    return Refusal(
        f"found {found} where a jump needs two; write a size as 'goal: 36', name more columns in "
        "a header, and put '# ' before a title or a count"
    )


def read_typed(line: str, label: str | None, place: Place) -> list[Jump]:
    if len(line) > MAX_LINE:
        raise Refusal(f"longer than the limit of {MAX_LINE:,} characters")
    line = _LIST_NUMBER.sub("", line)
    numbers, rest = _NUMBER.findall(line), _NUMBER.sub(" ", line)
    _check_text(line, rest)
    words = vocabulary.words(rest)
    labels = {vocabulary.LABELS[word] for word in words if word in vocabulary.LABELS}
    are_marked = 2 * len(_MARKED_PAIR.findall(line)) == len(numbers) > 0
    if len(numbers) != 2 and not are_marked:
        raise _wrong_count(len(numbers))
    if len(labels) > 1 and not are_marked:
        raise Refusal(f"this looks like counts of snakes and ladders, not a jump: {quoted(line)}")
    optional = True if "optional" in words else False if "forced" in words else None
    if optional is not None and len(numbers) > 2:
        raise Refusal("a jump that is called optional or forced needs a line of its own")
    named = vocabulary.only_meaning(vocabulary.LABELS, words) if labels else label
    return [
        Jump(whole(source), whole(target), named, optional, place)
        for source, target in zip(numbers[::2], numbers[1::2], strict=True)
    ]

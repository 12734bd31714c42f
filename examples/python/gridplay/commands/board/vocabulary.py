"""The words and numbers that board files are written in."""

import functools
import re
from collections.abc import Iterable
from fractions import Fraction

from ..._board import Overshoot
from ..._native import MAX_CELLS


class Refusal(Exception):
    """The cause of bad input. Whoever knows the file and the place adds them."""


def _meanings(**synonyms: str) -> dict[str, str]:
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


LABELS = _meanings(snake="snake snakes chute chutes slide slides s", ladder="ladder ladders l")
JUMP_WORDS = {*LABELS, "jump", "jumps", "moves", "portals", "teleports", "transitions"}
COLUMNS = _meanings(
    source="source src from start starts begin origin head mouth",
    target="target dst dest destination to end ends finish tail",
    bottom="bottom foot base",
    top="top",
    optional="optional",
    choice="choice action",
    weight="weight probability prob chance p",
    turns="turns cost",
)
SETTINGS = _meanings(
    goal="goal size squares cells tiles spaces last final end finish target winning",
    start="start starting",
    faces="faces sides die",
    overshoot="overshoot",
    rows="rows",
    cols="cols columns",
)
FILLERS = {"square", "cell", "tile", "space", "position", "pos", "point", "state", "number"}
FILLERS |= {"num", "n", "of", "at", "goes", "leads", "board", "game", "and", "total"}
REMARKS = {"index", "id", "no", "name", "title", "description", "note", "notes", "comment"}
REMARKS |= {"type", "kind", "unnamed"}

NUMBER = r"[0-9]{1,40}(?:\.[0-9]{1,40})?(?:[eE][+-]?[0-9]{1,3})?"
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?%?$)|(?<=^0),")


def words(name: str) -> list[str]:
    """In lower case, and split at `snake_case`, `camelCase` and anything but letters."""
    return [word.lower() for word in _WORD.findall(name)]


def quoted(text: str) -> str:
    return f"'{text[:40]}...'" if len(text) > 40 else f"'{text}'"


def only_meaning(meanings: dict[str, str], found: Iterable[str]) -> str | None:
    """What the known words among `found` mean, if they agree."""
    meant = {meanings[word] for word in found if word in meanings}
    return meant.pop() if len(meant) == 1 else None


@functools.lru_cache(1024)
def label(name: str) -> str | None:
    """A lone S or L counts only in a row: in a name it may be the end of "Bob's"."""
    return only_meaning(LABELS, (word for word in words(name) if len(word) > 1))


def names_jumps(name: str) -> bool:
    return any(word in JUMP_WORDS and len(word) > 1 for word in words(name))


def column(name: str) -> str | None:
    """What a column or a record's key holds. Every word of its name must be known."""
    found = [word for word in words(name) if word not in FILLERS and word not in JUMP_WORDS]
    return only_meaning(COLUMNS, found) if all(word in COLUMNS for word in found) else None


def setting(name: str) -> str | None:
    found = [word for word in words(name) if word not in FILLERS]
    if len(found) == 2 and found[0] in ("die", "dice") and found[1] in ("faces", "sides", "size"):
        return "faces"
    return SETTINGS.get(found[0]) if len(found) == 1 else None


def is_number(text: str) -> bool:
    return re.fullmatch(f"[-+]?{NUMBER}", text.strip()) is not None


@functools.lru_cache(1024)
def weight(text: str, what: str = "a weight") -> Fraction:
    """A number from 0, as `2`, `0.5`, `0,5`, `50%` or `1/2`."""
    plain = _DECIMAL_COMMA.sub(".", text.strip())
    parts = re.fullmatch(rf"({NUMBER}) ?(%|/ ?([1-9][0-9]{{0,40}}))?", plain)
    if not parts:
        raise Refusal(f"{what} must be a number from 0, not {quoted(text)}")
    number = Fraction(parts[1]) / (100 if parts[2] == "%" else int(parts[3] or 1))
    if number and not 1e-300 < number < 1e300:
        raise Refusal(f"{what} must be 0 or from 1e-300 to 1e300, not {quoted(text)}")
    return number


def whole(text: str, what: str = "a square", most: int = MAX_CELLS - 1) -> int:
    """A whole number, which may be written as `4.0`."""
    is_plain = text.isascii() and text.isdigit() and len(text) < 20
    number = int(text) if is_plain else weight(text, what)
    if number.denominator != 1 or number > most or "/" in text or "%" in text:
        raise Refusal(f"{what} must be a whole number from 0 to {most}, not {quoted(text)}")
    return int(number)


def overshoot(text: str) -> Overshoot:
    if text.upper() not in Overshoot.__members__:
        raise Refusal(f"the overshoot must be stay, win or bounce, not {quoted(text)}")
    return Overshoot[text.upper()]

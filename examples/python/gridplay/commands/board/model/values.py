"""Reads one value: a square, a weight, or what a flag or a setting gives."""

import functools
import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from ...._board import Overshoot
from ...._native import MAX_CELLS
from ...wording import quoted
from .vocabulary import TRUTHS

MAX_PLAYERS, MAX_FACES = 1000, 1 << 16
MAX_DICE, MAX_SIDES = 9, 100
NUMBER = r"[0-9]{1,40}(?:\.[0-9]{1,40})?(?:[eE][+-]?[0-9]{1,3})?"
DICE = re.compile(r"(\d*) ?[dD](\d+)")
DIMENSIONS = re.compile(r"\b(\d+) ?[xX×] ?(\d+)\b")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=(?:\d\d?|\d{4,})\s?%?$)|(?<=^0),")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Refusal(Exception):
    """The cause of bad input. Whoever knows the file and the place adds them."""


def is_number(text: str) -> bool:
    return re.fullmatch(f"[-+]?{NUMBER}", text.strip()) is not None


def refuse_thousands(text: str) -> None:
    if _THOUSANDS.fullmatch(text):
        small, large = float(text.replace(",", ".")), re.sub("[.,]", "", text)
        raise Refusal(f"{quoted(text)} may mean {small:g} or {large}; write it with other digits")


@functools.lru_cache(1024)
def weight(text: str) -> Fraction:
    """A number from 0, as `2`, `0.5`, `0,5`, `50%` or `1/2`."""
    plain = _DECIMAL_COMMA.sub(".", text.strip())
    parts = re.fullmatch(rf"({NUMBER})\s?(%|/ ?([1-9][0-9]{{0,40}}))?", plain)
    if not parts:
        raise Refusal(f"a weight must be a number from 0, not {quoted(text)}")
    number = Fraction(parts[1]) / (100 if parts[2] == "%" else int(parts[3] or 1))
    if number and not 1e-300 < number < 1e300:
        raise Refusal(f"a weight must be 0 or from 1e-300 to 1e300, not {quoted(text)}")
    return number


@functools.lru_cache(1024)
def whole(text: str, what: str = "a square", least: int = 0, most: int = MAX_CELLS - 1) -> int:
    """A whole number, which may be written as `4.0`."""
    number: int | Fraction | None = None
    if text.isascii() and text.isdigit() and len(text) < 20:
        number = int(text)
    else:
        refuse_thousands(text)
        if re.fullmatch(NUMBER, plain := _DECIMAL_COMMA.sub(".", text.strip())):
            number = Fraction(plain)
    if number is None or number.denominator != 1 or not least <= number <= most:
        raise Refusal(f"{what} must be a whole number from {least} to {most}, not {quoted(text)}")
    return int(number)


def positive(text: str, what: str) -> float:
    refuse_thousands(text)
    plain = _DECIMAL_COMMA.sub(".", text.strip())
    if not (re.fullmatch(NUMBER, plain) and 0 < float(plain) < math.inf):
        raise Refusal(f"{what} must be a number above 0, not {quoted(text)}")
    return float(plain)


def truth(text: str, what: str) -> bool:
    if text.lower() not in TRUTHS:
        raise Refusal(f"{what} must be yes or no, not {quoted(text)}")
    return TRUTHS[text.lower()]


def _overshoot(text: str) -> Overshoot:
    if text.upper() not in Overshoot.__members__:
        raise Refusal(f"the overshoot must be stay, win or bounce, not {quoted(text)}")
    return Overshoot[text.upper()]


def _weights(text: str) -> list[Fraction]:
    if re.search(r"\d,\d", text) and re.search(r"[;\s]", text):
        raise Refusal(f"write the weights as 1,0.5,1/3, with a point for decimals: {quoted(text)}")
    return [weight(part) for part in re.split(r"\s*[,;\s]\s*", text)]


def _dice(text: str) -> int | list[int]:
    """The faces of one die, or in how many ways several add up to 1, to 2, and so on."""
    if not (parts := DICE.fullmatch(text)):
        raise Refusal(f"write the dice as 2d6, or give --dice 2d6, not {quoted(text)}")
    count = whole(parts[1] or "1", "the number of dice", 1, MAX_DICE)
    sides = whole(parts[2], "the sides of the dice", 1, MAX_SIDES)
    if count == 1:
        return sides
    die = np.r_[0, np.ones(sides, np.int64)]
    return [int(ways) for ways in functools.reduce(np.convolve, [die] * count)[1:]]


def _extra_roll(text: str) -> int:
    if TRUTHS.get(text.lower()) is False:
        return 0
    return whole(text, "the face that rolls again", 0, MAX_FACES)


SETTING_READERS: dict[str, Callable[[str], Any]] = {
    "goal": lambda text: whole(text, "the goal"),
    "start": lambda text: whole(text, "the start"),
    "faces": lambda text: whole(text, "the number of faces", 1, MAX_FACES),
    "weights": _weights,
    "dice": _dice,
    "overshoot": _overshoot,
    "chain": lambda text: truth(text, "'chain'"),
    "extra_roll": _extra_roll,
    "optional": lambda text: truth(text, "'optional'"),
    "players": lambda text: whole(text, "the number of players", 1, MAX_PLAYERS),
    "rows": lambda text: whole(text, "the number of rows", 1),
    "columns": lambda text: whole(text, "the number of columns", 1),
}
"""A flag and a file's setting are read alike."""

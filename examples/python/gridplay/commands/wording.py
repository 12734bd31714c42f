"""Counts, names and lists, as the commands' messages spell them."""

from collections.abc import Iterable, Sequence
from typing import SupportsInt

SHOWN_LENGTH = 60
SHOWN_NAMES = 60


def counted(count: SupportsInt, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{int(count):,} {noun}s"


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= SHOWN_LENGTH else f'"{text[:SHOWN_LENGTH]}..."'


def some(items: Sequence[str], most: int) -> str:
    """As in "a, b, c", or "a, b and 5 more"."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def listed(names: Iterable[str], most: int = SHOWN_NAMES) -> str:
    """Each name once, in quotes."""
    return some([quoted(name) for name in dict.fromkeys(names)], most) or "none"


def series(shown: Sequence[str], total: int) -> str:
    """For items that hold commas, as in "1,2; 3,4 and 5,6", or "1,2; 3,4 and 5 more"."""
    words = [*shown, f"{total - len(shown):,} more"] if total > len(shown) else list(shown)
    return " and ".join(filter(None, ["; ".join(words[:-1]), words[-1]]))

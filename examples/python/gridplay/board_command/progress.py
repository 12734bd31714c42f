"""Shows how far a long step has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .._native import Options


@contextmanager
def showing_progress(title: str) -> Iterator[Options]:
    """Options that keep a line on a terminal up to date, once a call has lasted half a second."""
    due, shown = time.monotonic() + 0.5, ""

    def show(fraction: float) -> None:
        nonlocal due, shown
        if time.monotonic() > due:
            due, shown = time.monotonic() + 0.1, f"{title} {fraction:4.0%}"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield Options(progress=show if sys.stderr.isatty() else None)
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)

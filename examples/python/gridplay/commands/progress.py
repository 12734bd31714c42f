"""Shows how far a long step has come, when standard error is a terminal."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NoReturn

from .._native import Options
from .output import printable

if TYPE_CHECKING:
    from tqdm import tqdm

DELAY_SECONDS = 0.5


class Bar:
    """Puts off tqdm until there is something to show, since loading it outlasts most steps."""

    def __init__(self, title: object, total: float) -> None:
        self._title, self._total = title, total
        self._due = time.monotonic() + DELAY_SECONDS if sys.stderr.isatty() else math.inf
        self._shown: tqdm[NoReturn] | None = None
        self.n: float = 0
        """How much of the total is done."""
        self.update(0)

    def update(self, more: float) -> None:
        self.n += more
        if self._shown is not None:
            self._shown.update(more)
        elif time.monotonic() >= self._due:
            from tqdm import tqdm

            self._shown = tqdm(
                desc=printable(self._title),
                total=self._total,
                initial=self.n,
                bar_format="{desc} {percentage:3.0f}% |{bar}| {elapsed}",
                leave=False,
            )

    def close(self) -> None:
        if self._shown is not None:
            self._shown.close()


def progress_bar(title: object, total: float = 1) -> "closing[Bar]":
    """A bar that appears once the step has lasted a moment, and is erased when it is closed."""
    return closing(Bar(title, total))


class TooSlow(TimeoutError):
    """A call was given up when it had done this fraction of its work."""

    def __init__(self, fraction: float) -> None:
        super().__init__(fraction)
        self.fraction = fraction


@contextmanager
def showing_progress(
    title: object, seconds: float = math.inf, threads: int = 1
) -> Iterator[Options]:
    """Options with which a call of the library moves a bar, and is given up after so long."""
    deadline = time.monotonic() + seconds
    with progress_bar(title) as bar:

        def show(fraction: float) -> None:
            if time.monotonic() > deadline:
                raise TooSlow(fraction)
            bar.update(fraction - bar.n)

        yield Options(threads, progress=show)

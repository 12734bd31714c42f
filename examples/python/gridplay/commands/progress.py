"""Shows how far a long step has come, when standard error is a terminal."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from tqdm import tqdm

from .._native import Options
from .output import printable

DELAY_SECONDS = 0.5


def progress_bar(title: object, total: float = 1) -> "tqdm[NoReturn]":
    """A bar that appears once the step has lasted a moment, and is erased when it is closed."""
    return tqdm(
        desc=printable(title),
        total=total,
        bar_format="{desc} {percentage:3.0f}% |{bar}| {elapsed}",
        delay=DELAY_SECONDS,
        leave=False,
        disable=None,
    )


@contextmanager
def showing_progress(title: object, seconds: float = math.inf) -> Iterator[Options]:
    """Options with which a call of the library moves a bar, and is given up after so long."""
    deadline = time.monotonic() + seconds
    with progress_bar(title) as bar:

        def show(fraction: float) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError
            bar.update(fraction - bar.n)

        yield Options(progress=show)

"""Shows how far a long step has come, when standard error is a terminal."""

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
def showing_progress(title: object) -> Iterator[Options]:
    """Options with which a call of the library moves a bar."""
    with progress_bar(title) as bar:

        def show(fraction: float) -> None:
            bar.update(fraction - bar.n)

        yield Options(progress=None if bar.disable else show)

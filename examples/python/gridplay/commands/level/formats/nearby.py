"""Finds the project that a level file belongs to."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path


def files_in_or_above(path: Path, has_name: Callable[[str], bool]) -> Iterator[list[Path]]:
    """For each folder that has such files, from that of `path` upwards."""
    for folder in Path(os.path.abspath(path)).parents:
        with suppress(OSError):
            named = (folder / name for name in sorted(filter(has_name, os.listdir(folder))))
            if files := list(filter(os.path.isfile, named)):
                yield files

"""Keeps what goes wrong with one file or level from stopping the others."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..files import InputError

Result = TypeVar("Result")


def attempt(
    work: Callable[[], Result], file: Path, place: str | None = None
) -> Result | InputError:
    """An error is given, not raised, unless it is the system's, as when the output is full."""
    try:
        return work()
    except InputError as error:
        return error.with_traceback(None)
    except MemoryError:
        return InputError(file, place, "out of memory")
    except OSError as error:
        if error.filename is None:
            raise
        return InputError(file, place, f"{error.filename}: {error.strerror}")
    except Exception as error:  # noqa: BLE001
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(frame.filename).name}, line {frame.lineno}"
        return InputError(file, place, f"a fault in gridplay itself, at {where}: {error!r}")

"""Finds the shared library."""

import ctypes
import functools
import os
import sys
from pathlib import Path

_SYSTEM_NAME, BUILT_NAME = {
    "darwin": ("libgridplay.dylib", "libgridplay.dylib"),
    "win32": ("gridplay.dll", "gridplay.dll"),
}.get(sys.platform, ("libgridplay.so.0", "libgridplay.so"))


class LoadError(OSError):
    """The shared library is missing, or is not one that this package can use."""


def _location() -> str:
    """What GRIDPLAY_LIBRARY names, or else the wheel's library, the checkout's or the system's."""
    package = Path(__file__).resolve().parent
    built = package / BUILT_NAME, package / "../../../target/release" / BUILT_NAME
    found = next((str(path.resolve()) for path in built if path.exists()), _SYSTEM_NAME)
    return os.environ.get("GRIDPLAY_LIBRARY") or found


@functools.cache
def library() -> ctypes.CDLL:
    """Loaded on first use, so that the command can report a failure in its own way."""
    location = _location()
    try:
        loaded = ctypes.CDLL(location)
        for name in ("version", "vector_level", "status_text", "error_array"):
            getattr(loaded, f"gridplay_{name}").restype = ctypes.c_char_p
        # An older library lacks this, and is better refused now than at some later call.
        loaded.gridplay_maze_check.restype = ctypes.c_int32
    except (OSError, AttributeError) as error:
        raise LoadError(
            f"cannot load the gridplay library, 0.4 or later, from {location} ({error}). Install "
            "the package with pip, run `make` in its checkout, or set GRIDPLAY_LIBRARY to the file"
        ) from None
    return loaded

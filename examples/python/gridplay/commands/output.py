"""What the commands write: text, JSON and pictures. Names from a file stay text in each."""

import json
import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .files import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BAD_INPUT = 2


def printable(text: object) -> str:
    """One line with no control characters, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def print_note(text: object) -> None:
    """To standard error. If that is full, the answer and the exit status still stand."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr)


def print_error(error: object) -> None:
    print_note(f"error: {error}")


def print_warning(warning: object) -> None:
    print_note(f"warning: {warning}")


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(record: dict[str, Any]) -> None:
    """One line of ASCII, in which an infinite figure is null."""
    print(json.dumps(_finite(record)), flush=True)


@contextmanager
def picture(path: Path, width: float, height: float, dpi: int = 100) -> Iterator["Figure"]:
    """A figure of so many inches, saved when the block ends. In it, `$` is only a character."""
    kind = path.suffix[1:].lower() or "png"
    if kind not in ("png", "svg", "pdf"):
        raise InputError(path, None, "a picture's name must end in .png, .svg or .pdf")
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError:
        cause = "pictures need matplotlib: pip install 'gridplay[pictures]'"
        raise InputError(path, None, cause) from None
    with rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(width, height), dpi=dpi, layout="constrained")
        yield figure
        try:
            figure.savefig(path, format=kind)
        except OSError as error:
            raise InputError(path, None, error.strerror or str(error)) from None
        except ValueError as error:
            raise InputError(path, None, str(error)) from None

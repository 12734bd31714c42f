"""Where a run's gridplay.toml goes, and how it is written whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...files import InputError
from ..options.config import FILE_NAME, MAX_BYTES, Config


def shortened(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def new_config_path(paths: Iterable[Path]) -> Path:
    """In the nearest folder that holds all of these files and folders."""
    folders = []
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise InputError(path, None, f"{FILE_NAME} can speak only of files and folders")
        folders.append(os.path.abspath(path if path.is_dir() else path.parent))
    return shortened(Path(os.path.commonpath(folders), FILE_NAME))


def save(path: Path, text: str) -> None:
    """A draft beside the file takes its place, once it is all written and can be read back."""
    real = Path(os.path.realpath(path))
    draft, data = real.with_name(f".{real.name}.{os.getpid()}"), text.encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise InputError(path, None, f"it would be past the limit of {MAX_BYTES >> 20} MiB")
    if real.exists() and not os.access(real, os.W_OK):
        raise InputError(path, None, "it is read-only")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Config(draft)
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise InputError(path, None, f"it was not written: {error.strerror}") from None
    except InputError as error:
        raise InputError(path, error.place, f"it was not written: {error.cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()

"""The files of a run, each with its settings."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from ...files import InputError
from ..attempt import attempt
from ..formats.by_products import is_by_product
from ..formats.reading import read_document
from ..roles.picking import Picker
from .config import Configs
from .settings import Settings

LEVEL_ENDINGS = ".tmx", ".tmj", ".ldtk"
SHARED_ENDINGS = ".json", ".xml", ".txt", ".map"
"""Other things than levels have these too."""
WORLD_ENDING = ".world"


class Input:
    def __init__(self, path: Path, settings: Settings, may_be_no_level: bool = False) -> None:
        self.path, self.settings, self.may_be_no_level = path, settings, may_be_no_level
        self._piped: Picker | InputError | None = None

    def open(self) -> Picker | InputError:
        """Reads the file, and picks its roles. What came by a pipe is kept for the next time."""
        opened = self._piped or attempt(self._picker, self.path)
        if not os.path.isfile(self.path):
            self._piped = opened
        return opened

    def _picker(self) -> Picker:
        return Picker(read_document(self.path, self.settings), self.settings)


def _refuse(error: OSError) -> NoReturn:
    raise InputError(error.filename, None, error.strerror or str(error))


def _files_under(folder: Path) -> Iterator[Path]:
    """Links to folders are followed, but each folder is visited once."""
    visited = set()
    for parent, folders, files in os.walk(folder, onerror=_refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        shown = sorted(name for name in folders if not name.startswith("."))
        folders[:] = [name for name in shown if not is_by_product(Path(parent, name))]
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))


def _in_folder(folder: Path, configs: Configs) -> list[Input]:
    """A world stands for its maps if it is to be one map, and otherwise they stand for it."""
    inputs, in_worlds = [], set[str]()
    for path in _files_under(folder):
        ending = path.suffix.lower()
        is_pipe_or_device = path.exists() and not path.is_file()
        is_candidate = ending in (*LEVEL_ENDINGS, *SHARED_ENDINGS, WORLD_ENDING)
        if not is_candidate or is_pipe_or_device or configs.excludes(path) or is_by_product(path):
            continue
        settings = configs.settings_of(path)
        if ending == WORLD_ENDING:
            if not settings.world:
                continue
            from ..formats.tiled.world import maps_of_world

            # A bad world is reported when its turn comes.
            with suppress(InputError):
                in_worlds.update(map(os.path.realpath, maps_of_world(path)))
        inputs.append(Input(path, settings, may_be_no_level=ending in SHARED_ENDINGS))
    return [each for each in inputs if os.path.realpath(each.path) not in in_worlds]


def gather(paths: Sequence[Path], configs: Configs) -> list[Input]:
    inputs = []
    for path in paths:
        if not os.path.isdir(path):
            inputs.append(Input(path, configs.settings_of(path)))
        elif found := _in_folder(path, configs):
            inputs += found
        else:
            endings = ", ".join(LEVEL_ENDINGS + SHARED_ENDINGS)
            raise InputError(path, None, f"this folder has no levels, which end in {endings}")
    return inputs


def rest_of_game(inputs: Sequence[Input], configs: Configs) -> Iterator[Input]:
    """The levels under each gridplay.toml of these, with what it says of them, but for flags."""
    stored = configs.without_flags()
    for path in dict.fromkeys(configs.path_for(each.path) for each in inputs):
        with suppress(InputError):
            yield from _in_folder(path.parent, stored) if path else ()

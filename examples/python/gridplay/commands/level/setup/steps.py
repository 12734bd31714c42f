"""Runs --names, --init and --accept-all."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from ...files import InputError
from ...output import BAD_INPUT, print_error, printable
from ...wording import counted
from ..options.config import Configs
from ..options.flags import given_by
from ..options.inputs import gather, rest_of_game
from ..roles.survey import Survey
from .baseline import accept_all
from .census import Census
from .first_config import first_config
from .saving import new_config_path, save


def _status(census: Census) -> int:
    for error in census.errors:
        print_error(error)
    return BAD_INPUT if census.errors else 0


def list_names(arguments: argparse.Namespace) -> int:
    census = Census(gather(arguments.files, Configs(arguments.config, given_by(arguments))))
    census.print(arguments.json)
    return _status(census)


def write_first_config(arguments: argparse.Namespace) -> int:
    flags, path = given_by(arguments), arguments.config or new_config_path(arguments.files)
    configs = Configs(None, flags, looks_for_files=not arguments.config)
    inputs = gather(arguments.files, configs)
    # A new file would hide one in a folder above, or be hidden by one below.
    for existing in filter(None, [path, *(configs.path_for(each.path) for each in inputs)]):
        if os.path.lexists(existing):
            raise InputError(existing, None, "it is there already, and --init replaces no file")
    if (census := Census(inputs)).levels:
        save(path, first_config(census, flags))
        doubts = f", with {counted(len(census.doubts), 'doubt')} to settle" * bool(census.doubts)
        print(printable(f"Wrote {path} for {counted(census.level_count, 'level')}{doubts}."))
    return _status(census)


def write_baseline(arguments: argparse.Namespace) -> Iterator[str]:
    chosen: Path | None = arguments.config
    new_path = new_config_path(arguments.files)
    if chosen and not os.path.lexists(chosen):
        save(chosen, "")
    configs = Configs(chosen, {**given_by(arguments), "no_fix": False})
    inputs = gather(arguments.files, configs)
    survey = Survey(inputs, rest_of_game(inputs, configs))
    return accept_all(survey, lambda file: configs.path_for(file) or new_path)

"""The `gridplay` command."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from .._loader import LoadError, library
from .._native import Error
from .files import InputError
from .output import BAD_INPUT, print_error

INTERRUPTED, BROKEN_PIPE = 130, 141
COMMANDS = {
    "level": (".level.command", "check levels for the door exploit, and say how to fix it"),
    "board": (".board.command", "report the odds of a race game"),
}


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="gridplay", description="Exact answers to grid games.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name in words[:1]:
            command = importlib.import_module(module, __package__)
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(words)


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(sys.argv[1:] if words is None else words)
        library()
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except (InputError, LoadError, Error) as error:
        print_error(error)
        return BAD_INPUT
    except MemoryError:
        print_error("out of memory")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Or Python would complain as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        print_error(error.strerror or error)
        return BAD_INPUT
    return status

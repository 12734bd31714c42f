"""Runs the command that the words name, and turns whatever stops it into an exit status."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from .._loader import LoadError, library
from .._native import Error
from .files import InputError
from .main import INTERRUPTED
from .output import BAD_INPUT, print_error, print_note
from .start_up import loading_modules

BROKEN_PIPE = 141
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
            with loading_modules():
                command = importlib.import_module(module, __package__)
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(words)


def _run(words: Sequence[str]) -> int:
    try:
        arguments = _parse(words)
    except SystemExit as stop:
        return BAD_INPUT if stop.code else 0
    library()
    status: int = arguments.run(arguments)
    return status


def _status(words: Sequence[str]) -> int:
    """Python's own status for an exception is 1, which here must mean only "not safe"."""
    try:
        status = _run(words)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return BROKEN_PIPE
    except (InputError, LoadError, Error) as error:
        print_error(error)
    except MemoryError:
        print_error("out of memory")
    except OSError as error:
        print_error(error.strerror or error)
    except Exception:  # noqa: BLE001
        import traceback

        print_error("a fault in gridplay itself stopped the command:")
        for line in traceback.format_exc().splitlines():
            print_note(line)
    return BAD_INPUT


def _flush_or_discard(stream: TextIO) -> None:
    """Python flushes again at exit, and changes the status if that fails."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def dispatch(words: Sequence[str] | None) -> int:
    # A caller who closed a stream wants only the status. Python gives None for such a stream.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w", errors="replace")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = _status(sys.argv[1:] if words is None else words)
    for stream in sys.stdout, sys.stderr:
        _flush_or_discard(stream)
    return status

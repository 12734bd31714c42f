"""Calls into the library: statuses, errors, options and cancelling."""

import ctypes
from collections.abc import Callable, Generator, Sequence
from ctypes import byref, c_double, c_int32, c_size_t, py_object
from dataclasses import dataclass
from enum import IntEnum
from types import GeneratorType
from typing import Any

import numpy as np

from ._arrays import whole
from ._loader import library

MAX_CELLS = 1 << 27
SIZE_MAX = c_size_t(-1).value


class Status(IntEnum):
    OK = 0
    NULL_POINTER = 1
    INVALID_ARGUMENT = 2
    LIMIT_EXCEEDED = 3
    OUT_OF_MEMORY = 4
    CANCELLED = 5
    INTERNAL = 6
    INACCURATE = 7


class Error(Exception):
    """A call that the library refused.

    If one element is at fault, `index` is its flat index, and `array` names the array it is in.
    """

    def __init__(self, status: int, index: int | None, message: str, array: str = "") -> None:
        super().__init__(status, index, message)
        self.status, self.index, self.message, self.array = status, index, message, array

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Options:
    threads: int = 1
    memory_limit: int = 0
    progress: Callable[[float], object] | None = None
    """Gets the fraction done. An exception from it cancels the call, and is raised again."""


_Progress = ctypes.CFUNCTYPE(c_int32, py_object, c_double)
_RESUME_CONTEXT = _Progress(GeneratorType.send)


class _Error(ctypes.Structure):
    _fields_ = (
        ("index", c_size_t),
        ("message", ctypes.c_char * 248),
    )


class _Options(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        ("threads", c_size_t),
        ("memory_limit", c_size_t),
        ("progress", _Progress),
        ("context", py_object),
    )


def call(name: str, *arguments: Any) -> None:
    """Passes each array as a pointer and each int as a size_t, and adds the error at the end."""

    def native(argument: Any) -> Any:
        if isinstance(argument, np.ndarray):
            return ctypes.c_void_p(argument.ctypes.data)
        return c_size_t(argument) if isinstance(argument, int) else argument

    error = _Error()
    status = getattr(library(), f"gridplay_{name}")(*map(native, arguments), byref(error))
    if status != Status.OK:
        index = None if error.index == SIZE_MAX else error.index
        array = library().gridplay_error_array(byref(error)).decode()
        raise Error(status, index, error.message.decode(), array)


def _watch(options: Options, raised: list[BaseException]) -> Generator[int, float, None]:
    """The progress callback. An exception cannot pass through C, so it waits in `raised`.

    Python runs pending signal handlers as soon as it is entered. A function would not have reached
    its `try` by then, and their exceptions would be lost; a generator resumes inside it.
    """
    try:
        while True:
            fraction = yield 0
            if options.progress is not None:
                options.progress(fraction)
    except GeneratorExit:
        raise
    except BaseException as exception:  # noqa: BLE001
        raised.append(exception)
    while True:
        yield 1


def call_with(name: str, inputs: Sequence[Any], options: Options | None, *outputs: Any) -> None:
    """`call` for a function that takes options, which lets a signal such as Ctrl-C stop it."""
    settings = options or Options()
    raised: list[BaseException] = []
    watcher = _watch(settings, raised)
    next(watcher)
    native = _Options(
        ctypes.sizeof(_Options),
        whole("threads", settings.threads),
        whole("memory_limit", settings.memory_limit, SIZE_MAX.bit_length()),
        _RESUME_CONTEXT,
        watcher,
    )
    try:
        call(name, *inputs, byref(native), *outputs)
    except Error:
        if not raised:
            raise
    if raised:
        raise raised[0]


def version() -> str:
    return str(library().gridplay_version(), "ascii")


def vector_level() -> str:
    return str(library().gridplay_vector_level(), "ascii")


def status_text(status: int) -> str:
    return str(library().gridplay_status_text(c_int32(whole("status", status, 31))), "ascii")

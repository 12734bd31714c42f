"""What holds while the command's modules load."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .main import INTERRUPTED


@contextmanager
def _quitting_at_interrupt() -> Iterator[None]:
    """An import may print a KeyboardInterrupt and go on, or turn it into another exception."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def loading_modules() -> Iterator[None]:
    """Modules are never garbage, and searching them for it would take a tenth of a short run."""
    module_count = len(sys.modules)
    gc.disable()
    try:
        with _quitting_at_interrupt():
            yield
    finally:
        if len(sys.modules) > module_count:
            gc.freeze()
        gc.enable()

"""Says on standard error how far a long run has come."""

import shutil
import sys
import time

from ..output import printable

TERMINAL_SECONDS, LOG_SECONDS = 0.1, 5.0


class Progress:
    """A terminal gets one line that is rewritten, and a build's log a new one now and then."""

    def __init__(self, file_count: int) -> None:
        self._file_count, self._on_terminal = file_count, sys.stderr.isatty()
        self._label, self._shown, self._last_time = "", "", time.monotonic()

    def begin(self, file_number: int, title: object) -> None:
        self._label = f"[{file_number}/{self._file_count}] {printable(title)}"
        if self._on_terminal and self._file_count > 1:
            self._show(self._label)
        else:
            self.advance("", 0)

    def advance(self, task: str, fraction: float) -> None:
        pause = TERMINAL_SECONDS if self._on_terminal else LOG_SECONDS
        if time.monotonic() - self._last_time >= pause:
            self._show(f"{self._label}: {task} {fraction:.0%}" if task else self._label)

    def _show(self, line: str) -> None:
        self.clear()
        self._last_time = time.monotonic()
        if self._on_terminal:
            self._shown = line[: shutil.get_terminal_size().columns - 1]
            print(self._shown, end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * len(self._shown), end="\r", file=sys.stderr, flush=True)
            self._shown = ""

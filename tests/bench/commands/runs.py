"""Times whole processes, as a user waits for them."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

ROUNDS = 5


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """Resident, at the peak."""


def gridplay(*words: str | Path) -> Command:
    return [sys.executable, "-m", "gridplay", *words]


def run(command: Command) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    # A level that is not safe gives 1.
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(seconds, usage.ru_maxrss * 1024 / 1e6)


def best_runs(commands: Sequence[Command], rounds: int = ROUNDS) -> list[Run]:
    """Runs the commands in turn, so that all meet the same noise, and gives the best of each."""
    results = [[run(command) for command in commands] for _ in range(rounds)]
    return [min(runs) for runs in zip(*results, strict=True)]

"""Times `gridplay board`: tuning the classic board, and reading or refusing a long table."""

import contextlib
import io
import json
import math
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from gridplay.commands.board.model.question import pose
from gridplay.commands.board.model.sheet import MAX_ROWS, Sheet
from gridplay.commands.board.read.files import read_files
from gridplay.commands.main import main as command
from runs import best_runs, gridplay

CLASSIC = Path(__file__).parents[3] / "examples/samples/classic.txt"
ROUNDS, ROWS_READ = 3, 200_000


def time_tuning(*aim: str) -> None:
    words = "board", str(CLASSIC), "--players", "4", *aim
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        command([*words, "--json"])
    tuned = json.loads(printed.getvalue())["tuned"]
    (best,) = best_runs([gridplay(*words)], ROUNDS)
    found = f"changes: {len(tuned['changes'])}, reached: {tuned['reached']}"
    print(f"{' '.join(aim):40}{best.seconds:8.2f} s   {found}", flush=True)


def write_moves(path: Path, count: int) -> Path:
    """A die of four faces on a track."""
    with path.open("w") as file:
        file.write("from,to,weight\n")
        last = math.ceil(count / 4)
        for row in range(count):
            square, face = divmod(row, 4)
            file.write(f"{square},{min(last, square + face + 1)},{face + 1}\n")
    return path


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_reading(path: Path) -> None:
    def read_and_check() -> tuple[float, float]:
        sheet = Sheet()
        return seconds(lambda: read_files([path], sheet)), seconds(lambda: pose([path], sheet))

    reading, checking = (
        1e6 * part / ROWS_READ for part in min(read_and_check() for _ in range(ROUNDS))
    )
    print(f"{'reading a table of moves':40}{reading:8.2f} µs a row, and {checking:.2f} to check it")


def time_refusal(path: Path) -> None:
    is_refused = "sh", "-c", '"$@" 2>&1 | grep -q "than the limit" || exit 2', "sh"
    (best,) = best_runs([[*is_refused, *gridplay("board", path)]], ROUNDS)
    title = f"refusing {MAX_ROWS + 1:,} moves"
    print(f"{title:40}{best.seconds:8.2f} s   {best.megabytes:.0f} MB", flush=True)


def main() -> None:
    time_tuning("--tune-rounds", "25")
    time_tuning("--tune-rounds", "25", "--tune-spread", "5")
    with tempfile.TemporaryDirectory() as folder:
        time_refusal(write_moves(Path(folder, "long.csv"), MAX_ROWS + 1))
        time_reading(write_moves(Path(folder, "moves.csv"), ROWS_READ))


if __name__ == "__main__":
    main()

"""What a user of `gridplay level` waits for. Run it through `make bench-commands`."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from runs import best_runs, gridplay

ROOT = Path(__file__).resolve().parents[3]
TILE_PIXELS = 16
ACCEPTED_DOORS = 20

Rectangle = tuple[int, int, int, int]
"""X, Y, width and height, in cells."""


def small_rooms(side: int) -> tuple[float, list[str]]:
    """The seconds that a pass takes, and the rows."""
    printed = subprocess.check_output([ROOT / "target/bench/small_rooms", str(side)], text=True)
    seconds, *rows = printed.split()
    return float(seconds), rows


def doors_of(rows: list[str]) -> Iterator[Rectangle]:
    for y, row in enumerate(rows):
        yield from ((door.start(), y, 2, 1) for door in re.finditer(r"\?\?", row))
    for x, column in enumerate(map("".join, zip(*rows, strict=True))):
        yield from ((x, door.start(), 1, 2) for door in re.finditer(r"\?\?", column))


def write_tmx(path: Path, rows: list[str]) -> None:
    """With the walls as CSV, which is Tiled's default, and an object for each door."""
    exit_y, exit_x = divmod("".join(rows).index("E"), len(rows[0]))
    things = [("Enemy", (4, 4, 1, 1)), ("Exit", (exit_x, exit_y, 1, 1))]
    things += [(f"Door {number}", door) for number, door in enumerate(doors_of(rows), 1)]
    objects = "\n".join(
        '<object id="{}" name="{}" x="{}" y="{}" width="{}" height="{}"/>'.format(
            number, name, *(cells * TILE_PIXELS for cells in rectangle)
        )
        for number, (name, rectangle) in enumerate(things, 1)
    )
    walls = ",\n".join(",".join("01"[cell == "#"] for cell in row) for row in rows)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    tile_size = f'tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}"'
    path.write_text(
        f'<map orientation="orthogonal" {size} {tile_size}>\n'
        f'<tileset firstgid="1" {tile_size}/>\n'
        f'<layer name="Walls" {size}><data encoding="csv">\n{walls}\n</data></layer>\n'
        f'<objectgroup name="Things">\n{objects}\n</objectgroup>\n</map>\n'
    )


def time_tiny_level() -> None:
    commands = (
        [sys.executable, "-c", "import numpy"],
        gridplay("level", ROOT / "examples/levels/crypt.tmx"),
    )
    numpy, level = best_runs(commands, rounds=20)
    ratio = level.seconds / numpy.seconds
    print(f"A tiny level: {level.seconds:.3f} s, {ratio:.2f} times an import of numpy")


def measure_picture(path: Path) -> None:
    write_tmx(path, small_rooms(100)[1])
    (drawn,) = best_runs([gridplay("level", path, "--picture", path.with_suffix(".png"))], rounds=2)
    print(f"A picture of 100 x 100 cells: {drawn.seconds:.2f} s, {drawn.megabytes:.0f} MB")


def doors_to_accept(path: Path) -> dict[str, list[list[int]]]:
    """Some that are at fault, and some that are not, which take more work to tell. Each by a cell."""
    command = gridplay("level", path, "--json", "--no-fix")
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    at_fault = [finding["door"][0] for finding in report["findings"]]
    others = [door[0] for door in report["doors"] if door[0] not in at_fault]
    return {"at fault": at_fault[:ACCEPTED_DOORS], "not at fault": others[:ACCEPTED_DOORS]}


def time_large_map(path: Path) -> None:
    one_pass, rows = small_rooms(1000)
    write_tmx(path, rows)
    cases: dict[str, list[str]] = {"no accepted doors": []}
    for kind, cells in doors_to_accept(path).items():
        cases[f"{len(cells)} accepted, {kind}"] = [f"--accept={x},{y}" for x, y in cells]
    runs = best_runs([gridplay("level", path, *flags) for flags in cases.values()])
    one_pass = min(one_pass, small_rooms(1000)[0])
    doors = len(list(doors_of(rows)))
    print(
        f"Small rooms, a TMX of 1000 x 1000 with {doors:,} doors; a pass is {one_pass * 1e3:.1f} ms"
    )
    for name, (seconds, megabytes) in zip(cases, runs, strict=True):
        print(f"  {name:<28}{seconds:6.2f} s {seconds / one_pass:6.0f} passes {megabytes:6.0f} MB")


if __name__ == "__main__":
    time_tiny_level()
    with tempfile.TemporaryDirectory() as folder:
        measure_picture(Path(folder, "small.tmx"))
        time_large_map(Path(folder, "large.tmx"))

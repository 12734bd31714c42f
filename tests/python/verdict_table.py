"""Reads tests/cases/verdicts.txt, the table that tests every level checker."""

from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    verdict: str
    """`safe`, `exploitable` or `no route`."""
    is_exploitable: bool
    rows: list
    flags: list

    def __str__(self):
        return " ".join(["/".join(self.rows), *self.flags])


def _row(verdict, level, *flags):
    kind = verdict.split("+")[0].replace("-", " ")
    return Row(kind, verdict.endswith("exploitable"), level.split("/"), list(flags))


_LINES = (Path(__file__).parents[1] / "cases/verdicts.txt").read_text().splitlines()
TABLE = [_row(*line.split()) for line in _LINES if line and not line.startswith("#")]

"""--accept-all: writes each level's fix into gridplay.toml, as accepted doors."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Array, Comment, InlineTable, Table, Whitespace

from ...files import InputError, read_text
from ...wording import counted
from ..attempt import attempt
from ..check.advice import Advice
from ..check.run import advice_on
from ..options.config import MAX_BYTES
from ..options.settings import XY
from ..roles.level import Level
from ..roles.picking import Picker
from ..roles.survey import Survey
from .saving import save, shortened

MOST_ON_A_LINE = 8

Place = tuple[Path, str | None]
"""A file, and one of its levels or maps."""


def _in_own_level(level: Level, xy: XY) -> tuple[str | None, XY]:
    """A cell of a world is kept with its map, so that it stays right when the maps are moved."""
    parts = level.drawing.parts
    if not parts:
        return level.drawing.name, xy
    part = next(each for each in parts if each.placed.cell(*xy))
    if sum(each.name.casefold() == part.name.casefold() for each in parts) > 1:
        return None, xy
    return part.name, (xy[0] - part.shift[0], xy[1] - part.shift[1])


def _doors_to_accept(advice: Advice) -> list[tuple[str | None, XY]]:
    level = advice.level
    return [_in_own_level(level, level.box.xy(door[0])) for door in advice.doors_to_hold or ()]


def _pattern(file: Path, config: Path) -> str:
    path, folder = Path(os.path.abspath(file)), Path(os.path.abspath(config)).parent
    if not path.is_relative_to(folder):
        path, folder = path.resolve(), folder.resolve()
    return glob.escape(Path(os.path.relpath(path, folder)).as_posix())


def _table(document: tomlkit.TOMLDocument, keys: Sequence[str]) -> Any:
    """None if it is missing, and can be added at the end, as one within braces cannot."""
    table: Any = document
    for key in keys:
        if key not in table:
            if not isinstance(table, InlineTable):
                return None
            table[key] = tomlkit.inline_table()
        table = table[key]
    return table


def _add(table: Any, cells: Sequence[XY]) -> None:
    texts = [f"{x},{y}" for x, y in cells]
    if isinstance(accepted := table.get("accept"), Array):
        accepted.extend(texts)
        return
    array = tomlkit.array()
    array.extend(texts if accepted is None else [str(accepted), *texts])
    # The comments that end a table are about the next one, so the key goes before them.
    body, ending = table.value.body if isinstance(table, Table) else [], []
    while body and isinstance(body[-1][1], Comment | Whitespace):
        ending.append(body.pop())
    table["accept"] = array.multiline(len(array) > MOST_ON_A_LINE)
    body.extend(reversed(ending))


def _new_table(keys: Sequence[str], cells: Sequence[XY]) -> str:
    """As text, since tomlkit would put it amid dotted keys, and so take those after it."""
    _add(body := tomlkit.document(), cells)
    return f"[{tomlkit.key(keys).as_string()}]\n{body.as_string()}"


def _with_accepted(config: Path, doors: dict[Place, list[XY]]) -> str:
    text = read_text(config, MAX_BYTES) if config.exists() else ""
    document, new_tables = tomlkit.parse(text.replace("\r\n", "\n")), []
    for (file, level), cells in doors.items():
        keys = ["files", _pattern(file, config), *([] if level is None else ["levels", level])]
        if (table := _table(document, keys)) is None:
            new_tables.append(_new_table(keys, cells))
        else:
            _add(table, cells)
    parts = filter(None, [document.as_string(), *new_tables])
    joined = "\n".join(part if part.endswith("\n") else f"{part}\n" for part in parts)
    return joined.replace("\n", "\r\n" if "\r\n" in text else "\n")


def accept_all(survey: Survey, config_of: Callable[[Path], Path]) -> Iterator[str]:
    """Says what it wrote. A level that cannot be checked is left to the run that follows."""
    by_config: dict[Path, dict[Place, list[XY]]] = {}
    for each, picker in survey.pickers():
        for advice in advice_on(picker) if isinstance(picker, Picker) else ():
            if isinstance(advice, InputError):
                continue
            doors = attempt(partial(_doors_to_accept, advice), each.path)
            for level, xy in () if isinstance(doors, InputError) else doors:
                places = by_config.setdefault(shortened(config_of(each.path)), {})
                places.setdefault((each.path, level), []).append(xy)
    for config, places in by_config.items():
        # The legs of a route share their fix.
        places = {place: list(dict.fromkeys(cells)) for place, cells in places.items()}
        save(config, _with_accepted(config, places))
        yield f"Accepted {counted(sum(map(len, places.values())), 'door')} in {config}."
    if not by_config:
        yield "No door was added to the accepted ones."

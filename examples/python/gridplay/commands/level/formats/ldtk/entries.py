"""The levels that an LDtk project lists, and the project that lists a level."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ....files import InputError, load_json, read_text
from ....wording import listed, quoted
from ..nearby import files_in_or_above
from ..record import Record

SINGLE_WORLD = "World"
"""What LDtk calls the world of a project that lists none."""


class Entry(NamedTuple):
    name: str
    """It starts with its world's, if there are several."""
    record: Record
    world: Record

    def spellings(self) -> set[str]:
        return {self.name.casefold(), *self.name.casefold().split("/")}

    def spellings_with_world(self) -> set[str]:
        """For a project that has only one, which is then no part of the level's name."""
        world = (self.world.text("identifier") or SINGLE_WORLD).casefold()
        return {world, f"{world}/{self.name.casefold()}"}

    def size(self) -> tuple[int, int]:
        return self.record.whole("pxWid", least=1), self.record.whole("pxHei", least=1)


def entries_of(project: Record) -> Iterator[Entry]:
    if "layerInstances" in project:
        yield Entry(project.text("identifier"), project, project)
    worlds = project.records("worlds")
    for world in [project, *worlds]:
        prefix = f"{world.text('identifier')}/" if world is not project and len(worlds) > 1 else ""
        for level in world.records("levels"):
            yield Entry(prefix + level.text("identifier"), level, world)


def chosen_from(project: Record, levels: list[Entry], choices: Sequence[str]) -> list[Entry]:
    chosen = set[int]()
    for choice in choices:
        for spellings in Entry.spellings, Entry.spellings_with_world:
            if found := {id(each) for each in levels if choice.casefold() in spellings(each)}:
                chosen |= found
                break
        else:
            names = listed(level.name for level in levels)
            raise project.error(f"--level {quoted(choice)} matches nothing. Its levels: {names}")
    return [level for level in levels if not choices or id(level) in chosen]


def _lists(project: Record, level: Record) -> bool:
    """By its path, or else by its id, if it has been moved."""
    own_id = level.text("iid")
    for each in entries_of(project):
        relative = each.record.text("externalRelPath").replace("\\", "/")
        is_at_path = os.path.abspath(project.path.parent / relative) == os.path.abspath(level.path)
        if is_at_path or (own_id and each.record.text("iid") == own_id):
            return True
    return False


def project_of(level: Record) -> Record | None:
    """LDtk keeps levels in a folder that is named after their project, whatever its ending."""
    as_json = f"{Path(os.path.abspath(level.path)).parent.name}.json"
    nearby = files_in_or_above(level.path, lambda name: name.endswith(".ldtk") or name == as_json)
    for path in (path for paths in nearby for path in paths):
        # Another project may be damaged. If its own is, the level is said to have none.
        with suppress(InputError):
            if _lists(project := Record.of_file(path, load_json(path, read_text(path))), level):
                return project
    return None

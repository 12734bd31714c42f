"""LDtk projects: their levels one by one, or each world as one map."""

from collections.abc import Callable, Sequence
from functools import partial

from ....files import InputError
from ...geometry.drawing import Document, Drawing
from ...limits import Budget
from ...roles.names import Name
from ..record import Record
from .entries import chosen_from, entries_of, project_of
from .level import Definitions, IsWanted, LevelReader
from .world import grouped, joined

IsStated = Callable[[list[Name]], bool]
"""Whether a flag gives one of these names."""

NO_PROJECT = "there is no .ldtk project that lists this level in or above its folder"


def _attempt(read: Callable[[], Drawing]) -> Drawing | InputError:
    try:
        return read()
    except InputError as error:
        return error.with_traceback(None)


def _has_nameless_tiles(drawings: list[Drawing | InputError], is_stated: IsStated) -> bool:
    """Whether some are known only by their numbers, and no flag gives those a meaning."""
    features = (
        each for drawing in drawings if isinstance(drawing, Drawing) for each in drawing.features
    )
    return any(not each.is_object and not is_stated(list(each.own)) for each in features)


def read_ldtk(
    root: Record, is_wanted: IsWanted, is_stated: IsStated, choices: Sequence[str], as_worlds: bool
) -> Document:
    """`root` is a project, or one level of it. `choices` name the levels to read, if not all."""
    if not (levels := list(entries_of(root))):
        raise root.error("the project has no levels")
    project = project_of(root) if "layerInstances" in root else root
    reader = LevelReader(Definitions(project or root), is_wanted, Budget(root.path))
    chosen = chosen_from(root, levels, choices)
    if as_worlds:
        worlds, whole = (grouped(each, lambda level: id(level.world)) for each in (chosen, levels))
        drawings = [_attempt(partial(joined, reader, worlds[key], whole[key])) for key in worlds]
    else:
        drawings = [_attempt(partial(reader.drawing, each.name, each.record)) for each in chosen]
    lacks_names = project is None and _has_nameless_tiles(drawings, is_stated)
    return Document(
        root.path,
        "LDtk world" if as_worlds else "LDtk level",
        drawings,
        reader.budget,
        declared_names=reader.definitions.names,
        level_names=[level.name for level in levels],
        missing_files=[NO_PROJECT] * lacks_names,
    )

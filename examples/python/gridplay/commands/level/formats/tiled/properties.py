"""Tiled's custom properties, with their members, lists and enums, as names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ....files import MAX_NESTING, too_deep
from ...limits import CELLS_PER_POINT, Budget
from ...roles.names import Names, property_names
from ..record import Record
from .custom_types import CustomTypes

MAX_FLAGS = 32
"""Tiled keeps the flags of an enum in one integer."""

Key = tuple[str, ...]
"""A property's name, and then that of each member within it."""


class Property(NamedTuple):
    type: str = ""
    custom_type: str = ""
    names: Names = ()
    """By its whole key, such as body.solid."""
    short_names: Names = ()
    """By the last part alone, if it is a member."""
    object_ids: tuple[int, ...] = ()


Properties = dict[Key, Property]

_UNKNOWN = Property()


def names_of(inherited: Properties, own: Properties) -> tuple[Names, Names]:
    """Of each. A member also goes by its short name, unless one further out has that name."""
    if not inherited and not own:
        return (), ()
    depths = {key[-1]: len(key) for key in sorted(inherited | own, key=len, reverse=True)}

    def names(properties: Iterable[tuple[Key, Property]]) -> Names:
        return tuple(
            name
            for key, each in properties
            for name in each.names + each.short_names * (len(key) == depths[key[-1]])
        )

    return names(each for each in inherited.items() if each[0] not in own), names(own.items())


def _listed(record: Record, key: str) -> Iterable[Record]:
    """JSON has a class's members as a table of values, and before Tiled 1.2 all properties."""
    table = record.fields.get(key)
    if not isinstance(table, dict):
        return record.records(key) if table else ()
    return (replace(record, fields={"name": name, "value": each}) for name, each in table.items())


def _items(written: Record) -> Iterator[Record]:
    for each in written.each("value"):
        item = each.fields["value"]
        yield replace(each, fields=item) if isinstance(item, dict) and "value" in item else each


def _joined(items: list[Property]) -> Property:
    return Property(
        "list",
        names=tuple(name for item in items for name in item.names),
        short_names=tuple(name for item in items for name in item.short_names),
        object_ids=tuple(number for item in items for number in item.object_ids),
    )


def _spelt(key: str, values: list[object]) -> Names:
    return tuple(dict.fromkeys(name for value in values for name in property_names(key, value)))


def _cost(key: Key, value: object) -> int:
    """A few classes, each of which holds the next twice, stand for any number of members."""
    return CELLS_PER_POINT + sum(map(len, key)) + (len(value) if isinstance(value, str) else 0)


class PropertyReader:
    def __init__(self, types: CustomTypes, budget: Budget) -> None:
        self._types, self._budget = types, budget
        self._defaults: dict[tuple[str, str], Properties] = {}

    def written(self, record: Record) -> Properties:
        return self._read(_listed(record, "properties")) if "properties" in record else {}

    def defaults(self, class_name: str, use: str) -> Properties:
        """What a layer, a tile or an object has by being of this class."""
        if (class_name, use) not in self._defaults:
            definition = self._types.find(class_name, use)
            members = definition.records("members") if definition else []
            self._defaults[class_name, use] = self._read(members)
        return self._defaults[class_name, use]

    def _read(self, properties: Iterable[Record]) -> Properties:
        found: Properties = {}
        for each in properties:
            self._add(found, (each.text("name"),), each, 0)
        return found

    def _add(self, found: Properties, key: Key, written: Record, depth: int) -> None:
        if depth > MAX_NESTING:
            raise too_deep(written.path, written.place)
        # JSON gives a member no type, so it keeps that of its default.
        default, value = found.get(key, _UNKNOWN), written.fields.get("value")
        kind = written.text("type") or default.type
        custom = written.text("propertytype") or written.text("propertyType") or default.custom_type
        self._budget.spend(_cost(key, value), written.place)
        if isinstance(value, list):
            found |= self._of_list(key, written, depth)
        elif kind == "class" or isinstance(value, dict) or written.fields.get("properties"):
            definition = self._types.find(custom, "property") if default is _UNKNOWN else None
            found[key] = Property(kind, custom)
            defaults = definition.records("members") if definition else []
            members = _listed(written, "value" if isinstance(value, dict) else "properties")
            for member in (*defaults, *members):
                self._add(found, (*key, member.text("name")), member, depth + 1)
        else:
            found[key] = self._of_value(key, written, kind, custom)

    def _of_list(self, key: Key, written: Record, depth: int) -> Properties:
        """Each of its items counts as a value of the property."""
        gathered = defaultdict[Key, list[Property]](list, {key: []})
        for item in _items(written):
            self._add(of_item := Properties(), key, item, depth + 1)
            for item_key, each in of_item.items():
                gathered[item_key].append(each)
        return {item_key: _joined(items) for item_key, items in gathered.items()}

    def _of_value(self, key: Key, written: Record, kind: str, custom: str) -> Property:
        value = written.fields.get("value")
        chosen = self._chosen(written, kind, custom) if custom else []
        self._budget.spend(sum(_cost(key, each) for each in chosen), written.place)
        names = _spelt(".".join(key), [value, *chosen])
        short_names = _spelt(key[-1], [value, *chosen]) if key[1:] else ()
        object_id = written.whole("value") if kind == "object" and value else 0
        return Property(kind, custom, names, short_names, (object_id,) * bool(object_id))

    def _chosen(self, written: Record, kind: str, custom: str) -> list[str]:
        """The values of an enum that are set. They are saved by their names, or as one number."""
        if kind != "int":
            return list(filter(None, str(written.get("value", "")).split(",", MAX_FLAGS)))
        if not (enum := self._types.find(custom, "property")):
            return []
        number = written.whole("value", 0, least=-(1 << 31), most=1 << 32)
        values = enum.get("values", [])
        if not isinstance(values, list):
            raise enum.error('"values" must be a list')
        if enum.flag("valuesAsFlags"):
            return [value for bit, value in enumerate(values[:MAX_FLAGS]) if number >> bit & 1]
        return values[number : number + 1]

"""Tiled's XML files, put in the shape of its JSON ones, so that one reader serves both."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers import expat

from ....files import MAX_NESTING, InputError, too_deep
from ....wording import quoted
from ...geometry.drawing import NotALevel
from ...limits import MAX_XML_ATTRIBUTES, MAX_XML_ELEMENTS

LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
TILE_HOLDERS = "data", "chunk"
_TEXT_HOLDERS = *TILE_HOLDERS, "property", "item"


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def all(self, *tags: str) -> list["_Element"]:
        return [child for child in self.children if child.tag in tags]


class _Parser:
    """Builds the tree within the limits. It refuses definitions, by which XML expands itself."""

    def __init__(self, path: Path) -> None:
        self.path, self.count, self.open = path, 0, [_Element("", {})]
        self.expat = expat.ParserCreate("utf-8")
        self.expat.buffer_text = True
        self.expat.StartDoctypeDeclHandler = self.doctype
        self.expat.StartElementHandler = self.start
        self.expat.EndElementHandler = lambda _tag: self.open.pop()
        self.expat.CharacterDataHandler = self.characters

    def place(self) -> str:
        return f"line {self.expat.CurrentLineNumber}"

    def doctype(self, _name: str, _system: str | None, _public: str | None, defines: int) -> None:
        if defines:
            cause = "the DOCTYPE defines entities or defaults, which could expand without limit"
            raise InputError(self.path, self.place(), cause)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        parent, element = self.open[-1], _Element(tag, attributes)
        if len(self.open) > MAX_NESTING:
            raise too_deep(self.path, self.place())
        self.open.append(element)
        if tag == "tile" and parent.tag in TILE_HOLDERS:
            # The oldest encoding has an element for each cell. As CSV, it takes far less memory.
            parent.text += attributes.get("gid", "0"), ","
            return
        self.count += 1
        if self.count > MAX_XML_ELEMENTS:
            cause = f"the XML is past the limit of {MAX_XML_ELEMENTS:,} elements"
            raise InputError(self.path, self.place(), cause)
        parent.children.append(element)

    def characters(self, text: str) -> None:
        if self.open[-1].tag in _TEXT_HOLDERS and not text.isspace():
            self.open[-1].text.append(text)

    def parse(self, text: str) -> _Element:
        # Expat builds all of an element's attributes before any handler could count them.
        if text.count("=") - text.count("<tile gid=") > MAX_XML_ATTRIBUTES:
            cause = f"the XML is past the limit of {MAX_XML_ATTRIBUTES:,} attributes"
            raise InputError(self.path, None, cause)
        try:
            self.expat.Parse(text.lstrip().encode(errors="replace"), True)
        except expat.ExpatError as error:
            skipped = text.count("\n", 0, len(text) - len(text.lstrip()))
            place = f"line {error.lineno + skipped}, column {error.offset + 1}"
            cause = f"not valid XML: {expat.ErrorString(error.code)}"
            raise InputError(self.path, place, cause) from None
        return self.open[0].children[0]


def _property(element: _Element) -> dict[str, Any]:
    """It holds others if it is of a class, and has its value as text if that has lines."""
    is_list = element.attributes.get("type") == "list"
    value = list(map(_property, element.all("item"))) if is_list else "".join(element.text)
    return {"value": value, **_fields(element)}


def _properties(element: _Element) -> list[dict[str, Any]]:
    holders = element.all("properties")
    return [_property(each) for holder in holders for each in holder.all("property")]


def _fields(element: _Element) -> dict[str, Any]:
    return {**element.attributes, "properties": _properties(element)}


def _object(element: _Element) -> dict[str, Any]:
    if not element.children:
        return element.attributes
    fields = _fields(element)
    for shape in element.all("ellipse", "capsule", "point"):
        fields[shape.tag] = True
    for shape in element.all("polygon", "polyline"):
        fields[shape.tag] = shape.attributes.get("points", "")
    return fields


def _tile(element: _Element) -> dict[str, Any]:
    fields = _fields(element)
    for image in element.all("image"):
        fields |= {f"image{side}": image.attributes.get(side) for side in ("width", "height")}
    for shapes in element.all("objectgroup"):
        fields["objectgroup"] = {"objects": list(map(_object, shapes.all("object")))}
    return fields


def _tileset(element: _Element) -> dict[str, Any]:
    offset = next((each.attributes for each in element.all("tileoffset")), None)
    tiles = [_tile(tile) for tile in element.all("tile")]
    return {**element.attributes, "tileoffset": offset, "tiles": tiles}


def _tiles(element: _Element) -> dict[str, Any]:
    return {**element.attributes, "data": "".join(element.text)}


def _layers(parent: _Element) -> list[dict[str, Any]]:
    layers = []
    for element in parent.all(*LAYER_TYPES):
        layer = _fields(element) | {"type": LAYER_TYPES[element.tag]}
        for data in element.all("data"):
            layer |= _tiles(data) | {"chunks": [_tiles(chunk) for chunk in data.all("chunk")]}
        objects = [_object(child) for child in element.all("object")]
        layers.append(layer | {"objects": objects, "layers": _layers(element)})
    return layers


def load_object_types(path: Path, text: str) -> list[dict[str, Any]]:
    def member(element: _Element) -> dict[str, Any]:
        return {"value": element.attributes.get("default"), **element.attributes}

    return [
        each.attributes | {"properties": list(map(member, each.all("property")))}
        for each in _Parser(path).parse(text).all("objecttype")
    ]


def load_xml(path: Path, text: str) -> dict[str, Any]:
    """A map, a tileset or a template. Numbers stay as text, and so do a shape's points."""
    root = _Parser(path).parse(text)
    tilesets = [_tileset(tileset) for tileset in root.all("tileset")]
    match root.tag:
        case "map":
            return {**root.attributes, "type": "map", "layers": _layers(root), "tilesets": tilesets}
        case "tileset":
            return _tileset(root) | {"type": "tileset"}
        case "template":
            objects = [_object(child) for child in root.all("object")]
            first = {"tileset": next(iter(tilesets), None), "object": next(iter(objects), None)}
            return first | {"type": "template"}
    raise NotALevel(path, None, f"this XML is not Tiled's: its root is {quoted(root.tag)}")

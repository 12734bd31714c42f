"""Loads JSON or YAML as dicts, lists and strings, and loses no repeated key. Null is empty."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from ...files import MAX_NESTING, InputError, load_json, too_deep
from ...wording import quoted

MAX_VALUES = 1_000_000
_YAML_NULLS = "null", "Null", "NULL", "~"
Tree: TypeAlias = dict[str, "Tree"] | list["Tree"] | str


def flattened(tree: Tree) -> str:
    """Its values, parted by commas."""
    if isinstance(tree, str):
        return tree
    return ", ".join(map(flattened, tree.values() if isinstance(tree, dict) else tree))


def _mapping(path: Path, place: str | None, pairs: Iterable[tuple[str, Tree]]) -> dict[str, Tree]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise InputError(path, place, f"the key {quoted(key)} is given twice")
        mapping[key] = value
    return mapping


def _merged(mapping: dict[str, Tree]) -> dict[str, Tree]:
    """YAML's key `<<` brings in the keys of other mappings. The first to have a key gives it."""
    others = mapping.get("<<", [])
    bases = others if isinstance(others, list) else [others]
    if all(isinstance(base, dict) for base in bases):
        mapping.pop("<<", None)
        for base in bases:
            mapping = base | mapping if isinstance(base, dict) else mapping
    return mapping


def json_tree(path: Path, text: str) -> Tree:
    def as_text(value: Any) -> Tree:
        if isinstance(value, dict):
            return {key: as_text(item) for key, item in value.items()}
        if isinstance(value, list):
            return [as_text(item) for item in value]
        return "" if value is None else str(value)

    document = load_json(
        path, text, parse_float=str, object_pairs_hook=lambda pairs: _mapping(path, None, pairs)
    )
    return as_text(document)


def yaml_tree(path: Path, text: str) -> Tree:
    """Scalars stay as written, since YAML would read `010` as 8, and `4:14` as 254."""
    values = 0

    def expand(node: yaml.Node, depth: int) -> Tree:
        nonlocal values
        values += 1
        place = f"line {node.start_mark.line + 1}"
        if values > MAX_VALUES:
            raise InputError(path, place, f"aliases expand past the limit of {MAX_VALUES:,} values")
        if isinstance(node, yaml.ScalarNode):
            is_null = node.style is None and node.value in _YAML_NULLS
            return "" if is_null else str(node.value)
        if depth == MAX_NESTING:
            raise too_deep(path, place)
        if isinstance(node, yaml.SequenceNode):
            return [expand(item, depth + 1) for item in node.value]
        if not all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            raise InputError(path, place, "a key must be a word or a number")
        pairs = ((key.value, expand(item, depth + 1)) for key, item in node.value)
        return _merged(_mapping(path, place, pairs))

    try:
        # YAML refuses the surrogates that stand for bytes that are not UTF-8.
        root = yaml.compose(text.encode(errors="backslashreplace").decode(), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}" if error.problem_mark else None
        cause = ", ".join(filter(None, (error.context, error.problem)))
        raise InputError(path, place, f"not valid YAML: {cause}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise InputError(path, None, f"not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise too_deep(path) from None
    return {} if root is None else expand(root, 0)

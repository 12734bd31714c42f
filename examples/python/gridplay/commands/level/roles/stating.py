"""Spells a choice of features as the flags that make it, for a question or for gridplay.toml."""

import itertools
from collections import Counter
from collections.abc import Sequence

from ..geometry.drawing import Feature, Role
from .catalogue import Picks
from .names import Kind, Name
from .obvious import without_numbers
from .picking import Picker

FLOOR_KEY = "floor"

Statement = list[tuple[str, str]]
"""Flags without their dashes, each with its NAME."""


def _in_layers(feature: Feature, names: Sequence[Name]) -> list[str]:
    """Each name as Layer/NAME, from the feature's layer out to its groups."""
    layers = [name for name in reversed(feature.layer) if not name.is_property]
    return [f"{layer.text}/{name.text}" for layer in layers for name in names if name != layer]


def _spellings(feature: Feature, names: Sequence[Name]) -> list[str]:
    return [name.text for name in names] + _in_layers(feature, names)


def _patterns(picker: Picker, wanted: Picks, harmless: set[Feature]) -> list[str]:
    """Few patterns that pick all that is wanted, and if they can, nothing else that matters."""
    allowed = wanted.keys() | picker.floor.keys() | harmless
    texts = {name.text for names in wanted.values() for name in names if name.kind is Kind.PLAIN}
    kinds = Counter(map(without_numbers, texts))
    too_wide, patterns, covered = set[str](), [], set[Feature]()

    def fits(pattern: str, feature: Feature) -> bool:
        found = {} if pattern in too_wide else picker.catalogue.find([pattern])
        if not found.keys() <= allowed:
            too_wide.add(pattern)
        return feature in found and pattern not in too_wide

    for feature, picking in wanted.items():
        if feature in covered:
            continue
        names = [name for name in feature.names if name in picking]
        # "Door *" also takes the door that is drawn next week.
        numbered = [without_numbers(name.text) for name in names]
        candidates = [
            *(kind for kind in numbered if kinds[kind] > 1),
            *_spellings(feature, names),
            *_spellings(feature, feature.own[::-1]),
        ]
        patterns.append(next((each for each in candidates if fits(each, feature)), names[-1].text))
        covered.update(picker.catalogue.find(patterns[-1:]))
    return list(dict.fromkeys(patterns))


def stating_floor(picker: Picker, wanted: Picks) -> Statement:
    return [(FLOOR_KEY, pattern) for pattern in _patterns(picker, wanted, set())]


def stating(picker: Picker, role: Role, wanted: Picks) -> Statement:
    """It gives the role to these features alone."""
    denied = {
        f: names for f, names in picker.denied.get(role, {}).items() if not picker.roles_of(f)
    }
    harmless = set(denied)
    if role is Role.WALL:
        harmless.update(picker.picks[Role.DOOR], picker.picks[Role.EXIT])
        harmless.update(each for each in picker.walkable if picker.is_walked_on(each, each.layer))
    patterns = _patterns(picker, wanted, harmless)
    caught = {each: denied[each] for each in picker.find(patterns) if each in denied}
    # Kept to its layer, so that a door with "collides=false" elsewhere stays a door.
    floor = (_in_layers(each, names[:1])[:1] or [names[0].text] for each, names in caught.items())
    floor_patterns = dict.fromkeys(itertools.chain(*floor))
    return [(role.value, each) for each in patterns] + [(FLOOR_KEY, f) for f in floor_patterns]

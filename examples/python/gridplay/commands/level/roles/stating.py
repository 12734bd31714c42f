"""Spells a choice of features as the flags that make it, for a question or for gridplay.toml."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..geometry.drawing import Feature, Role
from .catalogue import Picks
from .names import Kind, Name
from .obvious import without_numbers
from .picking import Picker

FLOOR_KEY = "floor"

Statement = list[tuple[str, str | bool]]
"""Flags without their dashes, each with its value."""


def _spellings(feature: Feature, names: Iterable[Name]) -> Iterator[str]:
    """Each name, and then each kept to the feature's layer."""
    texts = [name.text for name in names]
    yield from texts
    layers = [name.text for name in feature.layer if not name.is_property]
    yield from (f"{layer}/{text}" for layer in layers[::-1] for text in texts if text != layer)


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
            *_spellings(feature, reversed(feature.own)),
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
    return [*((role.value, pattern) for pattern in patterns), *stating_floor(picker, caught)]

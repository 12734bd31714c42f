"""Lines of words, such as a title. We cannot read them, so none is passed over in silence."""

import re

from ...wording import quoted
from ..model import vocabulary
from ..model.sheet import Place, Sheet
from ..model.values import DIMENSIONS, Refusal

_HARMLESS = vocabulary.FILLERS | vocabulary.JUMP_WORDS | vocabulary.SECTIONS


def has_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def read_title(text: str, place: Place, sheet: Sheet) -> None:
    """Takes a size from it, refuses what looks like a rule, and leaves the rest out."""
    if size := DIMENSIONS.search(text):
        sheet.set("goal", size[0], place)
    rest = DIMENSIONS.sub("", text)
    words = vocabulary.words(rest)
    sets_something = has_number(rest) and any(word in vocabulary.SETTINGS for word in words)
    if sets_something or vocabulary.speaks_of_rules(text):
        raise Refusal(
            f"{quoted(text)} may state a rule; write a setting such as 'goal: 36' or "
            "'dice: 2d6', or put '# ' before a title"
        )
    if has_number(rest) or not _HARMLESS.issuperset(words):
        sheet.leave_out(place, text)


def may_be_header(text: str) -> bool:
    """Whether a title may instead name the columns, in words that we do not know."""
    words = vocabulary.words(DIMENSIONS.sub("", text))
    has_cells = re.search(r"[^\s,;|]\s*[,;|\t]\s*[^\s,;|]", text)
    return bool(has_cells) or (len(words) <= 3 and any(map(_names_something, words)))


def _names_something(word: str) -> bool:
    return len(word) > 1 and (word in vocabulary.COLUMNS or word in vocabulary.SETTINGS)

"""The words that board files are written in."""

import functools
import re
import unicodedata
from collections.abc import Iterable


def _words(*texts: str) -> set[str]:
    return {*" ".join(texts).split()}


def _meanings(**synonyms: str) -> dict[str, str]:
    return {word: meaning for meaning, words in synonyms.items() for word in words.split()}


LABELS = _meanings(snake="snake snakes chute chutes slide slides s", ladder="ladder ladders l")
JUMP_WORDS = {*LABELS, "jump", "jumps", "moves", "portals", "teleports", "transitions"}
COLUMNS = _meanings(
    source="source src from start starts begin origin head mouth current",
    target="target dst dest destination to goto end ends finish tail next",
    bottom="bottom foot base",
    top="top",
    offset="offset delta shift",
    length="length distance",
    optional="optional",
    choice="choice action",
    weight="weight",
    chance="chance probability prob p",
    turns="turns cost",
)
SETTINGS = _meanings(
    goal="goal size squares cells tiles spaces last final end finish target winning",
    start="start starting",
    faces="faces sides die die_faces die_sides die_size dice_faces dice_sides dice_size",
    weights="weights die_weights dice_weights face_weights",
    dice="dice",
    overshoot="overshoot",
    chain="chain",
    extra_roll="extra_roll extra_roll_face",
    optional="optional",
    players="players",
    rows="rows height",
    columns="columns cols width",
)
PLACES = {"square", "cell", "tile", "space", "position", "pos", "point", "state"}
_COUNTING = {"number", "num", "n", "of", "total", "count"}
FILLERS = PLACES | _COUNTING | {"at", "goes", "leads", "board", "game", "and"}
_COLUMN_FILLERS = FILLERS | JUMP_WORDS | {"in", *(f"{place}s" for place in PLACES)}
CODE_WORDS = {"const", "let", "var", "map", "list", "dict", "positions"}
_PREPOSITIONS = _meanings(source="from on at", target="to")
SECTIONS = {"rules", "settings", "config", "options"}
TOTALS = _words("total totals subtotal sum average mean")
_BOARD_NAMES = _words("board game level map layout variant version edition difficulty mode")
_SERIALS = _words("index id no nr number")
_NAMES = _SERIALS | _words("name title label")
_PROSE = _words("note comment remark description readme about")
_REMARKS = _NAMES | _words(
    "unnamed author date year created updated",
    "color colour image theme artist designer publisher version schema url license",
)
TRUTHS = dict.fromkeys(_words("1 true yes y x on enabled"), True)
TRUTHS |= dict.fromkeys(_words("0 false no n off disabled"), False)
_OTHER_TRUTHS = _words(
    "ja nein wahr falsch oui non vrai faux sí si verdadero falso vero verdadeiro sim não",
    "waar onwaar да нет истина ложь ✓ ✔ ✅ ☑ ✗ ✘ ❌ ☐",
)
_RULE_WORDS = _words(
    "dice roll rolls reroll again turn turns miss skip bounce bounces exact exactly",
    "overshoot chain effect status active inactive enabled disabled removed deleted unused",
)

# Python keeps a byte that is not UTF-8 as one of these surrogates. It is most likely a letter.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|(?:[^\W\d_]|[\udc80-\udcff])+")


def words(name: str) -> list[str]:
    """In lower case, and split at `snake_case`, `camelCase` and anything but letters."""
    return [word.lower() for word in _WORD.findall(name)]


@functools.lru_cache(1024)
def folded(name: str) -> str:
    """The same for two names that differ only in letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def only_meaning(meanings: dict[str, str], found: Iterable[str]) -> str | None:
    """What the known words among `found` mean, if they agree."""
    meant = {meanings[word] for word in found if word in meanings}
    return meant.pop() if len(meant) == 1 else None


@functools.lru_cache(1024)
def label(name: str) -> str | None:
    """A lone S or L counts only in a row: in a name it may be the end of "Bob's"."""
    return only_meaning(LABELS, (word for word in words(name) if len(word) > 1))


def mentions_jumps(name: str) -> bool:
    return any(word in JUMP_WORDS and len(word) > 1 for word in words(name))


@functools.lru_cache(1024)
def names_jumps(name: str) -> bool:
    """As `snakes_and_ladders` does, and `old_snakes` and `snakeHeads` do not."""
    known = JUMP_WORDS | CODE_WORDS | (FILLERS - _COUNTING)
    return mentions_jumps(name) and {*words(name)} <= known


def _singular(word: str) -> str:
    return word.removesuffix("s")


def names_notes(sheet_name: str) -> bool:
    """As `Notes` does, and `Snakes with notes` does not."""
    return _singular("".join(words(sheet_name))) in _PROSE


def _is_prose(name: str) -> bool:
    """Whether it names free text, as `Remarks`, `Artist's note` and `Notes for the artist` do."""
    found = [_singular(word) for word in words(name)]
    return not _PROSE.isdisjoint(found[:1] + found[-1:])


@functools.lru_cache(1024)
def is_remark(name: str) -> bool:
    """Whether its value cannot be a rule, as with `Ladder no.` but not with `start_index`."""
    *before, last = words(name.replace("#", " no ")) or [""]
    numbers_a_rule = last in _SERIALS and any(word in SETTINGS | COLUMNS for word in before)
    # A plural such as `numbers` or `ids` may well list squares.
    is_plural_remark = _singular(last) in _REMARKS - _SERIALS
    return _is_prose(name) or is_plural_remark or (last in _REMARKS and not numbers_a_rule)


@functools.lru_cache(1024)
def names_a_board(column_name: str) -> bool:
    """As `Level` and `board_id` do."""
    found = [word for word in words(column_name) if word not in _NAMES]
    return not _BOARD_NAMES.isdisjoint(found[-1:])


def speaks_of_rules(text: str) -> bool:
    return not _RULE_WORDS.isdisjoint(words(text))


def is_number_or_truth(value: str) -> bool:
    """Whether it holds a digit, or is a yes or a no as some spreadsheet would save it."""
    parts = {*value.lower().split(", ")}
    return any(map(str.isdigit, value)) or any(p in TRUTHS or p in _OTHER_TRUTHS for p in parts)


def column(name: str) -> str | None:
    """What a column or a record's key holds. Every word of its name must be known."""
    found = [word for word in words(name) if word not in _COLUMN_FILLERS]
    return only_meaning(COLUMNS, found) if all(word in COLUMNS for word in found) else None


def hinted_end(name: str) -> str | None:
    """The end of a jump that a name such as `Climb to`, `Land on` or `Square` would suit."""
    found = words(name)
    if found[1:] and found[-1] in _PREPOSITIONS and not is_remark(found[0]):
        return _PREPOSITIONS[found[-1]]
    return "source" if PLACES.intersection(found) and FILLERS.issuperset(found) else None


@functools.lru_cache(1024)
def setting(name: str) -> str | None:
    """`start_square` is the start, but `square_size` is no board's, and `num_die` is no die."""
    found = [word for word in words(name) if word not in CODE_WORDS | {"board", "game", "grid"}]
    if found[1:] and found[-1] in PLACES:
        found.pop()
    core = "_".join(word for word in found if word not in _COUNTING)
    counts_dice = core in ("die", "dice") and len(found) > 1
    return None if counts_dice else SETTINGS.get(core)

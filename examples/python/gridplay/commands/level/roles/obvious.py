"""What a name says by itself, with no flag: "Door 2", "IronDoor" and "door1" are all doors.

A name is read as English is. The last word that we know says what the thing is, unless a later
word makes it an accessory: "Enemy door" is a door, and "Door switch" is nothing.
"""

import itertools
import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .names import Kind, Name


class Meaning(Enum):
    COLLISION = auto()
    WALL = auto()
    MAYBE_WALL = auto()
    """Such as "Walls above", which may be only a picture."""
    DOOR = auto()
    EXIT = auto()
    GOAL = auto()
    ENEMY = auto()
    MAYBE_ENEMY = auto()
    """Such as "Spawn", which may be the player's."""


def _with_plurals(words: str) -> set[str]:
    return {word + ending for word in words.split() for ending in ("", "s", "es")}


_MEANINGS = {
    word: meaning
    for meaning, words in {
        Meaning.COLLISION: "collision collider collide collidable",
        Meaning.WALL: "wall solid obstacle",
        Meaning.DOOR: "door gate",
        Meaning.EXIT: "exit",
        Meaning.GOAL: "goal",
        Meaning.ENEMY: "enemy enemies monster spawner",
        Meaning.MAYBE_ENEMY: "spawn spawnpoint",
    }.items()
    for word in _with_plurals(words)
}
_LINKS = _with_plurals("teleporter teleport portal warp stair staircase")
_ACCESSORIES = _with_plurals(
    "switch button lever key trigger plate sign frame mat light torch shadow sound decor "
    "decoration path patrol route waypoint room house"
)
_FILLERS = _with_plurals(
    "is layer tile map grid mask shape object area zone point north south east west left right"
)
_DENIALS = {"no", "non", "not"}
_MIXTURE = re.compile(r"[&+]|(?<![a-z])and(?![a-z])|And(?![a-z])|\bAND\b")
_PLAYERS = _with_plurals("player hero")
_SPAWNS = Meaning.ENEMY, Meaning.MAYBE_ENEMY
_NUMBER = re.compile("[0-9]+")
_MAP_KEY = re.compile(r"map|level|scene|world|room|floor|url|file", re.IGNORECASE)
_MAP_ENDINGS = ".tmx", ".tmj", ".json"


def without_numbers(text: str) -> str:
    """Names such as "Door 2" and "Door 13" are of one kind, "Door *"."""
    return _NUMBER.sub("*", text)


def _words(text: str) -> list[str]:
    words = map(str.lower, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text))
    return [word for word in words if len(word) > 1 and word not in _FILLERS]


def _of_spawn(words: list[str], ends_with_it: bool) -> Meaning | None:
    if _PLAYERS.intersection(words):
        return None
    says_enemy = any(_MEANINGS.get(word) is Meaning.ENEMY for word in words)
    # An "Item spawner" is no enemy, though a bare "Spawner" is.
    is_sure = says_enemy and (len(words) == 1 or not words[-1].startswith("spawner"))
    return Meaning.ENEMY if is_sure and ends_with_it else Meaning.MAYBE_ENEMY


def _of_phrase(words: list[str]) -> Meaning | None:
    known = [index for index, word in enumerate(words) if word in _MEANINGS]
    if not known:
        return None
    meaning, later = _MEANINGS[words[known[-1]]], words[known[-1] + 1 :]
    if _DENIALS.intersection(words) or _ACCESSORIES.intersection(later):
        return None
    if meaning in _SPAWNS:
        return _of_spawn(words, not later)
    if meaning in (Meaning.COLLISION, Meaning.WALL) and later:
        return Meaning.MAYBE_WALL
    return meaning


def _meaning(text: str, kind: Kind) -> Meaning | None:
    # "Walls and doors" is not all of either.
    if kind not in (Kind.PLAIN, Kind.GROUP, Kind.TRUE_PROPERTY) or _MIXTURE.search(text):
        return None
    words = _words(text)
    # A property "opensDoors" is no door, and a group "Iron gate" holds its floor too.
    if kind is not Kind.PLAIN and len(words) > 1:
        return None
    if kind is Kind.TRUE_PROPERTY and words == ["solid"]:
        return Meaning.COLLISION
    return _of_phrase(words)


def _denied(text: str, kind: Kind) -> Meaning | None:
    if kind is Kind.PROPERTY:
        key, _, value = text.partition("=")
        return _meaning(key, Kind.TRUE_PROPERTY) if value.lower() == "false" else None
    words = _words(text) if kind is Kind.PLAIN else []
    if words and words[0] in _PLAYERS and all(_MEANINGS.get(w) in _SPAWNS for w in words[1:]):
        return Meaning.ENEMY
    after_denials = (word for before, word in itertools.pairwise(words) if before in _DENIALS)
    return next(filter(None, map(_MEANINGS.get, after_denials)), None)


class Sense(NamedTuple):
    meaning: Meaning | None
    denies: Meaning | None
    """What it says that a thing is not, as do "collides=false", "No door" and "Player"."""
    is_plain: bool
    """Whether each of its words is a role, a filler or a number."""
    is_link: bool


@lru_cache(maxsize=4096)
def _sense(text: str, kind: Kind) -> Sense:
    words = _words(text)
    is_english = not any(c.isalpha() and not c.isascii() for c in text)
    is_link = kind is Kind.PLAIN and not _LINKS.isdisjoint(words) and words[-1] not in _ACCESSORIES
    is_plain = is_english and all(word in _MEANINGS for word in words)
    return Sense(_meaning(text, kind), _denied(text, kind), is_plain, is_link)


def sense_of(name: Name) -> Sense:
    return _sense(without_numbers(name.text), name.kind)


def meaning_of(name: Name) -> Meaning | None:
    return sense_of(name).meaning


def names_a_map(key: str, value: str) -> bool:
    """Whether a teleporter's property, such as dest_map=cave, may send it to another map."""
    return bool(value and _MAP_KEY.search(key)) or value.lower().endswith(_MAP_ENDINGS)

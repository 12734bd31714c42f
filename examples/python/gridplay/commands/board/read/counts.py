"""Counts of jumps, such as `3` above a list or `snakes: 3`. A right one is passed over."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...wording import counted
from ..model import vocabulary
from ..model.sheet import Count, Jump, Place, Sheet

_LONE_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0+)?[,;\s]*")
_COUNT_PARTS = re.compile(r"[0-9]{1,9}|[^\W\d]+")
_MAY_COUNT = re.compile(r"(?i)[a-z]s(?![a-z])|count|num|total")
_LIST_NUMBER = re.compile(r"\d+[.)]")


def named_counts(text: str, place: Place) -> list[Count]:
    """Those in `Snakes: 3`, `ladderCount = 2` or `3 snakes, 2 ladders`, if that is all it says."""
    if not _MAY_COUNT.search(text) or _LIST_NUMBER.match(text):
        return []
    split = (vocabulary.words(part) or [part] for part in _COUNT_PARTS.findall(text))
    parts = [word for words in split for word in words if word not in vocabulary.FILLERS]
    names, numbers = parts[::2], parts[1::2]
    if parts and parts[0].isdigit():
        names, numbers = numbers, names
    are_counts = all(map(vocabulary.mentions_jumps, names)) and all(map(str.isdecimal, numbers))
    if not are_counts or len(names) != len(numbers):
        return []
    pairs = zip(names, numbers, strict=True)
    return [Count(int(number), vocabulary.label(name), place) for name, number in pairs]


def _how_many(label: str | None, jumps: Iterable[Jump]) -> int:
    if label is None:
        return sum(1 for _ in jumps)
    down = 1 if label == "snake" else -1
    return sum(down * (jump.source - jump.target) > 0 for jump in jumps)


def check_named_counts(sheet: Sheet) -> None:
    """Each must be true of its own file, or of the whole board."""
    distinct = {(count.number, count.label, count.place.file): count for count in sheet.counts}
    for number, label, place in distinct.values():
        own = _how_many(label, (jump for jump in sheet.jumps if jump.place.file == place.file))
        in_all = _how_many(label, sheet.jumps) + (0 if label else len(sheet.moves))
        if number not in (own, in_all):
            raise place.error(
                f"this counts {counted(number, label or 'jump')}, but the board has {in_all:,}; "
                "correct the count or the list, or remove the count"
            )


class _Promise(NamedTuple):
    number: int
    size: int
    """The sheet's, when it was made."""
    place: Place


class LoneCounts:
    """The lone numbers of one file, each of which must count the jumps before the next."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._list_start = sheet, sheet.size()
        self._promise: _Promise | None = None

    def begin_list(self) -> None:
        self._list_start = self._sheet.size()

    def read(self, text: str, place: Place) -> bool:
        """Whether it may be a count. Within a list, it is a jump that has lost a square."""
        is_at_start = self._promise or self._sheet.size() == self._list_start
        if not (is_at_start and (number := _LONE_NUMBER.fullmatch(text))):
            return False
        self.finish(f" and above {place.within}")
        # After a 0, either number may be the one that is no count.
        first = self._promise.place if self._promise and not self._promise.number else place
        self._sheet.empty_lists += int(number[1]) == 0
        self._promise = _Promise(int(number[1]), self._sheet.size(), first)
        return True

    def finish(self, up_to: str = "") -> None:
        if not self._promise:
            return
        number, size, place = self._promise
        if (found := self._sheet.size() - size) != number:
            raise place.error(
                f"found a lone number, which does not count the {counted(found, 'jump')} below it"
                f"{up_to}; write a size as 'goal: 36', correct a count, or put '# ' before it"
            )

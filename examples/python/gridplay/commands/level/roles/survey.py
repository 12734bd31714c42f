"""Finds what a run's files all lack, before any of them is called safe.

One map may have no doors, or no "Portcullis". If none has, a name is probably wrong.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...files import InputError
from ...wording import quoted
from ..geometry.drawing import Role
from ..options.inputs import Input
from .names import Name, hint
from .picking import Picker

ACCEPT = "--accept"


class _Need(NamedTuple):
    flag: str
    pattern: str | None
    """None if anything in that flag's role will do."""

    def cause(self) -> str:
        if self.pattern is None:
            return f"no name says what the {self.flag[2:]} are: give {self.flag} NAME"
        return f"{self.flag} {quoted(self.pattern)} matches nothing: correct it"

    def is_met(self, picker: Picker) -> bool:
        if self.pattern is None:
            return picker.finds(Role(self.flag[2:]))
        if self.flag == ACCEPT:
            return not picker.picks[Role.DOOR].keys().isdisjoint(picker.find([self.pattern]))
        return bool(picker.catalogue.matching(self.pattern))


def _possible_needs(each: Input) -> list[_Need]:
    roles = [_Need(f"--{role.value}", None) for role in (Role.WALL, Role.DOOR)]
    accepted = [_Need(ACCEPT, name) for name in each.settings.accepted_names()]
    return [*(_Need(*pair) for pair in each.settings.patterns()), *roles, *accepted]


class Survey:
    """Reads the files until each need is met, which is most often in the first."""

    def __init__(self, inputs: Sequence[Input], rest_of_game: Iterable[Input]) -> None:
        self._inputs = inputs
        self._last: dict[int, Picker | InputError] = {}
        self._lacking: dict[_Need, list[int]] = {}
        self._names: dict[Name, None] = {}
        strict = (each for each in inputs if not each.settings.allow_missing)
        self._unmet = {need for each in strict for need in _possible_needs(each)}
        for index, each in enumerate(inputs):
            if not self._unmet:
                break
            # The others are read again, to hold only one at a time.
            self._last = {index: (picker := each.open())}
            if isinstance(picker, Picker) and picker.document.good_drawings():
                self._note(index, picker)
        self._look_further(iter(rest_of_game))
        stale = [need for need in self._lacking if need.flag == ACCEPT]
        self.warnings = [f"{ACCEPT} {quoted(str(need.pattern))} names no door" for need in stale]
        for need in stale:
            del self._lacking[need]

    def _note(self, index: int, picker: Picker) -> None:
        each, is_from_editor = self._inputs[index], picker.document.is_from_editor
        self._names |= dict.fromkeys(picker.catalogue.known)
        for need in _possible_needs(each):
            if need not in self._unmet or (need.pattern is None and not is_from_editor):
                continue
            if need.is_met(picker):
                self._unmet.remove(need)
                self._lacking.pop(need, None)
            elif not each.settings.allow_missing:
                self._lacking.setdefault(need, []).append(index)

    def _look_further(self, others: Iterator[Input]) -> None:
        """A name in gridplay.toml is for the whole game, though only one map may be checked."""
        while any(need.pattern for need in self._lacking) and (other := next(others, None)):
            needs = [n for n in _possible_needs(other) if n.pattern and n in self._lacking]
            if needs and isinstance(picker := other.open(), Picker):
                for need in (each for each in needs if each.is_met(picker)):
                    self._lacking.pop(need, None)

    def refused(self) -> set[int]:
        return {index for indices in self._lacking.values() for index in indices}

    def refusal(self) -> InputError | None:
        if not (refused := self.refused()):
            return None
        first = self._inputs[min(refused)].path
        files = f"{first} and {len(refused) - 1:,} more" if len(refused) > 1 else first
        named = {need.flag for need in self._lacking if need.pattern}
        causes = (need.cause() for need in self._lacking if need.pattern or need.flag not in named)
        advice = f"{'; '.join(causes)}, or use --allow-missing"
        return InputError(files, None, f"{advice}. {hint(self._names)}")

    def pickers(self) -> Iterator[tuple[Input, Picker | InputError]]:
        """Of the files that were not refused."""
        refused = self.refused()
        for index, each in enumerate(self._inputs):
            if index not in refused:
                yield each, self._last.pop(index) if index in self._last else each.open()

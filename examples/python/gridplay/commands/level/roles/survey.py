"""Finds what a run's files all lack, before any of them is called safe.

One map may have no doors, or no "Portcullis". If none has, a name is probably wrong.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...files import InputError
from ...wording import quoted
from ..geometry.drawing import Document, Role
from ..options.inputs import Input
from .names import Name, hint, matching
from .picking import Picker


class _Need(NamedTuple):
    flag: str
    pattern: str | None
    """None if anything in that flag's role will do."""

    def cause(self) -> str:
        if self.pattern is None:
            return f"no name says what the {self.flag[2:]} are: give {self.flag} NAME"
        return f"{self.flag} {quoted(self.pattern)} matches nothing: correct it"


def _possible_needs(each: Input) -> list[_Need]:
    roles = [_Need(f"--{role.value}", None) for role in (Role.WALL, Role.DOOR)]
    return [*(_Need(*pair) for pair in each.settings.patterns()), *roles]


def _is_met(need: _Need, picker: Picker) -> bool:
    if need.pattern is None:
        return picker.finds(Role(need.flag[2:]))
    return bool(matching(need.pattern, picker.known))


class Survey:
    """Reads the files until each need is met, which is most often in the first."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        self._inputs = inputs
        self._kept: dict[int, Document | InputError] = {}
        self._lacking: dict[_Need, list[int]] = {}
        self._names: dict[Name, None] = {}
        strict = (each for each in inputs if not each.settings.allow_missing)
        self._unmet = {need for each in strict for need in _possible_needs(each)}
        for index, each in enumerate(inputs):
            if not self._unmet:
                break
            document = each.read()
            # The others are read again, to hold only one at a time, but a pipe cannot be.
            if len(inputs) == 1 or not each.path.is_file():
                self._kept[index] = document
            if isinstance(document, Document) and document.good_drawings():
                self._note(index, document)

    def _note(self, index: int, document: Document) -> None:
        each = self._inputs[index]
        picker = Picker(document, each.settings)
        self._names |= dict.fromkeys(picker.known)
        for need in _possible_needs(each):
            if need not in self._unmet or (need.pattern is None and not document.is_from_editor):
                continue
            if _is_met(need, picker):
                self._unmet.remove(need)
                self._lacking.pop(need, None)
            elif not each.settings.allow_missing:
                self._lacking.setdefault(need, []).append(index)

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

    def documents(self) -> Iterator[tuple[Input, Document | InputError]]:
        """Of the files that were not refused."""
        refused = self.refused()
        for index, each in enumerate(self._inputs):
            if index not in refused:
                yield each, self._kept.pop(index) if index in self._kept else each.read()

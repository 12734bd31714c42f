"""One way to take a drawing. A doubt's other readings are changes to the first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..geometry.drawing import Feature, Mask, Role


class Reading(NamedTuple):
    picked: Mapping[Role, Sequence[Feature]]
    spreads_tiles: bool
    starts_anywhere: bool = False
    slots: Mask | None = None
    """The cells of each door that has one of these move apart."""

    def _with(self, role: Role, features: Iterable[Feature]) -> "Reading":
        return self._replace(picked={**self.picked, role: list(features)})

    def with_more(self, role: Role, features: Collection[Feature]) -> "Reading":
        return self._with(role, [*self.picked[role], *features])

    def with_only(self, role: Role, features: Collection[Feature]) -> "Reading":
        return self._with(role, (each for each in self.picked[role] if each in features))

    def without(self, role: Role, features: Collection[Feature]) -> "Reading":
        return self._with(role, (each for each in self.picked[role] if each not in features))

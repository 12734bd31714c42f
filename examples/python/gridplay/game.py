"""Builds a table of moves from a rule, and answers by state."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from ._arrays import Weight
from ._board import Board, Move, move_table
from ._native import Options
from .board import board_solve, board_visits
from .exact import board_exact_mean

State = TypeVar("State", bound=Hashable)


class _End(Enum):
    GOAL = "goal"


GOAL = _End.GOAL
"""The state that ends the game."""


class Outcome(NamedTuple):
    state: Hashable
    weight: Weight = 1
    turns: int = 1
    """0 for a roll again or a mere decision, 2 for a lost turn, or any price."""


Draw = Outcome | Iterable[Outcome]
Rule = Callable[[State], Draw | Mapping[Any, Draw]]


class Game(Generic[State]):
    """Every state that `rule` can lead to from `start`.

    `rule(state)` gives the outcomes of a move, or a dict of them by the player's choice. A state
    with no outcomes is a dead end. Any board function takes `board`, on which `start` is square 0.
    """

    def __init__(self, start: State, rule: Rule[State], max_states: int = 2_000_000) -> None:
        self.states: list[State] = [start]
        """By square. The goal is the square after them."""
        self.squares: dict[Hashable, int] = {start: 0}
        """By state, including GOAL."""
        self._choices: dict[int, list[Any]] = {}
        rows = []
        for source, state in enumerate(self.states):
            for choice, outcomes in enumerate(self._draws(source, rule(state))):
                for outcome in [outcomes] if isinstance(outcomes, Outcome) else outcomes:
                    self._meet(outcome, state, max_states)
                    rows.append((source, choice, outcome))
        self.squares[GOAL] = len(self.states)
        moves = [
            Move(source, choice, self.squares[outcome.state], outcome.turns, outcome.weight)
            for source, choice, outcome in rows
        ]
        self.board = Board(len(self.states), moves=moves)
        self._table = move_table(moves)
        self._packed = replace(self.board, moves=self._table)

    def _draws(self, source: int, answer: Any) -> list[Draw]:
        if answer is None:
            raise TypeError(f"the rule gives None for {self.states[source]!r}; a dead end is []")
        if not isinstance(answer, Mapping):
            return [answer]
        self._choices[source] = list(answer)
        return list(answer.values())

    def _meet(self, outcome: Any, state: State, max_states: int) -> None:
        # A bare tuple could as well be a state as a state and its weight.
        if not isinstance(outcome, Outcome):
            raise TypeError(f"the rule gives {outcome!r} for {state!r}, which is not an Outcome")
        reached: Any = outcome.state
        if reached is GOAL or reached in self.squares:
            return
        if len(self.states) >= max_states:
            raise ValueError(f"{reached!r} makes more than {max_states} states; see max_states")
        self.squares[reached] = len(self.states)
        self.states.append(reached)

    def means(self, options: Options | None = None) -> dict[State, float]:
        """The least expected turns from each state."""
        turns, _ = board_solve(self._packed, options)
        return dict(zip(self.states, turns[:-1].tolist(), strict=True))

    def best_choices(self, options: Options | None = None) -> dict[State, Any]:
        """The choice to make in each state for which the rule gives a dict."""
        _, take = board_solve(self._packed, options)
        made = self._table[np.flatnonzero(take)][["source", "choice"]].tolist()
        return {
            self.states[source]: self._choices[source][choice]
            for source, choice in made
            if source in self._choices
        }

    def visits(self, options: Options | None = None) -> dict[State, float]:
        """The expected moves made from each state, in a game from the start."""
        visits = board_visits(self._packed, 0, options)
        return dict(zip(self.states, visits[:-1].tolist(), strict=True))

    def exact_mean(self, state: State, options: Options | None = None) -> Fraction | float:
        """The mean from `state`: a Fraction, or else math.inf."""
        return board_exact_mean(self.board, self.squares[state], options)

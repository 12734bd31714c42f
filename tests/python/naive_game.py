"""The door game played the slow way, with no help from the library. A cell is (x, y)."""

import heapq
import itertools
import math
from dataclasses import dataclass, field

STRAIGHT = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
DIAGONAL = (-1, -1), (1, -1), (-1, 1), (1, 1)
CLEAR_CORNERS = {"never": 3, "both-clear": 2, "either-clear": 1, "always": 0}
"""How many of its two corners a diagonal step needs to be clear."""
OPEN = frozenset()
"""A setting is the set of closed doors, and a door is the set of its cells."""


def cells_of(rows, characters):
    return [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in characters]


def touching_groups(cells):
    groups = []
    for x, y in cells:
        sides = {(x + dx, y + dy) for dx, dy in STRAIGHT.values()}
        touched = [group for group in groups if group & sides]
        groups = [group for group in groups if group not in touched]
        groups.append(frozenset({(x, y)}).union(*touched))
    return groups


def lasting(successors):
    """The states from which some walk never ends. A state that is not a key ends the walk."""
    states = set(successors)
    while ending := {state for state in states if states.isdisjoint(successors[state])}:
        states -= ending
    return states


@dataclass
class Game:
    cells: list
    """All but the walls."""
    doors: list
    exits: list
    diagonals: str = "never"
    straight_cost: int = 1
    diagonal_cost: int = 0
    closed_cost: int = 0
    costs: dict = field(default_factory=dict)
    links: list = ()
    step_order: list = ()
    allow_cut_off: bool = False

    def __post_init__(self):
        self._plans = {}

    @classmethod
    def of(cls, level, **rules):
        """A slash parts the level's rows, and each '?' is a door."""
        rows = level.split("/")
        doors = [frozenset({cell}) for cell in cells_of(rows, "?")]
        return cls(cells_of(rows, ".?E"), doors, cells_of(rows, "E"), **rules)

    def settings(self, cell=None):
        """Those that leave the door on `cell` open."""
        free = [door for door in self.doors if cell not in door]
        sizes = range(len(free) + 1)
        return [
            frozenset(closed) for size in sizes for closed in itertools.combinations(free, size)
        ]

    def steps(self, cell, setting):
        """Each step's cell and cost, in the order that the enemy prefers them."""
        closed = frozenset().union(*setting)

        def is_clear(place):
            return place in self.cells and bool(self.closed_cost or place not in closed)

        x, y = cell
        offsets = [(STRAIGHT[name], self.straight_cost) for name in self.step_order or STRAIGHT]
        for dx, dy in DIAGONAL:
            if is_clear((x + dx, y)) + is_clear((x, y + dy)) >= CLEAR_CORNERS[self.diagonals]:
                offsets.append(((dx, dy), self.diagonal_cost or self.straight_cost))
        places = [((x + dx, y + dy), cost) for (dx, dy), cost in offsets]
        steps = [(place, cost * self.costs.get(place, 1)) for place, cost in places]
        steps += [(target, self.straight_cost) for source, target in self.links if source == cell]
        return [
            (place, cost + self.closed_cost * (place in closed))
            for place, cost in steps
            if is_clear(place)
        ]

    def _plan(self, setting):
        """Each cell's steps and its cost to an exit, by Dijkstra's search."""
        if setting not in self._plans:
            steps = {cell: self.steps(cell, setting) for cell in self.cells}
            entries = {cell: [] for cell in self.cells}
            for cell in self.cells:
                for place, cost in steps[cell]:
                    entries[place].append((cell, cost))
            distances, queue = {}, sorted((0, cell) for cell in self.exits)
            while queue:
                distance, place = heapq.heappop(queue)
                if place not in distances:
                    distances[place] = distance
                    for cell, cost in entries[place]:
                        heapq.heappush(queue, (distance + cost, cell))
            self._plans[setting] = steps, distances
        return self._plans[setting]

    def distance(self, cell, setting=OPEN):
        return self._plan(setting)[1].get(cell, math.inf)

    def has_route(self, cell, setting=OPEN):
        return self.distance(cell, setting) < math.inf

    def cheapest_steps(self, cell, setting=OPEN):
        """The cells that the enemy may step to. There are none on an exit, or with no route."""
        if not self.has_route(cell, setting):
            return []
        steps, here = self._plan(setting)[0][cell], self.distance(cell, setting)
        places = [place for place, cost in steps if cost + self.distance(place, setting) == here]
        return places[:1] if self.step_order else places

    def endless(self):
        """The cells from which a player who switches at will keeps the enemy from every exit."""
        successors = {cell: set() for cell in self.cells if self.has_route(cell)}
        for cell, places in successors.items():
            for setting in self.settings(cell):
                places.update(self.cheapest_steps(cell, setting))
                if self.allow_cut_off and not self.has_route(cell, setting):
                    places.add(cell)
        return lasting(successors)

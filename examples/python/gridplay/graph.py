"""Builds a maze from named nodes and the edges between them, and answers by name."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from ._arrays import whole
from ._native import Error, Options
from .maze import (
    Cell,
    Event,
    EventKind,
    Finding,
    Link,
    MazeRules,
    maze_audit,
    maze_chase,
    maze_fix,
    maze_play,
    maze_solve,
)
from .verdict import VerdictKind, maze_check, maze_exploit

Node = TypeVar("Node", bound=Hashable)
Answer = TypeVar("Answer")
Edges = Iterable[tuple[Node, Node] | tuple[Node, Node, int]]
"""Each is two nodes, and then its cost unless that is 1."""


class GraphEvent(NamedTuple):
    kind: EventKind
    name: Hashable
    """The node stepped to, or the gate that is switched."""


class GraphPlay(NamedTuple):
    events: list[GraphEvent]
    loop_start: int | None
    """The events from here on repeat for ever. None if the runner gets out or has no route."""


class GraphFinding(NamedTuple):
    """A Finding, with names in place of cells."""

    gate: Hashable
    start: Hashable
    target: Hashable | None
    seals: bool
    detour: int


class GraphVerdict(NamedTuple):
    """A Verdict, with names in place of cells."""

    kind: VerdictKind
    is_exploitable: bool
    start: Hashable | None
    target: Hashable | None
    most_steps: int
    gates_in_play: int
    gate_count: int
    stranded_start: Hashable | None


class GraphExploit(NamedTuple):
    """An Exploit, with names in place of cells."""

    start: Hashable
    target: Hashable | None
    gate: Hashable | None
    needs_luck: bool
    events: list[GraphEvent]
    loop_start: int
    close_at: list[Hashable] | None
    open_at: list[Hashable] | None


def _listed(what: str, items: Iterable[Any]) -> list[Any]:
    # Text would be taken for a list of its letters, and a dict for its keys without its values.
    if isinstance(items, str | bytes | Mapping):
        raise TypeError(f"{what} must be a list, not the {type(items).__name__} {items!r:.60}")
    return list(items)


class Graph(Generic[Node]):
    """A maze of waypoints, hexagons, rooms or any other nodes, each named by a hashable value.

    The runner walks `edges` both ways, and `one_way` edges from their first node. `gates` lists the
    nodes that the keeper can close, or is a dict of the nodes that close together by a name for
    them. The other rules are those of MazeRules, but here any ties are the default.
    """

    def __init__(
        self,
        edges: Edges[Node] = (),
        *,
        one_way: Edges[Node] = (),
        exits: Iterable[Node] = (),
        gates: Iterable[Node] | Mapping[Any, Iterable[Node]] = (),
        cut_off: bool = False,
        closed_cost: int = 0,
        any_ties: bool = True,
        chase: bool = False,
    ) -> None:
        self._cells: dict[Node, Cell] = {}
        links = []
        for edge in _listed("edges", edges):
            link = self._link(edge)
            links += [link, Link(link.target, link.source, link.cost)]
        links += [self._link(edge) for edge in _listed("one_way", one_way)]
        self._nodes = list(self._cells)

        # The library takes a graph as one row of cells, with a column for each node.
        self._grid = np.full((1, len(self._nodes)), ".", "S1")
        for node in _listed("exits", exits):
            self._grid[self._cell("the exit", node)] = "E"
        self._gate_numbers = np.zeros(self._grid.shape, np.uint32)
        self._gate_names: list[Hashable] = []
        if not isinstance(gates, Mapping):
            gates = {node: [node] for node in _listed("gates", gates)}
        for name, nodes in gates.items():
            self._add_gate(name, nodes)

        table = [(link.source[1], link.target[1], link.cost) for link in links]
        self._rules = MazeRules(
            cut_off=cut_off,
            gates=self._gate_numbers,
            closed_cost=closed_cost,
            links=np.array(table, np.uint32).reshape(-1, 3),
            links_only=True,
            any_ties=any_ties,
            chase=chase,
        )

    def _link(self, edge: Any) -> Link:
        parts = _listed("an edge", edge)
        if len(parts) not in (2, 3) or parts[0] == parts[1]:
            raise ValueError(f"the edge {edge!r} must be two different nodes, and perhaps a cost")
        source, target = (self._cells.setdefault(node, (0, len(self._cells))) for node in parts[:2])
        try:
            cost = whole(f"the cost of {edge!r}", parts[2], least=1) if parts[2:] else 1
        except TypeError:
            raise TypeError(f"the cost of {edge!r} must be an int; scale the costs up") from None
        return Link(source, target, cost)

    def _add_gate(self, name: Hashable, nodes: Iterable[Node]) -> None:
        self._gate_names.append(name)
        for node in _listed(f"the gate {name!r}", nodes):
            cell = self._cell("the gate's node", node)
            if self._grid[cell] != b".":
                raise ValueError(f"{node!r} of the gate {name!r} is already an exit or in a gate")
            self._grid[cell], self._gate_numbers[cell] = "?", len(self._gate_names)

    def _cell(self, what: str, node: Node) -> Cell:
        if node not in self._cells:
            raise ValueError(f"{what} {node!r} is on no edge")
        return self._cells[node]

    def _starts(self, starts: Iterable[Node]) -> list[Cell]:
        return [self._cell("the start", node) for node in _listed("starts", starts)]

    def _node(self, cell: Cell) -> Node:
        return self._nodes[cell[1]]

    def _gate(self, cell: Cell) -> Hashable:
        return self._gate_names[int(self._gate_numbers[cell]) - 1]

    def _node_or_none(self, cell: Cell | None) -> Node | None:
        return None if cell is None else self._node(cell)

    def _lift(self, gate: Hashable) -> Cell:
        if gate not in self._gate_names:
            raise ValueError(f"no gate is named {gate!r}")
        return 0, int(np.argmax(self._gate_numbers == self._gate_names.index(gate) + 1))

    def _named(self, finding: Finding) -> GraphFinding:
        gate, start, target, seals, detour = finding
        player = self._node_or_none(target)
        return GraphFinding(self._gate(gate), self._node(start), player, seals, detour)

    def _script(self, events: list[Event]) -> list[GraphEvent]:
        return [
            GraphEvent(kind, self._node(cell) if kind == EventKind.STEP else self._gate(cell))
            for kind, cell in events
        ]

    def _ask(self, function: Callable[..., Answer], *inputs: Any, **keywords: Any) -> Answer:
        try:
            return function(self._grid, *inputs, self._rules, **keywords)
        except Error as error:
            if error.array != "grid" or error.index is None:
                raise
            message = f"at the node {self._nodes[error.index]!r}: {error.message}"
            raise Error(error.status, error.index, message, error.array) from None

    def check(self, starts: Iterable[Node] = (), options: Options | None = None) -> GraphVerdict:
        """Whether the keeper can keep a runner from some start (by default, any) out for ever."""
        verdict = self._ask(maze_check, self._starts(starts), options=options)
        return GraphVerdict(
            verdict.kind,
            verdict.is_exploitable,
            self._node_or_none(verdict.start),
            self._node_or_none(verdict.target),
            verdict.most_steps,
            verdict.gates_in_play,
            verdict.gate_count,
            self._node_or_none(verdict.stranded_start),
        )

    def exploit(
        self,
        starts: Iterable[Node] = (),
        options: Options | None = None,
        *,
        gate: Hashable | None = None,
    ) -> GraphExploit | None:
        """An exploit, with one gate and no luck if it can be. `gate` names the one to work."""
        lift = None if gate is None else self._lift(gate)
        exploit = self._ask(maze_exploit, self._starts(starts), options=options, gate=lift)
        if exploit is None:
            return None
        return GraphExploit(
            self._node(exploit.start),
            self._node_or_none(exploit.target),
            None if exploit.gate is None else self._gate(exploit.gate),
            exploit.needs_luck,
            self._script(exploit.events),
            exploit.loop_start,
            None if exploit.close_at is None else list(map(self._node, exploit.close_at)),
            None if exploit.open_at is None else list(map(self._node, exploit.open_at)),
        )

    def solve(self, options: Options | None = None) -> dict[Node, int]:
        """From each node, the most steps that the keeper can force, or FOREVER or NO_ROUTE."""
        moves = self._ask(maze_solve, options=options)
        return dict(zip(self._nodes, moves[0].tolist(), strict=True))

    def play(self, start: Node, options: Options | None = None) -> GraphPlay:
        """The keeper's best play from `start`, as a script. All gates start open."""
        play = self._ask(maze_play, self._cell("the start", start), options=options)
        return GraphPlay(self._script(play.events), play.loop_start)

    def audit(
        self, starts: Iterable[Node] = (), options: Options | None = None
    ) -> list[GraphFinding]:
        """The gates that alone make some start (by default, any node) FOREVER, worst first."""
        return list(map(self._named, self._ask(maze_audit, self._starts(starts), options=options)))

    def chase(self, options: Options | None = None) -> list[GraphFinding]:
        """The gates with which a player who stands beside them can keep a hunter away for ever."""
        return list(map(self._named, self._ask(maze_chase, options=options)))

    def fix(self, starts: Iterable[Node] = (), options: Options | None = None) -> list[Hashable]:
        """The gates to hold open, so that no start (by default, no node) is FOREVER."""
        (fixed,) = self._ask(maze_fix, self._starts(starts), options=options)
        held = (self._grid[0] == b"?") & (np.frombuffer(fixed.encode(), "S1") == b".")
        return [self._gate_names[number - 1] for number in np.unique(self._gate_numbers[0, held])]

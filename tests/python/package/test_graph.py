"""Graph, which asks the maze's questions by name."""

import itertools
import random

import gridplay as gp
import pytest

STEP, CLOSE, OPEN = gp.EventKind
CASTLE = [("camp", "yard"), ("yard", "door"), ("door", "keep"), ("camp", "keep", 5)]


def castle(**rules):
    return gp.Graph(CASTLE, **({"exits": ["keep"], "gates": ["door"]} | rules))


def test_every_question_is_answered_by_name():
    graph = castle(gates={"lever": ["door"]})
    assert graph.solve() == {"camp": gp.FOREVER, "yard": gp.FOREVER, "door": 1, "keep": 0}
    events, loop_start = graph.play("camp")
    loop = [(STEP, "yard"), (CLOSE, "lever"), (STEP, "camp"), (OPEN, "lever")]
    assert sorted(events[loop_start:]) == sorted(loop)
    assert graph.play("door") == ([(STEP, "keep")], None)
    assert graph.audit(["camp"]) == [("lever", "camp", None, False, 4)]
    assert graph.fix() == ["lever"]
    assert graph.fix(["door"]) == graph.audit(["door"]) == []


def test_the_verdict_and_the_exploit_are_by_name():
    graph = castle(gates={"lever": ["door"]})
    assert graph.check(["camp"]) == (gp.VerdictKind.EXPLOITABLE, True, "camp", None, 0, 1, 1, None)
    assert (graph.check(["door"]).most_steps, graph.exploit(["door"])) == (1, None)
    exploit = graph.exploit(["camp"])
    assert exploit[:4] == ("camp", None, "lever", False) and (CLOSE, "lever") in exploit.events
    assert (exploit.close_at, exploit.open_at) == (["yard"], ["camp"])
    assert gp.Graph(one_way=[(1, 0)], exits=[1]).check([0]).stranded_start == 0
    around = [("keep", "hatch"), ("hatch", "moat"), ("moat", "bank"), ("bank", "keep", 4)]
    both = gp.Graph(CASTLE + around, exits=["keep"], gates=["door", "hatch"])
    assert [both.exploit(gate=name).gate for name in ("door", "hatch")] == ["door", "hatch"]


def test_a_chase_needs_no_exit():
    hunted = castle(exits=[], chase=True)
    assert {hunted.check().target, hunted.exploit().target} <= {"camp", "yard", "keep"}
    assert hunted.fix() == ["door"]
    (finding,) = castle(exits=[]).chase()
    assert (finding.gate, finding.detour) == ("door", 4) and finding.target in ("yard", "keep")
    with pytest.raises(gp.Error, match="no exit"):
        castle(exits=[]).solve()


def test_each_rule_arrives():
    assert castle(closed_cost=1).solve()["camp"] == 3
    drop = gp.Graph(one_way=[(0, 1), (1, 2), (2, 3)], exits=[2], gates=[1])
    assert drop.solve() == {0: 2, 1: 1, 2: 0, 3: gp.NO_ROUTE}
    assert gp.Graph([(0, 1), (1, 2)], exits=[2], gates=[1], cut_off=True).audit()[0].seals
    fork = [("a", "exit", 2), ("a", "b"), ("b", "exit")]
    assert gp.Graph(fork, exits=["exit"]).solve()["a"] == 2
    assert gp.Graph(fork, exits=["exit"], any_ties=False).solve()["a"] == 1


def test_a_grid_written_as_a_graph_has_the_grids_answers():
    generator, endless = random.Random(1), 0
    for _ in range(100):
        tiles = {
            cell: generator.choice("....??#") for cell in itertools.product(range(5), repeat=2)
        }
        tiles[0, 0], tiles[0, 1] = "E", "."
        rows = ["".join(tiles[row, col] for col in range(5)) for row in range(5)]
        edges = [
            ((row, col), beside)
            for (row, col), tile in tiles.items()
            for beside in ((row + 1, col), (row, col + 1))
            if "#" not in (tile, tiles.get(beside, "#"))
        ]
        generator.shuffle(edges)
        lifts = {node for edge in edges for node in edge if tiles[node] == "?"}
        graph, rules = gp.Graph(edges, exits=[(0, 0)], gates=lifts), gp.MazeRules(any_ties=True)

        moves, by_name = gp.maze_solve(rows, rules), graph.solve()
        assert by_name == {node: moves[node] for node in by_name}
        for named, plain in [(graph.audit, gp.maze_audit), (graph.chase, gp.maze_chase)]:
            detours = {finding.gate: finding.detour for finding in plain(rows, rules=rules)}
            assert {finding.gate: finding.detour for finding in named()} == detours
        fixed = gp.Graph(edges, exits=[(0, 0)], gates=lifts - set(graph.fix()))
        assert gp.FOREVER not in fixed.solve().values()
        endless += gp.FOREVER in by_name.values()
    assert endless > 20


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: castle(exits=["kepe"]), "the exit 'kepe' is on no edge"),
        (lambda: castle(exits="keep"), "exits must be a list"),
        (lambda: castle(gates={"lever": "door"}), "the gate 'lever' must be a list"),
        (lambda: castle(gates=["keep"]), "already an exit"),
        (lambda: castle(gates={1: ["door"], 2: ["door"]}), "in a gate"),
        (lambda: castle().play("moat"), "the start 'moat'"),
        (lambda: castle().exploit(gate="moat"), "no gate is named 'moat'"),
        (lambda: castle().fix("camp"), "starts must be a list"),
        (lambda: gp.Graph({("a", "b"): 5}), "edges must be a list"),
        (lambda: gp.Graph(["ab"]), "an edge must be a list"),
        (lambda: gp.Graph([("a", "a")]), "two different nodes"),
        (lambda: gp.Graph([("a", "b", 0)]), "the cost of .* is 0"),
        (lambda: gp.Graph([("a", "b", 1.5)]), "must be an int"),
    ],
)
def test_a_slip_is_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()

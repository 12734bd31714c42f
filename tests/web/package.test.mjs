// Run in a project that has installed the package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { DOWN, DOWN_RIGHT, FOREVER, LEFT, NO_ROUTE, RIGHT, WALL, load } from "gridplay";

const require = createRequire(import.meta.url);
const gridplay = await load();
const DOOR = ["...?..E", ".#####.", "......."];
const solve = (level, rules) => [...gridplay.solve(level, rules)];
const firstStep = (level, rules) => gridplay.steps(level, rules).cells[0];

test("the package and the library have one version", () => {
  assert.equal(gridplay.version, require("gridplay/package.json").version);
});

test("the calls of 0.2 still work", async () => {
  const old = await (
    await import("gridplay/gridplay.mjs")
  ).load(readFileSync(require.resolve("gridplay/gridplay.wasm")));
  assert.deepEqual(old.solve([".#.E"]), Int32Array.of(NO_ROUTE, WALL, 1, 0));
  assert.deepEqual(old.fix(DOOR, { joinLifts: 1, allowCutOff: false, closedCost: null }), [
    "......E",
    ...DOOR.slice(1),
  ]);
  assert.equal(old.solve(["..", ".E"], { diagonals: 3, straightCost: 10, diagonalCost: 14, closedCost: 0 })[0], 1);
  assert.throws(() => old.solve(["..."]), { status: 2, message: /no exit/ });
});

test("ties", () => {
  assert.equal(firstStep(["..", ".E"]), DOWN);
  assert.equal(firstStep(["..", ".E"], { stepOrder: ["left", "right", "up", "down"] }), RIGHT);
  assert.equal(firstStep(["..", ".E"], { anyTies: true }), DOWN + RIGHT);
  assert.ok(!solve(["..?", ".#.", "..E"]).includes(FOREVER));
  assert.ok(solve(["..?", ".#.", "..E"], { anyTies: true }).includes(FOREVER));
});

test("diagonals, by name and by number", () => {
  const corners = [["..", ".E"], [".#", ".E"], [".#", "#E"]];
  ["never", "both-clear", "either-clear", "always"].forEach((name, number) => {
    for (const diagonals of [name, number])
      assert.deepEqual(
        corners.map((level) => firstStep(level, { diagonals }) === DOWN_RIGHT),
        [number > 0, number > 1, number > 2],
      );
  });
});

test("costs", () => {
  assert.equal(firstStep(["..", ".E"], { diagonals: "always", straightCost: 300, diagonalCost: 599 }), DOWN_RIGHT);
  assert.equal(firstStep(["..", ".E"], { diagonals: "always", straightCost: 300, diagonalCost: 601 }), DOWN);
  assert.equal(firstStep(["..", ".E"], { costs: [1, 65534, 65535, 1] }), RIGHT);
  assert.equal(firstStep(["..", ".E"], { costs: Float64Array.of(9, 1, 1, 2, 1).subarray(1) }), RIGHT);
  assert.equal(solve(DOOR, { closedCost: 1 })[0], 6);
  assert.equal(solve(DOOR, { closedCost: 2 ** 32 - 1 })[0], FOREVER);
});

test("cut-offs", () => {
  assert.equal(solve([".?E"])[0], 2);
  assert.equal(solve([".?E"], { allowCutOff: true })[0], FOREVER);
  assert.equal(gridplay.audit([".?E"], { allowCutOff: true })[0].seals, true);
  assert.deepEqual(gridplay.play([".?E"], { allowCutOff: true }, 0), {
    events: [{ kind: "close", cell: 1 }],
    loopStart: 1,
  });
});

test("gates", () => {
  assert.deepEqual([...gridplay.gates(["??.?"])], [1, 2, 0, 3]);
  assert.deepEqual([...gridplay.gates(["??.?"], { joinLifts: true })], [1, 1, 0, 2]);
  assert.deepEqual([...gridplay.gates(["??.?"], { gates: [2 ** 32 - 1, 0, 0, 2 ** 32 - 1] })], [1, 2, 0, 1]);
});

test("links", () => {
  assert.deepEqual(solve([".#.E"], { links: [{ source: 0, target: 2 }] }), [2, WALL, 1, 0]);
  const links = [{ source: 0, target: 2, cost: 3 }, { source: 0, target: 1 }, { source: 1, target: 2 }];
  for (const form of [links, Uint32Array.of(9, 0, 2, 3, 0, 1, 1, 1, 2, 1).subarray(1)]) {
    const steps = gridplay.steps(["..E."], { links: form, linksOnly: true });
    assert.deepEqual(steps, { cells: new Uint8Array(4), links: Uint8Array.of(0, 1, 1) });
  }
  assert.throws(() => solve([".#E"], { links: [links[0], links[1]] }), { status: 2, array: "links", index: 1 });
});

test("the play, and one move of it", () => {
  const { events, loopStart } = gridplay.play(DOOR, {}, 0), loop = events.slice(loopStart);
  assert.deepEqual(new Set(loop.map(({ kind }) => kind)), new Set(["step", "close", "open"]));
  assert.ok(loop.every(({ kind, cell }) => (kind === "step") === (cell !== 3)));
  assert.equal(gridplay.steps(DOOR).cells[2], LEFT + RIGHT);
  assert.deepEqual(gridplay.bestMove(DOOR, {}, gridplay.solve(DOOR), 2), {
    next: 1,
    setting: ["...#..E", ...DOOR.slice(1)],
  });
});

test("a long play arrives whole", () => {
  const { events, loopStart } = gridplay.play([`${".".repeat(70_000)}E`], {}, 0);
  assert.deepEqual([events.length, events.at(-1), loopStart], [70_000, { kind: "step", cell: 70_000 }, null]);
});

test("the audit and the fix, from every cell and from starts", () => {
  const [{ start, ...finding }, ...others] = gridplay.audit(DOOR);
  assert.deepEqual(
    [finding, others, solve(DOOR)[start]],
    [{ gate: 3, target: null, seals: false, detour: 8 }, [], FOREVER],
  );
  assert.equal(gridplay.audit(DOOR, {}, Uint8Array.of(5, 1))[0].start, 1);
  assert.deepEqual(gridplay.audit(DOOR, {}, [5]), []);
  assert.deepEqual(gridplay.fix(DOOR, {}, [5]), DOOR);
  assert.equal(gridplay.fix(DOOR, {}, [5, 1])[0], "......E");
});

test("the verdict", () => {
  const nothing = { isExploitable: false, start: null, target: null, strandedStart: null, moves: null };
  const safe = { ...nothing, kind: "safe", mostSteps: 4, gatesInPlay: 1, gateCount: 2 };
  assert.deepEqual(gridplay.check(["..?.E#?"]), safe);
  const { kind, isExploitable, start, strandedStart } = gridplay.check([...DOOR, "#######", "......."], {}, [30, 1]);
  assert.deepEqual([kind, isExploitable, start, strandedStart], ["no route", true, 1, 30]);
  assert.deepEqual(gridplay.check(DOOR, {}, [], { moves: true }).moves, gridplay.solve(DOOR));
  assert.throws(() => gridplay.check(DOOR, {}, [], { move: true }), /no field "move"/);
  assert.throws(() => gridplay.check(DOOR, {}, [8]), { array: "starts", index: 0 });
});

test("the exploit and its cues", () => {
  const { events, loopStart, ...info } = gridplay.exploit(DOOR, { anyTies: true }, [0]);
  assert.deepEqual(info, { start: 0, target: null, gate: 3, needsLuck: false, closeAt: [2], openAt: [7] });
  assert.deepEqual(new Set(events.slice(loopStart).map(({ kind }) => kind)), new Set(["step", "close", "open"]));
  const { needsLuck, closeAt, openAt } = gridplay.exploit(["..?", ".#.", "..E"], { anyTies: true });
  assert.deepEqual([needsLuck, closeAt, openAt], [true, null, null]);
  assert.equal(gridplay.exploit(DOOR, {}, [5]), null);
  const twins = [...DOOR, "#######", ...DOOR];
  assert.deepEqual([3, 31].map((gate) => gridplay.exploit(twins, {}, [], gate).gate), [3, 31]);
  assert.throws(() => gridplay.exploit(DOOR, {}, [], 0), { status: 2 });
  assert.throws(() => gridplay.exploit(DOOR, {}, [], 2 ** 32 - 1), /gate must be/);
});

test("a long exploit arrives whole", () => {
  const level = DOOR.map((row, y) => (y === 0 ? "." : "#").repeat(70_000) + row);
  const { events, loopStart } = gridplay.exploit(level, {}, [0]);
  assert.deepEqual([events[69_999], loopStart >= 70_000], [{ kind: "step", cell: 70_000 }, true]);
});

test("a chase in full", () => {
  const level = ["...#.", ".....", "E?.?."], rules = { chase: true, anyTies: true, closedCost: 1 };
  const { kind, target } = gridplay.check(level, rules);
  assert.equal(kind, "exploitable");
  for (const player of [target, gridplay.exploit(level, rules).target]) assert.match(level.join("")[player], /[.E]/);
  assert.equal(gridplay.check(gridplay.fix(level, rules), rules).kind, "safe");
  assert.throws(() => gridplay.solve(level, rules), { status: 2 });
});

test("a level as bytes", () => {
  const gridOf = (rows) => ({ cells: new TextEncoder().encode(`x${rows.join("")}`).subarray(1), width: 7 });
  const grid = gridOf(DOOR), moves = gridplay.solve(DOOR);
  assert.deepEqual(gridplay.solve(grid), moves);
  assert.deepEqual(gridplay.fix(grid), gridOf(gridplay.fix(DOOR)));
  assert.deepEqual(gridplay.bestMove(grid, {}, moves, 2).setting, gridOf(["...#..E", ...DOOR.slice(1)]));
  assert.throws(() => gridplay.check({ ...grid, width: 4 }), /21 cells, which do not make rows of 4/);
  assert.throws(() => gridplay.check({ ...grid, width: 0 }), /width must be/);
  assert.throws(() => gridplay.check(grid.cells), /cells: Uint8Array, width/);
  assert.throws(() => gridplay.check({ cells: Uint8Array.of(69, 0), width: 2 }), { array: "grid", index: 1 });
});

test("a detour past 32 bits", () => {
  const [{ detour }] = gridplay.audit(DOOR, { straightCost: 65535, costs: Array(21).fill(65535) });
  assert.equal(detour, 8 * 65535 * 65535);
});

test("the chase", () => {
  const [{ gate, target, detour }] = gridplay.chase(DOOR.map((row) => row.replace("E", ".")));
  assert.deepEqual([gate, Math.abs(target - gate), detour], [3, 1, 12]);
});

test("a bad rule is refused by name", () => {
  const link = { source: 0, target: 1 };
  for (const [rules, message] of [
    [{ diagonal: "always" }, /no field "diagonal"/],
    [Object.create({ cutOff: true }), /no field "cutOff"/],
    [new Map([["anyTies", true]]), /rules must be an object/],
    [[0], /rules must be an object/],
    [{ diagonals: "sometimes" }, /diagonals must be one of never, .* not "sometimes"/],
    [{ diagonals: 4 }, /diagonals/],
    [{ diagonals: true }, /diagonals/],
    [{ straightCost: 65537 }, /straightCost must be a whole number from 0 to 65535, not 65537/],
    [{ diagonalCost: 1.4 }, /diagonalCost .* not 1.4/],
    [{ closedCost: -1 }, /closedCost/],
    [{ closedCost: 2 ** 32 }, /closedCost/],
    [{ closedCost: "2" }, /closedCost/],
    [{ closedCost: NaN }, /closedCost/],
    ...["anyTies", "joinLifts", "allowCutOff", "linksOnly", "chase"]
      .map((name) => [{ [name]: "false" }, RegExp(`${name} must be true or false`)]),
    [{ stepOrder: "up" }, /stepOrder/],
    [{ stepOrder: ["up", "down", "left", "north"] }, /stepOrder\[3\]/],
    [{ stepOrder: ["up", "up", "left", "right"] }, /step_order/],
    [{ costs: [1, 1] }, /costs has 2 values, but the level has 3 cells/],
    [{ costs: [1, 65537, 1] }, /costs\[1\]/],
    [{ costs: [[1, 1, 1]] }, /costs\[0\]/],
    [{ costs: "111" }, /costs must be an array/],
    [{ gates: [0, 0.5, 0] }, /gates\[1\]/],
    [{ links: link }, /links must be an array/],
    [{ links: [[0, 1]] }, /links\[0\] must be an object/],
    [{ links: [link, { ...link, weight: 2 }] }, /links\[1\] has no field "weight"/],
    [{ links: [{ source: 0 }] }, /links\[0\].target/],
    [{ links: [{ ...link, cost: 1.5 }] }, /links\[0\].cost/],
    [{ links: Uint32Array.of(0, 1) }, /three for each link/],
  ]) assert.throws(() => gridplay.solve(["..E"], rules), { message });
});

test("a bad level or cell is refused", () => {
  const levels = [["..E", /array of rows/], [[], /no rows/], [[["E"]], /row 0/], [["E.", "."], /row 1/]];
  for (const [level, message] of levels) assert.throws(() => gridplay.solve(level), { message });
  assert.throws(() => gridplay.solve([".éE"]), { array: "grid", index: 1 });
  assert.throws(() => gridplay.solve(["..."]), { array: "", index: null });
  for (const cell of [0.5, -1, 2 ** 32, "0", undefined]) {
    assert.throws(() => gridplay.play(DOOR, {}, cell), /start must be/);
    assert.throws(() => gridplay.fix(DOOR, {}, [cell]), /starts\[0\] must be/);
    assert.throws(() => gridplay.bestMove(DOOR, {}, solve(DOOR), cell), /cell must be/);
  }
  assert.throws(() => gridplay.audit(DOOR, {}, 0), /starts must be an array/);
  assert.throws(() => gridplay.audit(DOOR, {}, [0, 8]), { array: "starts", index: 1 });
});

test("calls give their memory back, even when they fail", async (context) => {
  const instantiate = context.mock.method(WebAssembly, "instantiate"), own = await load();
  const { memory } = (await instantiate.mock.calls[0].result).instance.exports;
  const level = [`${".".repeat(9999)}E`], costs = Array(10_000).fill(1);
  const sizes = Array.from({ length: 100 }, () => {
    own.audit(level, { costs });
    assert.throws(() => own.solve(level, { costs, closedCost: -1 }));
    assert.throws(() => own.play(level, { costs }, 10_000));
    return memory.buffer.byteLength;
  });
  assert.equal(sizes.at(-1), sizes[10]);
});

// The page's questions. The library answers them all: this file only prepares the levels that it is asked about.

import { addressOf, levelAt } from "../level/address.mjs";
import * as library from "../gridplay.mjs";
import { widthOf, withTile } from "../level/level.mjs";
import { readLevel } from "../level/reading.mjs";

/** @import { Finding, Gridplay, Play, Rules } from "../gridplay.mjs" */
/** @import { Level, PackedRules } from "../level/level.mjs" */

/**
 * @typedef {ReturnType<typeof tasks.exploit>} Exploit
 * @typedef {ReturnType<typeof tasks.verdict>} Verdict
 * @typedef {typeof tasks} Tasks
 */

const { FOREVER, NO_ROUTE, UP, DOWN, LEFT, RIGHT, UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT } = library;

/** @type {Gridplay} */
let gridplay;

/** @param {Level} level @param {(cell: number) => string} tileFor @returns {Level} */
function withDoorsAs(level, tileFor) {
  const rows = level.rows.map((row, y) => row.replace(/\?/g, (_, x) => tileFor(y * row.length + x)));
  return { ...level, rows };
}

/** In a chase, the player's cell is the only exit. @param {Level} level @param {number | null} target */
function headingFor(level, target) {
  if (target === null) return level;
  return withTile({ ...level, rows: level.rows.map((row) => row.replaceAll("E", ".")) }, target, "E");
}

/** For each cell, the cells that the enemy can be made to step to. @param {Level} level @param {Rules} rules */
function forcedSteps(level, rules) {
  const steps = gridplay.steps(level.rows, rules);
  const width = widthOf(level);
  const links = /** @type {Uint32Array} */ (rules.links);
  const offsets = [
    [UP, -width], [DOWN, width], [LEFT, -1], [RIGHT, 1],
    [UP_LEFT, -width - 1], [UP_RIGHT, -width + 1], [DOWN_LEFT, width - 1], [DOWN_RIGHT, width + 1],
  ];
  /** @type {Map<number, number[]>} */
  const linked = new Map();
  steps.links.forEach((isForced, i) => {
    if (isForced) linked.set(links[3 * i], [...(linked.get(links[3 * i]) ?? []), links[3 * i + 1]]);
  });
  return (/** @type {number} */ cell) => offsets
    .filter(([direction]) => steps.cells[cell] & direction)
    .map(([, offset]) => cell + offset)
    .concat(linked.get(cell) ?? []);
}

/** @param {Uint32Array} links @param {(cell: number) => boolean} isWall */
function linksOffWalls(links, isWall) {
  return links.filter((_, i) => !isWall(links[i - (i % 3)]) && !isWall(links[i - (i % 3) + 1]));
}

/** A million objects would freeze the page as they arrived, and typed arrays do not. @param {Play} play */
function packed({ events, loopStart }) {
  if (loopStart === null) throw new Error("the play has no loop");
  const cells = Uint32Array.from(events, ({ cell }) => cell);
  const isStep = Uint8Array.from(events, ({ kind }) => Number(kind === "step"));
  return { cells, isStep, loopStart, loop: cells.filter((_, event) => event >= loopStart && isStep[event]) };
}

/**
 * Throws if the library refuses the level's rules. It needs no exit, which can be painted later.
 * @param {Level} level
 */
function checked(level) {
  gridplay.gates(level.rows, level.rules);
  return level;
}

/** The command lists every door's cells. Where a rule says the same, the visitor can change it. @param {Level} level */
function withDoorsByRule(level) {
  const gates = gridplay.gates(level.rows, level.rules);
  if (!level.rules.gates || level.rules.linksOnly) return level;
  for (const simpler of [{ gates: undefined, joinLifts: true }, { gates: undefined }, { joinLifts: true }]) {
    const rules = { ...level.rules, ...simpler };
    if (gridplay.gates(level.rows, rules).every((gate, cell) => gate === gates[cell])) return { ...level, rules };
  }
  return level;
}

const tasks = {
  /** @param {string | Blob} source @param {PackedRules} rules */
  read: async (source, rules) => withDoorsByRule(await readLevel(source, rules)),
  open: async (/** @type {string} */ hash) => checked(await levelAt(hash)),
  address: addressOf,

  /** @param {Level} level */
  verdict({ rows, rules, spawns, chase }) {
    const gates = gridplay.gates(rows, rules), moves = chase ? new Int32Array() : gridplay.solve(rows, rules);
    const fromStarts = spawns.length > 0 && !chase ? Int32Array.from(spawns, (spawn) => moves[spawn]) : moves;
    /** @type {(values: Int32Array, wanted: number) => number} */
    const count = (values, wanted) => values.reduce((sum, value) => sum + Number(value === wanted), 0);
    return {
      gates,
      moves,
      endlessCells: count(moves, FOREVER),
      endlessStarts: count(fromStarts, FOREVER),
      strandedStarts: count(fromStarts, NO_ROUTE),
      mostSteps: fromStarts.reduce((most, value) => Math.max(most, value), 0),
      hasDoors: gates.some(Boolean),
      doorsHaveRoute: moves.some((value, cell) => gates[cell] !== 0 && value !== NO_ROUTE),
    };
  },

  /** @param {Level} level */
  findings: ({ rows, rules, spawns, chase }) =>
    chase ? gridplay.chase(rows, rules) : gridplay.audit(rows, rules, spawns),

  /**
   * The play with one finding's door alone, or else with every door.
   * @param {Level} level @param {Finding} [finding]
   */
  exploit(level, finding) {
    const gates = gridplay.gates(level.rows, level.rules), target = finding?.target ?? null;
    const inPlay = withDoorsAs(level, (cell) => (!finding || gates[cell] === gates[finding.gate] ? "?" : "."));
    const { rows, rules } = headingFor(inPlay, target), moves = gridplay.solve(rows, rules);
    const start = level.spawns.find((spawn) => moves[spawn] === FOREVER) ?? finding?.start ?? moves.indexOf(FOREVER);
    // A loop in the fixed order is one that the visitor can repeat by hand.
    const inOrder = gridplay.play(rows, { ...rules, anyTies: false }, start), needsTies = inOrder.loopStart === null;
    return { ...packed(needsTies ? gridplay.play(rows, rules, start) : inOrder), start, target, moves, needsTies };
  },

  /**
   * The level's rows after the fix, and the first cell of each door that it holds open.
   * @param {Level} level @param {Finding[]} findings
   */
  fix(level, findings) {
    const gates = gridplay.gates(level.rows, level.rules), atFault = new Set(findings.map(({ gate }) => gates[gate]));
    const rows = level.chase
      ? withDoorsAs(level, (cell) => (atFault.has(gates[cell]) ? "." : "?")).rows
      : gridplay.fix(level.rows, level.rules, level.spawns);
    /** @type {Map<number, number>} */
    const held = new Map(), tiles = rows.join("");
    gates.forEach((gate, cell) => {
      if (gate !== 0 && tiles[cell] !== "?" && !held.has(gate)) held.set(gate, cell);
    });
    return { rows, doors: [...held.values()] };
  },

  /**
   * The enemy's way on from `start` while these doors are shut, up to an exit or the first one that he forces.
   * It is empty if he has no route.
   *
   * The library has no call for one setting of the doors. But if the shut doors are made one, there are only
   * two settings, so of the steps that can be forced, any that he does not take with it open is the one wanted.
   * @param {Level} level @param {Set<number>} shut @param {number} start @param {number | null} target
   */
  route(level, shut, start, target) {
    const gates = gridplay.gates(level.rows, level.rules);
    const isShut = (/** @type {number} */ cell) => shut.has(gates[cell]);
    const { closedCost, links } = level.rules, rules = { ...level.rules, anyTies: false, gates: gates.map(() => 1) };
    const shutRules = links && !closedCost ? { ...rules, links: linksOffWalls(links, isShut) } : rules;
    const shutTile = closedCost ? "?" : "#", heading = headingFor(level, target);
    const whenOpen = forcedSteps(withDoorsAs(heading, () => "."), rules);
    const forced = forcedSteps(withDoorsAs(heading, (cell) => (isShut(cell) ? shutTile : ".")), shutRules);
    const route = [];
    for (let cell = start; !isShut(cell) && forced(cell).length > 0; route.push(cell)) {
      const [open] = whenOpen(cell);
      cell = forced(cell).find((next) => next !== open) ?? open;
    }
    return route;
  },
};

const loaded = library.load().then((instance) => (gridplay = instance));

onmessage = async ({ data: { task, args } }) => {
  try {
    await loaded;
    postMessage({ answer: await Reflect.apply(tasks[/** @type {keyof Tasks} */ (task)], tasks, args) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};

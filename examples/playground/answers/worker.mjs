// The page's questions. The library answers them all: this file only prepares the levels that it is asked about.

import { FOREVER, NO_ROUTE, load } from "../gridplay.mjs";
import { addressOf, hashIn, levelAt } from "../level/address.mjs";
import { withTile } from "../level/level.mjs";
import { readLevel, textOf } from "../level/reading.mjs";
import { reachedFromSpawns } from "./reach.mjs";

/** @import { Gridplay, PlayEvent, Rules } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */

/**
 * @typedef {ReturnType<typeof tasks.exploit>} Exploit
 * @typedef {ReturnType<typeof tasks.verdict>} Verdict
 * @typedef {typeof tasks} Tasks
 */

/** @type {Gridplay} */
let gridplay;

/** In a chase, the player's cell is the only exit. @param {Level} level @param {number | null} target */
function headingFor(level, target) {
  if (target === null) return level;
  const rows = level.rows.map((row) => row.replaceAll("E", "."));
  return withTile({ ...level, rows, rules: { ...level.rules, chase: false } }, target, "E");
}

/**
 * A million objects would freeze the page as they arrived, and typed arrays do not.
 * @param {PlayEvent[]} events @param {number} loopStart
 */
function packed(events, loopStart) {
  const cells = Uint32Array.from(events, ({ cell }) => cell);
  const isStep = Uint8Array.from(events, ({ kind }) => Number(kind === "step"));
  return { cells, isStep, loop: cells.filter((_, event) => event >= loopStart && isStep[event]) };
}

/** @param {Int32Array} moves @param {number[]} spawns */
function countsOf(moves, spawns) {
  const fromStarts = spawns.length > 0 ? Int32Array.from(spawns, (spawn) => moves[spawn]) : moves;
  /** @type {(values: Int32Array, wanted: number) => number} */
  const count = (values, wanted) => values.reduce((sum, value) => sum + Number(value === wanted), 0);
  return {
    endlessCells: count(moves, FOREVER),
    endlessStarts: count(fromStarts, FOREVER),
    strandedStarts: count(fromStarts, NO_ROUTE),
  };
}

/**
 * Throws if the library refuses the level's rules. It needs no exit, which can be painted later.
 * @param {Level} level
 */
function checked(level) {
  gridplay.gates(level.rows, level.rules);
  return level;
}

/** Those of `doors` whose cells do not all touch, and 0 elsewhere. @param {string[]} rows @param {Uint32Array} doors */
function leversAmong(rows, doors) {
  const pieces = gridplay.gates(rows, { joinLifts: true }), pieceOf = new Map(), levers = new Set();
  doors.forEach((door, cell) => {
    if (pieceOf.has(door) && pieceOf.get(door) !== pieces[cell]) levers.add(door);
    pieceOf.set(door, pieces[cell]);
  });
  return doors.map((door) => (levers.has(door) ? door : 0));
}

/** The command lists every door's cells. Where a rule says the same, the visitor can change it. @param {Level} level */
function withDoorsByRule(level) {
  const { rows, rules: { gates: listed, linksOnly } } = level;
  if (!listed || linksOnly) return level;
  const doors = gridplay.gates(rows, { gates: listed }), apart = { gates: undefined, joinLifts: false };
  const simplest = [{ gates: undefined }, apart, { gates: leversAmong(rows, doors) }].find((simpler) =>
    gridplay.gates(rows, { ...level.rules, ...simpler }).every((door, cell) => door === doors[cell]));
  return { ...level, rules: { ...level.rules, ...(simplest ?? { joinLifts: false }) } };
}

const tasks = {
  /** @param {string | Blob} source @param {Rules} choices */
  async read(source, choices) {
    const text = await textOf(source), hash = hashIn(text);
    return checked(hash ? await levelAt(hash, choices) : withDoorsByRule(readLevel(text, choices)));
  },

  /** @param {string} hash @param {Rules} choices */
  open: async (hash, choices) => checked(await levelAt(hash, choices)),

  address: addressOf,

  /** @param {Level} level */
  verdict({ rows, rules, spawns }) {
    const verdict = gridplay.check(rows, rules, spawns, { moves: !rules.chase });
    const counts = countsOf(verdict.moves ?? new Int32Array(), spawns);
    return { ...verdict, counts, gates: gridplay.gates(rows, rules) };
  },

  /** @param {Level} level */
  findings: ({ rows, rules, spawns }) => gridplay.audit(rows, rules, spawns),

  /** @param {Level} level */
  reach: (level) => reachedFromSpawns(level, gridplay.steps(level.rows, level.rules)),

  /**
   * With the door on one cell, or with whichever suit. In a chase, `moves` are those towards the player.
   * @param {Level} level @param {number} [gate]
   */
  exploit(level, gate) {
    const exploit = gridplay.exploit(level.rows, level.rules, level.spawns, gate);
    if (!exploit) throw new Error("no exploit was found");
    const { events, ...info } = exploit, { rows, rules } = headingFor(level, info.target);
    const moves = level.rules.chase ? gridplay.solve(rows, rules) : null;
    return { ...info, ...packed(events, info.loopStart), moves };
  },

  /** The rows after the fix, and each held door's first cell, by the door's number. @param {Level} level */
  fix({ rows, rules, spawns }) {
    const fixed = gridplay.fix(rows, rules, spawns), tiles = fixed.join("");
    /** @type {Map<number, number>} */
    const held = new Map();
    gridplay.gates(rows, rules).forEach((gate, cell) => {
      if (gate !== 0 && tiles[cell] !== "?" && !held.has(gate)) held.set(gate, cell);
    });
    return { rows: fixed, held };
  },

  /**
   * The enemy's way on from `start` while these doors are shut. It is empty if he has no route.
   * @param {Level} level @param {Set<number>} shut @param {number} start @param {number | null} target
   */
  route(level, shut, start, target) {
    const { rows, rules } = headingFor(level, target);
    return gridplay.route(rows, rules, gridplay.gates(rows, rules).map((gate) => Number(shut.has(gate))), start);
  },
};

const loaded = load().then((instance) => (gridplay = instance));

onmessage = async ({ data: { task, args } }) => {
  try {
    await loaded;
    postMessage({ answer: await Reflect.apply(tasks[/** @type {keyof Tasks} */ (task)], tasks, args) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};

// Levels from outside: rows of text, a line of `gridplay level --json`, or an address's JSON.
// The rules' own values are left for the library to check.

import { MAX_CELLS, plainLevel } from "./level.mjs";

/** @import { Rules } from "../gridplay.mjs" */
/** @import { Level, PackedRules } from "./level.mjs" */

export const MAX_BYTES = 64 << 20;
const MAX_SIDE = 65_536, MAX_U16 = 0xffff, MAX_U32 = 0xffffffff;

const SAMPLE = `
  #################
  #.....#.....#...#
  #.S...?.....?.E.#
  #.....#.....#...#
  #.....###?###...#
  ##.####.....##.##
  #...............#
  #.....#.....#...#
  #################`;

/** @param {unknown} condition @param {string} message @returns {asserts condition} */
function need(condition, message) {
  if (!condition) throw new Error(message);
}

/** @param {string} name @param {unknown} value @returns {any[]} */
function list(name, value) {
  need(Array.isArray(value), `"${name}" should be a list.`);
  return value;
}

/** @param {string} name @param {unknown} values @param {number} most @returns {number[]} */
function numbers(name, values, most, least = 0) {
  const fits = (/** @type {number} */ value) => Number.isInteger(value) && value >= least && value <= most;
  need(Array.isArray(values) && values.every(fits), `"${name}" should hold whole numbers from ${least} to ${most}.`);
  return values;
}

/** @param {unknown} warnings @returns {string[]} */
function checkedWarnings(warnings) {
  need(Array.isArray(warnings) && warnings.every((each) => typeof each === "string"), '"warnings" should be texts.');
  return warnings;
}

/** @param {unknown} rows @param {(y: number) => string} nameOf @returns {string[]} */
function checkedRows(rows, nameOf = (y) => `Row ${y + 1}`, stranger = /[^.#?E]/u) {
  need(Array.isArray(rows) && rows.every((row) => typeof row === "string") && rows[0], "It has no rows of cells.");
  const cols = rows[0].length;
  need(
    rows.length * cols <= MAX_CELLS && Math.max(rows.length, cols) <= MAX_SIDE,
    `It is ${cols} by ${rows.length} cells, and this page takes 2048 by 2048. The command gridplay level takes more.`,
  );
  for (const [y, row] of rows.entries()) {
    const found = stranger.exec(row);
    if (found)
      throw new Error(`${nameOf(y)}, cell ${found.index + 1}: ${JSON.stringify(found[0])} is none of . # ? E S`);
    need(row.length === cols, `${nameOf(y)} has ${row.length} cells, but the first row has ${cols}.`);
  }
  return rows;
}

/** @param {unknown} origin */
function checkedOrigin(origin) {
  need(list("origin", origin).length === 2, '"origin" should be an X and a Y.');
  return numbers("origin", origin, MAX_U32, -MAX_U32);
}

/** @param {Level} level */
function withSpawnsChecked(level) {
  const tiles = level.rows.join("");
  need(numbers("spawns", level.spawns, tiles.length - 1).every((cell) => tiles[cell] !== "#"), "A spawn is on a wall.");
  return level;
}

/** Cells stand side by side, or are all parted by spaces or commas. @param {string} line */
function cellsOf(line) {
  const row = line.trim().replace(/[,;]$/, ""), parts = row.split(/\s*[,;]\s*|\s+/);
  return parts.every((part) => part.length === 1) ? parts.join("") : row;
}

/** @param {string} text @param {Rules} choices */
function textLevel(text, choices) {
  const lines = text.trimEnd().split(/\r\n?|\n/), first = Math.max(0, lines.findIndex((line) => line.trim()));
  const rows = checkedRows(lines.slice(first).map(cellsOf), (y) => `Line ${first + y + 1}`, /[^.#?EeS]/u);
  const spawns = Array.from(rows.join("").matchAll(/S/g), ({ index }) => index);
  return plainLevel(rows.map((row) => row.replaceAll("S", ".").replaceAll("e", "E")), spawns, choices);
}

/** The command states a diagonal's cost even where it only follows the straight one. @param {any} rules */
const ownDiagonalCost = (rules) => (rules.diagonal_cost === rules.straight_cost ? undefined : rules.diagonal_cost);

/** A staggered map's links do not say which are diagonals, so they must all follow one cost. @param {any} rules */
function stepCostOf(rules) {
  const hasOneCost = rules.diagonals === "never" || ownDiagonalCost(rules) === undefined;
  return rules.links_only && hasOneCost ? numbers("straight_cost", [rules.straight_cost], MAX_U16, 1)[0] : undefined;
}

/** @param {any} line @param {number} cells @param {(xy: unknown) => number} cellAt @returns {PackedRules} */
function commandRules({ rules, costs, doors, links }, cells, cellAt) {
  const gates = new Uint32Array(cells);
  list("doors", doors).forEach((door, i) => list("doors", door).forEach((xy) => (gates[cellAt(xy)] = i + 1)));
  const linkWords = list("links", links).flatMap((link) => [
    cellAt(list("links", link)),
    cellAt(link.slice(2)),
    link[4],
  ]);
  const gridRules = {
    stepOrder: rules.step_order,
    diagonals: rules.diagonals,
    straightCost: rules.straight_cost,
    diagonalCost: ownDiagonalCost(rules),
    joinLifts: !rules.separate_doors,
    costs: costs ? Uint16Array.from(numbers("costs", list("costs", costs).flat(), MAX_U16)) : undefined,
  };
  return {
    ...(rules.links_only ? { linksOnly: true } : gridRules),
    gates,
    links: linkWords.length > 0 ? Uint32Array.from(numbers("links", linkWords, MAX_U32)) : undefined,
    anyTies: rules.any_ties,
    allowCutOff: rules.allow_cut_off,
    closedCost: rules.closed_cost,
    chase: rules.chase === true,
  };
}

/** @param {any} line */
function legWarning({ route }) {
  if (!route) return [];
  return [`this is the leg "${list("route", route).join(" to ")}" alone, so its fix may not hold for the others`];
}

/** @param {any} line @param {Rules} choices @returns {Level} */
function commandLevel(line, choices) {
  need(
    line.grid && line.rules,
    "This JSON is not from gridplay level --json. Run that on an editor's file, and paste what it prints.",
  );
  need(line.doors, "This line does not list its doors. Make it again with gridplay 0.3 or later.");
  const grid = checkedRows(line.grid), cols = grid[0].length, origin = checkedOrigin(line.origin);
  /** @param {unknown} xy */
  function cellAt(xy) {
    const [x, y] = Array.isArray(xy) ? origin.map((start, axis) => xy[axis] - start) : [];
    need(grid[y]?.[x], "It names a cell that is not on its grid.");
    return y * cols + x;
  }
  const heldOpen = new Set(list("accepted", line.accepted).flat().map(cellAt));
  return withSpawnsChecked({
    rows: grid.map((row, y) => row.replace(/\?/g, (door, x) => (heldOpen.has(y * cols + x) ? "." : door))),
    spawns: list("spawns", line.spawns).map(cellAt),
    origin,
    rules: commandRules(line, grid.length * cols, cellAt),
    stepCost: stepCostOf(line.rules),
    warnings: [...legWarning(line), ...checkedWarnings(line.warnings ?? [])],
    choices,
  });
}

/** @param {string} text */
function parsed(text) {
  const levels = text.match(/^\{"file"/gm)?.length ?? 0;
  need(levels < 2, `It holds ${levels} levels, one on each line. Paste just one line.`);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error("It starts like JSON, but is damaged or cut short.", { cause });
  }
}

/** @param {string | Blob} source */
export async function textOf(source) {
  const blob = new Blob([source]);
  need(blob.size <= MAX_BYTES, "It is larger than 64 MiB.");
  return blob.text();
}

/** @param {string} text @param {Rules} choices */
export function readLevel(text, choices) {
  const start = text.trimStart()[0];
  need(start !== "<", "This looks like an editor's file. Run gridplay level --json on it, and paste what that prints.");
  need(!text.includes("\0"), "It is not UTF-8 text.");
  return start === "{" ? commandLevel(parsed(text), choices) : textLevel(text, choices);
}

/** Format 1 of the address. @param {any} stored @param {Rules} choices @returns {Level} */
export function storedLevel(stored, choices) {
  const { rows, spawns = [], origin = [0, 0], chase = false, rules = {}, stepCost, warnings = [], ...unknown } =
    stored ?? {};
  const [stranger] = Object.keys(unknown);
  need(stranger === undefined, `It has "${stranger?.slice(0, 40)}", which needs a newer copy of this page.`);
  need(typeof chase === "boolean" && rules?.constructor === Object, 'Its "chase" or its "rules" is of the wrong kind.');
  const arrays = {
    costs: rules.costs && Uint16Array.from(numbers("costs", rules.costs, MAX_U16)),
    gates: rules.gates && Uint32Array.from(numbers("gates", rules.gates, MAX_U32)),
    links: rules.links && Uint32Array.from(numbers("links", rules.links, MAX_U32)),
  };
  return withSpawnsChecked({
    rows: checkedRows(rows),
    spawns,
    origin: checkedOrigin(origin),
    rules: { chase, ...rules, ...arrays, anyTies: rules.anyTies ?? true },
    stepCost: stepCost === undefined ? undefined : numbers("stepCost", [stepCost], MAX_U16, 1)[0],
    warnings: checkedWarnings(warnings),
    choices,
  });
}

/** @param {Rules} choices */
export const sampleLevel = (choices) => textLevel(SAMPLE, choices);

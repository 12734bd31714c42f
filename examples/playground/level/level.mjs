// The level as the page holds it, and the edits to it. An edit makes a new level, so undoing is easy.

/** @import { Rules } from "../gridplay.mjs" */

/**
 * @typedef {Rules & { links?: Uint32Array, costs?: Uint16Array, gates?: Uint32Array }} PackedRules
 *   Typed arrays pass to a worker quickly.
 * @typedef {object} Level
 * @property {string[]} rows
 * @property {number[]} spawns Cells. With none, every cell is checked.
 * @property {number[]} origin What the level's editor calls its top left cell, as X and Y.
 * @property {PackedRules} rules
 * @property {number} [stepCost] Where links are the only steps, what a straight one costs, if that is known.
 * @property {string[]} warnings What the command said as it read the level.
 * @property {Rules} choices The rules that the visitor has set. They pass on to the next level.
 */

export const MAX_CELLS = 2048 * 2048;
const DEFAULT_RULES = { anyTies: true, joinLifts: true };

/** @param {Level} level */
export const widthOf = (level) => level.rows[0].length;

/** @param {Level} level @param {number} cell */
export const xyOf = (level, cell) => [cell % widthOf(level), Math.floor(cell / widthOf(level))];

/** @param {Level} level @param {number} cell */
export function tileAt(level, cell) {
  const [x, y] = xyOf(level, cell);
  return level.rows[y][x];
}

/** A cell as its editor names it. @param {Level} level @param {number} cell */
export const placeOf = (level, cell) => xyOf(level, cell).map((at, axis) => at + level.origin[axis]).join(",");

/** @param {Level} level */
export const hasExit = (level) => level.rows.some((row) => row.includes("E"));

/** The nearest door within `reach` cells each way. @param {Level} level @param {number} cell @param {number} reach */
export function nearestDoor(level, cell, reach) {
  const [x, y] = xyOf(level, cell), near = [];
  for (let dy = -reach; dy <= reach; dy++)
    for (let dx = -reach; dx <= reach; dx++)
      if (level.rows[y + dy]?.[x + dx] === "?")
        near.push({ door: cell + dy * widthOf(level) + dx, distance: Math.hypot(dx, dy) });
  return near.sort((a, b) => a.distance - b.distance).at(0)?.door;
}

/**
 * A level that brings no rules of its own.
 * @param {string[]} rows @param {number[]} spawns @param {Rules} choices @returns {Level}
 */
export function plainLevel(rows, spawns, choices) {
  const rules = /** @type {PackedRules} */ ({ ...DEFAULT_RULES, ...choices });
  return { rows, spawns, origin: [0, 0], rules, warnings: [], choices };
}

/** @param {number} cols @param {number} rows @param {Rules} choices */
export function emptyLevel(cols, rows, choices) {
  const floor = plainLevel(Array(rows).fill(".".repeat(cols)), [0], choices);
  return withTile(floor, rows * cols - 1, "E");
}

/** @param {Level} level @param {number} cell @param {string} tile @returns {Level} */
export function withTile(level, cell, tile) {
  const [x, y] = xyOf(level, cell), rows = [...level.rows];
  rows[y] = rows[y].slice(0, x) + tile + rows[y].slice(x + 1);
  return { ...level, rows };
}

/** @param {Uint32Array} links @param {number} cell */
function linksAvoiding(links, cell) {
  const kept = new Uint32Array(links.length);
  let length = 0;
  for (let i = 0; i < links.length; i += 3) {
    if (links[i] === cell || links[i + 1] === cell) continue;
    for (let field = 0; field < 3; field++) kept[length++] = links[i + field];
  }
  return kept.slice(0, length);
}

/**
 * A painted cell is plain: it has no cost or lever of its own.
 * @param {Level} level @param {number} cell @param {string} tile
 */
function withPlainTile(level, cell, tile) {
  const rules = { ...level.rules };
  if (rules.costs && rules.costs[cell] !== 1) rules.costs = rules.costs.with(cell, 1);
  if (rules.gates?.[cell]) rules.gates = rules.gates.with(cell, 0);
  if (rules.links && tile === "#") rules.links = linksAvoiding(rules.links, cell);
  const spawns = level.spawns.filter((spawn) => tile !== "#" || spawn !== cell);
  return { ...withTile(level, cell, tile), rules, spawns };
}

/**
 * Returns the same level if nothing changes.
 * @param {Level} level @param {number} cell @param {string} brush A tile, or "spawn" to add or remove one.
 * @returns {Level}
 */
export function painted(level, cell, brush) {
  const tile = tileAt(level, cell);
  if (brush !== "spawn") return brush === tile ? level : withPlainTile(level, cell, brush);
  if (level.spawns.includes(cell)) return { ...level, spawns: level.spawns.filter((spawn) => spawn !== cell) };
  return { ...(tile === "#" ? withPlainTile(level, cell, ".") : level), spawns: [...level.spawns, cell] };
}

/** @param {Level} level */
export function asText(level) {
  const tiles = level.rows.map((row) => [...row]);
  for (const [x, y] of level.spawns.map((spawn) => xyOf(level, spawn))) if (tiles[y][x] === ".") tiles[y][x] = "S";
  return tiles.map((row) => `${row.join("")}\n`).join("");
}

// Follows the steps that the library says can be forced, to see where they lead from the spawns.

import { DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, RIGHT, UP, UP_LEFT, UP_RIGHT } from "../gridplay.mjs";
import { widthOf } from "../level/level.mjs";

/** @import { Steps } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */

/** For each cell, the cells that those steps lead to. @param {Level} level @param {Steps} steps */
function stepsFrom(level, steps) {
  const width = widthOf(level), links = level.rules.links ?? [];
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

/** A 1 for each cell that is reached. @param {Level} level @param {Steps} steps */
export function reachedFromSpawns(level, steps) {
  const reached = new Uint8Array(steps.cells.length), next = stepsFrom(level, steps), waiting = [...level.spawns];
  for (let cell; (cell = waiting.pop()) !== undefined; reached[cell] = 1)
    if (!reached[cell]) waiting.push(...next(cell));
  return reached;
}

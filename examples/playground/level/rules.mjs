// A level's rules: how the visitor's choices change them, and how they are put in words.

/** @import { Rules } from "../gridplay.mjs" */
/** @import { Level, PackedRules } from "./level.mjs" */

const MAX_LINK_COST = 0xffffffff;
export const DIAGONALS = ["never", "both-clear", "either-clear", "always"];
const DIAGONALS_IN_WORDS = ["", "diagonals that cut no corner", "diagonals that cut one corner", "diagonals always"];
export const DIRECTIONS = ["up", "down", "left", "right"];

/** It is not known for some levels whose links are their only steps. @param {Level} level */
export const straightCostOf = ({ rules, stepCost }) => (rules.linksOnly ? stepCost : rules.straightCost || 1);

/** Its place in `DIAGONALS`. @param {Rules} rules */
export const diagonalsOf = ({ diagonals }) =>
  typeof diagonals === "string" ? DIAGONALS.indexOf(diagonals) : diagonals ?? 0;

/** A link costs so many straight steps, as it does in the command. @param {Level} level @param {number} cost */
function withStraightCost(level, cost) {
  const before = straightCostOf(level) ?? cost;
  /** @type {(old: number) => number} */
  const rescaled = (old) => Math.max(1, Math.min(MAX_LINK_COST, Math.round((old * cost) / before)));
  const rules = { ...level.rules, links: level.rules.links?.map((word, i) => (i % 3 === 2 ? rescaled(word) : word)) };
  return rules.linksOnly ? { ...level, rules, stepCost: cost } : { ...level, rules: { ...rules, straightCost: cost } };
}

/** @param {Level} level @param {Rules} choice @returns {Level} */
export function withChoice(level, choice) {
  const { straightCost, ...others } = choice;
  const rules = /** @type {PackedRules} */ ({ ...level.rules, ...others });
  const next = { ...level, rules, choices: { ...level.choices, ...choice } };
  return straightCost ? withStraightCost(next, straightCost) : next;
}

/** @param {Level} level */
export function rulesInWords(level) {
  const { rules } = level, straightCost = straightCostOf(level) ?? 1;
  const diagonals = DIAGONALS_IN_WORDS[diagonalsOf(rules)];
  const order = rules.linksOnly ? "of the links" : (rules.stepOrder ?? DIRECTIONS).join(", ");
  return [
    rules.chase ? "enemies chase the player" : "enemies head for an exit",
    rules.anyTies ? "any cheapest route" : `ties in the order ${order}`,
    straightCost > 1 && `a straight step costs ${straightCost}`,
    diagonals && `${diagonals}, costing ${rules.diagonalCost || straightCost}`,
    rules.costs && "the level's costs",
    rules.links && (rules.linksOnly ? "the level's own steps" : "the level's teleporters"),
    rules.gates ? "the level's doors that move as one" : !rules.joinLifts && "touching doors move apart",
    rules.closedCost ? `shut doors cost ${rules.closedCost} more` : "shut doors block",
    rules.allowCutOff ? "enemies may be sealed in" : "a route must stay open",
  ].filter(Boolean).join("; ");
}

/** Whether the rules that came with the level differ from one that the visitor chose. @param {Level} level */
export const overrulesChoices = (level) => rulesInWords(level) !== rulesInWords(withChoice(level, level.choices));

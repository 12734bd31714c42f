// The form for the rules.

import { element, write } from "../elements.mjs";
import { counted } from "../answers/report.mjs";

/** @import { Direction, Rules } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */

const DIRECTIONS = ["up", "down", "left", "right"], DIAGONALS = ["never", "both-clear", "either-clear", "always"];

const form = /** @type {HTMLFormElement} */ (element("rules"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string[]} items @returns {string[][]} */
function orders(items) {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/** @param {Level} level */
export function showRules({ rules, chase }) {
  field("goal").value = chase ? "player" : "exit";
  field("ties").value = rules.anyTies ? "any" : "order";
  field("stepOrder").value = (rules.stepOrder ?? DIRECTIONS).join(", ");
  field("diagonals").value = typeof rules.diagonals === "string" ? rules.diagonals : DIAGONALS[rules.diagonals ?? 0];
  field("straightCost").valueAsNumber = rules.straightCost || 1;
  field("diagonalCost").valueAsNumber = rules.diagonalCost || rules.straightCost || 1;
  field("closedCost").valueAsNumber = rules.closedCost ?? 0;
  field("joinLifts").checked = Boolean(rules.joinLifts);
  field("allowCutOff").checked = Boolean(rules.allowCutOff);
  field("stepOrder").disabled = Boolean(rules.anyTies);
  field("diagonalCost").disabled = field("diagonals").value === "never";
  field("grid").disabled = Boolean(rules.linksOnly);

  const carried = [
    rules.costs && "costs of cells",
    rules.gates && "doors that move as one",
    rules.links && counted(rules.links.length / 3, "link") + (rules.linksOnly ? ", which are its only steps" : ""),
  ].filter(Boolean);
  write("carried", carried.length > 0 ? `This level also came with: ${carried.join("; ")}.` : "");
}

/** @param {Level} level @returns {Level} */
function withChosenRules(level) {
  const gridRules = {
    stepOrder: /** @type {Direction[]} */ (field("stepOrder").value.split(", ")),
    diagonals: /** @type {Rules["diagonals"]} */ (field("diagonals").value),
    straightCost: field("straightCost").valueAsNumber,
    diagonalCost: field("diagonalCost").disabled ? undefined : field("diagonalCost").valueAsNumber,
    joinLifts: field("joinLifts").checked,
  };
  const rules = {
    ...level.rules,
    ...(level.rules.linksOnly ? {} : gridRules),
    anyTies: field("ties").value === "any",
    closedCost: field("closedCost").valueAsNumber,
    allowCutOff: field("allowCutOff").checked,
  };
  return { ...level, rules, chase: field("goal").value === "player" };
}

/** @param {(edit: (level: Level) => Level) => void} onChange */
export function watchRules(onChange) {
  field("stepOrder").append(...orders(DIRECTIONS).map((order) => new Option(order.join(", "))));
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => form.reportValidity() && onChange(withChosenRules);
}

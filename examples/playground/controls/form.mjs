// The form for the rules. It always shows those in force, and each field changes only the rule that it is named for.

import { counted, element, notify, write } from "../elements.mjs";
import { DIAGONALS, DIRECTIONS, diagonalsOf, rulesInWords, straightCostOf } from "../level/rules.mjs";

/** @import { Rules } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */

const form = /** @type {HTMLFormElement} */ (element("rules"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string[]} items @returns {string[][]} */
function orders(items) {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));
}

/** @param {Level} level */
function fillFields(level) {
  const { rules } = level, straightCost = String(straightCostOf(level) ?? "");
  field("chase").value = rules.chase ? "player" : "exit";
  field("anyTies").value = rules.anyTies ? "any" : "order";
  field("stepOrder").value = (rules.stepOrder ?? DIRECTIONS).join(", ");
  field("diagonals").value = DIAGONALS[diagonalsOf(rules)];
  field("straightCost").value = straightCost;
  // While it is empty, it follows the straight cost.
  Object.assign(field("diagonalCost"), { value: rules.diagonalCost || "", placeholder: straightCost });
  field("closedCost").valueAsNumber = rules.closedCost ?? 0;
  field("joinLifts").checked = Boolean(rules.joinLifts);
  field("allowCutOff").checked = Boolean(rules.allowCutOff);

  field("stepOrder").disabled = Boolean(rules.anyTies || rules.linksOnly);
  field("diagonals").disabled = field("joinLifts").disabled = Boolean(rules.linksOnly);
  field("straightCost").disabled = straightCost === "";
  field("diagonalCost").disabled = diagonalsOf(rules) === 0;
}

/** @param {Level} level */
export function showRules(level) {
  const { costs, gates, links, linksOnly } = level.rules;
  const carried = [
    costs && "costs of cells",
    gates && "doors that move as one",
    links && counted(links.length / 3, "link") + (linksOnly ? ", which are its only steps" : ""),
  ].filter(Boolean);
  const fixedCosts = straightCostOf(level) ? "" : " To change what they cost, run the command again.";
  fillFields(level);
  write("carried", carried.length > 0 ? `This level also came with: ${carried.join("; ")}.${fixedCosts}` : "");
  write("rules-line", `Rules: ${rulesInWords(level)}.`);
}

/** @param {HTMLInputElement} input */
function ruleIn({ name, type, value, checked }) {
  if (type === "checkbox") return checked;
  if (type === "number") return value === "" ? undefined : Number(value);
  if (name === "chase") return value === "player";
  if (name === "anyTies") return value === "any";
  return name === "stepOrder" ? value.split(", ") : value;
}

/** @param {() => Level} currentLevel @param {(choice: Rules) => void} onChoice */
export function watchRules(currentLevel, onChoice) {
  field("stepOrder").append(...orders(DIRECTIONS).map((order) => new Option(order.join(", "))));
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.validity.valid) return onChoice({ [input.name]: ruleIn(input) });
    fillFields(currentLevel());
    const range = `from ${input.min} to ${Number(input.max).toLocaleString("en")}`;
    notify(`That cost must be a whole number ${range}, so it stays ${input.value || input.placeholder}.`);
  };
}

// Checks a level for the door exploit, and prints its fix.
// Usage: node doors.mjs [--step-order up,down,left,right] LEVEL
// Exits with 0 if the level is safe, 1 if it is not, and 2 on an error.
import { readFile } from "node:fs/promises";
import process from "node:process";
import { parseArgs } from "node:util";
import { FOREVER, NO_ROUTE, load } from "./gridplay.mjs";

/** @import { Direction, Gridplay, Level, Rules } from "./gridplay.mjs" */

const HEADLINES = { safe: "Safe", exploitable: "Exploitable", "no route": "No route" };
const library = new URL("../../target/wasm32-unknown-unknown/release/gridplay.wasm", import.meta.url);

/** @param {Gridplay} gridplay @param {Level} level @param {Rules} rules */
function report(gridplay, level, rules) {
  const { kind, moves } = gridplay.check(level, rules, [], { moves: true });
  console.log(HEADLINES[kind]);
  const endless = moves?.filter((count) => count === FOREVER).length;
  const stranded = moves?.filter((count) => count === NO_ROUTE).length;
  if (stranded) console.log(`Cells with no route to an exit: ${stranded}`);
  console.log(`Cells where an enemy can be kept walking for ever: ${endless}`);

  for (const [y, row] of gridplay.fix(level, rules).entries())
    for (let x = 0; x < row.length; x++)
      if (row[x] !== level[y][x]) console.log(`Hold open the door at ${x},${y}`);
  return kind === "safe" ? 0 : 1;
}

try {
  const { values, positionals } = parseArgs({ options: { "step-order": { type: "string" } }, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("name one level file");
  const stepOrder = /** @type {Direction[] | undefined} */ (values["step-order"]?.split(","));
  const rules = { joinLifts: true, stepOrder, anyTies: !stepOrder };
  const lines = (await readFile(positionals[0], "utf8")).split(/[\r\n]/).map((line) => line.trim());
  process.exitCode = report(await load(await readFile(library)), lines.filter(Boolean), rules);
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}

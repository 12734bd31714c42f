// The table of verdicts that every checker must give, with the command's flags turned into the package's rules.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const TEXTS = ["spawns", "step-order", "closed-cost", "diagonals", "straight-cost", "diagonal-cost", "cost", "gate"];
const options = Object.fromEntries([
  ...["chase", "allow-cut-off", "join-doors", "separate-doors"].map((name) => [name, { type: "boolean" }]),
  ...["spawn", "link"].map((name) => [name, { type: "string", multiple: true, default: [] }]),
  ...TEXTS.map((name) => [name, { type: "string" }]),
]);

function parsed([verdict, level, ...args]) {
  const flags = parseArgs({ args, options }).values, rows = level.split("/"), tiles = [...rows.join("")];
  const number = (name) => flags[name] && Number(flags[name]);
  const cellAt = (xy) => xy.split(",").reduce((x, y) => Number(x) + y * rows[0].length);
  const [terrain, cost] = flags.cost?.split("=") ?? [];
  return {
    kind: verdict.split("+")[0].replace("-", " "),
    isExploitable: verdict.endsWith("exploitable"),
    rows: rows.map((row) => row.replace(/[^.#?E]/g, (tile) => (tile === flags.gate ? "?" : "."))),
    spawns: [...flags.spawn.map(cellAt), ...[...tiles.keys()].filter((cell) => tiles[cell] === flags.spawns)],
    rules: {
      chase: flags.chase,
      anyTies: !flags["step-order"],
      stepOrder: flags["step-order"]?.split(","),
      joinLifts: !flags["separate-doors"],
      allowCutOff: flags["allow-cut-off"],
      diagonals: flags.diagonals,
      straightCost: number("straight-cost"),
      diagonalCost: number("diagonal-cost"),
      closedCost: number("closed-cost"),
      costs: terrain && tiles.map((tile) => (tile === terrain ? Number(cost) : 1)),
      gates: flags.gate && tiles.map((tile) => Number(tile === flags.gate)),
      links: flags.link.flatMap((link) => [...link.split(":").map(cellAt), number("straight-cost") ?? 1]),
    },
  };
}

export const TABLE = readFileSync(new URL("../cases/verdicts.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^[a-z]/.test(line))
  .map((line) => parsed(line.trim().split(/\s+/)));

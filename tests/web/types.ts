// Compiled against the installed package, and never run.
import { FOREVER, load, type Finding, type Grid, type GridplayError, type Rules } from "gridplay";
import { WALL } from "gridplay/gridplay.mjs";

const gridplay = await load();
const level = ["...?..E", ".#####.", "......."];
const rules: Rules = { anyTies: true, diagonals: "always", costs: new Uint16Array(21), links: [{ source: 0, target: 1 }] };

const moves: Int32Array = gridplay.solve(level, rules);
const findings: Finding[] = [...gridplay.audit(level, rules, [0]), ...gridplay.chase(level)];
const fixed: string[] = gridplay.fix(level, { joinLifts: true, diagonals: 1 });
const kind: "step" | "close" | "open" = gridplay.play(level, rules, findings[0].start).events[0].kind;
const next: number = gridplay.bestMove(level, rules, moves, 0).next;
export const used = [moves[0] === FOREVER, WALL, fixed, kind, next, gridplay.steps(level).links, gridplay.gates(level)];
export const statusOf = (error: GridplayError): number => error.status;

const grid: Grid = gridplay.fix({ cells: new Uint8Array(21), width: 7 }, { chase: true });
const verdict: "safe" | "exploitable" | "no route" = gridplay.check(grid, rules, [0], { moves: true }).kind;
const cues: number[] | null | undefined = gridplay.exploit(level, rules, [], 3)?.closeAt;
export const more = [verdict, cues, gridplay.bestMove(grid, rules, moves, 0).setting.width];

await load(new Uint8Array());
// @ts-expect-error: there may be no exploit.
gridplay.exploit(level).start.toFixed();
// @ts-expect-error: there is no such rule.
gridplay.solve(level, { diagonal: "always" });
// @ts-expect-error: there is no such mode.
gridplay.solve(level, { diagonals: "sometimes" });
// @ts-expect-error: a target may be null.
findings[0].target.toFixed();

// Runs `gridplay level --json`, and checks that the page says the same.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import process from "node:process";

const MAX_NAMED = 6, MAX_LEAD_EVENTS = 24, EVENTS_COMPARED = 8;

export function command(flags, input) {
  const { stdout, stderr } = spawnSync("python3", ["-B", "-m", "gridplay", "level", "--json", ...flags], {
    env: { ...process.env, PYTHONPATH: "examples/python" },
    encoding: "utf8",
    input,
  });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

const listed = (cells, conjunction) =>
  [cells.slice(0, -1).join("; "), cells.at(-1)?.join()].filter(Boolean).join(` ${conjunction} `);

export async function agreesOnDoors({ page, says }, { verdict, findings, fix, most_steps: mostSteps }) {
  await says("#verdict", verdict);
  if (verdict === "safe" && mostSteps !== null) await says("#summary", `at most ${mostSteps} step`);
  const faults = findings.filter(({ accepted }) => !accepted);
  for (const [i, { door, detour }] of faults.entries()) {
    const harm = detour ? `forces a detour of ${detour.toLocaleString("en")}($|, )` : "(sways|can seal)";
    await says(`#doors li:nth-child(${i + 1})`, RegExp(`at ${door[0]} ${harm}`));
  }
  if (fix.length > MAX_NAMED) await says("#advice", `the ${fix.length} doors`);
  else if (fix.length > 0) await says("#advice", ` at ${listed(fix.map(([first]) => first), "and")}.`);
  assert.equal(await page.locator("#doors li").count(), faults.length);
}

async function agreesOnCues({ says }, { needs_luck: needsLuck, close_at: closeAt, open_at: openAt, loop }) {
  if (!closeAt) return says("#exploit", needsLuck ? "may need luck" : "several doors");
  const on = (cells) => (cells.length > MAX_NAMED ? `one of ${cells.length} marked cells` : listed(cells, "or"));
  const [door] = loop.find((event) => event.close).close;
  await says("#exploit", `door at ${door} when he is on ${on(closeAt)}, and open it when he is on ${on(openAt)}.`);
}

/** Steps through the start of the replay, which is paused. */
async function agreesOnScript({ page, says, enemyAt }, { exploit: { start, lead, loop }, origin, grid }) {
  const cellAt = ([x, y]) => (y - origin[1]) * grid[0].length + x - origin[0];
  const skipped = Math.max(0, lead.length - MAX_LEAD_EVENTS);
  await says("#caption", "sets off");
  await enemyAt(cellAt(lead.slice(0, skipped).findLast(({ step }) => step)?.step ?? start));
  for (const { step, close } of [...lead, ...loop].slice(skipped, skipped + EVENTS_COMPARED)) {
    await page.locator("#step").press("Enter");
    await (step ? enemyAt(cellAt(step)) : says("#caption", close ? "shuts the door" : /opens|forces/));
  }
}

export async function agrees(visitor, answer) {
  await agreesOnDoors(visitor, answer);
  if (!answer.exploit) return;
  await agreesOnCues(visitor, answer.exploit);
  await agreesOnScript(visitor, answer);
}

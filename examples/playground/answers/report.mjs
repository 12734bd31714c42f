// The library's answers, in words.

import { counted, element, fillList, write } from "../elements.mjs";
import { FOREVER, NO_ROUTE } from "../gridplay.mjs";
import { placeOf, tileAt } from "../level/level.mjs";

/** @import { Finding } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */
/** @import { Exploit, Verdict } from "./worker.mjs" */

const MAX_LISTED = 50, MAX_NAMED = 6, MAX_WARNINGS = 10;
const SIGNS = { bad: "⚠ ", good: "✓ ", plain: "" };
/** @type {Record<string, string>} */
const TILE_NAMES = { ".": "floor", "#": "wall", "?": "door", E: "exit" };

/** A place has a comma in it, so semicolons part them. @param {Level} level @param {number[]} cells */
function places(level, cells, conjunction = "and") {
  const names = cells.map((cell) => placeOf(level, cell));
  return [names.slice(0, -1).join("; "), names.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** @param {keyof typeof SIGNS} tone @param {string} headline @param {string} summary */
export function announce(tone, headline, summary) {
  element("verdict").className = tone;
  write("verdict", SIGNS[tone] + headline);
  write("summary", summary);
}

/** @param {Level} level @param {Verdict} verdict */
function walksInWords({ spawns }, { kind, isExploitable, strandedStart, mostSteps, counts }) {
  const { endlessCells, endlessStarts, strandedStarts } = counts, hasSpawns = spawns.length > 0;
  /** @type {(count: number) => string} */
  const starts = (count) => (spawns.length === 1 ? "the spawn" : counted(count, hasSpawns ? "spawn" : "cell"));
  const anyStart = spawns.length === 1 ? "the spawn" : hasSpawns ? "any spawn" : "any cell with a route";
  const endless = hasSpawns && endlessCells > 0 && `The level has ${counted(endlessCells, "endless cell")}`;
  return [
    kind === "no route" && strandedStart === null && "No door has a route to an exit, so nothing was checked.",
    kind === "safe" &&
      `Whatever the player does, an enemy from ${anyStart} gets out in at most ${counted(mostSteps, "step")}.`,
    isExploitable && `From ${starts(endlessStarts)}, a player can keep an enemy from every exit for ever.`,
    endless && (isExploitable ? `${endless}.` : `${endless}, which no spawn leads to.`),
    strandedStarts > 0 && `From ${starts(strandedStarts)} there is no route to an exit, even with every door open.`,
  ].filter(Boolean).join(" ");
}

const CHASE_IN_WORDS = {
  safe: "Wherever the player stands, and whatever he does with the doors, an enemy who has a route reaches him.",
  exploitable: "A player who stands still, at P, can keep an enemy away for ever.",
  "no route": "No enemy can step into any door, so nothing was checked.",
};

/** @param {Level} level @param {Verdict} verdict */
export function reportVerdict(level, verdict) {
  const { kind } = verdict, summary = level.rules.chase ? CHASE_IN_WORDS[kind] : walksInWords(level, verdict);
  announce(kind === "safe" ? "good" : "bad", kind[0].toUpperCase() + kind.slice(1), summary);
}

/** @param {Level} level */
export function listWarnings({ warnings }) {
  const more = warnings.length > MAX_WARNINGS ? [`and ${counted(warnings.length - MAX_WARNINGS, "other")}`] : [];
  fillList("warnings", [...warnings.slice(0, MAX_WARNINGS), ...more].map((warning) =>
    Object.assign(document.createElement("li"), { textContent: `Warning: ${warning}.` })));
}

/** @param {Level} level @param {Finding[]} findings @param {(finding: Finding) => void} [onChoose] */
export function listFindings(level, findings, onChoose) {
  element("doors-title").hidden = findings.length === 0;
  write(
    "more-doors",
    findings.length > MAX_LISTED ? `These are the worst ${MAX_LISTED} of ${counted(findings.length, "door")}.` : "",
  );
  fillList("doors", findings.slice(0, MAX_LISTED).map((finding, i) => {
    const item = document.createElement("li"), button = item.appendChild(document.createElement("button"));
    const badge = Object.assign(document.createElement("span"), { className: "key door fault", textContent: i + 1 });
    const harms = [
      finding.detour > 0 && `forces a detour of ${finding.detour.toLocaleString("en")}`,
      finding.seals && "can seal him in",
    ].filter(Boolean).join(", and ");
    button.append(badge, ` Door at ${placeOf(level, finding.gate)} ${harms || "sways a tie between routes"}`);
    button.onclick = () => onChoose?.(finding);
    return item;
  }));
}

/** @param {number} index */
export function markFinding(index) {
  element("doors").querySelectorAll("button").forEach((button, i) => (button.ariaPressed = String(i === index)));
}

/** How to repeat it by hand, or why that may fail. @param {Level} level @param {Exploit} exploit */
export function exploitAdvice(level, { needsLuck, gate, closeAt, openAt }) {
  if (needsLuck)
    return "This may need luck with ties: where routes cost the same, the enemy must go as shown. " +
      "When you work the doors, he breaks ties in a fixed order, so you may not be able to repeat it.";
  if (gate === null || !closeAt || !openAt) return "This takes several doors, so watch it to see when to work each.";
  /** @type {(cells: number[]) => string} */
  const on = (cells) => (cells.length > MAX_NAMED ? `one of ${cells.length} marked cells` : places(level, cells, "or"));
  const opening = openAt.length > 0 ? `, and open it when he is on ${on(openAt)}` : "";
  return `Shut the door at ${placeOf(level, gate)} when he is on ${on(closeAt)}${opening}.`;
}

/** @param {Level} level @param {number[]} doors @param {Finding[]} findings */
export function fixAdvice(level, doors, findings) {
  const named = doors.length > MAX_NAMED
    ? `the ${counted(doors.length, "door")} that are ringed in blue`
    : `the door${doors.length === 1 ? "" : "s"} at ${places(level, doors)}`;
  const together = findings.length === 0 ? "No door is at fault by itself: the player needs several. "
    : doors.length > findings.length ? "Other doors are at fault only together. " : "";
  return `${together}The fix is to hold open ${named}.`;
}

/** For those who cannot see the cursor. @param {Level} level @param {number} cell @param {Int32Array | null} [moves] */
export function describeCell(level, cell, moves) {
  const words = [
    `${placeOf(level, cell)}: ${TILE_NAMES[tileAt(level, cell)]}`,
    level.spawns.includes(cell) && "spawn",
    moves?.[cell] === FOREVER && "endless",
    moves?.[cell] === NO_ROUTE && "no route",
  ];
  return words.filter(Boolean).join(", ");
}

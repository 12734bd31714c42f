// The library's answers, in words.

import { element, write } from "../elements.mjs";
import { FOREVER, NO_ROUTE } from "../gridplay.mjs";
import { placeOf, tileAt } from "../level/level.mjs";

/** @import { Finding } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */
/** @import { Verdict } from "./worker.mjs" */

const MAX_LISTED = 50, MAX_NAMED = 6;
const SIGNS = { bad: "⚠ ", good: "✓ ", plain: "" };
/** @type {Record<string, string>} */
const TILE_NAMES = { ".": "floor", "#": "wall", "?": "door", E: "exit" };

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {keyof typeof SIGNS} tone @param {string} headline @param {string} summary */
export function announce(tone, headline, summary) {
  element("verdict").className = tone;
  write("verdict", SIGNS[tone] + headline);
  write("summary", summary);
}

/** @param {Level} level @param {Verdict} verdict */
export function reportVerdict({ spawns }, verdict) {
  const { endlessCells, endlessStarts, strandedStarts, mostSteps, hasDoors, doorsHaveRoute } = verdict;
  const hasSpawns = spawns.length > 0;
  /** @type {(count: number) => string} */
  const starts = (count) => (spawns.length === 1 ? "the spawn" : counted(count, hasSpawns ? "spawn" : "cell"));
  const exploit =
    endlessStarts > 0 ? `From ${starts(endlessStarts)}, a player can keep an enemy from every exit for ever. ` : "";
  const stranded =
    strandedStarts > 0
      ? `From ${starts(strandedStarts)} there is no route to an exit, even with every door open. `
      : "";
  const elsewhere = hasSpawns && endlessCells > 0 ? `The level has ${counted(endlessCells, "endless cell")}. ` : "";
  const nobodyWalks = !exploit && (mostSteps === 0 || (hasDoors && !doorsHaveRoute));

  if (stranded && (hasSpawns || nobodyWalks)) return announce("bad", "No route to an exit", stranded + exploit);
  if (exploit) return announce("bad", "Exploitable", exploit + elsewhere + stranded);
  const from = spawns.length === 1 ? "the spawn" : hasSpawns ? "any spawn" : "any cell with a route";
  const safe = `Whatever the player does, an enemy from ${from} gets out in at most ${counted(mostSteps, "step")}. `;
  announce("good", "Safe", safe + (elsewhere && `${elsewhere}No spawn leads to one.`) + stranded);
}

/** A chase has no verdict but its findings. @param {Finding[]} findings */
export function reportChase(findings) {
  if (findings.length === 0)
    return announce(
      "good",
      "No door at fault",
      "No one door lets a player who stands by it keep an enemy away for ever.",
    );
  announce("bad", "Exploitable", "A player who stands by one of these doors, at P, can keep an enemy away for ever.");
}

/** @param {Level} level @param {Finding[]} findings @param {(finding: Finding) => void} [onChoose] */
export function listFindings(level, findings, onChoose) {
  element("doors-title").hidden = findings.length === 0;
  write(
    "more-doors",
    findings.length > MAX_LISTED ? `These are the worst ${MAX_LISTED} of ${counted(findings.length, "door")}.` : "",
  );
  element("doors").replaceChildren(...findings.slice(0, MAX_LISTED).map((finding, i) => {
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

/** @param {Level} level @param {number[]} doors @param {Finding[]} findings */
export function fixAdvice(level, doors, findings) {
  const places = new Intl.ListFormat("en-GB").format(doors.slice(0, MAX_NAMED).map((cell) => placeOf(level, cell)));
  const named = doors.length > MAX_NAMED
    ? counted(doors.length, "door")
    : `the door${doors.length === 1 ? "" : "s"} at ${places}`;
  const together = findings.length === 0 ? "No door is at fault by itself: the player needs several. "
    : doors.length > findings.length ? "Other doors are at fault only together. " : "";
  return `${together}The fix is to hold open ${named}.`;
}

/** For those who cannot see the cursor. @param {Level} level @param {number} cell @param {Int32Array} [moves] */
export function describeCell(level, cell, moves) {
  const words = [
    `${placeOf(level, cell)}: ${TILE_NAMES[tileAt(level, cell)]}`,
    level.spawns.includes(cell) && "spawn",
    moves?.[cell] === FOREVER && "endless",
    moves?.[cell] === NO_ROUTE && "no route",
  ];
  return words.filter(Boolean).join(", ");
}

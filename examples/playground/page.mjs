// Holds the level and its answers, and joins the page's parts.

import { Board } from "./board/board.mjs";
import { element, enable, notify, write } from "./elements.mjs";
import { NO_ROUTE, WALL } from "./gridplay.mjs";
import { Lane } from "./answers/lane.mjs";
import { DEFAULT_RULES, asText, emptyLevel, generalRules, hasExit, painted, widthOf, xyOf } from "./level/level.mjs";
import { Player } from "./board/player.mjs";
import { sampleLevel } from "./level/reading.mjs";
import { announce, describeCell, fixAdvice, listFindings, markFinding, reportChase, reportVerdict } from "./answers/report.mjs";
import { showRules, watchRules } from "./controls/form.mjs";
import { Game, Replay } from "./board/shows.mjs";

/** @import { Finding } from "./gridplay.mjs" */
/** @import { Level } from "./level/level.mjs" */
/** @import { Exploit, Verdict } from "./answers/worker.mjs" */

const MAX_UNDOS = 100, MAX_ADDRESS_LENGTH = 1_000_000, MAX_TEXT_IN_BOX = 50_000;
// An answer that comes sooner replaces the last one without a flicker.
const PATIENCE_MS = 150;
// Browsers limit how often the address may change.
const SAVE_DELAY_MS = 300;
const HINT = "Pick a brush below, and paint on the level.";

// Each has a worker of its own, so that a slow fix holds nothing else up.
const checker = new Lane(), fixer = new Lane(), router = new Lane(), reader = new Lane(), writer = new Lane();

let level = sampleLevel(DEFAULT_RULES);
/** @type {Level[]} */
const undos = [];
/**
 * @type {{ verdict?: Verdict, findings?: Finding[], finding?: Finding, exploit?: Exploit, fixed?: string[] }}
 *   What is known of `level` so far.
 */
let answers = {};
/** @type {Level | null} The level before the stroke in progress, until the stroke changes it. */
let beforeStroke = null;
/** @type {Record<string, ReturnType<typeof setTimeout>>} */
const timers = {};

const board = new Board({ level, faults: [], shut: new Set(), route: [] }, {
  press,
  drag: (cells) => tool() !== "spawn" && paint(cells),
  visit: (cell) => write("under-cursor", describeCell(level, cell, answers.verdict?.moves)),
});
const player = new Player(board, (error) => player.stop(`The enemy cannot move: ${error.message}`));

// Answers

/** Where an enemy starts in a game, if anywhere. */
function gameStart() {
  if (answers.exploit || level.chase) return answers.exploit?.start;
  const moves = answers.verdict?.moves;
  const walks = (/** @type {number} */ cell) => moves && ![0, NO_ROUTE, WALL].includes(moves[cell]);
  const farthest = moves?.indexOf(answers.verdict?.mostSteps || NaN) ?? -1;
  return level.spawns.length > 0 ? level.spawns.find(walks) : farthest >= 0 ? farthest : undefined;
}

function enableButtons() {
  enable("watch", answers.exploit);
  enable("work", gameStart() !== undefined);
  enable("fix", answers.fixed);
  enable("undo", undos.length > 0);
}

function clearReport() {
  clearTimeout(timers.patience);
  listFindings(level, []);
  write("advice", "");
}

/** @param {Finding | undefined} finding */
async function findExploit(finding) {
  markFinding(finding ? answers.findings?.indexOf(finding) ?? -1 : -1);
  const exploit = await checker.ask("exploit", level, finding);
  Object.assign(answers, { finding, exploit });
  board.update({ loop: exploit.loop, target: exploit.target, ...(level.chase && { moves: exploit.moves }) });
  write(
    "ties",
    exploit.needsTies
      ? "The loop shown needs bad luck: where two routes are equal, the enemy takes the one that suits the player."
      : "",
  );
  enableButtons();
}

/** @param {Finding[]} findings */
async function findFix(findings) {
  try {
    const { rows, doors } = await fixer.ask("fix", level, findings);
    answers.fixed = rows;
    write("advice", fixAdvice(level, doors, findings));
    enableButtons();
  } catch (error) {
    write("advice", `No fix was found: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {Finding} finding */
async function choose(finding) {
  await findExploit(finding).catch((error) => notify(error.message));
  board.reveal(finding.gate);
  element("board").scrollIntoView({ block: "nearest" });
  watch();
}

/**
 * Shows each answer as it arrives. A change to the level drops the questions, and so ends this.
 * @param {boolean} plays
 */
async function check(plays) {
  const verdict = (answers.verdict = await checker.ask("verdict", level));
  board.update({ moves: verdict.moves, gates: verdict.gates });
  if (!level.chase) reportVerdict(level, verdict);
  enableButtons();

  const mayHaveFaults = level.chase || verdict.endlessStarts > 0;
  const findings = (answers.findings = mayHaveFaults ? await checker.ask("findings", level) : []);
  clearReport();
  if (level.chase) reportChase(findings);
  listFindings(level, findings, choose);
  board.update({ faults: findings.map(({ gate }) => gate) });
  if (findings.length === 0 && verdict.endlessStarts === 0) return;

  write("advice", "Working out the fix…");
  findFix(findings);
  await findExploit(findings[0]);
  if (plays && !player.show) watch(matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** @param {string} headline @param {string} summary */
function leaveUnanswered(headline, summary) {
  clearReport();
  board.update({ moves: undefined, faults: [] });
  announce("plain", headline, summary);
}

/** @param {Error} error */
function onCheckFailed({ message }) {
  const hasVerdict = answers.verdict && (!level.chase || answers.findings);
  if (!hasVerdict) return leaveUnanswered("No answer", `This level could not be checked: ${message}`);
  if (!answers.findings) clearReport();
  notify(`The rest of the report could not be worked out: ${message}`);
}

function onCheckSlow() {
  if (!answers.verdict || level.chase) return leaveUnanswered("Checking…", "");
  clearReport();
  board.update({ faults: [] });
  write("advice", "Looking for the doors at fault…");
}

// Changes to the level

/** @param {Level} next @param {boolean} plays Whether to play its exploit. */
function show(next, plays = false) {
  const isResized = next.rows.length !== level.rows.length || widthOf(next) !== widthOf(level);
  [level, answers] = [next, {}];
  for (const lane of [checker, fixer, router, reader]) lane.drop();
  clearTimeout(timers.patience);
  board.update({ level, loop: undefined, target: null, ...(isResized && { moves: undefined, faults: [] }) });
  player.stop(HINT);
  write("ties", "");
  showRules(level);
  enableButtons();
  if (!level.chase && !hasExit(level))
    return leaveUnanswered(
      "This level has no exit",
      "Paint one with the Exit brush. If your enemies hunt the player, say so under the rules.",
    );
  timers.patience = setTimeout(onCheckSlow, PATIENCE_MS);
  check(plays).catch(onCheckFailed);
}

/** Puts the level in the address, and says whether it fitted. */
async function save() {
  clearTimeout(timers.save);
  const hash = await writer.ask("address", level).catch(() => null);
  const fits = hash !== null && hash.length <= MAX_ADDRESS_LENGTH;
  history.replaceState(null, "", fits ? hash : location.pathname);
  if (!fits) notify("This level is too large for the page's address, so a link will not hold it.");
  return fits;
}

/** @param {Level} next @param {Level | null} undoTo */
function change(next, plays = false, undoTo = level) {
  if (undoTo) undos.push(undoTo);
  if (undos.length > MAX_UNDOS) undos.shift();
  notify("");
  show(next, plays);
  writer.drop();
  clearTimeout(timers.save);
  timers.save = setTimeout(save, SAVE_DELAY_MS);
}

function undo() {
  const last = undos.pop();
  if (last) change(last, false, null);
}

/** @param {number[]} cells */
function paint(cells) {
  const next = cells.reduce((sofar, cell) => painted(sofar, cell, tool()), level);
  if (next === level) return;
  change(next, false, beforeStroke);
  beforeStroke = null;
}

/** @param {string | Blob} source */
async function read(source) {
  try {
    change(await reader.ask("read", source, generalRules(level)), true);
    element("board").scrollIntoView({ block: "nearest" });
  } catch (error) {
    notify(`That could not be read, so the level is unchanged. ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {boolean} isFirst */
async function openAddress(isFirst) {
  clearTimeout(timers.save);
  writer.drop();
  try {
    const next = location.hash.length > 1 ? await reader.ask("open", location.hash) : sampleLevel(DEFAULT_RULES);
    if (!isFirst) undos.push(level);
    notify("");
    show(next, true);
  } catch (error) {
    if (isFirst) show(level, true);
    notify(`The address could not be opened, so this is not its level. ${/** @type {Error} */ (error).message}`);
  }
}

// Playing

const toolButtons = [...element("tools").querySelectorAll("input")];

function tool() {
  return toolButtons.find(({ checked }) => checked)?.value ?? "hand";
}

function takeHand() {
  toolButtons[0].checked = true;
  board.setPainting(false);
}

function watch(isPaused = false) {
  router.drop();
  if (answers.verdict && answers.exploit)
    player.start(new Replay(level, answers.verdict.gates, answers.exploit, router), isPaused);
}

/** @param {number} [start] @param {Set<number>} shut */
function work(start = gameStart(), shut = new Set()) {
  if (!answers.verdict || start === undefined) return;
  takeHand();
  player.start(new Game(level, answers.verdict.gates, start, answers.exploit?.target ?? null, router, shut));
}

/** @param {number} cell @param {number} reach */
function nearestDoor(cell, reach) {
  const [x, y] = xyOf(level, cell), near = [];
  for (let dy = -reach; dy <= reach; dy++)
    for (let dx = -reach; dx <= reach; dx++)
      if (level.rows[y + dy]?.[x + dx] === "?")
        near.push({ door: cell + dy * widthOf(level) + dx, distance: Math.hypot(dx, dy) });
  return near.sort((a, b) => a.distance - b.distance)[0]?.door;
}

/** @param {number} cell @param {number} reach */
function press(cell, reach) {
  if (tool() !== "hand") {
    beforeStroke = level;
    return paint([cell]);
  }
  const door = nearestDoor(cell, reach), { show } = player;
  if (door === undefined) return;
  // A click during the replay takes over from where the enemy is.
  if (!show || show.isOver) work();
  else if (show instanceof Replay) work(show.enemy, show.shut);
  player.switchDoor(door);
}

// Controls

/** @param {string} text @param {string} done */
async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    textBox.value = text.length <= MAX_TEXT_IN_BOX ? text : textBox.value;
    element("own-panel").toggleAttribute("open", true);
    textBox.select();
    notify(
      textBox.value === text
        ? "The browser would not copy it, so it is selected in the box."
        : "The browser would not copy it.",
    );
  }
}

const textBox = /** @type {HTMLTextAreaElement} */ (element("text"));
const filePicker = /** @type {HTMLInputElement} */ (element("file"));
const blankForm = /** @type {HTMLFormElement} */ (element("blank"));

const clicks = {
  "zoom-in": () => board.zoomBy(1.5),
  "zoom-out": () => board.zoomBy(1 / 1.5),
  watch: () => watch(),
  work() {
    work();
    board.reveal(answers.finding?.gate ?? player.show?.enemy ?? 0);
    element("board").focus();
  },
  fix() {
    if (answers.fixed) change({ ...level, rows: answers.fixed });
    write("caption", "The doors of the fix are now floor. Undo brings them back.");
  },
  undo,
  load: () => read(textBox.value),
  choose: () => filePicker.click(),
  share: async () => (await save()) && copy(location.href, "The link is copied. It holds the level and its rules."),
  copy: () => copy(asText(level), "The level's rows are copied, without the rules."),
  sample: () => change(sampleLevel(DEFAULT_RULES), true),
  dismiss: () => notify(""),
};
for (const [id, onClick] of Object.entries(clicks)) element(id).onclick = onClick;

watchRules((edit) => change(edit(level), player.show instanceof Replay));
element("tools").onchange = () => board.setPainting(tool() !== "hand");
filePicker.onchange = () => {
  if (filePicker.files?.[0]) read(filePicker.files[0]);
  filePicker.value = "";
};
blankForm.onsubmit = (event) => {
  event.preventDefault();
  change(emptyLevel(blankForm.cols.valueAsNumber, blankForm.rows.valueAsNumber, generalRules(level)));
};

document.onkeydown = ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  const isTyping = target instanceof Element && target.matches("textarea, input[type=number]");
  if ((ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === "z" && !isTyping) undo();
};
document.onpaste = (event) => {
  const { clipboardData, target } = event, source = clipboardData?.files[0] ?? clipboardData?.getData("text") ?? "";
  // A browser freezes as it lays out a very long text, so that goes past the box.
  const isForBox = target === textBox && typeof source === "string" && source.length <= MAX_TEXT_IN_BOX;
  if (isForBox || (target instanceof Element && target.matches("input[type=number]"))) return;
  event.preventDefault();
  read(source);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  read(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text") ?? "");
};
onhashchange = () => openAddress(false);

takeHand();
openAddress(true);

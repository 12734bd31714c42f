// Holds the level and its earlier states, and joins the page's parts.

import { Inquiry } from "./answers/inquiry.mjs";
import { Lane } from "./answers/lane.mjs";
import { describeCell, listWarnings } from "./answers/report.mjs";
import { Board } from "./board/board.mjs";
import { Player } from "./board/player.mjs";
import { Game, Replay } from "./board/shows.mjs";
import { showRules, watchRules } from "./controls/form.mjs";
import { watchGestures, watchUndoKey } from "./controls/gestures.mjs";
import { save, saveSoon, stopSaving, takeStored, watchLeaving } from "./controls/saving.mjs";
import { brush, hint, takeHand } from "./controls/tools.mjs";
import { copy, watchSources } from "./controls/transfer.mjs";
import { element, enable, notify, onPress, write } from "./elements.mjs";
import { asText, emptyLevel, nearestDoor, painted } from "./level/level.mjs";
import { sampleLevel } from "./level/reading.mjs";
import { overrulesChoices, withChoice } from "./level/rules.mjs";

/** @import { Level } from "./level/level.mjs" */

const MAX_UNDOS = 100;

const stored = takeStored();
let level = stored.edited ?? sampleLevel(stored.choices);
/** @type {Level[]} */
const undos = [];
/** The level before the last stroke of a brush. */
let beforeStroke = level;

const router = new Lane(), reader = new Lane();
const board = new Board({ level, faults: [], shut: new Set(), route: [] });
const player = new Player(board, (error) => player.stop(`The enemy cannot move: ${error.message}`));
const inquiry = new Inquiry(board, {
  learn() {
    enable("watch", inquiry.known.exploit);
    enable("work", inquiry.gameStart !== undefined);
    enable("fix", inquiry.known.fixed);
  },
  pick(gate) {
    board.reveal(gate);
    board.bringOnScreen();
    takeHand();
    watch();
  },
});

// Changes to the level

/** @param {Level} next @param {boolean} plays Whether to play its exploit. */
async function show(next, plays = false) {
  level = next;
  router.drop();
  reader.drop();
  board.update({ level });
  player.stop(hint());
  showRules(level);
  listWarnings(level);
  enable("undo", undos.length > 0);
  await inquiry.start();
  if (plays && !player.show) watch(matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** @param {Level} next */
function change(next, plays = false, isUndoable = true) {
  if (isUndoable) undos.push(level);
  if (undos.length > MAX_UNDOS) undos.shift();
  notify("");
  show(next, plays);
  saveSoon(next);
}

function undo() {
  const last = undos.pop();
  if (!last) return;
  change(last, false, false);
  write("caption", "The last change is taken back.");
}

/** Another level altogether. @param {Level} next */
function open(next) {
  takeHand();
  change(next, true);
  board.bringOnScreen();
  if (overrulesChoices(next))
    notify("This level came with its own rules. Yours will hold again for the next level of text.");
}

/** @param {number[]} cells */
function paint(cells) {
  const tile = brush(), next = tile ? cells.reduce((sofar, cell) => painted(sofar, cell, tile), level) : level;
  if (next === level) return;
  change(next, false, level === beforeStroke);
  if (tile === "#" && next.spawns.length < beforeStroke.spawns.length) {
    const outcome = next.spawns.length > 0 ? "a spawn" : "the last spawn, so enemies now start anywhere";
    notify(`The wall has replaced ${outcome}. Undo brings it back.`);
  }
}

function cancelStroke() {
  if (level === beforeStroke) return;
  undos.pop();
  change(beforeStroke, false, false);
}

/** @param {string | Blob} source */
async function read(source) {
  try {
    open(await reader.ask("read", source, level.choices));
  } catch (error) {
    notify(`That could not be read, so the level is unchanged. ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {boolean} isFirst */
async function openAddress(isFirst) {
  stopSaving();
  try {
    const { hash } = location, { choices } = level;
    const next = hash.length > 1 ? await reader.ask("open", hash, choices) : sampleLevel(choices);
    if (!isFirst) undos.push(level);
    notify("");
    takeHand();
    show(next, true);
    if (!isFirst) board.bringOnScreen();
  } catch (error) {
    if (isFirst) show(level, true);
    notify(`The address could not be opened, so this is not its level. ${/** @type {Error} */ (error).message}`);
  }
}

// Playing

function watch(isPaused = false) {
  const { verdict, exploit } = inquiry.known;
  if (!verdict || !exploit) return;
  router.drop();
  player.start(new Replay(level, verdict.gates, exploit, router), isPaused);
  board.findEnemy();
}

/** @param {Set<number>} shut */
function work(start = inquiry.gameStart, shut = new Set(), isPaused = false) {
  const { verdict, exploit } = inquiry.known;
  if (verdict && start !== undefined)
    player.start(new Game(level, verdict.gates, start, exploit, router, shut), isPaused);
}

/** @param {number} cell @param {number} reach */
function press(cell, reach) {
  if (brush()) {
    beforeStroke = level;
    return paint([cell]);
  }
  const door = nearestDoor(level, cell, reach), { show, isPaused } = player;
  if (door === undefined) return;
  if (!show || show.isOver) work(undefined, undefined, isPaused);
  // A click during the replay takes over from where the enemy is.
  else if (show instanceof Replay) work(show.enemy, show.shut, isPaused);
  player.switchDoor(door);
}

// Controls

onPress({
  "zoom-in": () => board.zoomBy(1.5),
  "zoom-out": () => board.zoomBy(1 / 1.5),
  watch() {
    takeHand();
    watch();
  },
  work() {
    takeHand();
    board.reveal(inquiry.known.exploit?.gate ?? inquiry.gameStart ?? 0);
    work();
    board.findEnemy();
    element("board").focus();
  },
  fix() {
    change({ ...level, rows: inquiry.known.fixed ?? level.rows });
    write("caption", "The doors of the fix are now floor. Undo brings them back.");
  },
  undo,
  async share() {
    if (await save(level)) copy(location.href, "The link is copied. It holds the level and its rules.");
  },
  copy: () => copy(asText(level), "The level's rows are copied, without the rules."),
  sample: () => open(sampleLevel(level.choices)),
  dismiss: () => notify(""),
});
watchGestures(board, {
  press,
  drag: (cells) => brush() !== "spawn" && paint(cells),
  cancel: cancelStroke,
  visit: (cell) => write("under-cursor", describeCell(level, cell, inquiry.known.verdict?.moves)),
});
watchUndoKey(undo);
watchRules(() => level, (choice) => change(withChoice(level, choice), !brush()));
watchSources(read);
watchLeaving(() => level);
element("tools").onchange = () => player.show || write("caption", hint());
element("blank").onsubmit = (event) => {
  const { cols, rows } = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  change(emptyLevel(cols.valueAsNumber, rows.valueAsNumber, level.choices));
  board.bringOnScreen();
};
onhashchange = () => openAddress(false);

takeHand();
if (stored.edited) change(level, true, false);
else openAddress(true);

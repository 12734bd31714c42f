// The two ways in which the enemy moves on the page: through the library's exploit, or against the visitor.

import { counted } from "../elements.mjs";
import { placeOf, tileAt } from "../level/level.mjs";

/** @import { Lane } from "../answers/lane.mjs" */
/** @import { Level } from "../level/level.mjs" */
/** @import { Exploit } from "../answers/worker.mjs" */

// A longer walk up to the loop is skipped.
const MAX_LEAD_EVENTS = 24;
// On a larger level, a replay would wait too long for the enemy's route after each switch.
const MAX_ROUTED_CELLS = 256 * 256;
const LOOP_MS = 8000, SLOWEST_STEP_MS = 260, FASTEST_STEP_MS = 30, SWITCH_MS = 700, GAME_STEP_MS = 550;
// How long a remark on the game stays, which is long enough to read it.
const REMARK_STEPS = 4;

/** What both shows tell the page. */
class Show {
  steps = 0;
  isOver = false;
  /** How many milliseconds to leave before the next move. */
  pace = SWITCH_MS;
  /** @type {Set<number>} Replaced whenever it changes. */
  shut = new Set();
  /** @type {number[]} The way that the enemy means to go, from his own cell. */
  route = [];
  #lane;

  /**
   * @param {Level} level @param {Uint32Array} gates @param {number} start @param {number | null} target
   * @param {Lane} lane
   */
  constructor(level, gates, start, target, lane) {
    this.level = level;
    this.gates = gates;
    this.enemy = start;
    this.target = target;
    this.#lane = lane;
  }

  /** @param {Set<number>} shut */
  async routeWith(shut) {
    const { level, enemy, target } = this;
    return [enemy].concat(await this.#lane.ask("route", level, shut, enemy, target));
  }

  /** The doors that would be shut if the one on this cell were switched. @param {number} cell */
  switched(cell) {
    const shut = new Set(this.shut), gate = this.gates[cell];
    if (!shut.delete(gate)) shut.add(gate);
    return shut;
  }
}

export class Replay extends Show {
  caption;
  #next = 0;
  #exploit;
  #stepPace;

  /** @param {Level} level @param {Uint32Array} gates @param {Exploit} exploit @param {Lane} lane */
  constructor(level, gates, exploit, lane) {
    super(level, gates, exploit.start, exploit.target, lane);
    this.#exploit = exploit;
    this.#stepPace = Math.max(FASTEST_STEP_MS, Math.min(SLOWEST_STEP_MS, LOOP_MS / exploit.loop.length));
    while (this.#next < exploit.loopStart - MAX_LEAD_EVENTS) this.#playEvent();
    this.caption = `The enemy sets off for ${level.rules.chase ? "the player, P" : "the exit"}.`;
  }

  async advance() {
    this.#playEvent();
    const showsRoute = this.gates.length <= MAX_ROUTED_CELLS && !this.#exploit.needsLuck;
    if (this.route[1] === this.enemy) this.route = this.route.slice(1);
    else if (showsRoute) this.route = await this.routeWith(this.shut);
  }

  #playEvent() {
    const { cells, isStep, loopStart } = this.#exploit;
    if (this.#next === cells.length) this.#next = loopStart;
    if (this.#next === cells.length) {
      this.isOver = true;
      this.caption = "The enemy is sealed in, and never arrives.";
      return;
    }
    const event = this.#next++, cell = cells[event];
    this.pace = isStep[event] ? this.#stepPace : SWITCH_MS;
    if (isStep[event]) {
      this.enemy = cell;
      this.steps++;
    } else {
      this.shut = this.switched(cell);
      const door = `the door at ${placeOf(this.level, cell)}`, isForced = this.gates[cell] === this.gates[this.enemy];
      const verb = this.shut.has(this.gates[cell]) ? "shuts" : "opens";
      this.caption = isForced ? `He forces ${door}.` : `The player ${verb} ${door}.`;
    }
  }
}

export class Game extends Show {
  pace = GAME_STEP_MS;
  #exploit;
  #remark = { text: "", untilStep: 0 };
  /** Clicks and steps wait their turn, since each may need the library. */
  #turns;

  /**
   * @param {Level} level @param {Uint32Array} gates @param {number} start @param {Exploit | undefined} exploit
   * @param {Lane} lane @param {Set<number>} shut
   */
  constructor(level, gates, start, exploit, lane, shut) {
    super(level, gates, start, exploit?.target ?? null, lane);
    this.#exploit = exploit;
    this.shut = shut;
    this.#turns = this.#reroute(shut).then(() => {});
  }

  get caption() {
    const ending = this.level.rules.chase ? "caught you" : "got out";
    if (this.isOver) return `He ${ending} in ${counted(this.steps, "step")}.`;
    if (this.route.length === 1) return "He is sealed in, and waits.";
    const remark = this.steps < this.#remark.untilStep ? this.#remark.text : "";
    return [remark, this.#cue()].filter(Boolean).join(" ") || "Your turn: click a door to shut or open it.";
  }

  #cue() {
    if (this.#exploit?.gate == null) return "";
    const { gate, closeAt, openAt } = this.#exploit, isShut = this.shut.has(this.gates[gate]);
    const isDue = (isShut ? openAt : closeAt)?.includes(this.enemy);
    return isDue ? `Now ${isShut ? "open" : "shut"} the door at ${placeOf(this.level, gate)}!` : "";
  }

  /** @param {string} text */
  #say(text) {
    this.#remark = { text, untilStep: this.steps + REMARK_STEPS };
  }

  dropRemark() {
    this.#say("");
  }

  /** @param {number} cell */
  switchDoor(cell) {
    return (this.#turns = this.#turns.then(async () => {
      const shut = this.switched(cell), door = `the door at ${placeOf(this.level, cell)}`;
      if (this.gates[cell] === this.gates[this.enemy]) this.#say("He was in that doorway, so it stays open.");
      else if (!(await this.#reroute(shut))) this.#say("That would seal him in, which the rules forbid.");
      else this.#say(`You ${shut.has(this.gates[cell]) ? "shut" : "opened"} ${door}.`);
    }));
  }

  advance() {
    return (this.#turns = this.#turns.then(async () => {
      if (this.route.length > 1) {
        this.route = this.route.slice(1);
        this.enemy = this.route[0];
        this.steps++;
      }
      this.isOver = this.level.rules.chase ? this.enemy === this.target : tileAt(this.level, this.enemy) === "E";
      if (!this.shut.has(this.gates[this.enemy])) return;
      await this.#reroute(this.switched(this.enemy));
      this.#say(`He forces the door at ${placeOf(this.level, this.enemy)}.`);
    }));
  }

  /** Shuts just these doors, unless the rules forbid it. @param {Set<number>} shut */
  async #reroute(shut) {
    const route = await this.routeWith(shut);
    if (route.length === 1 && !this.level.rules.allowCutOff) return false;
    this.shut = shut;
    this.route = route;
    return true;
  }
}

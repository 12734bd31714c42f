// The two ways in which the enemy moves on the page: through the library's exploit, or against the visitor.

import { placeOf, tileAt } from "./level.mjs";
import { counted } from "./report.mjs";

/** @import { Lane } from "./lane.mjs" */
/** @import { Level } from "./level.mjs" */
/** @import { Exploit } from "./worker.mjs" */

// A longer walk up to the loop is skipped.
const MAX_LEAD_EVENTS = 24;
const LOOP_MS = 8000, SLOWEST_STEP_MS = 260, FASTEST_STEP_MS = 30, SWITCH_MS = 700, GAME_STEP_MS = 550;

/** The cells of the loop, ending where they begin. @param {Exploit} exploit */
export function loopOf({ events, loopStart }) {
  const cells = events.slice(loopStart ?? 0).filter(({ kind }) => kind === "step").map(({ cell }) => cell);
  return [...cells.slice(-1), ...cells];
}

/** What both shows tell the page. */
class Show {
  steps = 0;
  isOver = false;
  caption = "";
  /** How many milliseconds to leave before the next move. */
  pace = SWITCH_MS;
  /** @type {Set<number>} Replaced whenever it changes. */
  shut = new Set();
  /** @type {number[]} */
  trail = [];

  /** @param {Level} level @param {Uint32Array} gates @param {number} start */
  constructor(level, gates, start) {
    this.level = level;
    this.gates = gates;
    this.enemy = start;
  }

  /** The doors that would be shut if the one on this cell were switched. @param {number} cell */
  switched(cell) {
    const shut = new Set(this.shut), gate = this.gates[cell];
    if (!shut.delete(gate)) shut.add(gate);
    return shut;
  }
}

export class Replay extends Show {
  #next = 0;
  #exploit;
  #stepPace;

  /** @param {Level} level @param {Uint32Array} gates @param {Exploit} exploit */
  constructor(level, gates, exploit) {
    super(level, gates, exploit.start);
    this.#exploit = exploit;
    this.trail = loopOf(exploit);
    this.#stepPace = Math.max(FASTEST_STEP_MS, Math.min(SLOWEST_STEP_MS, LOOP_MS / this.trail.length));
    while (this.#next < (exploit.loopStart ?? 0) - MAX_LEAD_EVENTS) this.advance();
    this.caption = `The enemy sets off for ${level.chase ? "the player, P" : "the exit"}.`;
  }

  advance() {
    const { events, loopStart } = this.#exploit;
    if (this.#next === events.length) this.#next = loopStart ?? events.length;
    if (this.#next === events.length) {
      this.isOver = true;
      this.caption = "The enemy is sealed in, and never arrives.";
      return;
    }
    const { kind, cell } = events[this.#next++];
    this.pace = kind === "step" ? this.#stepPace : SWITCH_MS;
    if (kind === "step") {
      this.enemy = cell;
      this.steps++;
    } else {
      this.shut = this.switched(cell);
      const door = `the door at ${placeOf(this.level, cell)}`, isForced = this.gates[cell] === this.gates[this.enemy];
      this.caption = isForced ? `He forces ${door}.` : `The player ${kind === "close" ? "shuts" : "opens"} ${door}.`;
    }
  }
}

export class Game extends Show {
  #lane;
  #target;
  /** Clicks and steps wait their turn, since each may need the library. */
  #turns;

  /** @param {Level} level @param {Uint32Array} gates @param {number} start @param {number | null} target @param {Lane} lane */
  constructor(level, gates, start, target, lane) {
    super(level, gates, start);
    this.#lane = lane;
    this.#target = target;
    this.pace = GAME_STEP_MS;
    this.caption = "Your turn: click a door to shut or open it.";
    this.#turns = this.#reroute(this.shut).then(() => {});
  }

  /** @param {number} cell */
  switchDoor(cell) {
    return (this.#turns = this.#turns.then(async () => {
      const shut = this.switched(cell), door = `the door at ${placeOf(this.level, cell)}`;
      if (this.gates[cell] === this.gates[this.enemy]) this.caption = "He is in that doorway, so it stays open.";
      else if (!(await this.#reroute(shut))) this.caption = "That would seal him in, which the rules forbid.";
      else if (this.trail.length === 1) this.caption = "He is sealed in, and waits.";
      else this.caption = `You ${shut.has(this.gates[cell]) ? "shut" : "opened"} ${door}.`;
    }));
  }

  advance() {
    return (this.#turns = this.#turns.then(async () => {
      if (this.trail.length > 1) {
        this.trail = this.trail.slice(1);
        this.enemy = this.trail[0];
        this.steps++;
      }
      if (this.shut.has(this.gates[this.enemy])) {
        this.caption = `He forces the door at ${placeOf(this.level, this.enemy)}.`;
        await this.#reroute(this.switched(this.enemy));
      }
      this.isOver = this.level.chase ? this.enemy === this.#target : tileAt(this.level, this.enemy) === "E";
      if (this.isOver) this.caption = `He ${this.level.chase ? "caught you" : "got out"} in ${counted(this.steps, "step")}.`;
    }));
  }

  /** Shuts just these doors, unless the rules forbid it. @param {Set<number>} shut */
  async #reroute(shut) {
    const route = await this.#lane.ask("route", this.level, shut, this.enemy, this.#target);
    if (route.length === 0 && !this.level.rules.allowCutOff) return false;
    this.shut = shut;
    this.trail = [this.enemy].concat(route);
    return true;
  }
}

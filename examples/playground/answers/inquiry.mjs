// Puts the questions about a level in turn, and shows each answer as it arrives.

import { element, notify, write } from "../elements.mjs";
import { NO_ROUTE, WALL } from "../gridplay.mjs";
import { hasExit } from "../level/level.mjs";
import { Lane } from "./lane.mjs";
import { announce, exploitAdvice, fixAdvice, listFindings, markFinding, reportVerdict } from "./report.mjs";

/** @import { Board } from "../board/board.mjs" */
/** @import { Finding } from "../gridplay.mjs" */
/** @import { Exploit, Verdict } from "./worker.mjs" */

/**
 * @typedef {object} Listener
 * @property {() => void} learn Something more is known.
 * @property {(gate: number) => void} pick The visitor has picked a door from the list, and its exploit is known.
 */

// An answer that comes sooner replaces the last one without a flicker.
const PATIENCE_MS = 150;

export class Inquiry {
  /** @type {{ verdict?: Verdict, findings?: Finding[], exploit?: Exploit, fixed?: string[] }} */
  known = {};
  #board;
  #listener;
  // Each has a worker of its own, so that a slow fix holds nothing else up.
  #checker = new Lane();
  #fixer = new Lane();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;

  /** @param {Board} board @param {Listener} listener */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
  }

  get #level() { return this.#board.level; }

  /** Where an enemy starts in a game, if there is one to play. */
  get gameStart() {
    const { verdict, exploit } = this.known, { spawns } = this.#level, moves = verdict?.moves;
    if (exploit || !moves || verdict.gateCount === 0) return exploit?.start;
    if (spawns.length > 0) return spawns.find((spawn) => ![0, NO_ROUTE, WALL].includes(moves[spawn]));
    return verdict.mostSteps > 0 ? moves.indexOf(verdict.mostSteps) : undefined;
  }

  /** Asks about the board's level, up to its exploit. The next call drops the questions, and this one never ends. */
  async start() {
    this.known = {};
    this.#checker.drop();
    this.#fixer.drop();
    clearTimeout(this.#patience);
    this.#board.update({ loop: undefined, cues: undefined, held: undefined, target: null });
    write("exploit", "");
    this.#listener.learn();
    if (!this.#level.rules.chase && !hasExit(this.#level)) {
      const advice = "Paint one with the Exit brush. If your enemies hunt the player, say so under the rules.";
      return this.#leaveUnanswered("This level has no exit", advice);
    }
    this.#patience = setTimeout(() => this.#onSlow(), PATIENCE_MS);
    await this.#askAll().catch((error) => this.#onFailed(error));
  }

  async #askAll() {
    const level = this.#level, verdict = (this.known.verdict = await this.#checker.ask("verdict", level));
    this.#board.update({ moves: verdict.moves ?? undefined, gates: verdict.gates });
    reportVerdict(level, verdict);
    this.#listener.learn();

    const fading = this.#fadeUnreached(verdict);
    const findings = (this.known.findings = verdict.isExploitable ? await this.#checker.ask("findings", level) : []);
    this.#listDoors(findings);
    if (!verdict.isExploitable) return;

    write("advice", "Working out the fix…");
    element("cures").hidden = false;
    fading.then(() => this.#askFix(findings));
    await this.#askExploit();
  }

  /** @param {Verdict} verdict */
  async #fadeUnreached({ moves, isExploitable }) {
    if (!moves || this.#level.spawns.length === 0) return this.#board.update({ reached: undefined });
    if (!isExploitable) return this.#board.update({ reached: new Uint8Array(moves.length) });
    // Without an answer, nothing is faded.
    this.#board.update({ reached: await this.#fixer.ask("reach", this.#level).catch(() => undefined) });
  }

  /** @param {number} [gate] */
  async #askExploit(gate) {
    const exploit = (this.known.exploit = await this.#checker.ask("exploit", this.#level, gate));
    const { loop, target, moves } = exploit;
    markFinding(this.known.findings?.findIndex((finding) => finding.gate === exploit.gate) ?? -1);
    this.#board.update({ loop, target, cues: exploit, ...(moves && { moves }) });
    write("exploit", exploitAdvice(this.#level, exploit));
    this.#listener.learn();
  }

  /** @param {Finding[]} findings */
  async #askFix(findings) {
    try {
      const { rows, held } = await this.#fixer.ask("fix", this.#level);
      this.known.fixed = rows;
      this.#board.update({ held: new Set(held.keys()) });
      write("advice", fixAdvice(this.#level, [...held.values()], findings));
      this.#listener.learn();
    } catch (error) {
      write("advice", `No fix was found: ${/** @type {Error} */ (error).message}`);
    }
  }

  /** It clears the rest of the last report. @param {Finding[]} findings */
  #listDoors(findings) {
    clearTimeout(this.#patience);
    listFindings(this.#level, findings, ({ gate }) =>
      this.#askExploit(gate).then(() => this.#listener.pick(gate), (error) => notify(error.message)));
    this.#board.update({ faults: findings.map(({ gate }) => gate) });
    write("advice", "");
    element("cures").hidden = true;
  }

  /** @param {string} headline @param {string} summary */
  #leaveUnanswered(headline, summary) {
    this.#listDoors([]);
    this.#board.update({ moves: undefined });
    announce("plain", headline, summary);
  }

  /** @param {Error} error */
  #onFailed({ message }) {
    if (!this.known.verdict) return this.#leaveUnanswered("No answer", `This level could not be checked: ${message}`);
    if (!this.known.findings) this.#listDoors([]);
    notify(`The rest of the report could not be worked out: ${message}`);
  }

  #onSlow() {
    if (!this.known.verdict) return this.#leaveUnanswered("Checking…", "");
    this.#listDoors([]);
    write("advice", "Looking for the doors at fault…");
  }
}

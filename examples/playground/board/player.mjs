// Runs one show at a time on the board, with its caption and its buttons.

import { element, enable, onPress, write } from "../elements.mjs";
import { Game, Replay } from "./shows.mjs";

/** @import { Board } from "./board.mjs" */

export class Player {
  /** @type {Replay | Game | null} */
  show = null;
  #board;
  #onError;
  #isPaused = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {{ shut?: Set<number>, route?: number[] }} */
  #drawn = {};

  /** @param {Board} board @param {(error: Error) => void} onError */
  constructor(board, onError) {
    this.#board = board;
    this.#onError = onError;
    onPress({
      pause: () => {
        if (this.#isPaused) board.findEnemy();
        this.#setPaused(!this.#isPaused);
      },
      step: () => {
        board.findEnemy();
        if (this.show instanceof Game) this.show.dropRemark();
        this.#setPaused(true);
        this.#advance();
      },
    });
  }

  get isPaused() { return this.#isPaused; }

  /** @param {Replay | Game} show */
  start(show, isPaused = false) {
    this.show = show;
    this.#board.moveEnemy(show.enemy);
    this.#setPaused(isPaused, 0);
  }

  /** @param {string} caption */
  stop(caption) {
    this.show = null;
    this.#board.update({ shut: new Set(), route: [] });
    this.#setPaused(false);
    write("caption", caption);
    write("spoken", "");
  }

  /** @param {number} cell */
  switchDoor(cell) {
    if (this.show instanceof Game) this.show.switchDoor(cell).then(() => this.#refresh(), this.#onError);
  }

  /** @param {boolean} isPaused @param {number} [pace] */
  #setPaused(isPaused, pace) {
    this.#isPaused = isPaused;
    this.#refresh(pace);
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.show && !this.show.isOver && !this.#isPaused)
      this.#timer = setTimeout(() => this.#advance(), this.show.pace);
  }

  async #advance() {
    const { show } = this;
    await show?.advance()?.catch(this.#onError);
    if (show !== this.show) return;
    this.#refresh();
    this.#schedule();
  }

  #refresh(pace = Math.min(this.show?.pace ?? 0, 260)) {
    const { show } = this;
    for (const button of ["pause", "step"]) enable(button, show && !show.isOver);
    write("pause", this.#isPaused ? "Resume" : "Pause");
    element("watch").ariaPressed = String(show instanceof Replay);
    element("work").ariaPressed = String(show instanceof Game);
    this.#board.moveEnemy(show?.enemy ?? null, pace);
    if (!show) return;
    write(
      "caption",
      show.isOver || show.steps === 0
        ? show.caption
        : `${show.caption} Steps so far: ${show.steps.toLocaleString("en")}.`,
    );
    // A replay never ends, so only a game is read aloud.
    if (show instanceof Game) write("spoken", show.caption);
    const { shut, route } = show;
    if (shut !== this.#drawn.shut || route !== this.#drawn.route) this.#board.update((this.#drawn = { shut, route }));
  }
}

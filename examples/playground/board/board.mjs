// The level on the screen: its zoom, the enemy and the cursor, and the pointer and keys that work on it.

import { draw } from "./drawing.mjs";
import { element } from "../elements.mjs";
import { widthOf, xyOf } from "../level/level.mjs";

/** @import { Scene } from "./drawing.mjs" */

/**
 * @typedef {object} Listener
 * @property {(cell: number, reach: number) => void} press A click, or the start of a stroke.
 *   A finger may have meant a cell up to `reach` away.
 * @property {(cells: number[]) => void} drag More of the same stroke.
 * @property {(cell: number) => void} visit The keyboard's cursor has moved.
 */

const MAX_SIZE = 64, READABLE_SIZE = 14, FINGER_SIZE = 44;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {number} value @param {number} count */
const clamped = (value, count) => Math.max(0, Math.min(count - 1, value));

export class Board {
  #frame = element("board");
  #sheet = element("sheet");
  #canvas = /** @type {HTMLCanvasElement} */ (this.#sheet.querySelector("canvas"));
  #scene;
  #listener;
  #zoom = 1;
  #size = 1;
  #cursor = 0;
  #isDrawPending = false;
  /** @type {number | null} The last cell of the stroke in progress. */
  #stroke = null;

  /** @param {Scene} scene @param {Listener} listener */
  constructor(scene, listener) {
    this.#scene = scene;
    this.#listener = listener;
    this.#frame.onscroll = () => this.#redraw();
    this.#frame.onkeydown = (event) => this.#onKey(event);
    this.#sheet.onpointerdown = (event) => this.#onPointerDown(event);
    this.#sheet.onpointermove = (event) => this.#onPointerMove(event);
    this.#sheet.onlostpointercapture = () => (this.#stroke = null);
    this.#sheet.onclick = (event) => {
      if (!this.#isPainting)
        listener.press(this.#cellUnder(event), Math.round(FINGER_SIZE / 2 / Math.max(this.#size, 4)));
    };
    addEventListener("resize", () => this.#layOut());
    this.#layOut();
  }

  get #cols() { return widthOf(this.#scene.level); }
  get #rows() { return this.#scene.level.rows.length; }
  get #isPainting() { return this.#sheet.classList.contains("painting"); }

  /** While painting, a drag is a stroke. Otherwise a finger scrolls. @param {boolean} isPainting */
  setPainting(isPainting) {
    this.#sheet.classList.toggle("painting", isPainting);
  }

  /** @param {Partial<Scene>} changes */
  update(changes) {
    const [cols, rows] = [this.#cols, this.#rows];
    this.#scene = { ...this.#scene, ...changes };
    if (cols !== this.#cols || rows !== this.#rows) {
      [this.#zoom, this.#cursor] = [1, 0];
      this.#scene.moves = changes.moves;
      this.#layOut();
    }
    this.#redraw();
  }

  /** @param {number | null} cell @param {number} pace How many milliseconds he takes to get there. */
  moveEnemy(cell, pace = 0) {
    const enemy = element("enemy");
    enemy.hidden = cell === null;
    enemy.style.setProperty("--pace", `${pace}ms`);
    if (cell !== null) this.#put(enemy, cell);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const frame = this.#frame;
    const before = this.#size;
    const [halfWidth, halfHeight] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const middle = [frame.scrollLeft + Math.min(halfWidth, this.#sheet.offsetWidth / 2), frame.scrollTop + halfHeight];
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, MAX_SIZE / this.#fittingSize()));
    this.#layOut();
    const growth = this.#size / before;
    frame.scrollTo(middle[0] * growth - frame.clientWidth / 2, middle[1] * growth - frame.clientHeight / 2);
  }

  /** Puts the cursor on a cell, and brings it into view at a size that can be read. @param {number} cell */
  reveal(cell) {
    if (this.#size < READABLE_SIZE) this.zoomBy(READABLE_SIZE / this.#size);
    const frame = this.#frame, [x, y] = xyOf(this.#scene.level, cell).map((at) => (at + 0.5) * this.#size);
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
    this.#cursor = cell;
    this.#put(element("cursor"), cell);
  }

  /** @param {HTMLElement} marker @param {number} cell */
  #put(marker, cell) {
    marker.dataset.cell = String(cell);
    marker.style.translate = xyOf(this.#scene.level, cell).map((at) => `${at * 100}%`).join(" ");
  }

  #fittingSize() {
    const height = parseFloat(getComputedStyle(this.#frame).maxHeight);
    return Math.min(MAX_SIZE, (this.#frame.offsetWidth - 1) / this.#cols, (height - 1) / this.#rows);
  }

  #layOut() {
    const size = this.#fittingSize() * this.#zoom;
    this.#size = size >= READABLE_SIZE ? Math.floor(size) : size;
    this.#sheet.style.setProperty("--cell", `${this.#size}px`);
    Object.assign(this.#sheet.style, { width: `${this.#cols * this.#size}px`, height: `${this.#rows * this.#size}px` });
    this.#put(element("cursor"), this.#cursor);
    this.#redraw();
  }

  #redraw() {
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame(() => {
      this.#isDrawPending = false;
      const { scrollLeft: left, scrollTop: top, clientWidth, clientHeight } = this.#frame, size = this.#size;
      const [width, height] = [Math.min(clientWidth, this.#cols * size), Math.min(clientHeight, this.#rows * size)];
      draw(this.#canvas, this.#scene, { size, left, top, width, height });
    });
  }

  /** The nearest cell of the level. @param {number} x @param {number} y */
  #cellAt(x, y) {
    return clamped(Math.floor(y), this.#rows) * this.#cols + clamped(Math.floor(x), this.#cols);
  }

  /** @param {MouseEvent} event */
  #cellUnder({ clientX, clientY }) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return this.#cellAt((clientX - left) / this.#size, (clientY - top) / this.#size);
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    if (!this.#isPainting || !event.isPrimary || event.button !== 0) return;
    this.#sheet.setPointerCapture(event.pointerId);
    this.#stroke = this.#cellUnder(event);
    this.#listener.press(this.#stroke, 0);
  }

  /** A quick stroke skips cells, which are filled in along a line. @param {PointerEvent} event */
  #onPointerMove(event) {
    if (this.#stroke === null || !event.isPrimary) return;
    const cell = this.#cellUnder(event);
    const [x0, y0] = xyOf(this.#scene.level, this.#stroke);
    const [x1, y1] = xyOf(this.#scene.level, cell);
    const length = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
    this.#stroke = cell;
    this.#listener.drag(Array.from({ length }, (_, i) => {
      const part = (i + 1) / length;
      return this.#cellAt(x0 + 0.5 + (x1 - x0) * part, y0 + 0.5 + (y1 - y0) * part);
    }));
  }

  #nextDoor() {
    const tiles = this.#scene.level.rows.join("");
    return [tiles.indexOf("?", this.#cursor + 1), tiles.indexOf("?"), this.#cursor].filter((cell) => cell >= 0)[0];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = xyOf(this.#scene.level, this.#cursor), arrow = ARROWS[event.key];
    if (arrow) this.reveal(this.#cellAt(x + arrow[0], y + arrow[1]));
    else if (event.key.toLowerCase() === "d") this.reveal(this.#nextDoor());
    else if (event.key === "Enter" || event.key === " ") this.#listener.press(this.#cursor, 0);
    else return;
    event.preventDefault();
    this.#listener.visit(this.#cursor);
  }
}

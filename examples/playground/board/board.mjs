// The level on the screen: its zoom, what is in view, the enemy and the cursor.

import { draw } from "./drawing.mjs";
import { element } from "../elements.mjs";
import { widthOf, xyOf } from "../level/level.mjs";

/** @import { Scene } from "./drawing.mjs" */

const MAX_SIZE = 64, READABLE_SIZE = 14;
// The view moves on before the enemy comes within this share of its edge.
const FOLLOWING_MARGIN = 0.12;

/** @param {number} value @param {number} count */
const clamped = (value, count) => Math.max(0, Math.min(count - 1, value));

export class Board {
  #frame = element("board");
  #sheet = element("sheet");
  #canvas = /** @type {HTMLCanvasElement} */ (this.#sheet.querySelector("canvas"));
  #scene;
  #zoom = 1;
  #size = 1;
  #cursor = 0;
  #isDrawPending = false;
  /** @type {number | null} */
  #enemy = null;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#frame.onscroll = () => this.#redraw();
    addEventListener("resize", () => this.#layOut());
    this.#layOut();
  }

  get #cols() { return widthOf(this.#scene.level); }
  get #rows() { return this.#scene.level.rows.length; }
  /** A cell's side, in pixels. */
  get size() { return this.#size; }
  get cursor() { return this.#cursor; }
  get level() { return this.#scene.level; }

  /** @param {Partial<Scene>} changes */
  update(changes) {
    const [cols, rows] = [this.#cols, this.#rows];
    this.#scene = { ...this.#scene, ...changes };
    if (cols !== this.#cols || rows !== this.#rows) {
      [this.#zoom, this.#cursor] = [1, 0];
      Object.assign(this.#scene, { moves: undefined, reached: undefined, faults: [] });
      this.#layOut();
    }
    this.#redraw();
  }

  /**
   * The view follows him, unless the visitor has scrolled away, as to reach a door.
   * @param {number | null} cell @param {number} pace How many milliseconds he takes to get there.
   */
  moveEnemy(cell, pace = 0) {
    const enemy = element("enemy"), isFollowed = cell !== this.#enemy && this.#seesEnemy();
    this.#enemy = cell;
    enemy.hidden = cell === null;
    enemy.style.setProperty("--pace", `${pace}ms`);
    if (cell !== null) this.#put(enemy, cell);
    if (isFollowed) this.findEnemy();
  }

  /** Brings him well into view. */
  findEnemy() {
    if (this.#enemy !== null && !this.#seesEnemy(FOLLOWING_MARGIN)) this.#centreOn(this.#enemy);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const frame = this.#frame;
    const before = this.#size, sawEnemy = this.#seesEnemy();
    const [halfWidth, halfHeight] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const middle = [frame.scrollLeft + Math.min(halfWidth, this.#sheet.offsetWidth / 2), frame.scrollTop + halfHeight];
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, MAX_SIZE / this.#fittingSize()));
    this.#layOut();
    const growth = this.#size / before;
    frame.scrollTo(middle[0] * growth - frame.clientWidth / 2, middle[1] * growth - frame.clientHeight / 2);
    if (sawEnemy) this.findEnemy();
  }

  /** Puts the cursor on a cell, and brings it into view at a size that can be read. @param {number} cell */
  reveal(cell) {
    if (this.#size < READABLE_SIZE) this.zoomBy(READABLE_SIZE / this.#size);
    this.#centreOn(cell);
    this.#cursor = cell;
    this.#put(element("cursor"), cell);
  }

  /** Scrolls the page to the board. */
  bringOnScreen() {
    this.#frame.scrollIntoView({ block: "nearest" });
  }

  /** The nearest cell of the level. @param {number} x @param {number} y */
  cellAt(x, y) {
    return clamped(Math.floor(y), this.#rows) * this.#cols + clamped(Math.floor(x), this.#cols);
  }

  /** @param {MouseEvent} event */
  cellUnder({ clientX, clientY }) {
    const { left, top } = this.#sheet.getBoundingClientRect();
    return this.cellAt((clientX - left) / this.#size, (clientY - top) / this.#size);
  }

  /** How far the view must scroll, across and down, to have this cell in its middle. @param {number} cell */
  #scrollFor(cell) {
    const [x, y] = xyOf(this.#scene.level, cell).map((at) => (at + 0.5) * this.#size);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    return [x - scrollLeft - clientWidth / 2, y - scrollTop - clientHeight / 2];
  }

  /** @param {number} cell */
  #centreOn(cell) {
    const [across, down] = this.#scrollFor(cell);
    this.#frame.scrollBy(across, down);
  }

  #seesEnemy(margin = 0) {
    if (this.#enemy === null) return false;
    const [across, down] = this.#scrollFor(this.#enemy).map(Math.abs), reach = 0.5 - margin;
    return across <= reach * this.#frame.clientWidth && down <= reach * this.#frame.clientHeight;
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
}

// Draws the part of the level that is in view. Every kind of cell has a mark or a texture besides its colour.

import { FOREVER, NO_ROUTE } from "../gridplay.mjs";
import { widthOf, xyOf } from "../level/level.mjs";

/** @import { Level } from "../level/level.mjs" */

/**
 * @typedef {object} Scene
 * @property {Level} level
 * @property {Int32Array} [moves]
 * @property {Uint8Array} [reached] If there are spawns: 1 for each endless cell that an enemy from one can come to.
 * @property {Uint32Array} [gates]
 * @property {number[]} faults The first cell of each door at fault, worst first.
 * @property {Set<number>} shut Doors, by their numbers in `gates`.
 * @property {Set<number>} [held] Likewise, the doors of the fix.
 * @property {Uint32Array} [loop] The cells of the exploit's loop.
 * @property {{ closeAt: number[] | null, openAt: number[] | null }} [cues]
 * @property {number[]} route The way that the enemy means to go.
 * @property {number | null} [target] Where the player stands in a chase.
 *
 * @typedef {{ size: number, left: number, top: number, width: number, height: number }} View In CSS pixels.
 */

const LEAST_MARKED_SIZE = 9, LEAST_BADGE_SIZE = 16, LEAST_CUE_SIZE = 24;
const MAX_BADGES = 200, MAX_LINES = 5000;

const style = getComputedStyle(document.documentElement);
const colours = Object.fromEntries(
  ["floor", "wall", "door", "shut", "exit", "spawn", "stranded", "loop", "accent", "ink", "held", "faded"]
    .map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
);
const pixels = Object.fromEntries(Object.entries(colours).map(([name, hex]) => {
  const rgba = Uint8Array.from([1, 3, 5, 7], (at) => parseInt(hex.slice(at, at + 2) || "ff", 16));
  return [name, new Uint32Array(rgba.buffer)[0]];
}));
// Endless cells are left clear, and the canvas's hatched background shows through them.
const CLEAR = 0;

class Painter {
  /** @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {View} view */
  constructor(pen, scene, { size, left, top, width, height }) {
    this.pen = pen;
    this.scene = scene;
    this.size = size;
    this.isTiny = size < LEAST_MARKED_SIZE;
    this.cols = widthOf(scene.level);
    this.x0 = Math.max(0, Math.floor(left / size));
    this.y0 = Math.max(0, Math.floor(top / size));
    this.x1 = Math.min(this.cols, Math.ceil((left + width) / size));
    this.y1 = Math.min(scene.level.rows.length, Math.ceil((top + height) / size));
  }

  /** @param {number} cell @returns {[number, number]} */
  centre(cell) {
    const [x, y] = xyOf(this.scene.level, cell);
    return [(x + 0.5) * this.size, (y + 0.5) * this.size];
  }

  /** @param {number} cell */
  sees(cell) {
    const x = cell % this.cols, y = (cell - x) / this.cols;
    return x >= this.x0 && x < this.x1 && y >= this.y0 && y < this.y1;
  }

  /** @param {(cell: number, tile: string) => void} visit */
  eachCell(visit) {
    for (let y = this.y0; y < this.y1; y++) {
      const row = this.scene.level.rows[y];
      for (let x = this.x0; x < this.x1; x++) visit(y * this.cols + x, row[x]);
    }
  }

  /** @param {number} cell */
  isShut(cell) {
    return this.scene.shut.has(this.scene.gates?.[cell] ?? 0);
  }

  /** @param {number} cell */
  isHeld(cell) {
    return this.scene.held?.has(this.scene.gates?.[cell] ?? 0);
  }

  /** @param {number} cell @param {string} tile */
  pixel(cell, tile) {
    if (tile === "#") return pixels.wall;
    if (tile === "E" && !this.scene.level.rules.chase) return pixels.exit;
    if (tile === "?" && this.isShut(cell)) return pixels.shut;
    if (tile === "?") return this.isTiny && this.isHeld(cell) ? pixels.held : pixels.door;
    const moves = this.scene.moves?.[cell];
    if (moves === FOREVER) return this.scene.reached?.[cell] === 0 ? pixels.faded : CLEAR;
    return moves === NO_ROUTE ? pixels.stranded : pixels.floor;
  }

  /** One pixel for each cell, stretched, which is quick even for millions. */
  ground() {
    const { pen, size, x0, y0 } = this, image = new ImageData(this.x1 - x0, this.y1 - y0);
    const words = new Uint32Array(image.data.buffer), small = new OffscreenCanvas(image.width, image.height);
    let next = 0;
    this.eachCell((cell, tile) => (words[next++] = this.pixel(cell, tile)));
    small.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = size < 1;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(small, x0 * size, y0 * size, image.width * size, image.height * size);
  }

  gridLines() {
    const { pen, size, x0, x1, y0, y1 } = this;
    pen.fillStyle = "#0001";
    for (let x = x0; x < x1; x++) pen.fillRect(x * size, y0 * size, 1, (y1 - y0) * size);
    for (let y = y0; y < y1; y++) pen.fillRect(x0 * size, y * size, (x1 - x0) * size, 1);
  }

  /** @param {number} cell @param {string} text @param {string} colour */
  letter(cell, text, colour, size = this.size) {
    const { pen } = this, [x, y] = this.centre(cell);
    pen.font = `bold ${0.58 * size}px system-ui, sans-serif`;
    pen.fillStyle = colour;
    pen.fillText(text, x, y + 0.04 * size, 0.85 * size);
  }

  /** @param {number} cell @param {string} colour */
  frame(cell, colour, size = this.size) {
    const { pen } = this, [x, y] = this.centre(cell);
    pen.strokeStyle = colour;
    pen.lineWidth = Math.max(1.5, size / 12);
    const side = size - pen.lineWidth;
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  /** @param {number} cell @param {string} tile */
  mark(cell, tile) {
    const { level, moves } = this.scene, cost = level.rules.costs?.[cell] ?? 1;
    if (tile === "#") return;
    if (tile === "?" && this.isShut(cell)) this.letter(cell, "✕", "#fff");
    else if (tile === "?") this.frame(cell, colours.shut);
    else if (tile === "E" && !level.rules.chase) this.letter(cell, "E", "#fff");
    else if (moves?.[cell] === NO_ROUTE) this.letter(cell, "·", colours.ink);
    else if (cost > 1) this.letter(cell, `×${cost}`, colours.wall, 0.8 * this.size);
  }

  /** @param {Iterable<number>} cells @param {string} colour @param {number} width In cells. @param {number[]} dashes */
  line(cells, colour, width, dashes = []) {
    const { pen } = this;
    pen.beginPath();
    for (const cell of cells) pen.lineTo(...this.centre(cell));
    pen.strokeStyle = colour;
    pen.lineWidth = Math.max(1.5, this.size * width);
    pen.lineJoin = pen.lineCap = "round";
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
    pen.lineJoin = "miter";
  }

  /** Where links are the only steps, they would hide the level. */
  links() {
    const { links, linksOnly } = this.scene.level.rules;
    if (!links || linksOnly) return;
    for (let i = 0, drawn = 0; i < links.length && drawn < MAX_LINES; i += 3) {
      if (!this.sees(links[i]) && !this.sees(links[i + 1])) continue;
      this.line([links[i], links[i + 1]], colours.accent, 0.05, [5, 6]);
      this.letter(links[i + 1], "◎", colours.accent);
      drawn++;
    }
  }

  /** @param {number} cell @param {string} text @param {string} colour */
  disc(cell, text, colour) {
    const { pen } = this, size = Math.max(this.size, LEAST_BADGE_SIZE);
    pen.beginPath();
    pen.arc(...this.centre(cell), 0.4 * size, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
    this.letter(cell, text, "#fff", 0.9 * size);
  }

  /** @param {number} cell @param {number} rank */
  badge(cell, rank) {
    const { pen } = this;
    const size = Math.max(this.size, LEAST_BADGE_SIZE);
    const [x, y] = this.centre(cell);
    const isShut = this.isShut(cell);
    pen.fillStyle = isShut ? colours.shut : colours.door;
    pen.fillRect(x - size / 2, y - size / 2, size, size);
    this.frame(cell, colours.shut, size);
    this.letter(cell, isShut ? "✕" : String(rank), isShut ? "#fff" : colours.ink, size);
  }

  /** From far off there may be too many to ring quickly, so there they have a colour too. */
  ringHeldDoors() {
    let drawn = 0;
    this.eachCell((cell, tile) => {
      if (tile !== "?" || !this.isHeld(cell) || (this.isTiny && drawn++ >= MAX_LINES)) return;
      this.frame(cell, colours.accent, Math.max(1.2 * this.size, LEAST_MARKED_SIZE));
    });
  }

  /** A tag in the corner, which the enemy does not hide. @param {number[]} cells @param {"shut" | "open"} action */
  cues(cells, action) {
    const { pen } = this, radius = 0.22 * Math.max(this.size, LEAST_CUE_SIZE), offset = 0.3 * this.size;
    for (const cell of cells.filter((each) => this.sees(each)).slice(0, MAX_LINES)) {
      pen.save();
      pen.translate(offset, -offset);
      pen.beginPath();
      pen.arc(...this.centre(cell), radius, 0, 2 * Math.PI);
      pen.fillStyle = action === "shut" ? colours.shut : colours.door;
      pen.fill();
      this.letter(cell, action === "shut" ? "✕" : "O", action === "shut" ? "#fff" : colours.ink, 2.4 * radius);
      pen.restore();
    }
  }

  all() {
    const { level, faults, loop, cues, route, target } = this.scene, isClose = !this.isTiny;
    this.ground();
    if (isClose) this.gridLines();
    this.links();
    if (loop) this.line([...loop.slice(-1), ...loop.slice(0, MAX_LINES)], colours.loop, 0.24);
    if (route.length > 1) this.line(route.slice(0, MAX_LINES), colours.ink, 0.13, [0, Math.max(4, this.size / 3)]);
    if (isClose) this.eachCell((cell, tile) => this.mark(cell, tile));
    for (const spawn of level.spawns.filter((cell) => this.sees(cell)).slice(0, MAX_LINES))
      this.disc(spawn, "S", colours.spawn);
    if (this.scene.held) this.ringHeldDoors();
    // From far off, many badges would cover the level. The worst is drawn last, on top.
    const ranked = faults.map((cell, i) => [cell, i + 1]).filter(([cell]) => this.sees(cell));
    for (const [cell, rank] of ranked.slice(0, isClose ? MAX_BADGES : 9).reverse()) this.badge(cell, rank);
    if (target != null) this.disc(target, "P", colours.accent);
    this.cues(cues?.closeAt ?? [], "shut");
    this.cues(cues?.openAt ?? [], "open");
  }
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene @param {View} view */
export function draw(canvas, scene, view) {
  const pen = canvas.getContext("2d");
  if (!pen || view.width < 1 || view.height < 1) return;
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  Object.assign(canvas.style, { width: `${view.width}px`, height: `${view.height}px` });
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-view.left, -view.top);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  new Painter(pen, scene, view).all();
}

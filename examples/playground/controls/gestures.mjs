// The pointer and the keys that work on the board.

import { element } from "../elements.mjs";
import { xyOf } from "../level/level.mjs";
import { brush } from "./tools.mjs";

/** @import { Board } from "../board/board.mjs" */

/**
 * @typedef {object} Listener
 * @property {(cell: number, reach: number) => void} press A click, or the start of a stroke.
 *   A finger may have meant a cell up to `reach` away.
 * @property {(cells: number[]) => void} drag More of the same stroke.
 * @property {() => void} cancel It was no stroke, but the first finger of a pan or a pinch.
 * @property {(cell: number) => void} visit The keyboard's cursor has moved.
 */

const FINGER_SIZE = 44;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** A quick stroke skips cells, which are filled in. @param {Board} board @param {number} from @param {number} to */
function lineAfter(board, from, to) {
  const [x0, y0] = xyOf(board.level, from), [x1, y1] = xyOf(board.level, to);
  const length = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
  return Array.from({ length }, (_, i) => {
    const part = (i + 1) / length;
    return board.cellAt(x0 + 0.5 + (x1 - x0) * part, y0 + 0.5 + (y1 - y0) * part);
  });
}

/** @param {Board} board @param {Listener} listener */
function watchPointer(board, listener) {
  const sheet = element("sheet");
  /** @type {number | null} The last cell of the stroke in progress. */
  let stroke = null;

  function cancel() {
    if (stroke !== null) listener.cancel();
    stroke = null;
  }

  sheet.onclick = (event) => {
    if (!brush()) listener.press(board.cellUnder(event), Math.round(FINGER_SIZE / 2 / Math.max(board.size, 4)));
  };
  sheet.onpointerdown = (event) => {
    if (!brush() || !event.isPrimary || event.button !== 0) return;
    // A finger's stroke would leave the focus in a field, and Ctrl+Z with it.
    element("board").focus({ preventScroll: true });
    sheet.setPointerCapture(event.pointerId);
    listener.press((stroke = board.cellUnder(event)), 0);
  };
  sheet.onpointermove = (event) => {
    if (stroke !== null && event.isPrimary) listener.drag(lineAfter(board, stroke, (stroke = board.cellUnder(event))));
  };
  sheet.onlostpointercapture = () => (stroke = null);
  sheet.onpointercancel = cancel;
  document.addEventListener("pointerdown", ({ isPrimary }) => isPrimary || cancel());
}

/** @param {Board} board */
function nextDoor({ level, cursor }) {
  const tiles = level.rows.join("");
  return [tiles.indexOf("?", cursor + 1), tiles.indexOf("?"), cursor].filter((cell) => cell >= 0)[0];
}

/** @param {Board} board @param {Listener} listener @param {KeyboardEvent} event */
function onKey(board, listener, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [x, y] = xyOf(board.level, board.cursor), arrow = ARROWS[event.key];
  if (arrow) board.reveal(board.cellAt(x + arrow[0], y + arrow[1]));
  else if (event.key.toLowerCase() === "d") board.reveal(nextDoor(board));
  else if (event.key === "Enter" || event.key === " ") listener.press(board.cursor, 0);
  else return;
  event.preventDefault();
  listener.visit(board.cursor);
}

/** @param {Board} board @param {Listener} listener */
export function watchGestures(board, listener) {
  watchPointer(board, listener);
  element("board").onkeydown = (event) => onKey(board, listener, event);
}

/** @param {() => void} undo */
export function watchUndoKey(undo) {
  document.onkeydown = (event) => {
    const { ctrlKey, metaKey, shiftKey, target } = event, key = event.key?.toLowerCase();
    const isTyping = target instanceof Element && target.matches("textarea, input[type=number]");
    if (isTyping || !(ctrlKey || metaKey) || (key !== "z" && key !== "y")) return;
    // The browser's own undo or redo would edit the field that was last typed in, and move the focus there.
    event.preventDefault();
    if (key === "z" && !shiftKey) undo();
  };
}

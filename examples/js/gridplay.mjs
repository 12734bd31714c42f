// The maze functions, on the WebAssembly build. This file serves a browser and Node alike.
// gridplay.d.mts says what each function and rule means.

/** @import { Finding, Gridplay, Level, Link, PlayEvent, Rules } from "./gridplay.mjs" */

export const FOREVER = -1, NO_ROUTE = -2, WALL = -3;
export const UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, UP_LEFT = 16, UP_RIGHT = 32, DOWN_LEFT = 64, DOWN_RIGHT = 128;

const MAX_U16 = 0xffff, MAX_U32 = 0xffffffff, MAX_I32 = 0x7fffffff;
const NONE = MAX_U32; // No loop, no target or no index.
const DIRECTIONS = ["up", "down", "left", "right"];
const DIAGONALS = ["never", "both-clear", "either-clear", "always"];
const EVENT_KINDS = /** @type {const} */ (["step", "close", "open"]);
const LINK_FIELDS = ["source", "target", "cost"];
const RULE_FIELDS = [
  "anyTies", "stepOrder", "joinLifts", "gates", "allowCutOff", "diagonals",
  "straightCost", "diagonalCost", "costs", "closedCost", "links", "linksOnly",
];

// The structs of gridplay.h, in words of four bytes, which is the size of a pointer and a size_t.
const WORD = 4, RULES_WORDS = 13, ERROR_WORDS = 63, LINK_WORDS = 3, EVENT_WORDS = 2, FINDING_WORDS = 6;
// A list that is longer than this takes a second call.
const FIRST_CAPACITY = 1 << 16;

// WebAssembly would cut or wrap a value that does not fit, so each is checked on the way in.

/** @param {string} name @param {unknown} value @param {string} wanted */
function refusal(name, value, wanted) {
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 40))
    : typeof value === "object" ? Object.prototype.toString.call(value) : `${typeof value} ${String(value)}`;
  return `${name} must be ${wanted}, not ${typeof value === "number" ? value : shown}`;
}

/** @param {unknown} value @param {number} least @param {number} most */
function fits(value, least, most) {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
}

/** @param {string} name @param {unknown} value @param {number} most */
function whole(name, value, most, least = 0) {
  if (fits(value, least, most)) return Number(value);
  const Kind = typeof value === "number" ? RangeError : TypeError;
  throw new Kind(refusal(name, value, `a whole number from ${least} to ${most}`));
}

/** @param {string} name @param {ArrayLike<number>} values @param {number} most */
function wholes(name, values, most, least = 0) {
  if (typeof values !== "object" || !fits(values?.length, 0, MAX_U32))
    throw new TypeError(refusal(name, values, "an array of numbers"));
  for (let i = 0; i < values.length; i++)
    if (!fits(values[i], least, most)) whole(`${name}[${i}]`, values[i], most, least);
  return values;
}

/** @param {string} name @param {ArrayLike<number>} values @param {number} cells @param {number} most */
function perCell(name, values, cells, most, least = 0) {
  if (wholes(name, values, most, least).length === cells) return values;
  throw new RangeError(`${name} has ${values.length} values, but the level has ${cells} cells`);
}

/** @param {string} name @param {unknown} value */
function flag(name, value) {
  if (typeof value === "boolean" || value === 0 || value === 1) return Number(value);
  throw new TypeError(refusal(name, value, "true or false"));
}

/** @param {string} name @param {unknown} value @param {string[]} choices */
function choice(name, value, choices) {
  if (typeof value === "string" && choices.includes(value)) return choices.indexOf(value);
  throw new RangeError(refusal(name, value, `one of ${choices.join(", ")}`));
}

/** @param {string} name @param {object} value @param {string[]} fields */
function checkFields(name, value, fields) {
  if (Object.prototype.toString.call(value) !== "[object Object]")
    throw new TypeError(refusal(name, value, "an object"));
  for (const field in value) {
    if (fields.includes(field)) continue;
    throw new TypeError(
      `${name} has no field ${JSON.stringify(field.slice(0, 40))}; its fields are ${fields.join(", ")}`,
    );
  }
}

/** @param {Level} level */
function encodeLevel(level) {
  if (!Array.isArray(level)) throw new TypeError(refusal("the level", level, "an array of rows"));
  if (level.length === 0) throw new RangeError("the level has no rows");
  for (const [y, row] of level.entries()) {
    if (typeof row !== "string") throw new TypeError(refusal(`row ${y}`, row, "a string"));
    if (row.length !== level[0].length) throw new RangeError(`row ${y} is not as long as row 0`);
  }
  return new TextEncoder().encode(level.join(""));
}

/** @param {Uint8Array} bytes @param {Level} like */
function decodeLevel(bytes, like) {
  const cells = new TextDecoder().decode(bytes);
  return like.map((row, y) => cells.slice(y * row.length, (y + 1) * row.length));
}

/** @param {readonly Link[] | Uint32Array} links */
function encodeLinks(links) {
  if (links instanceof Uint32Array) {
    if (links.length % LINK_WORDS === 0) return links;
    throw new RangeError(`links has ${links.length} numbers, which is not three for each link`);
  }
  if (!Array.isArray(links)) throw new TypeError(refusal("links", links, "an array"));
  const words = new Uint32Array(links.length * LINK_WORDS);
  for (const [i, link] of links.entries()) {
    checkFields(`links[${i}]`, link, LINK_FIELDS);
    words[i * LINK_WORDS] = whole(`links[${i}].source`, link.source, MAX_U32);
    words[i * LINK_WORDS + 1] = whole(`links[${i}].target`, link.target, MAX_U32);
    words[i * LINK_WORDS + 2] = whole(`links[${i}].cost`, link.cost ?? 1, MAX_U32);
  }
  return words;
}

/** @param {Rules["links"]} links */
function countLinks(links) {
  return links instanceof Uint32Array ? links.length / LINK_WORDS : links?.length ?? 0;
}

/** @param {readonly string[]} order */
function encodeStepOrder(order) {
  if (!Array.isArray(order) || order.length !== DIRECTIONS.length)
    throw new TypeError("stepOrder must be an array of up, down, left and right, in some order");
  return Array.from(order, (direction, i) => 1 << choice(`stepOrder[${i}]`, direction, DIRECTIONS));
}

/**
 * A gridplay_maze_rules. `lend` copies an array to the library's memory, and gives its address.
 * @param {Rules} rules @param {number} cells @param {(array: ArrayBufferView) => number} lend
 */
function encodeRules(rules, cells, lend) {
  checkFields("rules", rules, RULE_FIELDS);
  const { stepOrder, costs, gates, links, diagonals } = rules;
  const struct = new DataView(new ArrayBuffer(RULES_WORDS * WORD));
  /** @type {(offset: number, value: number) => void} */
  const put = (offset, value) => struct.setUint32(offset, value, true);
  put(0, struct.byteLength);
  if (stepOrder != null) new Uint8Array(struct.buffer).set(encodeStepOrder(stepOrder), 4);
  put(8, flag("allowCutOff", rules.allowCutOff ?? false));
  if (costs != null) put(12, lend(new Uint16Array(perCell("costs", costs, cells, MAX_U16))));
  if (gates != null) put(16, lend(new Uint32Array(perCell("gates", gates, cells, MAX_U32))));
  put(20, flag("joinLifts", rules.joinLifts ?? false));
  put(24, fits(diagonals, 0, 3) ? Number(diagonals) : choice("diagonals", diagonals ?? "never", DIAGONALS));
  struct.setUint16(28, whole("straightCost", rules.straightCost ?? 0, MAX_U16), true);
  struct.setUint16(30, whole("diagonalCost", rules.diagonalCost ?? 0, MAX_U16), true);
  put(32, whole("closedCost", rules.closedCost ?? 0, MAX_U32));
  if (links != null) put(36, lend(encodeLinks(links)));
  put(40, countLinks(links));
  put(44, flag("linksOnly", rules.linksOnly ?? false));
  put(48, flag("anyTies", rules.anyTies ?? false));
  return struct;
}

/** @param {Uint32Array} words @returns {PlayEvent} */
function decodeEvent([kind, cell]) {
  return { kind: EVENT_KINDS[kind], cell };
}

/** @param {Uint32Array} words @returns {Finding} */
function decodeFinding([gate, start, target, seals, detourLow, detourHigh]) {
  const detour = detourHigh * 2 ** 32 + detourLow;
  return { gate, start, target: target === NONE ? null : target, seals: seals === 1, detour };
}

/** @typedef {Record<string, (...words: number[]) => number> & { memory: WebAssembly.Memory }} Exports */

/** @param {Exports} wasm @param {number} at */
function textAt(wasm, at) {
  const rest = new Uint8Array(wasm.memory.buffer, at >>> 0);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** The room that one call borrows in the library's memory. Memory moves when it grows, so no view is kept. */
class Loan {
  /** @type {[at: number, size: number][]} */
  #blocks = [];
  #wasm;

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /** @param {number} size */
  room(size) {
    const at = size <= MAX_I32 ? this.#wasm.gridplay_wasm_allocate(size) >>> 0 : 0;
    if (at === 0) throw new RangeError(`there is no room for ${size} bytes`);
    this.#blocks.push([at, size]);
    return at;
  }

  /** @param {ArrayBufferView} array */
  lend({ buffer, byteOffset, byteLength }) {
    const at = this.room(byteLength);
    new Uint8Array(this.#wasm.memory.buffer, at).set(new Uint8Array(buffer, byteOffset, byteLength));
    return at;
  }

  /** @param {ArrayLike<number>} starts */
  lendStarts(starts) {
    return [this.lend(new Uint32Array(wholes("starts", starts, MAX_U32))), starts.length];
  }

  /** @param {number} at @param {number} size */
  bytes(at, size) {
    return new Uint8Array(this.#wasm.memory.buffer, at, size).slice();
  }

  /** @param {number} at */
  word(at) {
    return new Uint32Array(this.#wasm.memory.buffer, at, 1)[0];
  }

  /** Calls a maze function, whose last argument is the error. @param {string} name @param {number[]} words */
  call(name, words) {
    const wasm = this.#wasm, error = this.room(ERROR_WORDS * WORD);
    const status = wasm[`gridplay_maze_${name}`](...words, error);
    if (status === 0) return;
    const array = textAt(wasm, wasm.gridplay_error_array(error)), index = this.word(error);
    throw Object.assign(new Error(textAt(wasm, error + WORD)), { status, array, index: index === NONE ? null : index });
  }

  /** Calls one that ends by filling a buffer. @param {string} name @param {number[]} words @param {number} size */
  filled(name, words, size) {
    const output = this.room(size);
    this.call(name, [...words, output]);
    return this.bytes(output, size);
  }

  /**
   * Calls one that lists structs. Their buffer, its capacity and their count come between `before` and `after`.
   * @param {string} name @param {number[]} before @param {number} width @param {number[]} after
   * @returns {Uint32Array[]}
   */
  listed(name, before, width, after = [], capacity = FIRST_CAPACITY) {
    const output = this.room(capacity * width * WORD), countAt = this.room(WORD);
    this.call(name, [...before, output, capacity, countAt, ...after]);
    const count = this.word(countAt);
    if (count > capacity) return this.listed(name, before, width, after, count);
    const words = new Uint32Array(this.bytes(output, count * width * WORD).buffer);
    return Array.from({ length: count }, (_, i) => words.subarray(i * width, (i + 1) * width));
  }

  repay() {
    for (const [at, size] of this.#blocks) this.#wasm.gridplay_wasm_free(at, size);
  }
}

async function readOwnWasm() {
  const url = new URL("./gridplay.wasm", import.meta.url);
  if (url.protocol === "file:") {
    const nodeOnly = "node:fs/promises"; // A variable, so that bundlers leave it alone.
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ nodeOnly)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {BufferSource} [bytes] @returns {Promise<Gridplay>} */
export async function load(bytes) {
  const { instance } = await WebAssembly.instantiate(bytes ?? /** @type {BufferSource} */ (await readOwnWasm()));
  const wasm = /** @type {Exports} */ (instance.exports);
  const NO_OPTIONS = 0;

  /**
   * Gives `use` the four arguments that every maze function starts with.
   * @template T
   * @param {Level} level @param {Rules | undefined} rules
   * @param {(loan: Loan, maze: number[], cells: number) => T} use
   */
  function withMaze(level, rules, use) {
    const grid = encodeLevel(level), rows = level.length, cols = level[0].length, loan = new Loan(wasm);
    try {
      const struct = encodeRules(rules ?? {}, rows * cols, (array) => loan.lend(array));
      return use(loan, [loan.lend(grid), rows, cols, loan.lend(struct)], rows * cols);
    } finally {
      loan.repay();
    }
  }

  return {
    version: textAt(wasm, wasm.gridplay_version()),

    solve: (level, rules) => withMaze(level, rules, (loan, maze, cells) =>
      new Int32Array(loan.filled("solve", [...maze, NO_OPTIONS], cells * WORD).buffer)),

    steps: (level, rules) => withMaze(level, rules, (loan, maze, cells) => {
      const steps = loan.filled("steps", [...maze, NO_OPTIONS], cells + countLinks(rules?.links));
      return { cells: steps.slice(0, cells), links: steps.slice(cells) };
    }),

    play: (level, rules, start) => withMaze(level, rules, (loan, maze) => {
      const loopAt = loan.room(WORD), before = [...maze, whole("start", start, MAX_U32), NO_OPTIONS];
      const events = loan.listed("play", before, EVENT_WORDS, [loopAt]).map(decodeEvent);
      return { events, loopStart: loan.word(loopAt) === NONE ? null : loan.word(loopAt) };
    }),

    bestMove: (level, rules, moves, cell) => withMaze(level, rules, (loan, maze, cells) => {
      const solved = loan.lend(new Int32Array(perCell("moves", moves, cells, MAX_I32, WALL))), nextAt = loan.room(WORD);
      const setting = loan.filled("best_move", [...maze, solved, whole("cell", cell, MAX_U32), nextAt], cells);
      return { next: loan.word(nextAt), setting: decodeLevel(setting, level) };
    }),

    audit: (level, rules, starts = []) => withMaze(level, rules, (loan, maze) =>
      loan.listed("audit", [...maze, ...loan.lendStarts(starts), NO_OPTIONS], FINDING_WORDS).map(decodeFinding)),

    chase: (level, rules) => withMaze(level, rules, (loan, maze) =>
      loan.listed("chase", [...maze, NO_OPTIONS], FINDING_WORDS).map(decodeFinding)),

    gates: (level, rules) => withMaze(level, rules, (loan, maze, cells) =>
      new Uint32Array(loan.filled("gates", [...maze, NO_OPTIONS], cells * WORD).buffer)),

    fix: (level, rules, starts = []) => withMaze(level, rules, (loan, maze, cells) =>
      decodeLevel(loan.filled("fix", [...maze, ...loan.lendStarts(starts), NO_OPTIONS], cells), level)),
  };
}

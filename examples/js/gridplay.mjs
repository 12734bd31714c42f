// The maze functions, on the WebAssembly build. This file serves a browser and Node alike.
// gridplay.d.mts says what each function and rule means.

/** @import { Exploit, Finding, Grid, Gridplay, Level, Link, PlayEvent, Rules, Verdict } from "./gridplay.mjs" */

export const FOREVER = -1, NO_ROUTE = -2, WALL = -3;
export const UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, UP_LEFT = 16, UP_RIGHT = 32, DOWN_LEFT = 64, DOWN_RIGHT = 128;

const MAX_U16 = 0xffff, MAX_U32 = 0xffffffff, MAX_I32 = 0x7fffffff;
const NONE = MAX_U32; // No loop, no cell or no index, and any gate.
const CUE_CLOSE = 1, CUE_OPEN = 2;
const DIRECTIONS = ["up", "down", "left", "right"];
const DIAGONALS = ["never", "both-clear", "either-clear", "always"];
const EVENT_KINDS = /** @type {const} */ (["step", "close", "open"]);
const VERDICT_KINDS = /** @type {const} */ (["safe", "exploitable", "no route"]);
const LINK_FIELDS = ["source", "target", "cost"];
const RULE_FIELDS = [
  "anyTies", "stepOrder", "joinLifts", "gates", "allowCutOff", "diagonals",
  "straightCost", "diagonalCost", "costs", "closedCost", "links", "linksOnly", "chase",
];

// The structs of gridplay.h, in words of four bytes, which is the size of a pointer and a size_t.
const WORD = 4, RULES_WORDS = 14, ERROR_WORDS = 63, LINK_WORDS = 3, EVENT_WORDS = 2, FINDING_WORDS = 6;
const VERDICT_WORDS = 9, EXPLOIT_WORDS = 7, NULL = 0;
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

/** @param {Level} level @returns {Grid} */
function gridOfRows(level) {
  if (level.length === 0) throw new RangeError("the level has no rows");
  for (const [y, row] of level.entries()) {
    if (typeof row !== "string") throw new TypeError(refusal(`row ${y}`, row, "a string"));
    if (row.length !== level[0].length) throw new RangeError(`row ${y} is not as long as row 0`);
  }
  return { cells: new TextEncoder().encode(level.join("")), width: level[0].length };
}

/** @param {Level | Grid} level */
function encodeLevel(level) {
  if (Array.isArray(level)) return { ...gridOfRows(level), height: level.length };
  const { cells, width } = /** @type {Grid} */ (level ?? {});
  if (!(cells instanceof Uint8Array))
    throw new TypeError(refusal("the level", level, "an array of rows, or { cells: Uint8Array, width }"));
  if (cells.length % whole("width", width, MAX_U32, 1) === 0) return { cells, width, height: cells.length / width };
  throw new RangeError(`the level has ${cells.length} cells, which do not make rows of ${width}`);
}

/** @param {Uint8Array} cells @param {Level | Grid} like @returns {any} A level of the same form. */
function decodeLevel(cells, like) {
  if ("width" in like) return { cells, width: like.width };
  const text = new TextDecoder().decode(cells);
  return like.map((row, y) => text.slice(y * row.length, (y + 1) * row.length));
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
  put(52, flag("chase", rules.chase ?? false));
  return struct;
}

/** @param {number} word */
const orNull = (word) => (word === NONE ? null : word);

/** @param {Uint32Array} words @returns {PlayEvent} */
function decodeEvent([kind, cell]) {
  return { kind: EVENT_KINDS[kind], cell };
}

/** @param {Uint32Array} words @returns {Finding} */
function decodeFinding([gate, start, target, seals, detourLow, detourHigh]) {
  const detour = detourHigh * 2 ** 32 + detourLow;
  return { gate, start, target: orNull(target), seals: seals === 1, detour };
}

/** @param {Uint32Array} words @returns {Omit<Verdict, "moves">} */
function decodeVerdict([, kind, isExploitable, start, target, mostSteps, gatesInPlay, gateCount, strandedStart]) {
  return {
    kind: VERDICT_KINDS[kind],
    isExploitable: isExploitable === 1,
    start: orNull(start),
    target: orNull(target),
    strandedStart: orNull(strandedStart),
    mostSteps,
    gatesInPlay,
    gateCount,
  };
}

/** @param {Uint8Array} cues @param {number} wanted */
function cellsWith(cues, wanted) {
  const cells = [];
  for (let cell = -1; (cell = cues.indexOf(wanted, cell + 1)) >= 0; ) cells.push(cell);
  return cells;
}

/** @param {Uint32Array} words @param {Uint32Array[]} events @param {Uint8Array} cues @returns {Exploit | null} */
function decodeExploit([, , loopStart, start, target, gate, needsLuck], events, cues) {
  if (start === NONE) return null;
  const hasCues = gate !== NONE && !needsLuck;
  return {
    start,
    target: orNull(target),
    gate: orNull(gate),
    needsLuck: needsLuck === 1,
    events: events.map(decodeEvent),
    loopStart,
    closeAt: hasCues ? cellsWith(cues, CUE_CLOSE) : null,
    openAt: hasCues ? cellsWith(cues, CUE_OPEN) : null,
  };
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

  /** Room for a struct that begins with its own size. @param {number} width */
  sizedStruct(width) {
    return this.lend(new Uint32Array(width).fill(width * WORD, 0, 1));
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

  /** @param {number} at @param {number} count @param {number} width */
  structs(at, count, width) {
    const words = new Uint32Array(this.bytes(at, count * width * WORD).buffer);
    return Array.from({ length: count }, (_, i) => words.subarray(i * width, (i + 1) * width));
  }

  /** Calls a function whose last argument is the error. @param {string} name @param {number[]} words */
  call(name, words) {
    const wasm = this.#wasm, error = this.room(ERROR_WORDS * WORD);
    const status = wasm[`gridplay_${name}`](...words, error);
    if (status === 0) return;
    const array = textAt(wasm, wasm.gridplay_error_array(error)), index = this.word(error);
    throw Object.assign(new Error(textAt(wasm, error + WORD)), { status, array, index: orNull(index) });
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
    return count > capacity ? this.listed(name, before, width, after, count) : this.structs(output, count, width);
  }

  repay() {
    for (const [at, size] of this.#blocks) this.#wasm.gridplay_wasm_free(at, size);
  }
}

/** @param {Loan} loan @param {number[]} question @param {number} cells @returns {Exploit | null} */
function askExploit(loan, question, cells, capacity = FIRST_CAPACITY) {
  const events = loan.room(capacity * EVENT_WORDS * WORD), cues = loan.room(cells);
  const info = loan.sizedStruct(EXPLOIT_WORDS);
  loan.call("maze_exploit", [...question, events, capacity, cues, info]);
  const [words] = loan.structs(info, 1, EXPLOIT_WORDS), [, count] = words;
  if (count > capacity) return askExploit(loan, question, cells, count);
  return decodeExploit(words, loan.structs(events, count, EVENT_WORDS), loan.bytes(cues, cells));
}

/** @returns {Promise<BufferSource>} */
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

/** A bundler may leave the file behind, and a server may answer for it with a page of HTML. */
async function instantiateOwnWasm() {
  try {
    return await WebAssembly.instantiate(await readOwnWasm());
  } catch (cause) {
    const advice = 'pass the bytes of the file "gridplay/gridplay.wasm", as in load(bytes)';
    throw new Error(`gridplay.wasm could not be loaded from beside this module, so ${advice} (${cause})`, { cause });
  }
}

/** @param {BufferSource} [bytes] @returns {Promise<Gridplay>} */
export async function load(bytes) {
  const { instance } = await (bytes == null ? instantiateOwnWasm() : WebAssembly.instantiate(bytes));
  const wasm = /** @type {Exports} */ (instance.exports);
  const NO_OPTIONS = 0;

  /**
   * Gives `use` the four arguments that every maze function starts with.
   * @template T
   * @param {Level | Grid} level @param {Rules | undefined} rules
   * @param {(loan: Loan, maze: number[], cells: number) => T} use
   */
  function withMaze(level, rules, use) {
    const { cells, width, height } = encodeLevel(level), loan = new Loan(wasm);
    try {
      const struct = encodeRules(rules ?? {}, width * height, (array) => loan.lend(array));
      return use(loan, [loan.lend(cells), height, width, loan.lend(struct)], width * height);
    } finally {
      loan.repay();
    }
  }

  return {
    version: textAt(wasm, wasm.gridplay_version()),

    check: (level, rules, starts = [], wanted = {}) => withMaze(level, rules, (loan, maze, cells) => {
      checkFields("the last argument", wanted, ["moves"]);
      const moves = flag("moves", wanted.moves ?? false) ? loan.room(cells * WORD) : NULL;
      const verdict = loan.sizedStruct(VERDICT_WORDS);
      loan.call("maze_check", [...maze, ...loan.lendStarts(starts), NO_OPTIONS, moves, verdict]);
      return {
        ...decodeVerdict(loan.structs(verdict, 1, VERDICT_WORDS)[0]),
        moves: moves === NULL ? null : new Int32Array(loan.bytes(moves, cells * WORD).buffer),
      };
    }),

    exploit: (level, rules, starts = [], gate = null) => withMaze(level, rules, (loan, maze, cells) => {
      const worked = gate === null ? NONE : whole("gate", gate, NONE - 1);
      return askExploit(loan, [...maze, ...loan.lendStarts(starts), worked, NO_OPTIONS], cells);
    }),

    solve: (level, rules) => withMaze(level, rules, (loan, maze, cells) =>
      new Int32Array(loan.filled("maze_solve", [...maze, NO_OPTIONS], cells * WORD).buffer)),

    steps: (level, rules) => withMaze(level, rules, (loan, maze, cells) => {
      const steps = loan.filled("maze_steps", [...maze, NO_OPTIONS], cells + countLinks(rules?.links));
      return { cells: steps.slice(0, cells), links: steps.slice(cells) };
    }),

    play: (level, rules, start) => withMaze(level, rules, (loan, maze) => {
      const loopAt = loan.room(WORD), before = [...maze, whole("start", start, MAX_U32), NO_OPTIONS];
      const events = loan.listed("maze_play", before, EVENT_WORDS, [loopAt]).map(decodeEvent);
      return { events, loopStart: orNull(loan.word(loopAt)) };
    }),

    bestMove: (level, rules, moves, cell) => withMaze(level, rules, (loan, maze, cells) => {
      const solved = loan.lend(new Int32Array(perCell("moves", moves, cells, MAX_I32, WALL))), nextAt = loan.room(WORD);
      const setting = loan.filled("maze_best_move", [...maze, solved, whole("cell", cell, MAX_U32), nextAt], cells);
      return { next: loan.word(nextAt), setting: decodeLevel(setting, level) };
    }),

    route: (level, rules, closed, start) => withMaze(level, rules, (loan, maze, cells) => {
      const setting = loan.lend(new Uint8Array(perCell("closed", closed, cells, 1)));
      return loan.listed("wasm_route", [...maze, setting, whole("start", start, MAX_U32)], 1).map(([cell]) => cell);
    }),

    audit: (level, rules, starts = []) => withMaze(level, rules, (loan, maze) =>
      loan.listed("maze_audit", [...maze, ...loan.lendStarts(starts), NO_OPTIONS], FINDING_WORDS).map(decodeFinding)),

    chase: (level, rules) => withMaze(level, rules, (loan, maze) =>
      loan.listed("maze_chase", [...maze, NO_OPTIONS], FINDING_WORDS).map(decodeFinding)),

    gates: (level, rules) => withMaze(level, rules, (loan, maze, cells) =>
      new Uint32Array(loan.filled("maze_gates", [...maze, NO_OPTIONS], cells * WORD).buffer)),

    fix: (level, rules, starts = []) => withMaze(level, rules, (loan, maze, cells) =>
      decodeLevel(loan.filled("maze_fix", [...maze, ...loan.lendStarts(starts), NO_OPTIONS], cells), level)),
  };
}

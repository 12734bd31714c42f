// The maze's solve and fix, on the WebAssembly build. This file serves a browser and Node alike.
// A level is its rows, top first: '.' floor, '#' wall, '?' door and 'E' exit.

export const FOREVER = -1, NO_ROUTE = -2, WALL = -3;

// The structs of gridplay.h, where a pointer and a size_t are four bytes.
const RULES_SIZE = 36, ERROR_SIZE = 252, MESSAGE_OFFSET = 4;

function encodeRules(rules) {
  const view = new DataView(new ArrayBuffer(RULES_SIZE));
  view.setUint32(0, RULES_SIZE, true);
  view.setUint32(8, rules.allowCutOff ? 1 : 0, true);
  view.setUint32(20, rules.joinLifts ? 1 : 0, true);
  view.setUint32(24, rules.diagonals ?? 0, true);
  view.setUint16(28, rules.straightCost ?? 0, true);
  view.setUint16(30, rules.diagonalCost ?? 0, true);
  view.setUint32(32, rules.closedCost ?? 0, true);
  return new Uint8Array(view.buffer);
}

function encodeLevel(level) {
  if (level.length === 0) throw new RangeError("the level has no rows");
  const ragged = level.findIndex((row) => row.length !== level[0].length);
  if (ragged >= 0) throw new RangeError(`row ${ragged} is not as long as row 0`);
  return new TextEncoder().encode(level.join(""));
}

/** Takes the bytes of gridplay.wasm. */
export async function load(bytes) {
  const wasm = (await WebAssembly.instantiate(bytes)).instance.exports;
  // Memory moves when it grows, so a view is never kept.
  const view = ({ at, size }) => new Uint8Array(wasm.memory.buffer, at, size);

  // Gives `invoke` the addresses of its arguments, and returns a copy of the output.
  function call(level, rules, bytesPerCell, invoke) {
    const blocks = [];
    function lend(size, contents = []) {
      const block = { at: wasm.gridplay_wasm_allocate(size) >>> 0, size };
      if (block.at === 0) throw new RangeError(`there is no room for ${size} bytes`);
      blocks.push(block);
      view(block).set(contents);
      return block;
    }
    try {
      const cells = encodeLevel(level), rows = level.length, cols = level[0].length;
      const maze = [lend(cells.length, cells).at, rows, cols, lend(RULES_SIZE, encodeRules(rules)).at];
      const output = lend(rows * cols * bytesPerCell), error = lend(ERROR_SIZE);
      const status = invoke(maze, output.at, error.at);
      if (status === 0) return view(output).slice();
      const [message] = new TextDecoder().decode(view(error).subarray(MESSAGE_OFFSET)).split("\0");
      throw Object.assign(new Error(message), { status });
    } finally {
      for (const { at, size } of blocks) wasm.gridplay_wasm_free(at, size);
    }
  }

  return {
    /** For each cell, row by row, the most moves that switching doors can force. */
    solve(level, rules = {}) {
      const solve = (maze, moves, error) => wasm.gridplay_maze_solve(...maze, 0, moves, error);
      return new Int32Array(call(level, rules, 4, solve).buffer);
    },

    /** The level with '.' for the doors to hold open, so that no cell is FOREVER. */
    fix(level, rules = {}) {
      const fix = (maze, fixed, error) => wasm.gridplay_maze_fix(...maze, 0, 0, 0, fixed, error);
      const cells = new TextDecoder().decode(call(level, rules, 1, fix));
      return level.map((row, y) => cells.slice(y * row.length, (y + 1) * row.length));
    },
  };
}

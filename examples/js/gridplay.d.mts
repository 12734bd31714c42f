// The maze of gridplay: can a player who works the doors keep an enemy from every exit for ever?

/** A level's rows, top first: "." floor, "#" wall, "?" door and "E" exit. */
export type Level = readonly string[];

/** A cell's number: y * width + x. Arrays with a value for each cell are in this order. */
export type Cell = number;

export type Direction = "up" | "down" | "left" | "right";

/** One step, one way, such as a staircase or a teleporter. */
export interface Link {
  source: Cell;
  target: Cell;
  /** From 1, which is the default. `costs` does not scale it. */
  cost?: number;
}

/** How the game's enemies move. A field that is not listed here is an error. */
export interface Rules {
  /** The enemy may take any cheapest step. Choose this unless you know how he breaks ties. */
  anyTies?: boolean;
  /** Otherwise he prefers the four directions in this order, then diagonals, then links. */
  stepOrder?: readonly Direction[];
  /** Door cells that share a side move as one. */
  joinLifts?: boolean;
  /** A number for each cell. Door cells with the same number, other than 0, move as one. */
  gates?: ArrayLike<number>;
  /** The player may seal the enemy in, which counts as FOREVER. */
  allowCutOff?: boolean;
  /** When a diagonal step may pass its two corners. The numbers 0 to 3 mean the same. */
  diagonals?: "never" | "both-clear" | "either-clear" | "always" | 0 | 1 | 2 | 3;
  /** Up to 65,535. The default is 1. */
  straightCost?: number;
  /** Up to 65,535. The default is the straight cost. */
  diagonalCost?: number;
  /** A number for each cell, from 1 to 65,535, that multiplies the cost of entering it. */
  costs?: ArrayLike<number>;
  /** Entering a closed door costs this much more. With 0, the default, it is a wall. */
  closedCost?: number;
  /** More steps. A Uint32Array holds the source, target and cost of each in turn. */
  links?: readonly Link[] | Uint32Array;
  /** The links are the only steps, so the level can be any graph. */
  linksOnly?: boolean;
}

/** A door that is an exploit by itself, with every other door held open. */
export interface Finding {
  /** The door's first cell. */
  gate: Cell;
  /** A cell from which this door keeps an enemy walking. */
  start: Cell;
  /** In a chase, where the player stands. */
  target: Cell | null;
  /** Cut-offs are allowed, and closing the door leaves some cell with no route. */
  seals: boolean;
  /** The most that closing the door adds to the cost of a route. */
  detour: number;
}

/** The enemy steps to `cell`, or the player closes or opens the door that is on it. */
export interface PlayEvent {
  kind: "step" | "close" | "open";
  cell: Cell;
}

export interface Play {
  /** All doors start open. */
  events: PlayEvent[];
  /** The first event that repeats for ever: `events.length` if he ends sealed in, null if there is no loop. */
  loopStart: number | null;
}

export interface Steps {
  /** For each cell, the sum of the directions that can be forced: UP, DOWN and so on. */
  cells: Uint8Array;
  /** For each link, 1 if it can be forced. */
  links: Uint8Array;
}

export interface BestMove {
  /** The enemy's next cell, which is his own if he does not move. */
  next: Cell;
  /** The level with each door as "." or "#". */
  setting: string[];
}

/** What the library throws. An argument of the wrong form is a TypeError or a RangeError instead. */
export interface GridplayError extends Error {
  /** A status of gridplay.h, such as 2 for an invalid argument. */
  status: number;
  /** The array with the element at fault, such as "grid" or "links", or "". */
  array: string;
  index: number | null;
}

export interface Gridplay {
  readonly version: string;
  /** For each cell, the most steps that the player can force, or FOREVER, NO_ROUTE or WALL. */
  solve(level: Level, rules?: Rules): Int32Array;
  /** Every step that the player can force. */
  steps(level: Level, rules?: Rules): Steps;
  /** The player's best play against an enemy who starts on `start`. */
  play(level: Level, rules: Rules | undefined, start: Cell): Play;
  /** One best move. `moves` is from `solve`, for the same level and rules. */
  bestMove(level: Level, rules: Rules | undefined, moves: ArrayLike<number>, cell: Cell): BestMove;
  /** The doors at fault, longest detour first. No starts means every cell. */
  audit(level: Level, rules?: Rules, starts?: ArrayLike<Cell>): Finding[];
  /** The doors at fault when enemies hunt a player who stands by one. It needs no exit. */
  chase(level: Level, rules?: Rules): Finding[];
  /** For each cell, its door's number from 1, or 0. It needs no exit. */
  gates(level: Level, rules?: Rules): Uint32Array;
  /** The level with "." for the doors to hold open, so that no start is FOREVER. No starts means every cell. */
  fix(level: Level, rules?: Rules, starts?: ArrayLike<Cell>): string[];
}

export const FOREVER: -1, NO_ROUTE: -2, WALL: -3;
export const UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8, UP_LEFT: 16, UP_RIGHT: 32, DOWN_LEFT: 64, DOWN_RIGHT: 128;

/** Takes the bytes of gridplay.wasm. Without them, it reads the copy that is beside this module. */
export function load(bytes?: ArrayBuffer | ArrayBufferView): Promise<Gridplay>;

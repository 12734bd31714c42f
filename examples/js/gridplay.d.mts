// The maze of gridplay: can a player who works the doors keep an enemy from every exit for ever?

/** A level's rows, top first: "." floor, "#" wall, "?" door and "E" exit. */
export type Level = readonly string[];

/** A level as bytes, row after row. Each is the code of its character: 46 floor, 35 wall, 63 door and 69 exit. */
export interface Grid {
  cells: Uint8Array;
  width: number;
}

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
  /**
   * Enemies hunt a player who stands still on any floor. The level needs no exit, and starts make no difference.
   * `check`, `audit`, `exploit` and `fix` follow it. `solve`, `steps`, `play` and `bestMove` refuse it.
   */
  chase?: boolean;
}

export interface Verdict {
  /**
   * "no route" comes first. It means that a start which was given has no route with every door open; or that none was
   * given, and no cell has one; or that the level has doors, and none is in play.
   */
  kind: "safe" | "exploitable" | "no route";
  /** A level can be so, and have a start with no route as well. */
  isExploitable: boolean;
  /** If it is exploitable, a start from which an enemy can be kept walking. */
  start: Cell | null;
  /** If a chase is exploitable, where the player stands. */
  target: Cell | null;
  /** If the kind is "no route" for lack of a start's route, the first such start. */
  strandedStart: Cell | null;
  /** The longest walk from a start that has a route. It is 0 if the level is exploitable, and in a chase. */
  mostSteps: number;
  /** The doors that have a route. In a chase, those that a step enters from outside. */
  gatesInPlay: number;
  gateCount: number;
  /** What `solve` returns, if it was asked for. */
  moves: Int32Array | null;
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

/** A play that keeps an enemy away for ever. Where he has a choice of steps, the events follow one. */
export interface Exploit extends Play {
  loopStart: number;
  /** Where the enemy starts. */
  start: Cell;
  /** In a chase, where the player stands. */
  target: Cell | null;
  /** The first cell of the one door that is worked, or null if it takes several. */
  gate: Cell | null;
  /** It may count on how the enemy breaks ties. */
  needsLuck: boolean;
  /**
   * The cues, which hold the enemy whichever cheapest steps he takes. Before each step, close the door if he is on a
   * cell of `closeAt`, and open it if he is on one of `openAt`. They are null if it needs luck or several doors.
   */
  closeAt: Cell[] | null;
  openAt: Cell[] | null;
}

export interface Steps {
  /** For each cell, the sum of the directions that can be forced: UP, DOWN and so on. */
  cells: Uint8Array;
  /** For each link, 1 if it can be forced. */
  links: Uint8Array;
}

export interface BestMove<Setting = string[]> {
  /** The enemy's next cell, which is his own if he does not move. */
  next: Cell;
  /** The level with each door as "." or "#". */
  setting: Setting;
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
  /**
   * Whether the level is safe. No starts means every cell. It does only what the verdict needs, unless `moves` is
   * asked for, which a chase does not have.
   */
  check(level: Level | Grid, rules?: Rules, starts?: ArrayLike<Cell>, wanted?: { moves?: boolean }): Verdict;
  /**
   * An exploit, or null if there is none: with one door if one is enough, and with no luck if a way is found.
   * Given a cell of a door as `gate`, it works that door alone.
   */
  exploit(level: Level | Grid, rules?: Rules, starts?: ArrayLike<Cell>, gate?: Cell | null): Exploit | null;
  /** For each cell, the most steps that the player can force, or FOREVER, NO_ROUTE or WALL. */
  solve(level: Level | Grid, rules?: Rules): Int32Array;
  /** Every step that the player can force. */
  steps(level: Level | Grid, rules?: Rules): Steps;
  /** The player's best play against an enemy who starts on `start`. */
  play(level: Level | Grid, rules: Rules | undefined, start: Cell): Play;
  /** One best move. `moves` is from `solve`, for the same level and rules. */
  bestMove(level: Grid, rules: Rules | undefined, moves: ArrayLike<number>, cell: Cell): BestMove<Grid>;
  bestMove(level: Level, rules: Rules | undefined, moves: ArrayLike<number>, cell: Cell): BestMove;
  /** The doors at fault, longest detour first. No starts means every cell. */
  audit(level: Level | Grid, rules?: Rules, starts?: ArrayLike<Cell>): Finding[];
  /** The doors at fault when enemies hunt a player who stands by one. The rule `chase` tries more. */
  chase(level: Level | Grid, rules?: Rules): Finding[];
  /** For each cell, its door's number from 1, or 0. It needs no exit. */
  gates(level: Level | Grid, rules?: Rules): Uint32Array;
  /** The level with "." for the doors to hold open, so that it is not exploitable. No starts means every cell. */
  fix(level: Grid, rules?: Rules, starts?: ArrayLike<Cell>): Grid;
  fix(level: Level, rules?: Rules, starts?: ArrayLike<Cell>): string[];
  /**
   * @internal For the playground, and free to change in any release. The enemy's way on from `start`, with ties in
   * order, while the doors are shut on the cells where `closed` has a 1.
   */
  route(level: Level | Grid, rules: Rules | undefined, closed: ArrayLike<number>, start: Cell): Cell[];
}

export const FOREVER: -1, NO_ROUTE: -2, WALL: -3;
export const UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8, UP_LEFT: 16, UP_RIGHT: 32, DOWN_LEFT: 64, DOWN_RIGHT: 128;

/** Takes the bytes of gridplay.wasm. Without them, it reads the copy that is beside this module. */
export function load(bytes?: ArrayBuffer | ArrayBufferView): Promise<Gridplay>;

// Random games, and the enemy's route in each, worked out without the library.

const STEPS = [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]];
const COLS = 6, ROWS = 5, CELLS = COLS * ROWS;

/** Each door is one cell, so `shut` counts them from 1 in the order of the rows. */
export function randomGames(count) {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const any = (items) => items[below(items.length)];
  return Array.from({ length: count }, () => {
    const tiles = Array.from({ length: CELLS }, (_, cell) =>
      cell === 0 ? "." : cell === CELLS - 1 ? "E" : any(".....#??"),
    );
    const open = [...tiles.keys()].filter((cell) => tiles[cell] !== "#");
    const links = Array.from({ length: below(4) }, () => [any(open), any(open), 1 + below(9)]).filter(
      ([from, to]) => from !== to,
    );
    const diagonals = below(4), costs = tiles.map(() => 1 + below(2));
    return {
      rows: tiles.join("").match(/.{6}/g),
      rules: {
        anyTies: true, diagonals, straightCost: 2, diagonalCost: 3,
        closedCost: any([0, 0, 1, 5]), costs, links: links.flat(),
      },
      shut: tiles.filter((tile) => tile === "?").map((_, i) => i + 1).filter(() => below(2)),
      start: 0,
    };
  });
}

export function routeByDijkstra({ rows, rules, shut, start }) {
  const tiles = [...rows.join("")], doors = [...tiles.keys()].filter((cell) => tiles[cell] === "?");
  const isShut = (cell) => shut.includes(doors.indexOf(cell) + 1);
  const isClear = (x, y) =>
    Boolean(rows[y]?.[x]) && rows[y][x] !== "#" && (rules.closedCost > 0 || !isShut(y * COLS + x));

  /** In the order that breaks ties. */
  function stepsFrom(cell) {
    const x = cell % COLS, y = Math.floor(cell / COLS), steps = [];
    for (const [dx, dy] of STEPS) {
      const isDiagonal = dx !== 0 && dy !== 0, next = cell + dy * COLS + dx;
      const passes = !isDiagonal || isClear(x + dx, y) + isClear(x, y + dy) >= 3 - rules.diagonals;
      if (passes && isClear(x + dx, y + dy))
        steps.push([next, rules.costs[next] * (isDiagonal ? rules.diagonalCost : rules.straightCost)]);
    }
    for (let i = 0; i < rules.links.length; i += 3) {
      const [source, target, cost] = rules.links.slice(i);
      if (source === cell && isClear(target % COLS, Math.floor(target / COLS))) steps.push([target, cost]);
    }
    return steps.map(([next, cost]) => [next, cost + (isShut(next) ? rules.closedCost : 0)]);
  }

  const left = tiles.map((tile) => (tile === "E" ? 0 : Infinity));
  const unsettled = new Set(tiles.keys());
  const steps = tiles.map((_, cell) => stepsFrom(cell));
  while (unsettled.size > 0) {
    const nearest = [...unsettled].reduce((best, cell) => (left[cell] < left[best] ? cell : best));
    unsettled.delete(nearest);
    for (const cell of unsettled)
      for (const [next, cost] of steps[cell])
        if (next === nearest) left[cell] = Math.min(left[cell], cost + left[next]);
  }

  const route = [];
  for (let cell = start; left[cell] > 0 && left[cell] < Infinity; route.push(cell))
    [cell] = steps[cell].find(([next, cost]) => cost + left[next] === left[cell]);
  return route;
}

// The replay, and the game against the visitor.
/* global document */
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOOR, visit } from "./browser.mjs";
import { randomGames, routeByDijkstra } from "./routes.mjs";

test("the visitor works the doors against the enemy", async (context) => {
  const { page, says, paste, clickCell, walks, routeCrosses, enter, openPanel } = await visit(context);
  await paste(DOOR);
  await says("#exploit", "3,0");
  await says("#caption", "sets off");
  await walks(1, 2);
  await clickCell(3, 0);
  await says("#caption", "You shut the door at 3,0");
  await walks(1, 0, 7);
  await clickCell(3, 0);
  await walks(0, 1, 2, 3);
  await clickCell(3, 0);
  await says("#caption", "stays open");
  await page.click("#pause");
  await says("#caption", "He got out in 10 steps");

  // A click takes over from the exploit, with the doors as it left them.
  await page.click("#watch");
  await page.click("#pause");
  while (!(await page.textContent("#caption")).includes("shuts")) await page.click("#step");
  await routeCrosses(3, 2);
  await clickCell(3, 0);
  await says("#caption", "You opened the door at 3,0");

  await paste("S.?E");
  await says("#verdict", "Safe");
  await clickCell(2, 0);
  await says("#caption", "the rules forbid");
  await page.click("#step");
  await says("#caption", "Your turn");
  await openPanel("rules");
  await enter("Forcing a shut door", "5");
  await page.locator('#work[aria-disabled="false"]').waitFor();
  await clickCell(2, 0);
  await says("#caption", "He forces the door at 2,0");

  await paste("S...E");
  await says("#summary", "at most 4 steps");
  assert.ok(await page.isDisabled("#work"));
});

test("the enemy's route is the one that Dijkstra's algorithm gives", async (context) => {
  const { page } = await visit(context), games = randomGames(300);
  const routes = await page.evaluate(async (games) => {
    const lane = new (await import("./answers/lane.mjs")).Lane(), routes = [];
    for (const { rows, rules, shut, start } of games) {
      const level = { rows, rules: { ...rules, links: Uint32Array.from(rules.links) } };
      routes.push(await lane.ask("route", level, new Set(shut), start, null));
    }
    return routes;
  }, games);
  games.forEach((game, i) => assert.deepEqual(routes[i], routeByDijkstra(game), JSON.stringify(game)));
});

test("a player who follows the cues keeps the enemy walking", async (context) => {
  const { page, says, shows, type, paste } = await visit(context);
  await paste(DOOR);
  await says("#exploit", "Shut the door at 3,0 when he is on 2,0, and open it when he is on 0,1.");
  await shows(2, 0, ([red, green, blue]) => red === 0x8f && green === 0x43 && blue === 0, 0.3, -0.48);
  await shows(0, 1, ([red, green]) => red === 0xf2 && green === 0xb6, 0.3, -0.48);
  // A click takes over from the paused replay.
  await page.focus("#board");
  await type("d", "Enter", "Enter");
  await says("#caption", "You opened");
  for (let steps = 1; steps <= 20; steps++) {
    await page.locator("#step").press("Enter");
    await says("#caption", `Steps so far: ${steps}.`);
    if (!(await page.textContent("#caption")).includes("Now ")) continue;
    await page.locator("#board").press("Enter");
    await says("#caption", /You (shut|opened)/);
  }
});

test("a click on a door keeps a pause, and watching puts the brush down", async (context) => {
  const { page, says, paste, pick, type, copiedRows } = await visit(context);
  await pick("Wall");
  await paste(DOOR);
  await says("#exploit", "3,0");
  await pick("Wall");
  await page.locator("#watch").press("Enter");
  await page.locator("#pause").press("Enter");
  await page.focus("#board");
  await type("d", "Enter");
  await says('#work[aria-pressed="true"]', "Work");
  assert.deepEqual([await page.textContent("#pause"), await copiedRows()], ["Resume", `${DOOR}\n`]);
});

test("the view follows the enemy", async (context) => {
  const { page, says, paste, type, enemyAt } = await visit(context);
  await paste(`S${".".repeat(80)}?E`);
  await says("#verdict", "Safe");
  for (let presses = 0; presses < 5; presses++) await page.locator("#zoom-in").press("Enter");
  await page.locator("#work").press("Enter");
  await page.locator("#pause").press("Enter");
  const isInView = () => page.evaluate(() => {
    const [enemy, board] = ["#enemy", "#board"].map((id) => document.querySelector(id).getBoundingClientRect());
    return enemy.left >= board.left && enemy.right <= board.right;
  });
  assert.ok(await isInView());
  // He walks by himself, past all that was in view.
  await type("Enter");
  await page.waitForFunction(() => document.querySelector("#enemy").dataset.cell >= 14);
  await type("Enter");
  assert.ok(await isInView());

  await page.locator("#board").evaluate((board) => board.scrollTo(1e6, 0));
  const cell = Number(await page.getAttribute("#enemy", "data-cell"));
  await page.locator("#step").press("Enter");
  await enemyAt(cell + 1);
  assert.ok(await isInView());
});

// What the page says and draws of a level.
/* global window */
import assert from "node:assert/strict";
import { test } from "node:test";
import { TABLE } from "../table.mjs";
import { SAMPLE_FIX, addressOf, visit } from "./browser.mjs";
import { agrees, command } from "./command.mjs";

// Endless cells are the only ones that let the hatching through.
const isHatched = ([, , , alpha]) => alpha === 0;
const isFaded = ([, , , alpha]) => alpha > 0 && alpha < 255;
const isPlain = ([, , , alpha]) => alpha === 255;
const isBlue = ([red, , blue]) => blue > red + 50;

test("it opens on the sample, shaded and playing, and the fix cures it", async (context) => {
  const { page, says, shows, type } = await visit(context, "", { isMoving: true });
  await says("#verdict", "Exploitable");
  await says("#advice", SAMPLE_FIX);
  assert.equal(await page.locator("#doors li").count(), 2);
  assert.ok(await page.isVisible("#cures"));
  await shows(2, 2, isHatched, -0.4, -0.4);
  await shows(9, 7, isFaded);
  await shows(15, 7, isPlain);
  await says("#caption", "The player shuts the door");
  await says("#caption", "The player opens the door");
  await page.click("#fix");
  await says("#verdict", "Safe");
  await shows(2, 2, isPlain, -0.4, -0.4);
  await shows(8, 7, isFaded);
  assert.deepEqual([await page.locator("#doors li").count(), await page.isVisible("#cures")], [0, false]);
  await type("Control+Z");
  await says("#caption", "taken back");
  await says("#advice", SAMPLE_FIX);
  await page.click("#doors li:nth-child(2) button");
  await says('#doors [aria-pressed="true"]', "Door at 12,2");
  await says("#exploit", "Shut the door at 12,2");
});

test("the table of verdicts", async (context) => {
  const { says, goTo } = await visit(context);
  for (const { kind, isExploitable, rows, spawns, rules: { chase, ...rules } } of TABLE) {
    await goTo(addressOf({ rows, spawns, chase, rules }));
    await says("#verdict", kind);
    if (isExploitable) await says("#advice", "The fix is");
  }
});

test("a level in which nothing was checked is not safe, and luck and warnings are told", async (context) => {
  const visitor = await visit(context), { page, says, paste, goTo, copiedLink } = visitor;
  await paste("S....E\n######\n..?...");
  await says("#verdict", "No route");
  await says("#summary", "nothing was checked");
  await paste(".#..\n..?.\n#...\n#.?E");
  await says("#exploit", /may need luck.*may not be able to repeat it/);

  const warnings = ["<b>Stairs</b> leads nowhere", ...Array(11).fill("another")];
  await paste(JSON.stringify({ ...command(["tests/cases/levels/hive.tmj"]), warnings }));
  await says("#warnings", /Warning: <b>Stairs<\/b> leads nowhere.*and 2 others/);
  await goTo(new URL(await copiedLink()).hash);
  await says("#warnings", "leads nowhere");
  const leg = command(["-", "--route", "A to B"], "A..?..B\n.#####.\n.......");
  await paste(JSON.stringify(leg));
  await says("#warnings", 'the leg "A to B" alone');
  await agrees(visitor, leg);
  await paste("S.E");
  await says("#verdict", "Safe");
  assert.ok(await page.isHidden("#warnings"));
});

test("a line of gridplay level --json gets the command's own answers", async (context) => {
  const visitor = await visit(context);
  const crypt = "examples/levels/crypt.tmx", cases = "tests/cases/levels";
  for (const [flags, text] of [
    [[crypt]],
    [[crypt, "--diagonals", "both-clear", "--closed-cost", "1"]],
    [[crypt, "--chase"]],
    [[crypt, "--everywhere", "--gate", "Chapel*", "--link", "2,2:2,14", "--step-order", "left,up,right,down"]],
    [["examples/levels/game/maps/yard.txt"]],
    [[`${cases}/hive.tmj`]],
    [[`${cases}/land.world`]],
    [[`${cases}/tower.ldtk`, "--world", "--allow-missing", "--cost", "Thorn=3"]],
    [["-"], ".#..\n..?.\n#...\n#.?E"],
    [["-", "--chase", "--closed-cost", "1"], "...#.\n.....\nE?.?."],
    [["-", "--chase"], "..?.."],
  ]) {
    const answer = command(flags, text);
    await visitor.drop("...");
    await visitor.says("#verdict", "no exit");
    await visitor.drop(JSON.stringify(answer));
    await agrees(visitor, answer);
  }
});

test("every door of the fix is marked, and a few are named", async (context) => {
  const { says, shows, goTo } = await visit(context);
  const loops = (count) => Array(count).fill(["...?..E", ".#####.", ".......", "#######"]).flat();
  await goTo(addressOf({ rows: loops(3) }));
  await says("#advice", "the doors at 3,0; 3,4 and 3,8.");
  await goTo(addressOf({ rows: [...loops(8), "..?...E"] }));
  await says("#advice", "the 8 doors that are ringed");
  for (let y = 0; y < 32; y += 4) await shows(3, y, isBlue, 0, 0.55);
  await shows(2, 32, (pixel) => !isBlue(pixel), 0, -0.55);
});

test("a large level does not hold up the page", async (context) => {
  const { page, says, paste } = await visit(context);
  await says("#advice", SAMPLE_FIX);
  // The library's work, which grows with the level, must all be in workers.
  assert.equal(
    await page.evaluate(
      () => window.performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm")).length,
    ),
    0,
  );
  const tile = (x, y) => (x % 32 && y % 32 ? "." : (x + y) % 32 === 16 ? "?" : "#");
  const rooms = Array.from({ length: 1025 }, (_, y) =>
    Array.from({ length: 1025 }, (_, x) => tile(x, y)).join(""),
  ).join("\n");
  await page.click("#own-panel summary");
  await page.focus("#text");
  await paste(rooms.replace(".", "E"));
  await says("#summary", /From [\d,]{7,} cells/);
  assert.equal(await page.inputValue("#text"), "");
  await page.click("#sample");
  await says("#advice", SAMPLE_FIX);
  await paste(`${".".repeat(2049)}\n`.repeat(2048));
  await says("#notice", "2049 by 2048 cells");
});

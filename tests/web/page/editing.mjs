// Painting and undoing, by mouse, keyboard and touch.
/* global document */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SAMPLE_FIX, addressOf, levelIn, visit } from "./browser.mjs";

test("painting changes the answer, and the address keeps the level", async (context) => {
  const { page, says, pick, clickCell, centre, copiedLink, copiedRows } = await visit(
    context,
    addressOf({ rows: ["......E", ".......", "......."] }),
  );
  await says("#summary", "at most 8 steps");
  await pick("Wall");
  await page.hover("#sheet", { position: await centre(1, 1) });
  await page.mouse.down();
  await page.hover("#sheet", { position: await centre(5, 1) });
  await page.mouse.up();
  await pick("Door");
  await clickCell(3, 0);
  await says("#doors", "Door at 3,0 forces a detour of 8");
  await pick("Spawn");
  await clickCell(5, 0);
  await says("#summary", /from the spawn gets out in at most 1 step\. The level has \d endless cells/);
  await pick("Floor");
  await clickCell(6, 0);
  await says("#verdict", "no exit");
  await pick("Exit");
  await clickCell(0, 0);
  await says("#verdict", "Exploitable");

  const link = await copiedLink();
  const rows = ["E..?...", ".#####.", "......."];
  assert.deepEqual(levelIn(link), { rows, spawns: [5], origin: [0, 0], chase: false, rules: { anyTies: true } });
  const other = await visit(context, new URL(link).hash);
  await other.says("#summary", "From the spawn, a player can");

  for (let undos = 0; undos < 5; undos++) await page.click("#undo");
  assert.equal(await copiedRows(), "......E\n.......\n.......\n");
});

test("it works by keyboard", async (context) => {
  const { page, says, enemyAt, type } = await visit(
    context,
    addressOf({ rows: ["......E", ".#####.", "......."], spawns: [0] }),
  );
  async function tabTo(selector, key = "Tab") {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 30, `Tab does not reach ${selector}`);
      await type(key);
    }
  }
  await says("#verdict", "Safe");
  await tabTo("#tools input");
  await type("ArrowRight", "ArrowRight", "ArrowRight");
  await tabTo("#board", "Shift+Tab");
  await type("ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await says("#advice", "the door at 3,0");
  await type("ArrowLeft");
  await says("#under-cursor", "2,0: floor, endless");
  await tabTo("#work");
  await type("Enter", "Space");
  await says("#spoken", "You shut the door at 3,0");
  await enemyAt(7);
  await type("ArrowDown", "d");
  await says("#under-cursor", "3,0: door");
});

test("Ctrl+Z takes back a stroke, and leaves the fields alone", async (context) => {
  const { page, says, pick, clickCell, type, openPanel, copiedRows } =
    await visit(context, addressOf({ rows: ["...E"] }));
  await says("#verdict", "Safe");
  await openPanel("own");
  await page.focus("#text");
  await type(..."S.E");
  await page.getByLabel("Width").focus();
  await type("Control+A", "7");
  await pick("Wall");
  await clickCell(1, 0);
  await clickCell(2, 0);
  await pick("Play");
  await page.focus("#board");
  await type("Control+Z", "Enter", "Control+Shift+Z", "Control+Y");
  assert.equal(await copiedRows(), ".#.E\n");
  await type("Control+Z", "Control+Z", "Control+Z");
  assert.deepEqual([await page.inputValue("#text"), await page.getByLabel("Width").inputValue()], ["S.E", "7"]);
});

test("a wall over a spawn is told", async (context) => {
  const { says, pick, page, type } = await visit(context, addressOf({ rows: ["...E"], spawns: [0, 1] }));
  await says("#verdict", "Safe");
  await pick("Wall");
  await page.focus("#board");
  await type("Enter");
  await says("#notice", "replaced a spawn");
  await type("ArrowRight", "Enter");
  await says("#notice", "the last spawn, so enemies now start anywhere");
  await type("Control+Z");
  await says("#summary", "from the spawn");
});

test("a button keeps the focus when it is disabled, and does nothing", async (context) => {
  const { page, says, type, paste } = await visit(context);
  const focused = () => page.evaluate(() => document.activeElement.id);
  await says("#advice", SAMPLE_FIX);
  await page.focus("#fix");
  await type("Enter");
  await says("#verdict", "Safe");
  await type("Enter");
  assert.deepEqual([await focused(), await page.isDisabled("#fix")], ["fix", true]);
  await type("Tab", "Tab", "Enter");
  await says("#advice", SAMPLE_FIX);
  assert.deepEqual([await focused(), await page.isDisabled("#undo")], ["undo", true]);

  await page.focus("#doors button");
  await paste("S.E");
  await says("#verdict", "Safe");
  assert.equal(await focused(), "verdict");
  await paste("x");
  await page.locator("#dismiss").press("Enter");
  assert.equal(await focused(), "verdict");
});

/** Each move has a cell for each finger. */
async function touch({ page, centre }, ...moves) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.locator("#sheet").boundingBox(), screen = await page.context().newCDPSession(page);
  let fingers = 0;
  for (const cells of moves) {
    const centres = await Promise.all(cells.map((cell) => centre(...cell)));
    const touchPoints = centres.map(({ x, y }, id) => ({ x: box.x + x, y: box.y + y, id }));
    const type = cells.length > fingers ? "touchStart" : "touchMove";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    fingers = cells.length;
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("it works by touch, at a phone's width", async (context) => {
  const visitor = await visit(context, "", PHONE), { page, says, centre } = visitor;
  await says("#advice", SAMPLE_FIX);
  for (const panel of ["#rules-panel", "#own-panel"]) await page.tap(`${panel} summary`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const tooSmall = await page.locator("button, summary, select, #tools label, [type=number]").evaluateAll((controls) =>
    controls.filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
      .map((each) => each.outerHTML));
  assert.deepEqual(tooSmall, []);
  await page.tap("#sheet", { position: await centre(6, 3) });
  await says("#caption", "You shut the door at 6,2");

  await page.getByRole("radio", { name: "Wall" }).tap();
  await touch(visitor, [[13, 1]], [[13, 4]], [[13, 7]]);
  await says("#verdict", "No route");

  for (const [button, words] of [["Start empty", "at most 22 steps"], ["Sample level", "From the spawn, a player"]]) {
    await page.getByRole("button", { name: button }).tap();
    await says("#summary", words);
    const board = await page.locator("#board").boundingBox(), bar = await page.locator("#top").boundingBox();
    assert.ok(board.y >= bar.y + bar.height && board.y + board.height <= PHONE.viewport.height, button);
  }
});

test("two fingers pan, and paint nothing", async (context) => {
  const visitor = await visit(context, "", PHONE), { page, says, pick, copiedRows } = visitor;
  await says("#advice", SAMPLE_FIX);
  const before = await copiedRows();
  for (let presses = 0; presses < 2; presses++) await page.locator("#zoom-in").press("Enter");
  await page.locator("#board").evaluate((board) => board.scrollTo(0, 0));
  await pick("Wall");
  await touch(visitor, [[5, 3]], ...[5, 4, 3, 2, 1].map((x) => [[x, 3], [x, 6]]));
  await page.waitForFunction(() => document.querySelector("#board").scrollLeft > 0);
  assert.deepEqual([await copiedRows(), await page.isDisabled("#undo")], [before, true]);
});

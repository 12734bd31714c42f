// The playground, as a visitor uses it.
/* global document, navigator, window */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import process from "node:process";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { visit } from "./browser.mjs";
import { randomGames, routeByDijkstra } from "./routes.mjs";

const DOOR = "S..?..E\n.#####.\n.......";
const SAMPLE_FIX = "the doors at 6,2 and 12,2";
const addressOf = (level) => `#v1=${deflateSync(JSON.stringify(level)).toString("base64url")}`;
const levelIn = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1=")[1], "base64url")));

test("it opens on the sample, shaded and playing, and the fix cures it", async (context) => {
  const { page, says, isShaded } = await visit(context, "", { reducedMotion: "no-preference" });
  await says("#verdict", "Exploitable");
  await says("#advice", SAMPLE_FIX);
  assert.equal(await page.locator("#doors li").count(), 2);
  assert.deepEqual([await isShaded(1, 1), await isShaded(15, 7)], [true, false]);
  await says("#caption", "The player shuts the door");
  await says("#caption", "The player opens the door");
  await page.click("#fix");
  await says("#verdict", "Safe");
  assert.deepEqual([await isShaded(1, 1), await page.locator("#doors li").count()], [false, 0]);
  await page.keyboard.press("Control+Z");
  await says("#advice", SAMPLE_FIX);
  await page.click("#doors li:nth-child(2) button");
  await says('#doors [aria-pressed="true"]', "Door at 12,2");
});

test("painting changes the answer, and the address keeps the level", async (context) => {
  const { page, says, pick, clickCell, centre } = await visit(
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

  await page.click("#share");
  await says("#notice", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const rows = ["E..?...", ".#####.", "......."];
  assert.deepEqual(levelIn(link), { rows, spawns: [5], origin: [0, 0], chase: false, rules: { anyTies: true } });
  const other = await visit(context, new URL(link).hash);
  await other.says("#summary", "From the spawn, a player can");

  for (let undos = 0; undos < 5; undos++) await page.click("#undo");
  await page.click("#copy");
  await says("#notice", "rows are copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "......E\n.......\n.......\n");
});

test("the visitor works the doors against the enemy", async (context) => {
  const { page, says, paste, clickCell, walks, routeCrosses } = await visit(context);
  await paste(DOOR);
  await says("#advice", "3,0");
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
  await page.click("#rules-panel summary");
  await page.getByLabel("Forcing a shut door").fill("5");
  await page.keyboard.press("Enter");
  await page.locator("#work:enabled").waitFor();
  await clickCell(2, 0);
  await says("#caption", "He forces the door at 2,0");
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

test("the rules change the answer", async (context) => {
  const { page, says, paste } = await visit(context);
  await paste("..?\n.#.\n..E");
  await says("#ties", "bad luck");
  await page.click("#rules-panel summary");
  await page.getByLabel("Between equal routes").selectOption("a fixed order");
  await says("#verdict", "Safe");
  await page.getByLabel("That order").selectOption("right, left, up, down");
  await says("#verdict", "Exploitable");

  await page.getByLabel("Diagonal steps").selectOption("always");
  await paste("S?\n#E");
  await says("#summary", "at most 1 step");
  await page.getByLabel("Diagonal steps").selectOption("never");
  await says("#summary", "at most 2 steps");
  await page.getByLabel("may seal").check();
  await says("#doors", "can seal him in");
  await page.getByLabel("may seal").uncheck();

  await paste(DOOR.replace("E", "."));
  await says("#verdict", "no exit");
  await page.getByLabel("Enemies head for").selectOption("the player");
  await says("#doors", "Door at 3,0 forces a detour of 12");
  await page.click("#watch");
  await says("#caption", "The player shuts");
  await page.click("#fix");
  await says("#verdict", "No door at fault");
});

test("a bad paste gets a message, stays text, and loses nothing", async (context) => {
  const { page, says, paste } = await visit(context);
  const markup = "<img src=x>";
  const line = { grid: ["..E"], origin: [0, 0], spawns: [], doors: [], accepted: [], links: [], rules: {} };
  for (const [text, message] of [
    ["\n..E\n.x.", 'Line 3, cell 2: "x" is none of'],
    ["..E\n..", "Line 2 has 2 cells"],
    [" ", "no rows"],
    ["<map>", "editor's file"],
    ['{"layers": []}', "not from gridplay level"],
    ['{"file": "a", "grid": [".', "cut short"],
    ['{"file": "a"}\n{"file": "b"}', "2 levels"],
    [JSON.stringify({ ...line, spawns: [[3, 0]] }), "not on its grid"],
    [JSON.stringify({ ...line, costs: [[1, 65537, 1]] }), '"costs" should hold'],
    [JSON.stringify({ ...line, doors: undefined }), "Make it again"],
    [JSON.stringify({ ...line, rules: { diagonals: markup } }), markup],
  ]) {
    await paste(text);
    await says("#notice", message);
  }
  assert.equal(await page.locator("img").count(), 0);
  await says("#advice", SAMPLE_FIX);
  assert.ok(await page.isDisabled("#undo"));

  await page.click("#own-panel summary");
  await page.fill("#text", "S.x");
  await page.click("#load");
  await says("#notice", "Line 1, cell 3");
  assert.equal(await page.inputValue("#text"), "S.x");
  await page.fill("#text", "\ufeffS, ., #, e,\r\n\r\n");
  await page.click("#load");
  await says("#verdict", "No route");
});

test("a line of gridplay level --json gets the command's own answers", async (context) => {
  const { page, says, drop } = await visit(context);
  const crypt = "examples/levels/crypt.tmx", cases = "tests/cases/levels";
  for (const flags of [
    [crypt],
    [crypt, "--diagonals", "both-clear", "--closed-cost", "1"],
    [crypt, "--chase"],
    [crypt, "--everywhere", "--gate", "Chapel*", "--link", "2,2:2,14", "--step-order", "left,up,right,down"],
    ["examples/levels/game/maps/yard.txt"],
    [`${cases}/hive.tmj`],
    [`${cases}/land.world`],
    [`${cases}/tower.ldtk`, "--world", "--allow-missing", "--cost", "Thorn=3"],
  ]) {
    const { stdout, stderr } = spawnSync("python3", ["-B", "-m", "gridplay", "level", "--json", ...flags], {
      env: { ...process.env, PYTHONPATH: "examples/python" },
      encoding: "utf8",
    });
    assert.ok(stdout, stderr);
    const { verdict, findings, fix, most_steps: mostSteps } = JSON.parse(stdout);
    await drop("...");
    await says("#verdict", "no exit");
    await drop(stdout);
    await says("#verdict", RegExp(verdict, "i"));
    if (verdict === "safe") await says("#summary", `at most ${mostSteps} step`);
    for (const [door] of fix) await says("#advice", RegExp(`\\b${door}\\b|open ${fix.length} doors`));
    assert.deepEqual(
      (await page.locator("#doors li").allTextContents())
        .map((text) => /at (\S+) (?:forces a detour of ([\d,]+))?/.exec(text).slice(1)),
      findings.filter(({ accepted }) => !accepted)
        .map(({ door, detour }) => [door[0].join(","), detour ? detour.toLocaleString("en") : undefined]),
    );
  }
});

// Never change these addresses: people have ones like them. Between them they use every key of format 1.
const FROZEN =
  "#v1=eJyFkEFrwzAMhf_L21U1Dk3Z5ksOZbdBL7uFHLzESbwZO1gOYZT-96G2Y7dN7yDpSegDnZHTxjAtlGoapV5AUA8SSiqJRqEj8GK3KIu6I6Ts" +
  "Jx9h2t2eKjH62bKDGW1gR8hrcAxzho1fb17K-4CLW055cFmA2U9zASG4UdKQtgjCugjtI_n46sfCMCWvjmBDSNtxLadx_LEGb6cUbWAYvKcy7_rg" +
  "bIZQspXbx8QFptK_q3enJvQhsRtu_UFrQp9YaG1F_2l_yx1hssVdX0KiR9J_6pnkU8HHzyunpuqJ6kN3uXwDsONuqQ";
const FROZEN_CHASE =
  "#v1=eJxVjDEKwzAUQ--iWRinnuKlR-jSLXgwwbSm5qfYDSGE3L3YyRKEvvTfoA15WgrsAKXuCo4oX79IJY6YcnxFgR00tSPGty8B9pfnQOQ5hQK7" +
  "wcv6jLUePEX5lIek9QLaRtd05O10vYYdTfs0DXsaavZu3__yYC0l";

test("addresses of format 1 open whole", async (context) => {
  for (const [hash, door, carried] of [
    [FROZEN, "Door at -1,10 forces a detour of 65", "costs of cells; doors that move as one; 1 link"],
    [FROZEN_CHASE, "Door at 2,0 forces a detour of 8", "8 links, which are its only steps"],
  ]) {
    const { page, says } = await visit(context, hash);
    await says("#doors", door);
    await says("#carried", carried);
    await page.click("#share");
    await says("#notice", "copied");
    assert.deepEqual(levelIn(page.url()), levelIn(hash));
  }
});

test("a bad address gets a message, and is left as it is", async (context) => {
  const { page, says } = await visit(context, FROZEN.slice(0, -9));
  await says("#notice", "cut short");
  for (const [hash, message] of [
    ["#v2=abc", "format 2"],
    [addressOf({ rows: ["E"], weather: 1 }), '"weather"'],
    [addressOf({ rows: ["E"], rules: { flying: true } }), '"flying"'],
    [addressOf({ rows: ["E#"], spawns: [1] }), "on a wall"],
    [addressOf({ rows: [" ".repeat(65 << 20)] }), "too large"],
  ]) {
    await page.evaluate((hash) => (window.location.hash = hash), hash);
    await says("#notice", message);
    assert.equal(new URL(page.url()).hash, hash);
  }
  await says("#advice", SAMPLE_FIX);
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

test("it works by keyboard", async (context) => {
  const { page, says, enemyAt } = await visit(
    context,
    addressOf({ rows: ["......E", ".#####.", "......."], spawns: [0] }),
  );
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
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

test("it works by touch, at a phone's width", async (context) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
  const { page, says, centre } = await visit(context, "", phone);
  await says("#advice", SAMPLE_FIX);
  for (const panel of ["#rules-panel", "#own-panel"]) await page.tap(`${panel} summary`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.tap("#sheet", { position: await centre(6, 3) });
  await says("#caption", "You shut the door at 6,2");

  await page.getByRole("radio", { name: "Wall" }).tap();
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.locator("#sheet").boundingBox(), screen = await page.context().newCDPSession(page);
  for (const [type, row] of [["touchStart", 1], ["touchMove", 4], ["touchMove", 7]]) {
    const { x, y } = await centre(13, row);
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: box.x + x, y: box.y + y }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await says("#verdict", "No route");
});

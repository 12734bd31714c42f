// Levels that are pasted, linked to and reloaded.
/* global Blob, ClipboardItem, OffscreenCanvas, navigator, window */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DOOR, SAMPLE_FIX, addressOf, levelIn, visit } from "./browser.mjs";
import { agreesOnDoors } from "./command.mjs";

// Never change these addresses: people have ones like them. Between them they use every key that 0.3 wrote.
const FROZEN =
  "#v1=eJyFkEFrwzAMhf_L21U1Dk3Z5ksOZbdBL7uFHLzESbwZO1gOYZT-96G2Y7dN7yDpSegDnZHTxjAtlGoapV5AUA8SSiqJRqEj8GK3KIu6I6Ts" +
  "Jx9h2t2eKjH62bKDGW1gR8hrcAxzho1fb17K-4CLW055cFmA2U9zASG4UdKQtgjCugjtI_n46sfCMCWvjmBDSNtxLadx_LEGb6cUbWAYvKcy7_rg" +
  "bIZQspXbx8QFptK_q3enJvQhsRtu_UFrQp9YaG1F_2l_yx1hssVdX0KiR9J_6pnkU8HHzyunpuqJ6kN3uXwDsONuqQ";
const FROZEN_CHASE =
  "#v1=eJxVjDEKwzAUQ--iWRinnuKlR-jSLXgwwbSm5qfYDSGE3L3YyRKEvvTfoA15WgrsAKXuCo4oX79IJY6YcnxFgR00tSPGty8B9pfnQOQ5hQK7" +
  "wcv6jLUePEX5lIek9QLaRtd05O10vYYdTfs0DXsaavZu3__yYC0l";
const LEVER_OF_0_3 =
  "#v1=eJyFUD1PxDAM_S9mzUXNHUKoC8OJDekWNsQQ2qQNRHEVu6rQ6f47tno6FlTyBn89P9s5Q8WFoH0Da-2Ttc9gwN7ps-qtyT9z7wZo8kvR5kYC" +
  "rGlIRQOjYTd6CtBGnykYqHMOQjwDcZhOtQ9VR86T6PW4FDE5RBYjIiOrdp_8gEW6oYUP5HHX5eCrMIirV9IRiaF1zS_1mrmX4eLpXs5s4bBZvUGW" +
  "GTwHWk8TONNsYP9fTfRyKl-qt3807sE4Tfny_Zp0CNdZPsznjMtx5lOMt0_sMlLo1yvl7E9M5SVFvvZcLj9k-3se";
const HIVE_OF_0_3 =
  "#v1=eJxdULsOgzAM_BezRigBJB5Lh6ozS7eqQ0QDRY2SKgEhhPj3Oibt0ESyfb7z5bGBs4uH5gZperoAgzRJ0pBwwZ2Bf8vFBJ4zgdC6cRgNQY6w" +
  "e0qvoOml9oqBm7VC6QZ6NC_fGr1CM7kZmUFO6jBBG8b_NzrRCCpqVqCioigEK0MiwCnmsRNsMqpyyjWOIOJY0JzgUSSiMENh8K1JTHQIh3tAJQmK" +
  "eF5FnUjX30m8pzTrdQxvOR4mtbbLeZ7avv99Q6etV4-z9RM0fN8_yvdYdw";

test("addresses of format 1 open whole", async (context) => {
  for (const [hash, door, carried] of [
    [FROZEN, "Door at -1,10 forces a detour of 65", "costs of cells; doors that move as one; 1 link"],
    [FROZEN_CHASE, "Door at 2,0 forces a detour of 8", "8 links, which are its only steps"],
    [LEVER_OF_0_3, "Door at 3,0 forces a detour of 90", "costs of cells; doors that move as one; 1 link"],
    [HIVE_OF_0_3, "Door at 2,0 forces a detour of 4", "25 links, which are its only steps"],
  ]) {
    const { says, copiedLink } = await visit(context, hash);
    await says("#doors", door);
    await says("#carried", carried);
    assert.deepEqual(levelIn(await copiedLink()), levelIn(hash));
  }
});

test("lines that the command of 0.3 printed are read", async (context) => {
  const visitor = await visit(context);
  for (const line of readFileSync(new URL("lines-0.3.jsonl", import.meta.url), "utf8").trim().split("\n")) {
    await visitor.paste(line);
    await agreesOnDoors(visitor, JSON.parse(line));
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

test("a reload just after a change keeps it", async (context) => {
  const { page, says, pick, type, copiedRows } = await visit(context, addressOf({ rows: ["...E"] }));
  await says("#verdict", "Safe");
  await pick("Wall");
  // The address is not written until a timer ends.
  await page.evaluate(() => (window.setTimeout = () => 0));
  await page.focus("#board");
  await type("Enter");
  await page.reload();
  await page.waitForURL((url) => levelIn(url.hash).rows[0] === "#..E");
  assert.equal(await copiedRows(), "#..E\n");
});

test("a paste is read beside a picture, in a cost field, and as a link", async (context) => {
  const { page, says, paste, type, openPanel, copiedLink } = await visit(context);
  await page.evaluate(async (text) => {
    const picture = await new OffscreenCanvas(1, 1).getContext("2d").canvas.convertToBlob();
    const item = new ClipboardItem({ "image/png": picture, "text/plain": new Blob([text], { type: "text/plain" }) });
    await navigator.clipboard.write([item]);
  }, DOOR);
  await type("Control+V");
  await says("#advice", "the door at 3,0");
  const link = await copiedLink();

  await openPanel("rules");
  const cost = page.getByLabel("A straight step");
  await cost.press("Control+A");
  await paste("S.E");
  await says("#summary", "at most 2 steps");
  assert.equal(await cost.inputValue(), "1");
  await type("Control+A");
  await paste("12");
  await type("Enter");
  await says("#rules-line", "a straight step costs 12");

  await paste(`${link}\n`);
  await says("#advice", "the door at 3,0");
});

// The form for the rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOOR, levelIn, visit } from "./browser.mjs";
import { agrees, command } from "./command.mjs";

test("the rules change the answer", async (context) => {
  const { page, says, paste } = await visit(context);
  await paste("..?\n.#.\n..E");
  await says("#exploit", "luck");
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
  await says("#verdict", "Safe");
});

test("a straight step's cost is that of links and hexagons too", async (context) => {
  const visitor = await visit(context), { page, says, paste, enter, openPanel, copiedLink } = visitor;
  await openPanel("rules");
  for (const [flags, text] of [
    [["-", "--spawn", "1,0", "--link", "0,0:0,2"], "...?.E\n#####.\n......"],
    [["tests/cases/levels/hive.tmj", "--closed-cost", "15"]],
  ]) {
    const before = command(flags, text), after = command([...flags, "--straight-cost", "10"], text);
    await page.focus("#board");
    await paste(JSON.stringify(before));
    await agrees(visitor, before);
    await enter("A straight step", "10");
    await says("#rules-line", "a straight step costs 10");
    await agrees(visitor, after);
    const { links } = levelIn(await copiedLink()).rules;
    assert.deepEqual(links.filter((_, i) => i % 3 === 2), after.links.map((link) => link[4]));
  }
  await visitor.goTo(new URL(page.url()).hash);
  await says("#rules-line", "a straight step costs 10");
});

test("doors that touch can be parted on a level that has a lever", async (context) => {
  const visitor = await visit(context), flags = ["-", "--doors", "?", "--doors", "A", "--gate", "A"];
  const text = ".?.#A.A\n.?E....", joined = command(flags, text);
  await visitor.paste(JSON.stringify(joined));
  await agrees(visitor, joined);
  await visitor.openPanel("rules");
  await visitor.page.getByLabel("Door cells that touch").press("Space");
  await visitor.says("#verdict", "Exploitable");
  await agrees(visitor, command([...flags, "--separate-doors"], text));
});

test("the visitor's rules stay, and a level's own go with it", async (context) => {
  const { page, says, paste, openPanel } = await visit(context);
  await openPanel("rules");
  await page.getByLabel("Enemies head for").press("ArrowDown");
  await says("#rules-line", "chase the player");
  const ring = "#########\n#S..?...#\n#.#####.#\n#E......#\n#########";
  await paste(ring);
  await says("#advice", "the door at 4,1");

  await paste(JSON.stringify(command(["-", "--closed-cost", "7"], "..?.E")));
  await says("#rules-line", /head for an exit.*shut doors cost 7 more/);
  await says("#notice", "came with its own rules");
  await page.reload();
  await says("#summary", "at most 4 steps");
  await paste(ring);
  await says("#advice", "the door at 4,1");
  await says("#rules-line", /chase the player.*shut doors block/);
});

test("the order of filling in the form does not matter, and a bad number blocks nothing", async (context) => {
  const rulesAfter = async (...steps) => {
    const visitor = await visit(context);
    await visitor.says("#verdict", "Exploitable");
    await visitor.openPanel("rules");
    for (const step of steps) await step(visitor);
    await visitor.says("#rules-line", "a straight step costs 10; diagonals that cut no corner, costing 10");
    return levelIn(await visitor.copiedLink()).rules;
  };
  const diagonals = ({ page }) => page.getByLabel("Diagonal steps").press("ArrowDown");
  const cost = ({ enter }) => enter("A straight step", "10");
  async function badNumber({ enter, says, page }) {
    await enter("Forcing a shut door", "1.5");
    await says("#notice", "must be a whole number from 0 to 4,294,967,295, so it stays 0");
    assert.equal(await page.getByLabel("Forcing a shut door").inputValue(), "0");
  }
  assert.deepEqual(await rulesAfter(diagonals, cost), await rulesAfter(badNumber, cost, diagonals));
});

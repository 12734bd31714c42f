// Serves the playground as `make playground` does, and opens it in Chromium, or in Firefox if GRIDPLAY_BROWSER says so.
/* global DataTransfer, DragEvent, File, document, location, navigator, requestAnimationFrame */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { isFirefox, launch } from "../launch.mjs";

// Only a test that fails waits this long.
const PATIENCE_MS = 60_000;

export const DOOR = "S..?..E\n.#####.\n.......";
export const SAMPLE_FIX = "the doors at 6,2 and 12,2";
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
export const addressOf = (level) => `#v1=${deflateSync(JSON.stringify(level)).toString("base64url")}`;
export const levelIn = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1=")[1], "base64url")));

async function serve() {
  const server = spawn("make", ["playground", "PORT=0"], { detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => process.kill(-server.pid);
  for await (const line of createInterface(server.stdout)) {
    const [home] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
    if (home) return { home, stop };
  }
  throw new Error("make playground served nothing");
}

const browser = await launch();
const { home, stop } = await serve();
after(async () => {
  stop();
  await browser.close();
});

/** The page, with a visitor's ways to work it. Its enemy waits for the Step button, unless he `isMoving`. */
export async function visit(context, hash = "", { isMoving = false, ...options } = {}) {
  // Firefox's driver offers neither.
  const emulated = !isFirefox && {
    reducedMotion: isMoving ? "no-preference" : "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  };
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...emulated, ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(home + hash);

  const says = (selector, hasText) =>
    page.locator(selector, { hasText }).first().waitFor({ state: "attached" }).catch(async () => {
      assert.fail(`${selector} does not say ${hasText}, but ${await page.locator(selector).allTextContents()}`);
    });
  const enemyAt = (cell) => page.locator(`#enemy[data-cell="${cell}"]`).waitFor();

  async function centre(x, y) {
    const size = await page.locator("#sheet").evaluate((sheet) => parseFloat(sheet.style.getPropertyValue("--cell")));
    return { x: (x + 0.5) * size, y: (y + 0.5) * size };
  }

  async function type(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  async function paste(text) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await type("Control+V");
  }

  async function copied(button, notice) {
    await page.click(button);
    await says("#notice", notice);
    await page.click("#dismiss");
    return page.evaluate(() => navigator.clipboard.readText());
  }

  /** Waits for the pixel that is `across` and `down` from a cell's centre, in cells, to pass a test. */
  async function shows(x, y, passes, across = 0.3, down = 0.3) {
    const at = await centre(x + across, y + down);
    const pixel = `document.querySelector("canvas").getContext("2d").getImageData(${at.x}, ${at.y}, 1, 1).data`;
    for (const deadline = Date.now() + PATIENCE_MS; !passes(await page.evaluate(pixel)); ) {
      assert.ok(Date.now() < deadline, `${x},${y} is not drawn so that ${passes}`);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  return {
    type,
    paste,
    shows,
    copiedLink: () => copied("#share", "link is copied"),
    copiedRows: () => copied("#copy", "rows are copied"),
    openPanel: (name) => page.click(`#${name}-panel summary`),

    /** Types over a field of the rules, and commits it. */
    async enter(label, text) {
      await page.getByLabel(label).focus();
      await type("Control+A", "Backspace", ...text, "Enter");
    },

    /** Goes to another address. No words of the last report are left to be taken for the new level's. */
    async goTo(hash) {
      await page.evaluate((hash) => (location.hash = hash), addressOf({ rows: ["."] }));
      await says("#verdict", "no exit");
      await page.evaluate((hash) => (location.hash = hash), hash);
    },

    page,
    says,
    enemyAt,
    centre,
    clickCell: async (x, y) => page.click("#sheet", { position: await centre(x, y) }),
    pick: (brush) => page.getByRole("radio", { name: brush }).check(),

    drop: (text) => page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "level"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, text),

    async walks(...cells) {
      for (const cell of cells) {
        await page.click("#step");
        await enemyAt(cell);
      }
    },

    /** Waits for the enemy's route to cross a cell of floor, on which nothing else is dark. */
    routeCrosses: async (x, y) => page.waitForFunction(({ x, y }) => {
      const { data } = document.querySelector("canvas").getContext("2d").getImageData(x - 16, y, 32, 1);
      return data.some((red, i) => i % 4 === 0 && red < 64 && data[i + 3] === 255);
    }, await centre(x, y)),
  };
}

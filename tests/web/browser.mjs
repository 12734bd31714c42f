// Serves the playground as `make playground` does, and opens it in Chromium.
/* global DataTransfer, DragEvent, File, document, navigator, requestAnimationFrame */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";
import { after } from "node:test";

const { chromium } = createRequire(new URL("../../target/web-tools/", import.meta.url))("playwright-core");

async function serve() {
  const server = spawn("make", ["playground", "PORT=0"], { detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const stop = () => process.kill(-server.pid);
  for await (const line of createInterface(server.stdout)) {
    const [home] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
    if (home) return { home, stop };
  }
  throw new Error("make playground served nothing");
}

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
  ],
});
const { home, stop } = await serve();
after(async () => {
  stop();
  await browser.close();
});

/** The page, with a visitor's ways to work it. Its enemy waits for the Step button, unless `options` allows motion. */
export async function visit(context, hash = "", options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const faults = [];
  page.setDefaultTimeout(20_000);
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

  return {
    page,
    says,
    enemyAt,
    centre,
    clickCell: async (x, y) => page.click("#sheet", { position: await centre(x, y) }),
    pick: (brush) => page.getByRole("radio", { name: brush }).check(),

    async paste(text) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("Control+V");
    },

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

    /** Endless cells are the only ones that let the hatching through. */
    isShaded: async (x, y) => page.locator("canvas").evaluate(async (canvas, { x, y }) => {
      await new Promise(requestAnimationFrame);
      return canvas.getContext("2d").getImageData(x + 8, y + 8, 1, 1).data[3] === 0;
    }, await centre(x, y)),
  };
}

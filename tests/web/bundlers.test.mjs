// The package under bundlers, with no configuration. Run in a project that has installed it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { after, test } from "node:test";
import { launch } from "./launch.mjs";

const require = createRequire(new URL("../../target/web-tools/", import.meta.url));
const vite = await import(require.resolve("vite")), esbuild = require("esbuild");
const browser = await launch();
after(() => browser.close());

writeFileSync("index.html", '<!doctype html><script type="module" src="/main.js"></script>');
writeFileSync("main.js", `
  import { load } from "gridplay";
  load().then((gridplay) => gridplay.check(["..?.E", "....."]).kind, (error) => error.message).then((words) => {
    console.log(words);
    globalThis.words = words;
  });`);

async function wordsFrom(context, server) {
  const page = await browser.newPage();
  context.after(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0]);
  return (await page.waitForFunction(() => globalThis.words, null, { timeout: 60_000 })).jsonValue();
}

const quietly = { logLevel: "error", server: { host: "127.0.0.1", port: 0 }, preview: { host: "127.0.0.1", port: 0 } };

test("Vite's development server", async (context) => {
  const server = await vite.createServer(quietly);
  assert.equal(await wordsFrom(context, await server.listen()), "exploitable");
});

test("Vite's build, which has the file itself and not its copy as text", async (context) => {
  process.env.NODE_ENV = "production";
  const { output } = await vite.build(quietly);
  assert.deepEqual(output.map(({ fileName }) => fileName.split(".").at(-1)).sort(), ["html", "js", "wasm"]);
  assert.equal(await wordsFrom(context, await vite.preview(quietly)), "exploitable");
});

test("a bundle that lacks the file says to pass the bytes", async () => {
  const forNode = { entryPoints: ["main.js"], bundle: true, platform: "node", logLevel: "error" };
  for (const [format, outfile] of [["cjs", "bundle.cjs"], ["esm", "bundle.mjs"]]) {
    await esbuild.build({ ...forNode, format, outfile });
    assert.match(spawnSync(process.execPath, [outfile], { encoding: "utf8" }).stdout, /pass the bytes/);
  }
});

// The package under bundlers, with no configuration. Run in a project that has installed it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { after, test } from "node:test";
import { launch } from "./launch.mjs";

const require = createRequire(new URL("../../target/web-tools/", import.meta.url));
const esbuild = require("esbuild");
const vites = await Promise.all(["vite", "vite-7"].map((name) => import(require.resolve(name))));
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

// Vite 7 parts a package from its wasm file, and 8.4 does not.
for (const vite of vites) {
  test(`the development server of Vite ${vite.version}`, async (context) => {
    process.env.NODE_ENV = "development";
    const server = await vite.createServer({ ...quietly, optimizeDeps: { force: true } });
    assert.equal(await wordsFrom(context, await server.listen()), "exploitable");
  });

  test(`a build by Vite ${vite.version} has the file itself, and not its copy as text`, async (context) => {
    process.env.NODE_ENV = "production";
    const { output } = await vite.build(quietly);
    assert.deepEqual(output.map(({ fileName }) => fileName.split(".").at(-1)).sort(), ["html", "js", "wasm"]);
    assert.equal(await wordsFrom(context, await vite.preview(quietly)), "exploitable");
  });
}

test("a bundle that lacks the file says to pass the bytes", async () => {
  const forNode = { entryPoints: ["main.js"], bundle: true, platform: "node", logLevel: "error" };
  for (const [format, outfile] of [["cjs", "bundle.cjs"], ["esm", "bundle.mjs"]]) {
    await esbuild.build({ ...forNode, format, outfile });
    assert.match(spawnSync(process.execPath, [outfile], { encoding: "utf8" }).stdout, /pass the bytes/);
  }
});

// Starts the system's Chromium, or its Firefox if GRIDPLAY_BROWSER is "firefox".
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";

const { chromium, firefox } = createRequire(new URL("../../target/web-tools/", import.meta.url))("playwright-core");
const pathOf = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

export const isFirefox = process.env.GRIDPLAY_BROWSER === "firefox";

export function launch() {
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  if (isFirefox) return firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr", "firefox") });
  return chromium.launch({
    executablePath: pathOf("chromium"),
    args: [
      "--disable-gpu", "--disable-quic", "--no-first-run",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
    ],
  });
}

// The level in the page's address. People keep these, so every later page must open them:
// docs/playground.md gives the format, and a change of meaning needs a new version.

import { MAX_BYTES, storedLevel } from "./reading.mjs";

/** @import { Rules } from "../gridplay.mjs" */
/** @import { Level } from "./level.mjs" */

const VERSION = "1";

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} stream */
async function passedThrough(data, stream) {
  const reader = new Blob([data]).stream().pipeThrough(stream).getReader(), parts = [];
  for (let size = 0, part; (part = (await reader.read()).value); parts.push(part))
    if ((size += part.length) > MAX_BYTES) throw new RangeError("The level in it is too large.");
  return new Blob(parts);
}

/** What `storedLevel` reads, ready for JSON. @param {Level} level */
export function storedForm({ rows, spawns, origin, rules: { chase = false, ...rules }, stepCost, warnings }) {
  const lists = {
    costs: rules.costs && [...rules.costs],
    gates: rules.gates && [...rules.gates],
    links: rules.links && [...rules.links],
  };
  const always = { rows, spawns, origin, chase, rules: { ...rules, ...lists } };
  return { ...always, stepCost, warnings: warnings.length > 0 ? warnings : undefined };
}

/** The part of the address from "#" on. @param {Level} level */
export async function addressOf(level) {
  const packed = await passedThrough(JSON.stringify(storedForm(level)), new CompressionStream("deflate"));
  const base64 = btoa(
    Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} data */
async function unpacked(data) {
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return JSON.parse(await (await passedThrough(bytes, new DecompressionStream("deflate"))).text());
  } catch (cause) {
    throw cause instanceof RangeError
      ? cause
      : new Error("It is damaged, or was cut short when it was copied.", { cause });
  }
}

/** The part from "#" on, if the text is a link to a level. @param {string} text */
export const hashIn = (text) => /^[^\s#{]*(#v\d+=\S*)$/.exec(text.trim())?.[1];

/** @param {string} hash @param {Rules} choices */
export async function levelAt(hash, choices) {
  const [, version, data] = /^#v(\d{1,9})=(.*)$/.exec(hash) ?? [];
  if (!version) throw new Error("It holds no level.");
  if (version !== VERSION) throw new Error(`It has format ${version}, which needs a newer copy of this page.`);
  return storedLevel(await unpacked(data), choices);
}

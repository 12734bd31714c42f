// The level in the page's address. People keep these, so every later page must open them:
// docs/playground.md gives the format, and a change of meaning needs a new version.

import { MAX_BYTES, storedLevel } from "./reading.mjs";

/** @import { Level } from "./level.mjs" */

const VERSION = "1";

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} stream */
async function passedThrough(data, stream) {
  const reader = new Blob([data]).stream().pipeThrough(stream).getReader(), parts = [];
  for (let size = 0, part; (part = (await reader.read()).value); parts.push(part))
    if ((size += part.length) > MAX_BYTES) throw new RangeError("The level in it is too large.");
  return new Blob(parts);
}

/** The part of the address from "#" on. @param {Level} level */
export async function addressOf({ rows, spawns, origin, chase, rules }) {
  const lists = {
    costs: rules.costs && [...rules.costs],
    gates: rules.gates && [...rules.gates],
    links: rules.links && [...rules.links],
  };
  const json = JSON.stringify({ rows, spawns, origin, chase, rules: { ...rules, ...lists } });
  const packed = await passedThrough(json, new CompressionStream("deflate"));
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

/** @param {string} hash */
export async function levelAt(hash) {
  const [, version, data] = /^#v(\d{1,9})=(.*)$/.exec(hash) ?? [];
  if (!version) throw new Error("It holds no level.");
  if (version !== VERSION) throw new Error(`It has format ${version}, which needs a newer copy of this page.`);
  return storedLevel(await unpacked(data));
}

// The package as a bundler's development server takes it. Vite 7's moves this code away from
// gridplay.wasm, so the bytes come from a module, which moves with it. A production build does not have this file.

import { load as loadBytes } from "./gridplay.mjs";

export * from "./gridplay.mjs";

async function ownBytes() {
  // @ts-expect-error: the Makefile writes this module as it packs.
  const { default: base64 } = await import("./wasm-as-text.mjs");
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {BufferSource} [bytes] */
export const load = async (bytes) => loadBytes(bytes ?? (await ownBytes()));

// Keeps the level in the page's address. That takes a moment, so a reload in between finds it in the tab's storage.

import { Lane } from "../answers/lane.mjs";
import { notify } from "../elements.mjs";
import { storedForm } from "../level/address.mjs";
import { storedLevel } from "../level/reading.mjs";

/** @import { Rules } from "../gridplay.mjs" */
/** @import { Level } from "../level/level.mjs" */

const MAX_ADDRESS_LENGTH = 1_000_000;
// Browsers limit how often the address may change.
const SAVE_DELAY_MS = 300;
const STORAGE_KEY = `gridplay ${location.pathname}`;

const writer = new Lane();
let isEdited = false, isInAddress = true;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Leaves the address as it is. */
export function stopSaving() {
  clearTimeout(timer);
  writer.drop();
  [isEdited, isInAddress] = [false, true];
}

/** Says whether the level fitted. @param {Level} level */
export async function save(level) {
  clearTimeout(timer);
  const hash = await writer.ask("address", level).catch(() => null);
  isInAddress = hash !== null && hash.length <= MAX_ADDRESS_LENGTH;
  history.replaceState(null, "", isInAddress ? hash : location.pathname);
  if (!isInAddress) notify("This level is too large for the page's address, so a link will not hold it.");
  return isInAddress;
}

/** @param {Level} level */
export function saveSoon(level) {
  stopSaving();
  [isEdited, isInAddress] = [true, false];
  timer = setTimeout(() => save(level), SAVE_DELAY_MS);
}

/** As the visitor leaves, stores his choices and his work. @param {() => Level} currentLevel */
export function watchLeaving(currentLevel) {
  /** @param {Event} event */
  function store(event) {
    const level = currentLevel(), edited = isEdited ? storedForm(level) : undefined;
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ hash: location.hash, choices: level.choices, edited }));
    } catch {
      // The storage is full or forbidden, so the browser is told to ask first.
      if (!isInAddress) event.preventDefault();
    }
  }
  // Phones may send only the second.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, store);
}

/** What was stored as the visitor left. @returns {{ choices: Rules, edited?: Level }} */
export function takeStored() {
  try {
    const { hash, choices = {}, edited } = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
    sessionStorage.removeItem(STORAGE_KEY);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // A reload may have taken its address just before the last save.
    const isSamePage = visit?.type === "reload" || (hash !== "" && hash === location.hash);
    return { choices, edited: edited && isSamePage ? storedLevel(edited, choices) : undefined };
  } catch {
    return { choices: {} };
  }
}

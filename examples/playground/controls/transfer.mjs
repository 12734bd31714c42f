// The ways by which a level's text comes in and goes out: the clipboard, a drop, a file and the box.

import { element, notify, onPress } from "../elements.mjs";

// A browser freezes as it lays out a very long text.
const MAX_TEXT_IN_BOX = 50_000;

const textBox = /** @type {HTMLTextAreaElement} */ (element("text"));
const filePicker = /** @type {HTMLInputElement} */ (element("file"));

/** @param {string} text @param {string} done */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    if (text.length > MAX_TEXT_IN_BOX) return notify("The browser would not copy it.");
    textBox.value = text;
    element("own-panel").toggleAttribute("open", true);
    textBox.select();
    notify("The browser would not copy it, so it is selected in the box.");
  }
}

/**
 * A spreadsheet sends a picture along with its text, and a file manager sends a name along with its file.
 * @param {DataTransfer | null} transfer
 */
function sourceIn(transfer) {
  const files = [...(transfer?.files ?? [])];
  return files.find(({ type }) => !type.startsWith("image/")) ?? (transfer?.getData("text") || (files[0] ?? ""));
}

/** @param {EventTarget | null} target @param {string | Blob} source */
function isForField(target, source) {
  if (typeof source !== "string" || !(target instanceof Element)) return false;
  if (target === textBox) return source.length <= MAX_TEXT_IN_BOX;
  return target.matches("input[type=number]") && Number.isFinite(Number(source));
}

/** @param {(source: string | Blob) => void} read */
export function watchSources(read) {
  onPress({ load: () => read(textBox.value), choose: () => filePicker.click() });
  filePicker.onchange = () => {
    if (filePicker.files?.[0]) read(filePicker.files[0]);
    filePicker.value = "";
  };
  document.onpaste = (event) => {
    const source = sourceIn(event.clipboardData);
    if (isForField(event.target, source)) return;
    event.preventDefault();
    read(source);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    read(sourceIn(event.dataTransfer));
  };
}

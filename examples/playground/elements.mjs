// The page's elements. Words reach them only as text, and never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Writing the same words again would make a screen reader repeat them. @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** A button with the attribute `disabled` would lose the focus. @param {string} id @param {unknown} isEnabled */
export const enable = (id, isEnabled) => element(id).setAttribute("aria-disabled", String(!isEnabled));

/** @param {Record<string, () => unknown>} actions By the button's id. */
export function onPress(actions) {
  for (const [id, action] of Object.entries(actions))
    element(id).addEventListener("click", () => element(id).getAttribute("aria-disabled") === "true" || action());
}

/** Hands the focus to the verdict, if it is within an element that is about to go. @param {string} id */
export function releaseFocus(id) {
  if (element(id).contains(document.activeElement)) element("verdict").focus({ preventScroll: true });
}

/** @param {string} id @param {Node[]} items */
export function fillList(id, items) {
  releaseFocus(id);
  element(id).replaceChildren(...items);
}

/** A message that stays in view until it is closed, or the level changes. @param {string} text */
export function notify(text) {
  if (text === "") releaseFocus("notice");
  element("notice").hidden = text === "";
  element("notice-text").textContent = text;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

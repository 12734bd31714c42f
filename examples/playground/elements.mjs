// The page's elements. Words reach them only as text, and never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Writing the same words again would make a screen reader repeat them. @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string} id @param {unknown} isEnabled */
export const enable = (id, isEnabled) => element(id).toggleAttribute("disabled", !isEnabled);

/** A message that stays in view until it is closed, or the level changes. @param {string} text */
export function notify(text) {
  element("notice").hidden = text === "";
  element("notice-text").textContent = text;
}

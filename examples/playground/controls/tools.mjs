// What a click on the level does: it works a door, or paints with a brush.

import { element } from "../elements.mjs";

const buttons = [...element("tools").querySelectorAll("input")], [hand] = buttons;

/** A tile or "spawn", or nothing while the visitor plays. */
export const brush = () => buttons.find((button) => button !== hand && button.checked)?.value;

export function takeHand() {
  hand.checked = true;
}

/** What to say while no enemy walks. */
export const hint = () =>
  brush() ? "Click or drag on the level to paint." : "Pick a brush below, and paint on the level.";

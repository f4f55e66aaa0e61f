// Single keys for the common actions. A button names its key in `aria-keyshortcuts`, which a laptop shows on it.

import { isBusy } from "../base/queue.js";
import { element } from "../base/site.js";
import { state, update } from "../base/state.js";

const STEPS = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
]);

/** @param {Element} each */
const isShown = (each) => each.getClientRects().length > 0;

/**
 * @param {number} by
 * @returns {boolean} whether the list took the key
 */
function moveSelection(by) {
  const rows = state.view?.rows ?? [];
  if (state.dialogs.length || state.tab !== "fight" || !rows.length) return false;
  const next = rows[rows.findIndex(({ name }) => name === state.selected) + by];
  if (next) update({ selected: next.name });
  return true;
}

/**
 * @param {string} key
 * @returns {boolean} whether a button has it
 */
function pressButton(key) {
  const within = state.dialogs.length ? element("dialog") : document;
  const button = [...within.querySelectorAll("button")].find(
    (each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase() && isShown(each),
  );
  button?.click();
  return Boolean(button);
}

export function startShortcuts() {
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const step = STEPS.get(event.key);
    // Ignore a held key, which would roll attack after attack, and any key while the buttons are about to be replaced.
    if (step ? moveSelection(step) : !event.repeat && !isBusy() && pressButton(event.key ?? "")) event.preventDefault();
  });
}

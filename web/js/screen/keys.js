// The keyboard in a dialog: typing dice, stepping through a replay, and reaching the main button.

import { element } from "../base/site.js";
import { state } from "../base/state.js";
import { press } from "../fight/keypad.js";
import { jumpBy, stepBy } from "../odds/watching.js";

/** @import { WatchDialog } from "../odds/types" */

const modal = element("dialog");
const KEYPAD_KEYS = new Map([
  ["Backspace", "erase"],
  ["Enter", "enter"],
]);
/** @type {Map<string, (dialog: WatchDialog) => void>} */
const REPLAY_KEYS = new Map([
  ["ArrowLeft", (dialog) => stepBy(dialog, -1)],
  ["ArrowRight", (dialog) => stepBy(dialog, 1)],
  ["PageUp", (dialog) => jumpBy(dialog, -1)],
  ["PageDown", (dialog) => jumpBy(dialog, 1)],
]);

const isAsking = () => state.dialogs.at(-1)?.kind === "question";

/** Enter presses whichever button has the focus. With the focus on the title, it enters the typed roll instead. */
const leaveButtons = () => document.getElementById("dialog-title")?.focus({ preventScroll: true });

/** @param {KeyboardEvent} event */
function typeRoll(event) {
  const key = /^[0-9]$/.test(event.key) ? event.key : KEYPAD_KEYS.get(event.key);
  const onButton = event.target instanceof Element && event.target.closest("button, a, summary");
  if (!key || (key === "enter" && onButton) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  leaveButtons();
  press(key);
}

/**
 * A dialog's main button comes after all of its options. If it is marked `data-tab-first`, Tab goes to it straight from
 * the title, and then round to the rest.
 * @param {KeyboardEvent} event
 */
function tabToMainButton(event) {
  const main = modal.querySelector(".dialog:not([hidden]) [data-tab-first]:enabled");
  if (!main || !(event.target instanceof Element)) return;
  const onward = event.target === main ? modal.querySelector(".dialog:not([hidden]) button") : null;
  const next = event.target.id === "dialog-title" ? main : onward;
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/**
 * The list of turns keeps its own keys.
 * @param {WatchDialog} dialog
 * @param {KeyboardEvent} event
 */
function stepReplay(dialog, event) {
  const move = REPLAY_KEYS.get(event.key);
  if (!move || event.target instanceof HTMLSelectElement || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  move(dialog);
}

export function startKeys() {
  modal.addEventListener("keydown", (event) => {
    const top = state.dialogs.at(-1);
    if (isAsking()) typeRoll(event);
    else if (top?.kind === "watch" && event.key !== "Tab") stepReplay(top, event);
    else if (event.key === "Tab" && !event.shiftKey) tabToMainButton(event);
  });
  // Only Tab puts the focus on one of the keypad's buttons, never a click.
  modal.addEventListener("mousedown", (event) => {
    if (!isAsking() || !(event.target instanceof Element) || !event.target.closest("button")) return;
    event.preventDefault();
    leaveButtons();
  });
}

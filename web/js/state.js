// What the page shows. Changing it repaints.

/** @import { State, Toast } from "./types" */

const TOAST_MS = 3000;
const TOAST_WITH_ACTION_MS = 20_000;

/** @type {State} */
export const state = {
  engine: "starting",
  failure: null,
  download: null,
  offline: { ready: false, reason: "" },
  updateWaiting: false,
  saveFailure: "",
  notice: null,
  opened: false,
  unopened: null,
  fightsChanged: 0,
  view: null,
  selected: null,
  tab: "fight",
  dialogs: [],
  log: [],
  waiting: false,
  toast: null,
  odds: { draft: {}, stale: false, error: "" },
  shelves: { shelf: "own", query: "" },
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} [changes] */
export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/**
 * @param {string} text
 * @param {Toast["action"]} [action]
 */
export function toast(text, action) {
  const shown = { text, action };
  update({ toast: shown });
  setTimeout(() => state.toast === shown && update({ toast: null }), action ? TOAST_WITH_ACTION_MS : TOAST_MS);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}

let line = Promise.resolve();
let inLine = 0;

/**
 * Do things in the order of their taps, each on the state that the one before it left.
 * @param {() => unknown} work
 */
export function inOrder(work) {
  inLine++;
  if (state.opened) update({ waiting: true });
  line = line.then(async () => {
    await outOfTurn(work);
    update({ waiting: --inLine > 0 });
  });
}

/**
 * Do something without waiting for earlier taps, and show what goes wrong.
 * @param {() => unknown} work
 */
export async function outOfTurn(work) {
  try {
    await work();
  } catch (error) {
    const dialog = state.dialogs.at(-1);
    if (!dialog) return toast(reasonOf(error));
    dialog.error = reasonOf(error);
    update();
  }
}

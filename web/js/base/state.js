/** @import { Dialog, FormDialog, State, Toast } from "../types" */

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
  wins: { subject: "fight", draft: {}, error: "", panel: "", passed: [] },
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

/** @param {string} tab */
export function goTo(tab) {
  update({ tab });
}

/** The form of One attack, if it is open. Whatever is played then is played on its fight, and is not saved. */
export const oneAttack = () =>
  /** @type {(Dialog & FormDialog) | undefined} */ (
    state.dialogs.find((each) => each.kind === "form" && each.draft.one)
  );

/**
 * These dialogs in place of those that are open. The large map or One attack stays under them, so that whatever is
 * begun on it ends on it.
 * @param {Dialog[]} dialogs
 */
export function overMap(...dialogs) {
  const map = oneAttack() ?? state.dialogs.find(({ kind }) => kind === "map");
  return map ? [Object.assign(map, { error: "" }), ...dialogs] : dialogs;
}

/**
 * Open a dialog on top of those that are open.
 * @param {Dialog} dialog
 */
export function stack(dialog) {
  update({ dialogs: [...state.dialogs, dialog] });
}

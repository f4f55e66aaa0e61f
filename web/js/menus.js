// Opening a menu, and doing what one of its items says.

import { askEngine } from "./engine.js";
import { openForm } from "./forms.js";
import { openShare } from "./importing.js";
import { take } from "./play.js";
import { changeRoster, kept, offerUndo, roster, rosterMark } from "./roster.js";
import { inOrder, state, update } from "./state.js";
import { fight } from "./timeline.js";

/** @import { Intent, Menu, MenuDialog } from "./types" */

/**
 * @param {() => Menu | Promise<Menu>} make
 * @param {Omit<MenuDialog, "kind" | "mark">} [about]
 */
export function showMenu(make, about = {}) {
  /** @type {MenuDialog} */
  const dialog = { kind: "menu", mark: rosterMark(), ...about };
  update({ dialogs: [dialog] });
  inOrder(async () => {
    dialog.menu = await make();
  });
}

/** @param {string} name */
export function openFighterMenu(name) {
  showMenu(() => askEngine("menu", { fight, name, kept: Boolean(kept("fighter", name)) }), { name });
}

/** @param {Intent} intent */
export function follow({ refusal, run, draft, step, menu, share, changes, done = "" }) {
  if (refusal) return;
  if (run) run();
  else if (draft) openForm(draft);
  else if (step) take(step);
  else if (menu) showMenu(() => askEngine("roster-menu", { fight, roster, about: menu }));
  else if (share) openShare(share);
  else if (changes) {
    const { mark = 0 } = state.dialogs.find((dialog) => dialog.kind === "menu") ?? {};
    update({ dialogs: [] });
    inOrder(async () => offerUndo(done, await changeRoster(changes, mark)));
  }
}

// Opening a menu, and doing what one of its items says.

import { inOrder } from "../base/queue.js";
import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { changeRoster, kept, offerUndo, roster, rosterMark } from "../roster/roster.js";
import { openShare } from "../roster/sharing.js";
import { openForm } from "./forms.js";

/** @import { MenuDialog, MenuItem, ShownMenu } from "../types" */

/**
 * @param {() => ShownMenu | Promise<ShownMenu>} make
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
  showMenu(() => askEngine("menu", { fight: openFight.now, name, kept: Boolean(kept("fighter", name)) }), { name });
}

/** @param {MenuItem} item */
export function follow({ refusal, run, draft, step, menu, share, changes, done = "" }) {
  if (refusal) return;
  if (run) run();
  else if (draft) openForm(draft);
  else if (step) take(step);
  else if (menu) showMenu(() => askEngine("roster-menu", { fight: openFight.now, roster, about: menu }));
  else if (share) openShare(share);
  else if (changes) {
    const { mark = 0 } = state.dialogs.find((dialog) => dialog.kind === "menu") ?? {};
    update({ dialogs: [] });
    inOrder(async () => offerUndo(done, await changeRoster(changes, mark)));
  }
}

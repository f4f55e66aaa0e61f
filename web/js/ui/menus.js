// Opening a menu, and doing what one of its items says.

import { inOrder } from "../base/queue.js";
import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { carryOutSetUp } from "../roster/set-up.js";
import { openShare } from "../roster/sharing.js";
import { roster, rosterMark, twinOf } from "../storage/roster.js";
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
  const make = () => {
    const row = state.view?.rows.find((each) => each.name === name);
    const in_roster = state.view?.rows.filter((each) => twinOf("fighter", each)).map((each) => each.name);
    return askEngine("menu", { fight: openFight.now, name, kept: row && twinOf("fighter", row), in_roster });
  };
  showMenu(make, { name });
}

/** @param {MenuItem} item */
export function follow(item) {
  const { refusal, run, draft, step, menu, share, changes } = item;
  if (refusal) return;
  if (run) run();
  else if (draft) openForm(draft);
  else if (step && !changes) take(step);
  else if (menu) showMenu(() => askEngine("roster-menu", { fight: openFight.now, roster, about: menu }));
  else if (share) openShare(share);
  else if (changes) {
    const { mark = 0 } = state.dialogs.find((dialog) => dialog.kind === "menu") ?? {};
    update({ dialogs: [] });
    inOrder(() => carryOutSetUp(item, mark));
  }
}

// Opening a menu, and doing what one of its items says.

import { inOrder } from "../base/queue.js";
import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { characterOf } from "../fight/characters.js";
import { begin, take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { carryOutSetUp, fightInPlay } from "../roster/set-up.js";
import { openShare, openStanding } from "../roster/sharing.js";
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
  const make = async () => {
    const rows = state.view?.rows ?? [];
    const row = rows.find((each) => each.name === name);
    const character = row && characterOf(row);
    const kept = character ?? (row && twinOf("fighter", row));
    const in_roster = rows.filter((each) => characterOf(each)).map((each) => each.name);
    const deleted = Boolean(character && roster.deleted.includes(character));
    const menu = await askEngine("menu", { fight: openFight.now, name, kept, deleted, in_roster });
    return openFight.head.left ? { ...menu, groups: [] } : menu;
  };
  showMenu(make, { name });
}

/**
 * Add a copy of one of the roster's patterns, as the first item of its menu does.
 * @param {string} kept
 */
export function addCopy(kept) {
  inOrder(async () => {
    const { groups } = await askEngine("roster-menu", { fight: fightInPlay(), roster, about: { kept } });
    const step = groups[0]?.items[0]?.step;
    if (step) await begin(step, "own");
  });
}

/** @param {MenuItem} item */
export function follow(item) {
  const { refusal, run, draft, step, menu, share, standing, changes } = item;
  if (refusal) return;
  if (run) run();
  else if (draft) openForm(draft);
  else if (step && !changes) take(step);
  else if (menu) showMenu(() => askEngine("roster-menu", { fight: fightInPlay(), roster, about: menu }));
  else if (share) openShare(share);
  else if (standing) openStanding(standing);
  else if (changes) {
    const { mark = 0 } = state.dialogs.find((dialog) => dialog.kind === "menu") ?? {};
    update({ dialogs: [] });
    inOrder(() => carryOutSetUp(item, mark));
  }
}

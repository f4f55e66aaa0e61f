// Opening One attack, and keeping what was typed into it.

import { inOrder } from "../base/queue.js";
import { onChange, oneAttack, update } from "../base/state.js";
import { keepPrepared } from "../fight/library.js";
import { offerUndo } from "../fight/undo.js";
import { openForm } from "./forms.js";

/** @import { FormView, Json } from "../types" */

/** @type {Json} It opens as it was left, until the page is closed. */
let draft = { do: "attack", one: {} };

export function rememberOneAttack() {
  onChange(() => {
    draft = oneAttack()?.draft ?? draft;
  });
}

export function openOneAttack() {
  update({ dialogs: [], tab: "fight" });
  openForm(draft);
}

/**
 * Keep a typed attacker as a character, or a whole one's attack as a fight.
 * @param {FormView} form
 */
export function keepOneAttack({ keep, prepared }) {
  update({ dialogs: [] });
  if (keep?.draft) return openForm(keep.draft);
  if (prepared) inOrder(async () => offerUndo(await keepPrepared(prepared)));
}

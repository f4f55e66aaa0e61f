// Passing the turn and opening the next fighter's form, with one tap.

import { inOrder } from "../base/queue.js";
import { state } from "../base/state.js";
import { take } from "../fight/play.js";
import { openForm } from "./forms.js";

/** @import { Json } from "../types" */

/**
 * A fighter's big button, if it opens a form.
 * @param {string | null | undefined} name
 */
export function formOnOffer(name) {
  const main = state.view?.rows.find((row) => row.name === name)?.main;
  return main?.draft && !main.refusal ? { label: main.label, draft: main.draft } : undefined;
}

/**
 * It stops once the turn is passed if that asks or shows something, or if someone else comes up.
 * @param {Json} passing
 * @param {string} name
 */
export function passAndOpen(passing, name) {
  take(passing);
  inOrder(() => {
    const offered = formOnOffer(name);
    const interrupted = state.dialogs.some(({ kind }) => kind !== "map");
    if (offered && !interrupted && state.view?.current === name) openForm(offered.draft);
  });
}

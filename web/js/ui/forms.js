// A form, from its opening to what it does. The page holds only a draft, which is the GM's choices as JSON. After each
// edit the engine lays the form out again from that draft, with its controls, target numbers and errors.

import { inOrder } from "../base/queue.js";
import { onChange, overMap, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { edited } from "../engine/drafts.js";
import { begin } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { saveLineUp } from "../odds/line-up.js";
import { carryOutSetUp, isSetUp, setUpForm } from "../roster/set-up.js";
import { Outdated, roster, rosterMark } from "../storage/roster.js";
import { prepareAgain } from "./again.js";

/** @import { Dialog, Edit, FormView, FormDialog, Json, Typed } from "../types" */

const IDLE_MS = 50;

/** @type {{ fight: Json, draft: string, form: Promise<FormView> } | undefined} */
let prepared;

/** While the GM looks at the list, have the engine work out Again, and the form that the big button opens. */
export function prepareLikelyForm() {
  let timer = 0;
  const prepare = () => {
    prepareAgain();
    const { draft, refusal } = state.view?.rows.find(({ name }) => name === state.selected)?.main ?? {};
    if (!draft || refusal) return;
    prepared = { fight: openFight.now, draft: JSON.stringify(draft), form: formOf(draft) };
    // Any error is reported when the button is tapped.
    prepared.form.catch(() => {});
  };
  onChange(() => {
    clearTimeout(timer);
    if (state.engine === "ready" && !state.waiting && !state.dialogs.length) timer = setTimeout(prepare, IDLE_MS);
  });
}

/**
 * @param {Json} draft
 * @returns {Promise<FormView>}
 */
function formOf(draft) {
  if (prepared?.fight === openFight.now && prepared.draft === JSON.stringify(draft)) return prepared.form;
  if (draft.one) return askEngine("one-attack", { fight: openFight.now, roster, draft });
  return isSetUp(draft) ? setUpForm(draft) : askEngine("form", { fight: openFight.now, draft });
}

/**
 * @param {FormDialog & Dialog} dialog
 * @param {{ again?: boolean }} [options] again asks even though the draft is as it was
 */
export async function refresh(dialog, { again = false } = {}) {
  const { draft } = dialog;
  if (!state.dialogs.includes(dialog) || (dialog.form?.draft === draft && !again)) return;
  // This draft holds no copy of any fighter, so the form is always up to date with the roster.
  if (draft.do === "next-fight") dialog.mark = rosterMark();
  const form = await formOf(draft);
  // A reply for a draft that has changed since is dropped: a newer request is on its way.
  if (dialog.draft === draft) Object.assign(dialog, { form, draft: form.draft, error: "" });
}

/** @param {Json} draft */
export function openForm(draft) {
  /** @type {FormDialog} */
  const dialog = { kind: "form", draft, mark: rosterMark() };
  update({ dialogs: overMap(dialog) });
  inOrder(() => refresh(dialog));
}

/**
 * @param {FormDialog} dialog
 * @param {Edit[]} edits
 */
export function edit(dialog, edits) {
  dialog.draft = edited(dialog.draft, edits);
  dialog.changed = true;
  inOrder(() => refresh(dialog));
}

/**
 * Do what a finished form says.
 * @param {FormDialog} dialog
 * @param {FormView} form
 * @param {Typed} typed
 */
async function carryOut(dialog, form, typed) {
  const { step, draft } = form;
  if (step && !isSetUp(draft)) return begin(step, typed, { draft });
  if (form.prepared) return saveLineUp(form.prepared);
  try {
    await carryOutSetUp(form, dialog.mark);
  } catch (error) {
    if (!(error instanceof Outdated)) throw error;
    dialog.mark = rosterMark();
    throw new Error(`${error.message} Tap again to replace that.`);
  }
}

/**
 * @param {FormDialog} dialog
 * @param {Typed} typed
 */
export function submit(dialog, typed) {
  inOrder(() => {
    // A second tap finds that the first has replaced the dialog.
    if (state.dialogs.at(-1) !== dialog || !dialog.form) return;
    if (!dialog.form.errors.length) return carryOut(dialog, dialog.form, typed);
    Object.assign(dialog, { attempted: true, seeksFault: true });
  });
}

// A form from its opening to what it does. The page holds its draft, and the engine lays it out after each edit.

import { stack } from "./dialogs.js";
import { edited } from "./drafts.js";
import { askEngine } from "./engine.js";
import { newFight, switchTo } from "./fights.js";
import { goTo } from "./navigation.js";
import { tabNotes } from "./notes.js";
import { begin, recall } from "./play.js";
import { changeRoster, Outdated, offerUndo, roster, rosterMark } from "./roster.js";
import { inOrder, onChange, state, update } from "./state.js";
import { fight, fightId, head } from "./timeline.js";

/** @import { AdviceDialog, Change, Edit, Form, FormDialog, Json, Dialog, Typed } from "./types" */

const IDLE_MS = 50;

/** @param {Json} draft */
export const isSetUp = (draft) => ["edit", "weapon", "import", "next-fight"].includes(String(draft.do));

/** @type {{ fight: Json, draft: string, form: Promise<Form> } | undefined} */
let prepared;

/** @param {Json} draft */
const recalling = (draft) => ({ ...draft, recall: recall(draft) });

/** While the GM looks at the list, have the engine lay out the form that the big button opens. */
export function prepareLikelyForm() {
  let timer = 0;
  const prepare = () => {
    const { draft, refusal } = state.view?.rows.find(({ name }) => name === state.selected)?.main ?? {};
    if (!draft || refusal) return;
    const likely = recalling(draft);
    prepared = { fight, draft: JSON.stringify(likely), form: formOf(likely) };
    // Whoever taps the button gets the error.
    prepared.form.catch(() => {});
  };
  onChange(() => {
    clearTimeout(timer);
    if (state.engine === "ready" && !state.waiting && !state.dialogs.length) timer = setTimeout(prepare, IDLE_MS);
  });
}

/**
 * @param {Json} draft
 * @returns {Promise<Form>}
 */
export function formOf(draft) {
  if (prepared?.fight === fight && prepared.draft === JSON.stringify(draft)) return prepared.form;
  return isSetUp(draft) ? askEngine("set-up", { fight, roster, draft }) : askEngine("form", { fight, draft });
}

/**
 * @param {FormDialog & Dialog} dialog
 * @param {{ again?: boolean }} [options] again asks even though the draft is as it was
 */
export async function refresh(dialog, { again = false } = {}) {
  const { draft } = dialog;
  if (!state.dialogs.includes(dialog) || (dialog.form?.draft === draft && !again)) return;
  const form = await formOf(draft);
  // A reply for a draft that has changed since is dropped: a newer request is on its way.
  if (dialog.draft === draft) Object.assign(dialog, { form, draft: form.draft, error: "" });
}

/** @param {Json} draft */
export function openForm(draft) {
  /** @type {FormDialog} */
  const dialog = { kind: "form", draft: recalling(draft), mark: rosterMark() };
  update({ dialogs: [dialog] });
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
 * @param {FormDialog} dialog
 * @param {Change[]} changes
 */
async function changeRosterFrom(dialog, changes) {
  try {
    return changes.length ? await changeRoster(changes, dialog.mark) : [];
  } catch (error) {
    if (!(error instanceof Outdated)) throw error;
    dialog.mark = rosterMark();
    throw new Error(`${error.message} Tap again to replace that.`);
  }
}

/**
 * @param {FormDialog} dialog
 * @param {Form} form
 * @param {Typed} typed
 */
async function carryOut(dialog, { step, draft, remember, changes = [], into, done = "" }, typed) {
  const undoing = await changeRosterFrom(dialog, changes);
  if (into) {
    await ("name" in into ? newFight(into.name) : switchTo(into.id));
    goTo("fight");
  }
  // There is no way back to a set-up form, since part of it may be done.
  if (step) await begin(step, typed, isSetUp(draft) ? {} : { draft, remember });
  else update({ dialogs: [] });
  // The step has an undo of its own, but what was replaced in the roster has only this.
  if (step ? changes.some(({ was }) => was !== null) : changes.length) offerUndo(done, undoing);
}

/**
 * @param {FormDialog} dialog
 * @param {Typed} typed
 * @param {() => void} onFault shows the form's errors
 */
export function submit(dialog, typed, onFault) {
  inOrder(() => {
    // A second tap finds that the first has replaced the dialog.
    if (state.dialogs.at(-1) !== dialog || !dialog.form) return;
    if (!dialog.form.errors.length) return carryOut(dialog, dialog.form, typed);
    dialog.attempted = true;
    onFault();
  });
}

let lastGoal = "down";

/**
 * @param {AdviceDialog} dialog
 * @param {string} goal
 */
export function rankBy(dialog, goal) {
  lastGoal = goal;
  inOrder(async () => {
    dialog.advice = await askEngine("advice", { fight, step: dialog.form.form?.step, goal });
    dialog.goal = goal;
  });
}

/** @param {FormDialog} form */
export function openAdvice(form) {
  /** @type {AdviceDialog} */
  const dialog = { kind: "advice", form, goal: lastGoal };
  stack(dialog);
  rankBy(dialog, lastGoal);
}

const place = () => `${fightId}/${head.cursor}`;

/** Keep the open form in this tab's storage, for when a phone discards the tab. */
export function keepOpenForm() {
  /** @type {Json | undefined | null} */
  let stored = null;
  onChange(() => {
    const { draft, mark } = state.dialogs.find((dialog) => dialog.kind === "form") ?? {};
    if (!state.opened || draft === stored) return;
    stored = draft;
    tabNotes.set("form", JSON.stringify(draft ? { place: place(), draft, mark } : null));
  });
}

/** @returns {FormDialog[]} the form that was open, unless the fight has moved on since */
export function keptForm() {
  try {
    const stored = JSON.parse(tabNotes.get("form") ?? "null");
    return stored?.place === place() && stored.draft.do
      ? [{ kind: "form", draft: stored.draft, mark: Number(stored.mark), changed: true }]
      : [];
  } catch {
    return [];
  }
}

// A form from its opening to what it does. The page holds its draft, and the engine lays it out after each edit.

import { edited } from "./drafts.js";
import { askEngine } from "./engine.js";
import { newFight, switchTo } from "./fights.js";
import { goTo } from "./navigation.js";
import { tabNotes } from "./notes.js";
import { begin, recall } from "./play.js";
import { changeRoster, Outdated, offerUndo, roster, rosterMark } from "./roster.js";
import { stack } from "./sheets.js";
import { inOrder, onChange, state, update } from "./state.js";
import { fight, fightId, head } from "./timeline.js";

/** @import { AdviceSheet, Change, Edit, Form, FormSheet, Json, Sheet, Typed } from "./types" */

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
    if (state.engine === "ready" && !state.waiting && !state.sheets.length) timer = setTimeout(prepare, IDLE_MS);
  });
}

/**
 * @param {Json} draft
 * @returns {Promise<Form>}
 */
export function formOf(draft) {
  if (prepared?.fight === fight && prepared.draft === JSON.stringify(draft)) return prepared.form;
  return isSetUp(draft) ? askEngine("set-up", { fight, roster, draft }) : askEngine("sheet", { fight, draft });
}

/**
 * @param {FormSheet & Sheet} sheet
 * @param {{ again?: boolean }} [options] again asks even though the draft is as it was
 */
export async function refresh(sheet, { again = false } = {}) {
  const { draft } = sheet;
  if (!state.sheets.includes(sheet) || (sheet.form?.draft === draft && !again)) return;
  const form = await formOf(draft);
  // A reply for a draft that has changed since is dropped: a newer request is on its way.
  if (sheet.draft === draft) Object.assign(sheet, { form, draft: form.draft, error: "" });
}

/** @param {Json} draft */
export function openForm(draft) {
  /** @type {FormSheet} */
  const sheet = { kind: "form", draft: recalling(draft), mark: rosterMark() };
  update({ sheets: [sheet] });
  inOrder(() => refresh(sheet));
}

/**
 * @param {FormSheet} sheet
 * @param {Edit[]} edits
 */
export function edit(sheet, edits) {
  sheet.draft = edited(sheet.draft, edits);
  sheet.changed = true;
  inOrder(() => refresh(sheet));
}

/**
 * @param {FormSheet} sheet
 * @param {Change[]} changes
 */
async function changeRosterFrom(sheet, changes) {
  try {
    return changes.length ? await changeRoster(changes, sheet.mark) : [];
  } catch (error) {
    if (!(error instanceof Outdated)) throw error;
    sheet.mark = rosterMark();
    throw new Error(`${error.message} Tap again to replace that.`);
  }
}

/**
 * @param {FormSheet} sheet
 * @param {Form} form
 * @param {Typed} typed
 */
async function carryOut(sheet, { step, draft, remember, changes = [], into, done = "" }, typed) {
  const undoing = await changeRosterFrom(sheet, changes);
  if (into) {
    await ("name" in into ? newFight(into.name) : switchTo(into.id));
    goTo("fight");
  }
  // There is no way back to a set-up form, since part of it may be done.
  if (step) await begin(step, typed, isSetUp(draft) ? {} : { draft, remember });
  else update({ sheets: [] });
  // The step has an undo of its own, but what was replaced in the roster has only this.
  if (step ? changes.some(({ was }) => was !== null) : changes.length) offerUndo(done, undoing);
}

/**
 * @param {FormSheet} sheet
 * @param {Typed} typed
 * @param {() => void} onFault shows the form's errors
 */
export function submit(sheet, typed, onFault) {
  inOrder(() => {
    // A second tap finds that the first has replaced the sheet.
    if (state.sheets.at(-1) !== sheet || !sheet.form) return;
    if (!sheet.form.errors.length) return carryOut(sheet, sheet.form, typed);
    sheet.attempted = true;
    onFault();
  });
}

let lastGoal = "down";

/**
 * @param {AdviceSheet} sheet
 * @param {string} goal
 */
export function rankBy(sheet, goal) {
  lastGoal = goal;
  inOrder(async () => {
    sheet.advice = await askEngine("advice", { fight, step: sheet.form.form?.step, goal });
    sheet.goal = goal;
  });
}

/** @param {FormSheet} form */
export function openAdvice(form) {
  /** @type {AdviceSheet} */
  const sheet = { kind: "advice", form, goal: lastGoal };
  stack(sheet);
  rankBy(sheet, lastGoal);
}

const place = () => `${fightId}/${head.cursor}`;

/** Keep the open form in this tab's storage, for when a phone discards the tab. */
export function keepOpenForm() {
  /** @type {Json | undefined | null} */
  let stored = null;
  onChange(() => {
    const { draft, mark } = state.sheets.find((sheet) => sheet.kind === "form") ?? {};
    if (!state.opened || draft === stored) return;
    stored = draft;
    tabNotes.set("form", JSON.stringify(draft ? { place: place(), draft, mark } : null));
  });
}

/** @returns {FormSheet[]} the form that was open, unless the fight has moved on since */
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

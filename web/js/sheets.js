// Opening, changing and closing the sheets that slide over the page.

import { edited } from "./drafts.js";
import { askEngine } from "./engine.js";
import { abandon, begin, recall, take } from "./play.js";
import { storageName } from "./site.js";
import { inOrder, onChange, state, toast, update } from "./state.js";
import { fight, head } from "./timeline.js";

/** @import { AdviceSheet, Edit, Form, FormSheet, Intent, Json, MenuSheet, Sheet, Typed } from "./types" */

const FORM_KEY = `${storageName}:form`;

/** @param {Sheet} sheet */
export function stack(sheet) {
  update({ sheets: [...state.sheets, sheet] });
}

export function closeSheet() {
  const closed = state.sheets.at(-1);
  update({ sheets: state.sheets.slice(0, -1) });
  if (closed?.kind === "question") abandon();
  if (closed?.kind === "form" && closed.changed && closed.draft.do === "edit") {
    const before = fight;
    toast("Closed without saving.", { label: "Resume", run: () => fight === before && update({ sheets: [closed] }) });
  }
}

/** @param {FormSheet & Sheet} sheet */
export async function refresh(sheet) {
  const { draft } = sheet;
  if (!state.sheets.includes(sheet) || sheet.form?.draft === draft) return;
  /** @type {Form} */
  const form = await askEngine("sheet", { fight, draft });
  // A reply for a draft that has changed since is dropped: a newer request is on its way.
  if (sheet.draft === draft) Object.assign(sheet, { form, draft: form.draft, error: "" });
}

/** @param {Json} draft */
export function openForm(draft) {
  /** @type {FormSheet} */
  const sheet = { kind: "form", draft: { ...draft, recall: recall(draft) } };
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
 * @param {Typed} typed
 * @param {() => void} onFault called once the form's errors are on show
 */
export function submit(sheet, typed, onFault) {
  inOrder(() => {
    // A second tap finds that the first has replaced the sheet.
    if (state.sheets.at(-1) !== sheet || !sheet.form) return;
    const { errors, step, draft, remember } = sheet.form;
    if (!errors.length) return begin(step, typed, { draft, remember });
    sheet.attempted = true;
    update();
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

/** @param {string | null} name a fighter, or null for the fight as a whole */
export function openMenu(name) {
  /** @type {MenuSheet} */
  const sheet = { kind: "menu", name };
  update({ sheets: [sheet] });
  inOrder(async () => {
    sheet.menu = await askEngine("menu", { fight, name });
  });
}

/** @param {Intent} intent */
export function follow({ step, draft, refusal }) {
  if (refusal) return;
  if (draft) openForm(draft);
  else if (step) take(step);
}

/** Keep the open form in this tab's storage, for when a phone discards the tab. */
export function keepOpenForm() {
  let kept = "";
  onChange(() => {
    const [sheet] = state.sheets;
    const now = sheet?.kind === "form" ? JSON.stringify({ cursor: head.cursor, draft: sheet.draft }) : "null";
    if (!state.opened || now === kept) return;
    kept = now;
    try {
      sessionStorage.setItem(FORM_KEY, now);
    } catch {
      // Then the form lasts as long as the tab.
    }
  });
}

/** @returns {FormSheet[]} the form that was open, unless the fight has moved on since */
export function keptForm() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(FORM_KEY) ?? "null");
    return kept?.cursor === head.cursor ? [{ kind: "form", draft: kept.draft, changed: true }] : [];
  } catch {
    return [];
  }
}

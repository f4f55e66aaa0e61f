// Taking a step: each answer replays it from the start, until it stops asking and joins the fight.

import { askEngine } from "./engine.js";
import { formOf } from "./forms.js";
import { inOrder, state, toast, update } from "./state.js";
import { canTravel, commit, fight, head, last, savePending, stateAt, travel } from "./timeline.js";

/** @import { Acted, Json, Offer, Recall, Run, Typed } from "./types" */

const MOST_REMEMBERED = 200;
/** @type {Set<string>} */
const waiting = new Set();

/** @param {Json} step */
const memoryKey = (step) => `${step.do === "grapple" ? "attack" : step.do}/${step.by}`;

/**
 * The target and weapon that this fighter last used for this action.
 * @param {Json} draft
 * @returns {Recall}
 */
export function recall(draft) {
  return new Map(head.memory).get(memoryKey(draft)) ?? {};
}

/** The action under way, or else the last one. */
const onShow = () => head.pending ?? last?.run;

/** @param {Run} run */
const trailed = (run) => [...run.trail, { answers: run.answers, typed: run.typed }];

/** @param {Run} run */
async function advance(run) {
  const before = run.revises ? await stateAt(head.cursor - 1) : fight;
  /** @type {Acted} */
  const acted = await askEngine("act", { fight: before, step: run.step, typed: run.typed, answers: run.answers });
  const played = { ...run, answers: acted.answers };
  if ("question" in acted) {
    if (JSON.stringify(played) !== JSON.stringify(head.pending)) await savePending(played);
    update({ dialogs: [{ kind: "question", asked: acted, digits: "" }] });
    return;
  }
  const memory = new Map(head.memory);
  if (run.remember?.target) memory.set(memoryKey(run.step), { ...recall(run.step), ...run.remember });
  const revisable = { run: { ...played, revises: true }, offers: acted.offers, overrulings: acted.overrulings };
  await commit(acted, revisable, { memory: [...memory].slice(-MOST_REMEMBERED), revises: run.revises });
  const { entry } = acted;
  update({ dialogs: entry.eventful ? [{ kind: "result", entry, fresh: true }] : [], toast: null });
  // The Roster tab has no line for the last action.
  if (state.tab === "roster" && !entry.eventful) toast(entry.headline, { label: "Undo", run: () => undoOrRedo(-1) });
}

/**
 * @param {Json} step
 * @param {Typed} typed
 * @param {Partial<Run>} [more]
 */
export function begin(step, typed, more = {}) {
  return advance({ step, typed, answers: {}, trail: [], revises: false, ...more });
}

/**
 * Take a step that needs no form.
 * @param {Json} step
 */
export function take(step) {
  // The same step again, while the first is still waiting, is a double tap.
  const name = JSON.stringify(step);
  if (waiting.has(name)) return;
  waiting.add(name);
  inOrder(async () => {
    try {
      if (!head.pending) await begin(step, "own");
    } finally {
      waiting.delete(name);
    }
  });
}

/**
 * @param {Run} run
 * @param {string} key
 * @param {Json} answer
 */
function answering(run, key, answer) {
  const answers = { ...run.answers, [key]: { ...run.answers[key], ...answer } };
  return advance({ ...run, answers, trail: trailed(run) });
}

/**
 * Replay the action on show with one more answer.
 * @param {Pick<Offer, "key" | "answer">} offer
 */
export function replayWith({ key, answer }) {
  const run = onShow();
  inOrder(() => run && run === onShow() && answering(run, key, answer));
}

/**
 * Move the GM's modifier on one test of the action on show.
 * @param {string} key
 * @param {number} by
 */
export function nudge(key, by) {
  inOrder(() => {
    const run = onShow();
    if (!run) return;
    const modifier = Number(run.answers[key]?.modifier ?? 0) + by;
    return advance({ ...run, answers: { ...run.answers, [key]: { ...run.answers[key], modifier } } });
  });
}

export function rollTheRest() {
  inOrder(() => head.pending && advance({ ...head.pending, typed: "none", trail: trailed(head.pending) }));
}

/**
 * Press a key of the keypad. Keys wait their turn, so fast typing runs on into the next roll.
 * @param {string} key a digit, "erase" or "enter"
 */
export function press(key) {
  inOrder(() => {
    const dialog = state.dialogs.at(-1);
    if (dialog?.kind !== "question" || !dialog.asked || !head.pending) return;
    const { question } = dialog.asked;
    if (question.kind === "choice") return;
    const room = question.kind === "d100" ? 2 : String(question.highest).length + 1;
    dialog.error = "";
    if (key === "erase") dialog.digits = dialog.digits.slice(0, -1);
    else if (key !== "enter") dialog.digits = (dialog.digits + key).slice(0, room);
    const full = question.kind === "d100" ? dialog.digits.length === room : question.one_key;
    if (!dialog.digits || !(full || key === "enter")) return;
    const roll = Number(dialog.digits);
    dialog.digits = "";
    return answering(head.pending, question.key, question.kind === "sum" ? { roll, sum_of: question.dice } : { roll });
  });
}

/** Take back the last answer, to retype it. From the first question, go back to the form. */
export function stepBack() {
  inOrder(async () => {
    const run = onShow();
    const earlier = run?.trail.at(-1);
    if (!run) return;
    if (earlier) return advance({ ...run, ...earlier, trail: run.trail.slice(0, -1) });
    const { draft } = run;
    if (!draft || run.revises) return cancel();
    await savePending(null);
    update({ dialogs: [{ kind: "form", draft, form: await formOf(draft), mark: 0 }] });
  });
}

async function cancel() {
  const { pending, cursor } = head;
  if (!pending) return;
  await savePending(null);
  update({ dialogs: state.dialogs.filter(({ kind }) => kind !== "question") });
  const resume = () => inOrder(() => head.cursor === cursor && advance(pending));
  toast("Cancelled. Nothing was applied.", { label: "Resume", run: resume });
}

/** Drop the action under way. Nothing of it has been applied, and it can be resumed until something else is. */
export function abandon() {
  inOrder(cancel);
}

/** After a restart, return to the question that was being asked. */
export async function resume() {
  if (head.pending) await advance(head.pending);
}

/** @param {number} steps -1 to undo, 1 to redo */
export function undoOrRedo(steps) {
  const open = state.dialogs;
  inOrder(async () => {
    if (!canTravel(steps)) return;
    const undone = state.log[0];
    await travel(steps);
    // A form that was asked for after this tap has yet to be laid out, and stays.
    update({ dialogs: state.dialogs.filter((dialog) => dialog.kind === "form" && !open.includes(dialog)) });
    toast(steps < 0 ? `Undone: ${undone?.title}` : `Redone: ${state.log[0]?.title}`);
  });
}

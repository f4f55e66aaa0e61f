// Taking a step of the fight. The engine plays the step until it needs a roll or a choice, and replies with that
// question. The page adds the answer to the earlier answers, and has the step played again from its start. When nothing
// more is asked, the result is saved. A step with its answers is a Run.

import { reasonOf } from "../base/errors.js";
import { inOrder } from "../base/queue.js";
import { oneAttack, overMap, stack, state, toast, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { stateAt } from "../storage/fights.js";
import { carryOutTap } from "./taps.js";
import { commit, openFight, savePending } from "./timeline.js";
import { offerUndo, undoOrRedo } from "./undo.js";

/** @import { Action, Entry, Finished, FormDialog, FormView, Json, Offer, Place, Revisable, Run, Typed } from "../types" */

/** @type {Set<string>} */
const waiting = new Set();

/** The action under way. */
export const underWay = () => (oneAttack() ?? openFight.head).pending;

/** The last action, while its result can be changed. */
export const lastAction = () => (oneAttack() ?? openFight).last;

const onShow = () => underWay() ?? lastAction()?.run;

/**
 * The run's trail, with its present answers added for the back arrow to return to.
 * @param {Run} run
 */
const trailed = (run) => [...run.trail, { answers: run.answers, typed: run.typed }];

/**
 * Have the engine play a run as far as its answers go. Then show its question, or save and show its result.
 * @param {Run} run
 */
async function advance(run) {
  const aside = oneAttack();
  if (aside) return advanceUnsaved(aside, run);
  const { id, head, stored, now, last } = openFight;
  if (head.left) throw new Error(`${head.name} has been left behind. Take it up again to go on with it.`);
  if (run.revises && now !== stored)
    throw new Error("Someone in this fight has been changed elsewhere since, so this result stands. It can be undone.");
  // `before` is saved only if the characters have changed since the last saved state.
  const before = run.revises ? last?.before : now === stored ? undefined : now;
  const acted = await play(run.revises ? (before ?? (await stateAt(id, head.cursor - 1))) : now, run);
  const played = { ...run, answers: acted.answers };
  if ("question" in acted) {
    if (JSON.stringify(played) !== JSON.stringify(openFight.head.pending)) await savePending(played);
    update({ dialogs: overMap({ kind: "question", asked: acted, digits: "" }) });
  } else if (run.errand) {
    await finishErrand({ id, head, fight: now }, acted, played);
  } else if (acted.idle && !run.revises) {
    update({ dialogs: overMap() });
    toast("Nothing was changed.");
  } else {
    const revisable = { ...asRevisable(acted, played), before, tap: run.revises ? last?.tap : undefined };
    await commit(acted, revisable, run.revises);
    showResult(acted.entry);
  }
}

/**
 * The same for One attack, whose form holds the run.
 * @param {FormDialog} dialog
 * @param {Run} run
 */
async function advanceUnsaved(dialog, run) {
  const acted = await play(dialog.form?.fight ?? {}, run);
  const played = { ...run, answers: acted.answers };
  if (dialog !== oneAttack()) return;
  if ("question" in acted) {
    Object.assign(dialog, { pending: played, last: undefined });
    update({ dialogs: overMap({ kind: "question", asked: acted, digits: "" }) });
  } else {
    Object.assign(dialog, { pending: null, last: asRevisable(acted, played) });
    showResult(acted.entry);
  }
}

/**
 * @param {Json} fight
 * @param {Run} run
 */
export const play = (fight, { step, typed, answers }) => askEngine("act", { fight, step, typed, answers });

/**
 * @param {Finished} acted
 * @param {Run} run
 * @returns {Revisable}
 */
const asRevisable = ({ offers, overrulings, sequel }, { errand, ...run }) => ({
  run: { ...run, revises: true },
  offers,
  overrulings,
  sequel,
});

/** @param {Entry} entry */
function showResult(entry) {
  update({ dialogs: entry.eventful ? overMap({ kind: "result", entry, fresh: true }) : overMap(), toast: null });
  // The Roster tab has no line for the last action.
  if (state.tab === "roster" && !entry.eventful) toast(entry.headline, { label: "Undo", run: () => undoOrRedo(-1) });
}

/**
 * Save a finished step together with the rest of what its tap does.
 * @param {Pick<Action, "id" | "head" | "first"> & { fight: Json }} place the fight that it was played in
 * @param {Finished} done
 * @param {Run} run
 */
export async function finishErrand({ fight: before, ...place }, done, run) {
  const errand = { ...run.errand, done: run.errand?.done || done.entry.headline };
  const tap = await carryOutTap(errand, { ...place, done, revisable: { ...asRevisable(done, run), before } });
  showResult(done.entry);
  // The GM cannot see what a tap did outside this fight, so a toast says it.
  const { name, cursor, newest } = place.head;
  const lost = tap.from !== undefined && cursor < newest ? ` What was undone can no longer be redone in ${name}.` : "";
  if (tap.from !== undefined || tap.roster.some(({ before }) => before)) offerUndo(tap, lost);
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
      if (!openFight.head.pending) await begin(step, "own");
    } finally {
      waiting.delete(name);
    }
  });
}

/**
 * Play a run again with one more answer.
 * @param {Run} run
 * @param {string} key
 * @param {Json} answer
 */
export function answering(run, key, answer) {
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
 * @param {string} key
 * @param {number} by
 */
function nudged(key, by) {
  const run = onShow();
  if (!run) return;
  const modifier = Number(run.answers[key]?.modifier ?? 0) + by;
  return advance({ ...run, answers: { ...run.answers, [key]: { ...run.answers[key], modifier } } });
}

/**
 * Move the GM's modifier on one test of the action on show.
 * @param {string} key
 * @param {number} by
 */
export function nudge(key, by) {
  inOrder(() => nudged(key, by));
}

/**
 * Move one victim of the last blast a meter nearer or further.
 * @param {Place} place
 * @param {1 | -1} by
 */
export function moveVictim({ key }, by) {
  const shown = () => state.dialogs.find((dialog) => dialog.kind === "result")?.entry;
  const isAtTheBlast = () => shown()?.parts.some(({ place }) => place?.key === key && !place.meters);
  inOrder(() => !underWay() && !(by < 0 && isAtTheBlast()) && nudged(key, by));
}

export function rollTheRest() {
  inOrder(() => {
    const run = underWay();
    return run && advance({ ...run, typed: "none", trail: trailed(run) });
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
    if (!draft || run.revises || oneAttack()) return cancel();
    await savePending(null);
    /** @type {FormView} */
    const form = await askEngine("form", { fight: openFight.now, draft });
    update({ dialogs: overMap({ kind: "form", draft, form, mark: 0 }) });
  });
}

/**
 * The message to show once a run is cancelled.
 * @param {Run} run
 */
function afterCancelling({ revises, errand }) {
  if (revises) return "Change cancelled. The earlier result stands.";
  if (errand?.from !== undefined) return "Cancelled. This fight is open, but nobody was brought into it.";
  return "Cancelled. Nothing was applied.";
}

async function cancel() {
  const aside = oneAttack();
  if (aside) return update({ dialogs: [Object.assign(aside, { pending: null })] });
  const { pending, cursor } = openFight.head;
  if (!pending) return;
  await savePending(null);
  update({ dialogs: state.dialogs.filter(({ kind }) => kind !== "question") });
  const resume = () => inOrder(() => openFight.head.cursor === cursor && advance(pending));
  toast(afterCancelling(pending), { label: "Resume", run: resume });
}

/** Drop the action under way, or the change to the last one. It can be resumed until the fight moves on. */
export function abandon() {
  inOrder(cancel);
}

/** After a restart, return to the question that was being asked. */
export async function resume() {
  const { pending } = openFight.head;
  if (!pending) return;
  await advance(pending).catch(async (error) => {
    if (openFight.now === openFight.stored) throw error;
    await savePending(null);
    update({ dialogs: [] });
    toast(`The action under way no longer fits those in it, and is cancelled. ${reasonOf(error)}`);
  });
}

/**
 * Start the sample fight. The tap can come before the engine is up, so the step is looked up only when the tap is
 * handled.
 */
export const startSample = () => state.view?.sample && begin(state.view.sample, "own");

/**
 * Show an entry of the log. The last action's result can still be changed there.
 * @param {Entry} entry
 */
export function reopenResult(entry) {
  stack({ kind: "result", entry, fresh: entry === state.log[0] && Boolean(openFight.last) && !openFight.head.left });
}

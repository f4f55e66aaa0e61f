// Set-up forms and menu items: those that can change the roster or another fight, besides taking a step.

import { site } from "../base/site.js";
import { goTo, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { switchTo } from "../fight/library.js";
import { begin, finishErrand, play } from "../fight/play.js";
import { carryOutTap } from "../fight/taps.js";
import { openFight } from "../fight/timeline.js";
import { offerUndo } from "../fight/undo.js";
import { FRESH, headOf, newFightId, stateAt } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { replacedBy, roster } from "../storage/roster.js";

/** @import { Action, Errand, FormView, Intent, Json, Run } from "../types" */

/** @param {Json} draft */
export const isSetUp = (draft) => site.setUpForms.includes(String(draft.do));

/**
 * @param {Json} draft
 * @returns {Promise<FormView>}
 */
export const setUpForm = (draft) => askEngine("set-up", { fight: openFight.now, roster, draft });

/**
 * The fight that a form leads into, as it stands. A new one is saved only with its first action.
 * @param {NonNullable<FormView["into"]>} into
 * @returns {Promise<Pick<Action, "id" | "head" | "first"> & { fight: Json }>}
 */
async function destination(into) {
  if ("name" in into) {
    const id = newFightId();
    return { id, head: { ...FRESH, name: into.name }, fight: {}, first: [[keyOf("state", id, 0), {}]] };
  }
  const head = await headOf(into.id);
  if (!head) throw new Error("That fight is no longer there.");
  if (head.pending) throw new Error(`${head.name} is in the middle of an action. Open it, and finish or cancel that.`);
  return { id: into.id, head, fight: await stateAt(into.id, head.cursor) };
}

/**
 * Do all that a set-up form or a menu item says, as one tap. If its step stops at a question, the rest waits for it.
 * @param {Pick<Intent, "changes" | "follow" | "done"> & { step?: Json | null, into?: FormView["into"] }} asked
 * @param {number} mark the `rosterMark` from when the GM began
 */
export async function carryOutSetUp({ step, changes = [], follow = [], done, into }, mark) {
  /** @type {Errand} */
  const errand = { changes, follow, done, mark };
  if (!step) {
    const tap = await carryOutTap(errand);
    update({ dialogs: [] });
    return offerUndo(tap);
  }
  // What the roster would refuse is refused now, rather than after some dice have been typed.
  const touchesRoster = replacedBy(changes, mark).length > 0;
  if (!into) return begin(step, "own", touchesRoster || follow.length ? { errand, follow } : {});
  const { fight, ...place } = await destination(into);
  /** @type {Run} */
  const run = { step, typed: "own", answers: {}, trail: [], revises: false, errand: { ...errand, from: openFight.id } };
  const acted = await play(fight, run);
  goTo("fight");
  if (!("question" in acted)) return finishErrand(place, acted, { ...run, answers: acted.answers });
  await switchTo(place.id);
  await begin(step, "own", run);
}

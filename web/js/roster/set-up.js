// Set-up forms and menu items: those that can change the roster or another fight, besides taking a step.

import { site } from "../base/site.js";
import { goTo, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { presentOf, seat } from "../fight/characters.js";
import { switchTo } from "../fight/library.js";
import { begin, finishErrand, play } from "../fight/play.js";
import { carryOutTap } from "../fight/taps.js";
import { openFight } from "../fight/timeline.js";
import { offerUndo } from "../fight/undo.js";
import { FRESH, headOf, newFightId } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { replacedBy, roster } from "../storage/roster.js";

/** @import { Action, Errand, FormView, Intent, Json, Run } from "../types" */

/** @param {Json} draft */
export const isSetUp = (draft) => site.setUpForms.includes(String(draft.do));

/** The fight that the roster can add fighters and give gear to. It is empty if the open fight was left behind. */
export const fightInPlay = () => (openFight.head.left ? {} : openFight.now);

/**
 * @param {Json} draft
 * @returns {Promise<FormView>}
 */
export async function setUpForm(draft) {
  if (draft.do !== "next-fight") {
    const joins = openFight.head.left ? { joins: false } : {};
    const fight = draft.do === "make-fight" ? openFight.now : fightInPlay();
    return askEngine("set-up", { fight, roster, draft: { ...joins, ...draft } });
  }
  const head = typeof draft.into === "string" ? await headOf(draft.into) : undefined;
  const there = head && (await presentOf({ id: String(draft.into), head }));
  // Use the characters as they are now, even if this fight was left behind.
  return askEngine("set-up", { fight: (await seat(openFight.now)).fight, roster, draft: { ...draft, there } });
}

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
  if (head.left) throw new Error(`${head.name} has been left behind. Open it, and take it up again.`);
  if (head.pending) throw new Error(`${head.name} is in the middle of an action. Open it, and finish or cancel that.`);
  return { id: into.id, head, fight: await presentOf({ id: into.id, head }) };
}

/**
 * Do all that a set-up form or a menu item says, as one tap. If its step stops at a question, the rest waits for it.
 * @param {Pick<Intent, "changes" | "done"> & { step?: Json | null, into?: FormView["into"] }} asked
 * @param {number} mark the `rosterMark` from when the GM began
 */
export async function carryOutSetUp({ step, changes = [], done, into }, mark) {
  /** @type {Errand} */
  const errand = { changes, done, mark };
  if (!step) {
    const tap = await carryOutTap(errand);
    update({ dialogs: [] });
    return offerUndo(tap);
  }
  // Check the roster changes now, so that they are not refused after the GM has typed some dice.
  const touchesRoster = replacedBy(changes, mark).length > 0;
  if (!into) return begin(step, "own", touchesRoster ? { errand } : {});
  const place = await destination(into);
  const onward = { from: openFight.id, leaves: !openFight.head.left };
  /** @type {Run} */
  const run = { step, typed: "own", answers: {}, trail: [], revises: false, errand: { ...errand, ...onward } };
  const acted = await play(place.fight, run);
  goTo("fight");
  if (!("question" in acted)) return finishErrand(place, acted, { ...run, answers: acted.answers });
  await switchTo(place.id);
  await begin(step, "own", run);
}

// A tap that reaches beyond the open fight: it may change the roster, bring an edit to other fights, and add or delete
// fights. All of that is saved in one transaction, with a `Tap` that lists it, so that undo.js can take it all back.

import { state, update } from "../base/state.js";
import { askEngine, Refusal } from "../engine/client.js";
import { actionRecords, addFightTo, DamagedSave, liveFights, revisableAt, stateAt } from "../storage/fights.js";
import { newId } from "../storage/records.js";
import { replacedBy, saveWithRoster } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { openFight, openSave, refreshView } from "./timeline.js";

/** @import { Action, Errand, Head, Revision, Tap } from "../types" */

/** The fights that can be played. The open one is as this tab has it, so that a change by another tab is noticed. */
export async function playableFights() {
  const stored = (await liveFights()).filter(({ id, fault }) => !fault && id !== openFight.id);
  return state.unopened || !openFight.head.revision ? stored : [{ id: openFight.id, head: openFight.head }, ...stored];
}

/**
 * The action by which one fight follows some edits.
 * @param {{ id: string, head: Head }} saved
 * @param {Revision[]} follow
 * @returns {Promise<Action | "untouched" | "left">} "left" if it is in the middle of an action, or cannot take them
 */
export async function following({ id, head }, follow) {
  const isOpen = id === openFight.id;
  try {
    const fight = isOpen ? openFight.now : await stateAt(id, head.cursor);
    const done = await askEngine("act", { fight, follow, spare_finished: !isOpen });
    if ("question" in done || done.idle) return "untouched";
    const run = { step: {}, follow, typed: /** @type {const} */ ("own"), answers: {}, trail: [], revises: true };
    return head.pending ? "left" : { id, head, done, revisable: { run, offers: [], overrulings: [] } };
  } catch (error) {
    if (isOpen || !(error instanceof Refusal || error instanceof DamagedSave)) throw error;
    return "left";
  }
}

/**
 * @param {Transaction} transaction
 * @param {Action} action
 */
export function addAction(transaction, { id, head, done, revisable }) {
  const { changes, records } = actionRecords(id, head, done, revisable);
  transaction.changeHead(id, head, changes);
  transaction.put(records);
}

/**
 * Whether one more action would cost a fight its Redo. An edit in the roster that was undone is no loss of its own.
 * @param {Pick<Action, "id" | "head">} place
 */
export async function losesRedo({ id, head }) {
  const undone = head.newest - head.cursor;
  return undone > 1 || (undone > 0 && !(await revisableAt(id, head, head.newest))?.tap?.follow.length);
}

/**
 * Show a fight as it is now saved.
 * @param {string} id
 */
export async function reopen(id) {
  await openSave(id);
  await refreshView();
}

/**
 * @param {Errand} errand
 * @param {Action} [action] the tap's own step, already played. Its fight is the open one afterwards.
 * @returns {Promise<Tap>}
 */
export async function carryOutTap(errand, action) {
  const { changes = [], mark = 0, follow = [], adding = [], deleting = [], done = "" } = errand;
  const roster = replacedBy(changes, mark);
  const transaction = new Transaction();
  const actions = action ? [action] : [];
  /** @type {Tap} */
  const tap = { id: newId(), done, roster, follow, fights: [], left: [], from: errand.from };

  for (const saved of follow.length || deleting.length ? await playableFights() : []) {
    const { id, head } = saved;
    if (deleting.includes(id)) {
      transaction.changeHead(id, head, { deleted: Date.now() });
      tap.fights.push({ id, name: head.name, cursor: head.cursor, deleted: true });
    } else if (follow.length && id !== action?.id) {
      const followed = await following(saved, follow);
      if (followed === "left") tap.left.push(head.name);
      else if (followed !== "untouched") actions.push(followed);
    }
  }
  // A backup lists the last played first.
  const now = Date.now();
  for (const [place, file] of adding.entries()) {
    const id = addFightTo(transaction, file, now - place);
    tap.fights.push({ id, name: file.name, cursor: file.log.length, made: true });
  }
  for (const { id, head } of actions)
    tap.fights.push({
      id,
      name: head.name,
      cursor: head.cursor + 1,
      acted: true,
      made: !head.revision && id !== openFight.id,
    });
  for (const each of actions) {
    // A step in the open fight ends its Redo as any other does, in plain sight.
    if ((each !== action || each.id !== openFight.id) && (await losesRedo(each)))
      tap.redoLost = [...(tap.redoLost ?? []), each.head.name];
    const head = each === action ? { ...each.head, touched: now, deleted: 0 } : each.head;
    addAction(transaction, { ...each, head, revisable: { ...each.revisable, tap } });
  }
  if (action) transaction.put([...(action.first ?? []), ["open", action.id]]);

  await saveWithRoster(transaction, roster);
  if (action || tap.fights.some(({ id }) => id === openFight.id)) await reopen(action?.id ?? openFight.id);
  update({ fightsChanged: state.fightsChanged + 1, ...(action && { unopened: null }) });
  return tap;
}

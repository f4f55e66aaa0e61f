// A tap that reaches beyond the open fight: it may change the roster, lead to another fight, and add or delete fights.
// All of that is saved in one transaction, with a `Tap` that lists it, so that undo.js can take it all back.

import { state, update } from "../base/state.js";
import { askEngine, Refusal } from "../engine/client.js";
import {
  actionRecords,
  addFightTo,
  liveFights,
  recordsOf,
  savedFights,
  stateAt,
  withIdentities,
} from "../storage/fights.js";
import { fightersOf, newId } from "../storage/records.js";
import { replacedBy, saveWithRoster } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { afterStep, leave, movesBetween, seat } from "./characters.js";
import { changeHead, openFight, reopen } from "./timeline.js";

/** @import { Action, Errand, Head, Json, Replaced, Tap } from "../types" */

/**
 * The fights that can be played. The open fight's head is this tab's copy, so that a change by another tab is noticed.
 */
export async function playableFights() {
  const stored = (await liveFights()).filter(({ fault }) => !fault);
  const others = stored.filter(({ id }) => id !== openFight.id);
  if (state.unopened) return others;
  return openFight.head.revision ? [{ id: openFight.id, head: openFight.head }, ...others] : stored;
}

/**
 * The fights that have any of these fighters or weapons. Fights that were left behind do not count.
 * @param {string[]} keys of the roster's records
 */
async function fightsWith(keys) {
  const identities = keys.map((key) => JSON.stringify(key.slice(key.indexOf("/") + 1)));
  const found = [];
  for (const { id, head, fault } of keys.length ? await savedFights() : []) {
    const fight = fault || head.left ? {} : await stateAt(id, head.cursor).catch(() => ({}));
    if (identities.some((each) => JSON.stringify(fightersOf(fight)).includes(each))) found.push({ id, head, fight });
  }
  return found;
}

/**
 * A new character may share an identity with a fighter in some fight. If the two differ, that fighter gets a new
 * identity.
 * @param {Replaced[]} replaced
 * @param {string} [but] a fight whose step says who is who
 */
async function keepApart(replaced, but) {
  const added = replaced.filter(({ before }) => !before).map(({ key }) => key);
  const isAdded = (/** @type {string} */ identity) => added.includes(`fighter/${identity}`);
  for (const { id, head, fight } of await fightsWith(added)) {
    if (id === but) continue;
    const { differing } = await seat(fight, { replaced, compares: true });
    const apart = differing.filter(isAdded).map((each) => [each, newId()]);
    if (!apart.length) continue;
    await changeHead(id, head, {}, withIdentities(await recordsOf(id), Object.fromEntries(apart)));
    if (id === openFight.id) await reopen(id);
  }
}

/**
 * An action for the fight's log that records how its characters have changed, if they have.
 * @param {{ id: string, head: Head }} saved
 * @param {Json} before
 * @param {Replaced[]} [replaced]
 * @returns {Promise<Action | undefined>}
 */
async function seating({ id, head }, before, replaced) {
  const { fight, entry } = await seat(before, { replaced });
  if (!entry) return undefined;
  const done = { fight, entry, view: await askEngine("view", { fight }) };
  const run = { step: {}, typed: /** @type {const} */ ("own"), answers: {}, trail: [], revises: true };
  return { id, head, done, revisable: { run, offers: [], overrulings: [], before: replaced ? before : fight } };
}

/**
 * Before records are erased for good, save their current contents into each fight that refers to them.
 * @param {string[]} keys
 */
export async function lastSeating(keys) {
  for (const { id, head, fight } of await fightsWith(keys)) {
    // A damaged fight is dealt with when it is opened.
    const action = await seating({ id, head }, fight).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!action) continue;
    const { changes, records } = actionRecords(id, head, action.done, action.revisable);
    await changeHead(id, head, { ...changes, pending: head.pending }, records);
    if (id === openFight.id) await reopen(id);
  }
}

/**
 * @param {Errand} errand
 * @param {Action} [step] the tap's own step, already played. Its fight is the open one afterwards.
 * @returns {Promise<Tap>}
 */
export async function carryOutTap(errand, step) {
  const { changes = [], mark = 0, adding = [], deleting = [], done = "", from, leaves } = errand;
  const roster = replacedBy(changes, mark);
  await keepApart(roster, step?.id);
  await lastSeating(roster.filter(({ after }) => !after).map(({ key }) => key));
  // A change to someone in the open fight is an action of that fight, so that its log has it and its arrows undo it.
  const isOff = openFight.head.left || openFight.head.pending || state.unopened || deleting.includes(openFight.id);
  const action = step ?? (isOff || !roster.length ? undefined : await seating(openFight, openFight.now, roster));
  const transaction = new Transaction();
  /** @type {Tap["fights"]} */
  const fights = [];

  for (const { id, head } of deleting.length || leaves ? await playableFights() : []) {
    if (leaves && id === from) await leave(transaction, { id, head });
    if (!deleting.includes(id)) continue;
    transaction.changeHead(id, head, { deleted: Date.now() });
    fights.push({ id, name: head.name, cursor: head.cursor, deleted: true });
  }
  // A backup lists the last played first.
  const now = Date.now();
  for (const [place, file] of adding.entries()) {
    const id = addFightTo(transaction, file, now - place);
    fights.push({ id, name: file.name, cursor: file.log.length, made: true });
  }
  const tap = { id: newId(), done, roster, fights, from, leaves };
  if (action) {
    const { id, head, done: acted, revisable } = action;
    const moves = step ? movesBetween(revisable.before ?? {}, acted.fight) : [];
    const saved = await afterStep(acted, moves, roster);
    tap.roster = saved.replaced;
    fights.push({
      id,
      name: head.name,
      cursor: head.cursor + 1,
      acted: true,
      made: !head.revision && id !== openFight.id,
    });
    const { changes, records } = actionRecords(id, head, saved.done, { ...revisable, tap });
    transaction.changeHead(id, head, { ...changes, touched: now, deleted: 0 });
    transaction.put([...records, ...(action.first ?? []), ["open", id]]);
  }

  await saveWithRoster(transaction, tap.roster);
  if (action || fights.some(({ id }) => id === openFight.id)) await reopen(action?.id ?? openFight.id);
  update({ fightsChanged: state.fightsChanged + 1, ...(step && { unopened: null }) });
  return tap;
}

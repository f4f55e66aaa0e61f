// The open fight, and its history. Each action saves the state that it leads to and a log entry, under the next number.
// The head's cursor is the number of the current one, so undo and redo only move the cursor.

import { site } from "../base/site.js";
import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { read, write } from "../storage/database.js";
import {
  actionRecords,
  DamagedSave,
  entries,
  FRESH,
  NewerSave,
  painting,
  recordOf,
  revisableAt,
  stateAt,
} from "../storage/fights.js";
import { isHead, isNewer, isPainted, keyOf } from "../storage/records.js";
import { identityOf, saveWithRoster } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { afterStep, characterOf, movesBetween, seat } from "./characters.js";

/** @import { Saved } from "../storage/database.js" */
/** @import { Entry, FightView, Head, Json, OpenFight, Replaced, Revisable, Run } from "../types" */

const LOG_PAGE = 50;

/** @type {OpenFight} Only this module changes it. */
const open = { id: "", head: FRESH, stored: {}, now: {} };
/** @type {Readonly<OpenFight>} */
export const openFight = open;
/** @type {{ cursor: number, fight: Json, last?: Revisable } | undefined} The state before the last action, so that the usual undo reads nothing. */
let before;

/** @param {number} index */
const runAt = (index) => revisableAt(open.id, open.head, index);

/**
 * Put a fight on show. The selection moves to whoever is up when the turn passes, and follows a fighter who is renamed.
 * @param {FightView} view
 * @param {Entry[]} log
 */
function show(view, log) {
  const known = new Set(state.view?.rows.map((row) => row.name));
  const stays = view.rows.some((row) => row.name === state.selected);
  const moved = view.current !== state.view?.current || view.turn !== state.view?.turn;
  const renamed = view.rows.find(({ name }) => known.size && !known.has(name));
  const selected = (moved ? view.current : null) ?? (stays ? state.selected : (renamed?.name ?? view.current));
  update({ view, selected: view.card?.name ?? selected ?? view.rows[0]?.name ?? null, log });
}

/**
 * Read a fight's save, and show it as it was last painted. This needs no engine.
 * @param {string} id
 */
export async function openSave(id) {
  const [saved, painted] = await read([keyOf("head", id), keyOf("view", id)]);
  if (id !== open.id) Object.assign(state, { view: null, selected: null, log: [] });
  Object.assign(open, { id, head: FRESH, stored: {}, now: {}, last: undefined, next: undefined });
  before = undefined;
  if (isNewer(saved)) throw new NewerSave("It has been left untouched. Go online, reload, and tap Update.");
  if (isHead(saved)) open.head = { ...FRESH, ...saved };
  else if (saved !== undefined || painted !== undefined) throw new DamagedSave("Its place in the log was damaged.");
  if (isPainted(painted) && painted.site === site.version) show(painted.view, state.log);
  const [now, last, next, log] = await Promise.all([
    stateAt(open.id, open.head.cursor),
    runAt(open.head.cursor),
    runAt(open.head.cursor + 1),
    entries(open.id, open.head.cursor, LOG_PAGE),
  ]);
  Object.assign(open, { stored: now, now, last, next });
  update({ log });
}

/** Put the characters in their seats, as they are now, and show the fight. */
export async function refreshView() {
  const now = open.head.left ? await recordOf(open.id, open.head) : (await seat(open.stored)).fight;
  const view = await askEngine("view", { fight: now });
  open.now = now;
  show(view, state.log);
  if (now !== open.stored) await write([painting(open.id, view)]);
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
 * Change any fight's head. If it is the open fight, update this tab's copy too.
 * @param {string} id
 * @param {Head} from the head as it was read
 * @param {Partial<Head>} changes
 * @param {Saved[]} [records] to write with it
 * @param {Replaced[]} [characters] to write with it
 */
export async function changeHead(id, from, changes, records = [], characters = []) {
  const transaction = new Transaction();
  const head = transaction.changeHead(id, from, changes);
  transaction.put(records);
  await saveWithRoster(transaction, characters);
  if (id === open.id) open.head = head;
}

/**
 * @param {Partial<Head>} changes
 * @param {Saved[]} records
 * @param {Replaced[]} [characters]
 */
function save(changes, records = [], characters) {
  if (state.unopened) throw new Error("No fight is open. Start or open one under Fights, on the Roster tab.");
  // Playing a fight that another tab has deleted brings it back.
  const played = { ...changes, touched: Date.now(), deleted: 0 };
  return changeHead(open.id, open.head, played, [...records, ["open", open.id]], characters);
}

/** @param {Run | null} pending */
export function savePending(pending) {
  return save({ pending });
}

/**
 * Add an action to the fight, or put it in place of the last one. It is saved, with the characters that it has
 * changed, before it is shown.
 * @param {{ fight: Json, view: FightView, entry: Entry }} played
 * @param {Revisable} revisable
 * @param {boolean} revises
 */
export async function commit(played, revisable, revises) {
  const { done, replaced } = await afterStep(played, movesBetween(open.now, played.fight));
  const { changes, records } = actionRecords(open.id, open.head, done, revisable, revises);
  await save(changes, records, replaced);
  if (!revises) before = { cursor: changes.cursor - 1, fight: open.stored, last: open.last };
  Object.assign(open, { stored: done.fight, now: done.fight, last: revisable, next: undefined });
  show(done.view, [done.entry, ...state.log.slice(revises ? 1 : 0)].slice(0, LOG_PAGE));
}

/** @param {number} steps -1 to undo, 1 to redo */
export function canTravel(steps) {
  const { oldest, cursor, newest, left } = open.head;
  return !left && oldest <= cursor + steps && cursor + steps <= newest;
}

/**
 * @param {number} steps -1 to undo, 1 to redo
 * @returns {Promise<string[]>} the parts of characters that have changed since, and so stay as they are
 */
export async function travel(steps) {
  const cursor = open.head.cursor + steps;
  const [stored, revisable, redone] =
    steps < 0 && before?.cursor === cursor
      ? [before.fight, before.last, []]
      : await Promise.all([stateAt(open.id, cursor), runAt(cursor), entries(open.id, cursor, 1)]);
  let next = steps < 0 ? open.last : await runAt(cursor + 1);
  before = undefined;
  const moves =
    steps < 0
      ? movesBetween(open.stored, next?.before ?? stored)
      : movesBetween(revisable?.before ?? open.stored, stored).map(
          (move) => revisable?.undone?.find(({ was }) => identityOf(was) === identityOf(move.was)) ?? move,
        );
  const { fight: now, replaced, left } = await seat(stored, { moves });
  const view = await askEngine("view", { fight: now });
  const shown = steps > 0 ? [...redone, ...state.log].slice(0, LOG_PAGE) : state.log.slice(1);
  const log = shown.length < Math.min(cursor, LOG_PAGE / 2) ? await entries(open.id, cursor, LOG_PAGE) : shown;
  const records = [painting(open.id, view)];
  if (steps < 0 && next && moves.length) {
    // Redo must restore only what this Undo takes away, which may be less than the action did.
    const undone = moves.map(({ was }) => ({ was: characterOf(was, replaced) ?? was, now: characterOf(was) }));
    next = { ...next, undone };
    records.push([keyOf("run", open.id, cursor + 1), next]);
  }
  await save({ cursor, pending: null }, records, replaced);
  Object.assign(open, { stored, now, last: revisable, next });
  show(view, log);
  return left;
}

export async function showEarlierEntries() {
  update({ log: await entries(open.id, open.head.cursor, state.log.length + LOG_PAGE) });
}

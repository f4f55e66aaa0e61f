// The GM's saved fights: opening one, and making, naming, copying and deleting them.

import { reasonOf } from "../base/errors.js";
import { inOrder } from "../base/queue.js";
import { site } from "../base/site.js";
import { state, toast, update } from "../base/state.js";
import { Refusal } from "../engine/client.js";
import { ChangedElsewhere, erase, write } from "../storage/database.js";
import {
  DamagedSave,
  entries,
  fightNames,
  headOf,
  liveFights,
  NewerSave,
  recordsOf,
  savedFights,
  stateAt,
} from "../storage/fights.js";
import { presentOf } from "./characters.js";
import { keptForm } from "./kept-form.js";
import { resume } from "./play.js";
import { recover } from "./recovery.js";
import { carryOutTap, playableFights } from "./taps.js";
import { changeHead, openFight, openSave, refreshView, reopen } from "./timeline.js";
import { offerUndo, withdrawUndo } from "./undo.js";
import { upgradeSaves } from "./upgrading.js";
import { whenFree } from "./waiting.js";

/** @import { FightFile, Head, Prepared, SavedFight, Tap } from "../types" */

export const DAYS_KEPT_DELETED = 30;
const ROOM_FOR_A_NUMBER = 10;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {(name: string, number: number) => string} */
export const numbered = (name, number) => `${name.slice(0, site.limits.longestName - ROOM_FOR_A_NUMBER)} (${number})`;

/**
 * The first name that is not taken: `Ambush`, then `Ambush (2)`, and so on.
 * @param {string} name
 * @param {string[]} taken
 */
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = numbered(name, number);
  return free;
}

export async function nextFightName() {
  const taken = (await liveFights()).map((each) => each.head.name);
  let number = taken.length + 1;
  while (taken.includes(`Fight ${number}`)) number++;
  return `Fight ${number}`;
}

/** The fights to go on to, as pairs of an id and a name. */
export async function preparedFights() {
  return (await liveFights())
    .filter(({ id, head, fault }) => id !== openFight.id && !fault && !head.left)
    .map(({ id, head }) => [id, head.name]);
}

/** @param {string} id */
async function load(id) {
  await openSave(id);
  const reopened = state.opened ? state.dialogs : keptForm();
  update({ opened: true, dialogs: openFight.head.pending ? [{ kind: "question", digits: "" }] : reopened });
  // Another tab has begun an action. A form that was being filled in here comes back after it.
  if (openFight.head.pending && reopened.some(({ kind }) => kind === "form"))
    whenFree(() => update({ dialogs: reopened }));
  await refreshView();
  await resume();
}

/**
 * Open a fight where it was left. If it is damaged, open its last good state.
 * @param {string} id
 */
export async function loadFight(id) {
  update({ unopened: null });
  try {
    await upgradeSaves();
    await load(id).catch(async (error) => {
      if (!(error instanceof DamagedSave || error instanceof Refusal)) throw error;
      update({ dialogs: [] });
      await recover(id, reasonOf(error));
      await load(id);
    });
  } catch (error) {
    if (error instanceof ChangedElsewhere) throw error;
    const title = error instanceof NewerSave ? "This fight was saved by a newer version" : "This fight did not open";
    update({ unopened: { title, reason: reasonOf(error) }, opened: true, view: null, dialogs: [] });
  }
}

/** @param {string} id */
export async function switchTo(id) {
  await write([["open", id]]);
  // A toast's Undo is about the fight that is being left.
  update({ dialogs: [], toast: null });
  await loadFight(id);
}

/**
 * An empty fight, with the table's switches as they are.
 * @param {string} name
 * @returns {FightFile}
 */
function emptyFight(name) {
  const { settings } = openFight.now;
  return { name, fight: settings ? { settings } : {}, log: [] };
}

/**
 * Open the first fight that a tap has made, if it made any.
 * @param {Tap} tap
 */
export async function openMade(tap) {
  const made = tap.fights.find((each) => each.made);
  if (made) await switchTo(made.id);
}

/** @param {string} name */
export async function newFight(name) {
  await openMade(await carryOutTap({ adding: [emptyFight(name)] }));
}

/**
 * A fight's current state and its log. The open fight comes from memory, which is right even when storage has failed.
 * @param {{ id: string, head: Head }} saved
 * @returns {Promise<FightFile>}
 */
export async function fightFile(saved) {
  const open = saved.id === openFight.id && !state.unopened;
  const [{ name, cursor, left }, now, shown] = open
    ? [openFight.head, openFight.now, state.log]
    : [saved.head, undefined, []];
  // A backup cannot wait for the engine. It includes the characters' records, so the last saved state is enough.
  const present = () => (state.engine === "ready" || left ? presentOf(saved) : stateAt(saved.id, cursor));
  const stored = await entries(saved.id, cursor, cursor);
  const log = [...(stored.length < shown.length ? shown : stored)].reverse();
  return { name, fight: now ?? (await present()), log, left: left || undefined };
}

/**
 * @param {string} id
 * @param {Partial<Head>} changes
 */
export async function changeFight(id, changes) {
  const head = id === openFight.id && !state.unopened ? openFight.head : await headOf(id);
  if (!head) throw new Error("This fight cannot be changed here.");
  await changeHead(id, head, changes);
  fightNames.set(id, changes.name ?? head.name);
  update({ fightsChanged: state.fightsChanged + 1 });
}

/** Go on with a fight that was left behind, with the characters as they are now. */
export async function takeUpAgain() {
  const { id } = openFight;
  /** @param {boolean} left */
  const mark = (left) => changeFight(id, { left }).then(() => reopen(id));
  await mark(false);
  const { head } = openFight;
  const run = () => inOrder(() => openFight.head === head && mark(true).then(withdrawUndo));
  toast("Its characters are as they are now.", { label: "Undo", run });
}

/**
 * Add a fight that the engine has set up, without opening it.
 * @param {Prepared} prepared
 */
export async function keepPrepared(prepared) {
  const taken = (await liveFights()).map((each) => each.head.name);
  const name = freeName(prepared.name, taken);
  const adding = [{ name, fight: prepared.fight, log: [] }];
  return carryOutTap({ adding, done: `“${name}” is now among your fights.` });
}

/** @param {SavedFight} saved */
export async function duplicateFight(saved) {
  const taken = (await liveFights()).map((each) => each.head.name);
  const name = freeName(saved.head.name, taken);
  offerUndo(await carryOutTap({ adding: [{ ...(await fightFile(saved)), name }], done: `${name} is a copy.` }));
}

/**
 * A deleted fight is only marked as such, so that it can be brought back.
 * @param {SavedFight} saved
 */
export async function deleteFight({ id, head: { name } }) {
  const wasOpen = id === openFight.id;
  const [next] = (await playableFights()).filter((each) => each.id !== id);
  const adding = wasOpen && !next ? [emptyFight(await nextFightName())] : [];
  const tap = await carryOutTap({ deleting: [id], adding, from: openFight.id, done: `${name} is deleted.` });
  if (wasOpen) await (next ? switchTo(next.id) : openMade(tap));
  offerUndo(tap);
}

/** @param {string[]} keys */
export async function eraseForGood(keys) {
  await erase(keys);
  update({ fightsChanged: state.fightsChanged + 1 });
}

/** @param {string} id */
export async function eraseFight(id) {
  await eraseForGood((await recordsOf(id)).map(([key]) => key));
}

/** @param {number} [deleted] when it was deleted, if it was */
export const isPastKeeping = (deleted = 0) => deleted > 0 && Date.now() - deleted > DAYS_KEPT_DELETED * DAY_MS;

export async function purgeDeleted() {
  for (const { id, head: saved } of await savedFights()) {
    if (id !== openFight.id && isPastKeeping(saved.deleted)) await eraseFight(id);
  }
}

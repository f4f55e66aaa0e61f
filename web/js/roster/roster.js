// Opening the roster, and the shelf on which its deleted fighters and weapons wait.

import { state, update } from "../base/state.js";
import { freeName, isPastKeeping } from "../fight/library.js";
import { setAside } from "../fight/recovery.js";
import { carryOutTap, lastSeating } from "../fight/taps.js";
import { offerUndo } from "../fight/undo.js";
import { readAll } from "../storage/database.js";
import { isKept, isNewer } from "../storage/records.js";
import {
  identityOf,
  keptRecords,
  kindOf,
  newer,
  roster,
  rosterMark,
  saveWithRoster,
  setKeptRecords,
} from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";

/** @import { Kept } from "../types" */

/**
 * @param {string} key
 * @param {string} reason
 * @param {unknown} [record]
 */
export async function setKeptAside(key, reason, record = keptRecords().get(key)) {
  const name = isKept(record) ? record.value.name : `a ${kindOf(key)} in the roster`;
  await setAside({ name, reason, outcome: "The rest of the roster is whole." }, [[key, record]], [[key, undefined]]);
  const rest = new Map(keptRecords());
  if (rest.delete(key)) setKeptRecords(rest);
  update();
}

export async function openRoster() {
  /** @type {Map<string, Kept>} */
  const found = new Map();
  newer.clear();
  for (const [key, record] of (await Promise.all([readAll("fighter"), readAll("weapon")])).flat()) {
    if (isNewer(record)) newer.add(key);
    else if (isKept(record) && key === `${kindOf(key)}/${identityOf(record.value)}`) found.set(key, record);
    else await setKeptAside(key, "Its record was damaged.", record);
  }
  const known = keptRecords();
  const same =
    found.size === known.size && [...found].every(([key, each]) => known.get(key)?.revision === each.revision);
  // Storage that has stopped answering reads as empty, and must not empty the roster on show.
  if (!same && (found.size || !state.saveFailure)) {
    setKeptRecords(found);
    update();
  }
  if (newer.size)
    update({
      notice: {
        text: "Part of the roster was saved by a newer version. It is left untouched: go online, reload, and tap Update.",
      },
    });
}

/** The deleted fighters and weapons, the last deleted first. */
export const deletedKept = () =>
  [...keptRecords()].filter(([, { deleted }]) => deleted).sort(([, a], [, b]) => Number(b.deleted) - Number(a.deleted));

/**
 * @param {string} key
 * @param {Kept} record
 */
export async function bringBack(key, { value }) {
  const kind = kindOf(key);
  const identity = identityOf(value);
  const taken = roster[`${kind}s`].map((each) => each.name);
  const name = freeName(value.name, taken);
  const back = name === value.name ? value : { ...value, name, identity };
  const errand = { changes: [{ kind, identity, value: back }], mark: rosterMark(), done: `${name} is back.` };
  offerUndo(await carryOutTap(errand));
}

/** @param {string[]} keys */
export async function eraseKept(keys) {
  if (!keys.length) return;
  await lastSeating(keys);
  const erased = keys.map((key) => ({ key, after: null }));
  await saveWithRoster(new Transaction(), erased);
  update();
}

export const purgeDeletedKept = () =>
  eraseKept(deletedKept().flatMap(([key, { deleted }]) => (isPastKeeping(deleted) ? [key] : [])));

// The saved records, as keys and values in IndexedDB.
//
// Two tabs may have the same fight open. So a write names the revisions that it was based on, its guards, and is
// refused whole if another tab has written since. If storage itself fails, the records wait in memory, where reads
// still find them, and go out with the next write.

import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import { reasonOf } from "../base/errors.js";
import { storageName } from "../base/site.js";

/** @typedef {[key: string, value: unknown]} Saved A value of undefined is a record to delete. */

export class ChangedElsewhere extends Error {}

const store = createStore(storageName, "fight");
/** @type {Map<string, unknown>} */
const unwritten = new Map();
/** @type {Map<string, number>} The revision that each guarded record must still have when `unwritten` goes out. */
const expected = new Map();

let catchUp = async () => {};
let failure = "";
/** @type {(failure: string) => void} */
let onFailure = () => {};

/** @param {() => Promise<void>} reread what to do on finding that another tab has written first */
export function whenOvertaken(reread) {
  catchUp = reread;
}

/** @param {(failure: string) => void} listener gets the reason when saving fails, and "" once it works again */
export function whenSavingFails(listener) {
  onFailure = listener;
}

/** @param {string} reason */
function report(reason) {
  if (reason === failure) return;
  failure = reason;
  onFailure(reason);
}

/** @param {unknown} error */
function failed(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const reason = full ? "storage is full" : reasonOf(error).replace(/\.$/, "");
  report(`${reason}. Keep the page open.`);
}

/**
 * A record's revision. It is 0 if there is no record, and -1 if the record has none, so that a write which expects no
 * record never replaces a damaged one.
 * @param {unknown} record
 */
export function revisionOf(record) {
  const revision = /** @type {{ revision?: unknown } | undefined} */ (record)?.revision;
  return Number.isSafeInteger(revision) ? Number(revision) : record === undefined ? 0 : -1;
}

/**
 * Revisions follow the clock, so that a record which is deleted and made again does not repeat one.
 * @param {number} revision
 */
export const nextRevision = (revision) => Math.max(revision + 1, Date.now());

/**
 * @param {string[]} keys
 * @returns {Promise<unknown[]>}
 */
export async function read(keys) {
  /** @type {unknown[]} */
  let stored = [];
  try {
    stored = await getMany(keys, store);
  } catch (error) {
    failed(error);
  }
  return keys.map((key, index) => (unwritten.has(key) ? unwritten.get(key) : stored[index]));
}

/**
 * The record `prefix`, and all under `prefix/`.
 * @param {string} prefix
 * @param {{ strict?: boolean }} [options] storage that fails reads as empty, unless `strict` has it throw
 * @returns {Promise<Saved[]>}
 */
export async function readAll(prefix, { strict = false } = {}) {
  // "0" is the character after "/".
  const end = `${prefix}0`;
  /** @type {Saved[]} */
  let stored = [];
  try {
    const [keys, values] = await store("readonly", (objects) => {
      const range = IDBKeyRange.bound(prefix, end, false, true);
      return Promise.all([promisifyRequest(objects.getAllKeys(range)), promisifyRequest(objects.getAll(range))]);
    });
    stored = keys.map((key, index) => [String(key), values[index]]);
  } catch (error) {
    failed(error);
    if (strict) throw error;
  }
  const waiting = [...unwritten].filter(([key]) => prefix <= key && key < end);
  return [...new Map([...stored, ...waiting])].filter(([, value]) => value !== undefined);
}

/** @returns {Promise<boolean>} false, with nothing written, if another tab has changed a guarded record */
function flush() {
  return store("readwrite", async (objects) => {
    const { transaction } = objects;
    const checks = [...expected].map(([key, revision]) => ({ revision, request: objects.get(key) }));
    let current = true;
    /** @type {unknown} */
    let thrown;
    const put = () => {
      current = checks.every(({ revision, request }) => revisionOf(request.result) === revision);
      try {
        for (const [key, value] of current ? unwritten : []) {
          if (value === undefined) objects.delete(key);
          else objects.put(value, key);
        }
        transaction.commit?.();
      } catch (error) {
        thrown = error;
        transaction.abort();
      }
    };
    const lastCheck = checks.at(-1);
    if (lastCheck) lastCheck.request.onsuccess = put;
    else put();
    await promisifyRequest(transaction).catch((error) => Promise.reject(thrown ?? error));
    return current;
  });
}

/**
 * Write records in one transaction, unless another tab has changed a guarded one since this tab read it.
 * @param {Saved[]} records
 * @param {[key: string, revision: number][]} guards the revisions that this tab last read
 */
export async function write(records, guards = []) {
  const behind = unwritten.size > 0;
  for (const [key, revision] of guards) if (!expected.has(key)) expected.set(key, revision);
  for (const [key, value] of records) unwritten.set(key, value);
  let written = false;
  try {
    written = await flush();
  } catch (error) {
    failed(error);
    return;
  }
  if (!written && behind) {
    // Dropping this would lose everything since storage failed, so it stays here, where a backup can reach it.
    report("this was changed elsewhere meanwhile. Download a backup, reload, and import it.");
    return;
  }
  unwritten.clear();
  expected.clear();
  report("");
  if (written) return;
  await catchUp();
  throw new ChangedElsewhere("This was changed in another tab. Here is how it stands now.");
}

export const hasUnsaved = () => unwritten.size > 0;

/**
 * Delete in a transaction of its own, which works when storage is full, and then try what is waiting again.
 * @param {string[]} keys
 */
export async function erase(keys) {
  await delMany(keys, store);
  for (const key of keys) {
    unwritten.delete(key);
    expected.delete(key);
  }
  if (hasUnsaved()) await write([]);
  else report("");
}

// The saved records, in IndexedDB. What cannot be written stays in memory, and goes out with the next write.

import { createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import { storageName } from "./site.js";
import { reasonOf, state, update } from "./state.js";

/** @typedef {[key: string, value: unknown]} Saved A value of undefined is a record to delete. */

export class ChangedElsewhere extends Error {}

const store = createStore(storageName, "fight");
/** @type {Map<string, unknown>} */
const unwritten = new Map();
/** @type {Map<string, number>} The revision that each guarded record must still have when `unwritten` goes out. */
const expected = new Map();

let catchUp = async () => {};

/** @param {() => Promise<void>} reread what to do on finding that another tab has written first */
export function whenOvertaken(reread) {
  catchUp = reread;
}

/** @param {unknown} error */
function failed(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const reason = full ? "storage is full" : reasonOf(error).replace(/\.$/, "");
  update({ saveFailure: `${reason}. Keep the page open.` });
}

/**
 * 0 for no record, and -1 for one without a revision, so that a new record never replaces one that was not understood.
 * @param {unknown} record
 */
export function revisionOf(record) {
  const revision = /** @type {{ revision?: unknown } | undefined} */ (record)?.revision;
  return Number.isSafeInteger(revision) ? Number(revision) : record === undefined ? 0 : -1;
}

/**
 * The clock keeps a record that was deleted and made again from repeating a revision.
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
 * @param {{ strict?: boolean }} [options] strict throws where storage fails, and never passes for an empty one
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
 * @param {[key: string, revision: number][]} guards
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
    update({ saveFailure: "this was changed elsewhere meanwhile. Download a backup, reload, and import it." });
    return;
  }
  unwritten.clear();
  expected.clear();
  if (state.saveFailure) update({ saveFailure: "" });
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
  else update({ saveFailure: "" });
}

// The saved records, as keys and values in IndexedDB.
//
// Two tabs may have the same fight open. So a write names the revisions that it was based on, its guards, and is
// refused whole if another tab has written since. If storage itself fails, the records wait in memory, where reads
// still find them, and go out with the next write.
//
// A browser can also wipe the database under an open page. Every transaction looks at the database's stamp, and if
// that is gone or new, the page writes back the records that it holds.

import { promisifyRequest } from "idb-keyval";
import { reasonOf } from "../base/errors.js";
import { committed, isFull, transact, whenAnswering } from "./connection.js";
import { heldKeys, heldRevisions, hold, holdAfresh, isNews, releaseAll, revisionOf } from "./held.js";

export { revisionOf };

/** @typedef {[key: string, value: unknown]} Saved A value of undefined is a record to delete. */
/**
 * @typedef {object} Stamp
 * @property {string} [id] random, and as old as the database
 * @property {Record<string, number>} [restored] the revisions with which records were written back into it
 */

export class ChangedElsewhere extends Error {}

const STAMP = "stamp";

/** @type {string | undefined} That of the database which this page last saw. */
let stampId;
/** @type {Stamp["restored"]} What the stamp must say once `unwritten` has gone out, if that is a write-back. */
let restoring;
/** @type {Promise<unknown>} Settles once every write so far has. */
let writing = Promise.resolve();
/** @type {Map<string, unknown>} */
const unwritten = new Map();
/** @type {Map<string, number>} The revision that each guarded record must still have when `unwritten` goes out. */
const expected = new Map();

let catchUp = async () => {};
let failure = "";
/** @type {(failure: string) => void} */
let onFailure = () => {};
let onWrittenBack = () => {};

/** @param {() => Promise<void>} reread what to do on finding that another tab has written first */
export function whenOvertaken(reread) {
  catchUp = reread;
}

/** @param {(failure: string) => void} listener gets the reason when saving fails, and "" once it works again */
export function whenSavingFails(listener) {
  onFailure = listener;
}

/** @param {() => void} listener what to do once a wiped database has the records that this page held, and no others */
export function whenWrittenBack(listener) {
  onWrittenBack = listener;
}

/** @param {string} reason */
function report(reason) {
  if (reason === failure) return;
  failure = reason;
  onFailure(reason);
}

/** @param {unknown} error */
function failed(error) {
  const reason = isFull(error) ? "storage is full" : reasonOf(error).replace(/\.$/, "");
  report(`${reason}. Keep the page open.`);
}

/**
 * Revisions follow the clock, so that a record which is deleted and made again does not repeat one.
 * @param {number} revision
 */
export const nextRevision = (revision) => Math.max(revision + 1, Date.now());

/**
 * @template T
 * @param {() => Promise<T>} work to do once earlier writes are done
 */
function inTurn(work) {
  const done = writing.then(work);
  writing = done.catch(() => {});
  return done;
}

/**
 * @param {IDBObjectStore} objects
 * @param {string[]} keys
 * @returns {Promise<Saved[]>}
 */
const getEach = (objects, keys) =>
  Promise.all(keys.map(async (key) => /** @type {Saved} */ ([key, await promisifyRequest(objects.get(key))])));

/**
 * Read records, and keep copies of them. If the database was wiped, it is written back first.
 * @param {(objects: IDBObjectStore) => Promise<Saved[]>} get
 * @returns {Promise<Saved[]>}
 */
async function look(get, { keep = hold, again = false } = {}) {
  await writing;
  const [stamp, found] = await transact("readonly", (objects) =>
    Promise.all([promisifyRequest(objects.get(STAMP)), get(objects)]),
  );
  stampId ??= stamp?.id;
  const wiped = stamp?.id !== stampId;
  if (!again && (wiped || (!stampId && !failure))) {
    await inTurn(() => save([], []));
    return look(get, { keep, again: true });
  }
  if (wiped) throw new Error("storage was erased");
  const overtaken = keep === hold && found.some(isNews);
  // If another tab changed a record, the records that go with it, such as a fight's earlier states, may have changed
  // too.
  if (overtaken) await look((objects) => getEach(objects, heldKeys()), { keep: holdAfresh });
  keep(found);
  return found;
}

/**
 * @param {string[]} keys
 * @returns {Promise<unknown[]>}
 */
export async function read(keys) {
  const stored = await look((objects) => getEach(objects, keys)).catch(failed);
  return keys.map((key, index) => (unwritten.has(key) ? unwritten.get(key) : stored?.[index]?.[1]));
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
  /** @param {Saved} record */
  const inRange = ([key]) => prefix <= key && key < end;
  /** @type {Saved[]} */
  let stored = [];
  try {
    stored = await look(async (objects) => {
      const range = IDBKeyRange.bound(prefix, end, false, true);
      const [keys, values] = await Promise.all([
        promisifyRequest(objects.getAllKeys(range)),
        promisifyRequest(objects.getAll(range)),
      ]);
      /** @type {Map<string, unknown>} A held record that is not found again has been deleted. */
      const found = new Map(
        heldRevisions()
          .filter(inRange)
          .map(([key]) => [key, undefined]),
      );
      for (const [index, key] of keys.entries()) found.set(String(key), values[index]);
      return [...found];
    });
  } catch (error) {
    failed(error);
    if (strict) throw error;
  }
  const inOrderOfKey = stored.sort(([a], [b]) => (a < b ? -1 : 1));
  return [...new Map([...inOrderOfKey, ...[...unwritten].filter(inRange)])].filter(([, value]) => value !== undefined);
}

/**
 * Adopt a database that has replaced the one this page knew. The page's copies go out with the next write. They are
 * guarded, so that they replace nothing but an older copy that another tab wrote back.
 * @param {Stamp} stamp
 */
function startOver({ id, restored = {} }) {
  stampId = id;
  const revisions = heldRevisions();
  // Another tab has written all this back already, so whatever differs now is a change that was made since.
  if (revisions.every(([key, revision]) => revision <= (restored[key] ?? 0))) return;
  restoring = { ...restored, ...Object.fromEntries(revisions) };
  for (const [key, revision] of revisions) expected.set(key, Math.min(revision, restored[key] ?? 0));
  for (const [key, value] of releaseAll()) if (!unwritten.has(key)) unwritten.set(key, value);
}

/**
 * @param {IDBObjectStore} objects
 * @returns {Promise<boolean>} false, with nothing written, if another tab has changed a guarded record
 */
async function flush(objects) {
  const { transaction } = objects;
  const checks = [...expected.keys()].map((key) => ({ key, request: objects.get(key) }));
  const stampRequest = objects.get(STAMP);
  /** @type {Stamp} */
  let stamp = {};
  let [wiped, current] = [false, false];
  let id = "";
  /** @type {unknown} */
  let thrown;
  stampRequest.onsuccess = () => {
    stamp = stampRequest.result ?? {};
    wiped = stampId !== undefined && stamp.id !== stampId;
    current = !wiped && checks.every(({ key, request }) => revisionOf(request.result) === expected.get(key));
    if (!current) return;
    try {
      id = stamp.id ?? crypto.getRandomValues(new Uint32Array(2)).join("x");
      if (!stamp.id || restoring) objects.put({ id, restored: restoring ?? {} }, STAMP);
      for (const [key, value] of unwritten) {
        if (value === undefined) objects.delete(key);
        else objects.put(value, key);
      }
      const sent = [...unwritten].filter(([key]) => expected.has(key));
      // A slow write can land after the page has given up on it. It must not then be mistaken for another tab's.
      transaction.addEventListener("complete", () => {
        for (const [key, value] of sent) if (expected.has(key)) expected.set(key, revisionOf(value));
      });
      transaction.commit?.();
    } catch (error) {
      thrown = error;
      transaction.abort();
    }
  };
  await committed(transaction).catch((error) => Promise.reject(thrown ?? error));
  if (current) stampId = id;
  if (!wiped) return current;
  startOver(stamp);
  return transact("readwrite", flush);
}

/**
 * @param {Saved[]} records
 * @param {[key: string, revision: number][]} guards
 * @returns {Promise<boolean>} false if the records are dropped, because another tab has written first
 */
async function save(records, guards) {
  const behind = hasUnsaved();
  for (const [key, revision] of guards) if (!expected.has(key)) expected.set(key, revision);
  for (const [key, value] of records) unwritten.set(key, value);
  const written = await transact("readwrite", flush).catch(failed);
  if (written === undefined) return true;
  if (!written && (behind || restoring)) {
    // Dropping this would lose the only copy, so it stays here, where a backup can reach it.
    const cause = restoring ? "storage was erased, and has been changed elsewhere" : "this was changed elsewhere";
    report(`${cause} meanwhile. Download a backup, reload, and import it.`);
    return true;
  }
  if (written) hold([...unwritten]);
  unwritten.clear();
  expected.clear();
  report("");
  if (restoring) onWrittenBack();
  restoring = undefined;
  return written;
}

/**
 * Write records in one transaction, unless another tab has changed a guarded one since this tab read it.
 * @param {Saved[]} records
 * @param {[key: string, revision: number][]} guards the revisions that this tab last read
 */
export async function write(records, guards = []) {
  if (await inTurn(() => save(records, guards))) return;
  await catchUp();
  throw new ChangedElsewhere("This was changed in another tab, so that tap did nothing. This tab has caught up.");
}

export const hasUnsaved = () => unwritten.size > 0;

whenAnswering(() => inTurn(() => save([], [])));

/**
 * Delete in a separate transaction, which works even when storage is full. Then retry the writes that are waiting.
 * @param {string[]} keys
 */
export function erase(keys) {
  return inTurn(async () => {
    await transact("readwrite", (objects) => {
      for (const key of keys) objects.delete(key);
      return committed(objects.transaction);
    });
    hold(keys.map((key) => [key, undefined]));
    for (const key of keys) {
      unwritten.delete(key);
      expected.delete(key);
    }
    if (hasUnsaved()) await save([], []);
    else report("");
  });
}

// The connection to IndexedDB. iOS drops it in the background without telling the page, so it is made again on failure.
// A request can also hang, as when a frozen tab holds the database, and taps must not wait for ever behind it.

import { createStore, promisifyRequest } from "idb-keyval";
import { storageName } from "../base/site.js";
import { Watchdog } from "../base/watchdog.js";

const PATIENCE_SECONDS = 6;
const SILENCE = new Error("storage is not answering");

/** @returns {{ store: import("idb-keyval").UseStore, database?: IDBDatabase }} */
const connect = () => ({ store: createStore(storageName, "fight") });

let connection = connect();
let isSilent = false;
let onAnswering = () => {};

/** @param {() => void} listener what to do when storage answers again after a silence */
export function whenAnswering(listener) {
  onAnswering = listener;
}

/** @param {unknown} error */
export const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * Wait for a transaction to commit. A failed request's error is used, since the transaction has none of its own yet.
 * @param {IDBTransaction} transaction
 * @returns {Promise<unknown>}
 */
export function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onerror = ({ target }) => reject(/** @type {IDBRequest} */ (target).error);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * The real cause of a failure. When a transaction fails, its requests say only that they were aborted.
 * @param {unknown} error
 * @param {IDBTransaction | undefined} transaction
 */
function causeOf(error, transaction) {
  const saysNothing = !error || (error instanceof DOMException && error.name === "AbortError");
  return saysNothing && transaction ? (transaction.error ?? new Error("storage broke off, and gave no reason")) : error;
}

/**
 * Try the work once. After a failure, the next try uses a new connection.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(objects: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function attempt(mode, work) {
  const [used, watchdog] = [connection, new Watchdog()];
  /** @type {IDBTransaction | undefined} */
  let transaction;
  let isGivenUp = false;
  try {
    return await new Promise((resolve, reject) => {
      watchdog.watch(PATIENCE_SECONDS, () => {
        isGivenUp = true;
        reject(SILENCE);
        // Aborting throws if the transaction is already being committed.
        Promise.resolve()
          .then(() => transaction?.abort())
          .catch(() => {});
      });
      used
        .store(mode, (objects) => {
          transaction = objects.transaction;
          const { db } = transaction;
          used.database = db;
          // Close when asked to. Otherwise a request to delete the database would wait, and block every later request.
          db.onversionchange = () => db.close();
          return isGivenUp ? Promise.reject(SILENCE) : work(objects);
        })
        .then(resolve, reject);
    });
  } catch (caught) {
    const error = causeOf(caught, transaction);
    if (isFull(error)) throw error;
    used.database?.close();
    if (connection === used) connection = connect();
    throw error;
  } finally {
    watchdog.stop();
  }
}

/** Poll until storage answers again. Meanwhile all other requests fail at once. */
async function sitOutSilence() {
  isSilent = true;
  while (isSilent)
    isSilent = await attempt("readonly", (objects) => promisifyRequest(objects.count(""))).then(
      () => false,
      (error) => error === SILENCE,
    );
  onAnswering();
}

/**
 * Do `work` in one transaction. If that fails, do it once more.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(objects: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function transact(mode, work, mayRetry = true) {
  if (isSilent) throw SILENCE;
  try {
    return await attempt(mode, work);
  } catch (error) {
    if (mayRetry && !isFull(error)) return transact(mode, work, false);
    if (error === SILENCE && !isSilent) sitOutSilence();
    throw error;
  }
}

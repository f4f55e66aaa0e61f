// The connection to IndexedDB. iOS drops it in the background without telling the page, so it is made again on failure.

import { createStore } from "idb-keyval";
import { storageName } from "../base/site.js";

/** @returns {{ store: import("idb-keyval").UseStore, database?: IDBDatabase }} */
const connect = () => ({ store: createStore(storageName, "fight") });

let connection = connect();

/** @param {unknown} error */
export const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * Do `work` in one transaction. If that fails, do it once more on a new connection.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(objects: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function transact(mode, work, mayRetry = true) {
  const used = connection;
  try {
    return await used.store(mode, (objects) => {
      const { db } = objects.transaction;
      used.database = db;
      // A request to delete the database waits for this, and every later one waits behind that.
      db.onversionchange = () => db.close();
      return work(objects);
    });
  } catch (error) {
    if (!mayRetry || isFull(error)) throw error;
    used.database?.close();
    if (connection === used) connection = connect();
    return transact(mode, work, false);
  }
}

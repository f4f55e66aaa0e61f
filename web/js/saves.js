// The saved records, in IndexedDB. What cannot be written stays in memory, and goes out with the next write.

import { createStore, getMany, promisifyRequest } from "idb-keyval";
import { storageName } from "./site.js";
import { reasonOf, update } from "./state.js";

/** @import { Head } from "./types" */

export class ChangedElsewhere extends Error {}

const store = createStore(storageName, "fight");
/** @type {Map<string, unknown>} A value of undefined is a record to delete. */
const unwritten = new Map();
let savedRevision = 0;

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
    update({ saveFailure: reasonOf(error) });
  }
  return keys.map((key, index) => (unwritten.has(key) ? unwritten.get(key) : stored[index]));
}

export async function readHead() {
  const [head] = /** @type {[Head | undefined]} */ (await read(["head"]));
  savedRevision = head?.revision ?? 0;
  return head;
}

/**
 * Write the head and some records in one transaction, unless another tab has written since this one read.
 * @param {Head} head
 * @param {[string, unknown][]} records
 */
export async function write(head, records) {
  const revision = savedRevision + 1;
  unwritten.set("head", { ...head, revision });
  for (const [key, value] of records) unwritten.set(key, value);
  let stale = false;
  try {
    await store("readwrite", (objects) => {
      const current = objects.get("head");
      current.onsuccess = () => {
        stale = (current.result?.revision ?? 0) !== savedRevision;
        for (const [key, value] of stale ? [] : unwritten) {
          if (value === undefined) objects.delete(key);
          else objects.put(value, key);
        }
      };
      return promisifyRequest(objects.transaction);
    });
  } catch (error) {
    update({ saveFailure: reasonOf(error) });
    return;
  }
  unwritten.clear();
  if (stale) throw new ChangedElsewhere("The fight was changed in another tab. This is how it stands now.");
  savedRevision = revision;
  update({ saveFailure: "" });
}

// Copies of damaged saves. Each is kept whole, for the GM to download, before anything is written in its place.

import { nextRevision, readAll, revisionOf, write } from "./database.js";
import { FORMAT, indexIn, isJson } from "./records.js";

/** @import { Json } from "../types" */
/** @import { Saved } from "./database.js" */

let lastKey = 0;

/**
 * Keep a copy of some records, and write others in the same transaction.
 * @param {{ name: string, reason: string }} about
 * @param {Saved[]} damaged
 * @param {Saved[]} instead
 * @returns {Promise<string>} the copy's key
 */
export async function copyAside({ name, reason }, damaged, instead) {
  lastKey = nextRevision(lastKey);
  const key = `aside/${lastKey}`;
  const copy = { "ep2-melee": "damaged", format: FORMAT, name, reason, records: Object.fromEntries(damaged) };
  const guarded = damaged.filter(([at]) => /^(head|fighter|weapon)\b/.test(at));
  await write(
    [[key, copy], ...instead],
    guarded.map(([at, record]) => [at, revisionOf(record)]),
  );
  return key;
}

export async function asides() {
  return (await readAll("aside")).map(([key, copy]) => ({ key, name: isJson(copy) ? String(copy.name) : "A save" }));
}

/**
 * A downloaded damaged save, which the GM may have repaired, as a backup of what it holds.
 * @param {Json} copy
 */
export function asBackup({ format, name, records }) {
  const all = Object.entries(isJson(records) ? records : {});
  /** @param {string} kind */
  const ofKind = (kind) =>
    all
      .filter(([key]) => key.startsWith(`${kind}/`))
      .sort(([a], [b]) => indexIn(a) - indexIn(b))
      .map(([, record]) => record);
  const values = (/** @type {string} */ kind) => ofKind(kind).map((record) => (isJson(record) ? record.value : record));
  const fights = ofKind("state")
    .slice(-1)
    .map((fight) => ({ name, fight, log: ofKind("entry") }));
  return { "ep2-melee": "backup", format, fighters: values("fighter"), weapons: values("weapon"), fights };
}

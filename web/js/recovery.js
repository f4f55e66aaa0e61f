// Damaged saves. They are copied aside whole, for the GM to download, before anything is written in their place.

import { askEngine, Refusal } from "./engine.js";
import { offerFile } from "./files.js";
import { FORMAT, indexIn, isHead, isJson, keyOf, recordsOf } from "./records.js";
import { nextRevision, read, readAll, revisionOf, write } from "./saves.js";
import { outOfTurn, update } from "./state.js";
import { FRESH } from "./timeline.js";

/** @import { Json } from "./types" */
/** @import { Saved } from "./saves.js" */

let lastKey = 0;

/**
 * Keep a copy of some records, and write others in the same transaction.
 * @param {{ name: string, reason: string, outcome: string }} about
 * @param {Saved[]} damaged
 * @param {Saved[]} instead
 */
export async function setAside({ name, reason, outcome }, damaged, instead) {
  lastKey = nextRevision(lastKey);
  const key = `aside/${lastKey}`;
  const copy = { "ep2-melee": "damaged", format: FORMAT, name, reason, records: Object.fromEntries(damaged) };
  const guarded = damaged.filter(([at]) => /^(head|fighter|weapon)\b/.test(at));
  await write(
    [[key, copy], ...instead],
    guarded.map(([at, record]) => [at, revisionOf(record)]),
  );
  const text = `The save of ${name} was damaged, and is set aside. ${outcome}`.trim();
  update({ notice: { text, action: { label: "Download", run: () => downloadAside(key) } } });
}

/**
 * Set a fight's save aside, and go back to the newest state of it that the engine can read.
 * @param {string} id
 * @param {string} reason
 */
export async function recover(id, reason) {
  const records = await recordsOf(id);
  const saved = new Map(records).get(keyOf("head", id));
  const head = isHead(saved) ? { ...FRESH, ...saved } : undefined;
  const states = new Map(
    records.filter(([key]) => key.startsWith("state")).map(([key, value]) => [indexIn(key), value]),
  );
  const readable = async (/** @type {unknown} */ fight) =>
    isJson(fight) &&
    (await askEngine("view", { fight }).then(Boolean, (error) =>
      error instanceof Refusal ? false : Promise.reject(error),
    ));

  let cursor = 0;
  for (const index of [...states.keys()].sort((a, b) => b - a)) {
    if (index > (head?.cursor ?? Infinity) || !(await readable(states.get(index)))) continue;
    cursor = index;
    break;
  }
  let oldest = cursor;
  while (states.has(oldest - 1) || oldest === 1) oldest--;
  const name = head?.name ?? (isJson(saved) && typeof saved.name === "string" ? saved.name : "a fight");
  const revision = nextRevision(revisionOf(saved));
  const later = records.filter(([key]) => key.startsWith("view") || indexIn(key) > cursor);
  /** @type {Saved[]} */
  const instead = later.map(([key]) => [key, undefined]);
  if (!cursor && !(await readable(states.get(0)))) instead.push([keyOf("state", id, 0), undefined]);
  const mended = { ...FRESH, ...head, revision, oldest, cursor, newest: cursor, pending: null };
  instead.push([keyOf("head", id), head || name === "a fight" ? mended : { ...mended, name }]);
  const outcome = cursor ? "Its last good state is open." : "No state of it could be read.";
  await setAside({ name, reason, outcome }, records, instead);
}

export async function asides() {
  return (await readAll("aside")).map(([key, copy]) => ({ key, name: isJson(copy) ? String(copy.name) : "A save" }));
}

/** @param {string} key */
export function downloadAside(key) {
  outOfTurn(async () => {
    const [copy] = await read([key]);
    offerFile(`ep2-melee-damaged-${indexIn(key)}.json`, JSON.stringify(copy, null, 1));
  });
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

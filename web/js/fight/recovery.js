// Getting past a damaged save without losing it.

import { offerFile } from "../base/files.js";
import { outOfTurn } from "../base/queue.js";
import { update } from "../base/state.js";
import { askEngine, Refusal } from "../engine/client.js";
import { copyAside } from "../storage/asides.js";
import { nextRevision, read, revisionOf } from "../storage/database.js";
import { FRESH, recordsOf } from "../storage/fights.js";
import { indexIn, isHead, isJson, keyOf } from "../storage/records.js";

/** @import { Saved } from "../storage/database.js" */

/**
 * Set damaged records aside, write others in their place, and tell the GM.
 * @param {{ name: string, reason: string, outcome: string }} about
 * @param {Saved[]} damaged
 * @param {Saved[]} instead
 */
export async function setAside({ name, reason, outcome }, damaged, instead) {
  const key = await copyAside({ name, reason }, damaged, instead);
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
  const name = head?.name ?? (isJson(saved) && typeof saved.name === "string" ? saved.name : undefined);
  const revision = nextRevision(revisionOf(saved));
  const later = records.filter(([key]) => key.startsWith("view") || indexIn(key) > cursor);
  /** @type {Saved[]} */
  const instead = later.map(([key]) => [key, undefined]);
  if (!cursor && !(await readable(states.get(0)))) instead.push([keyOf("state", id, 0), undefined]);
  const mended = { ...FRESH, ...head, format: FRESH.format, revision, oldest, cursor, newest: cursor, pending: null };
  instead.push([keyOf("head", id), { ...mended, name: name ?? mended.name }]);
  const outcome = cursor ? "Its last good state is open." : "No state of it could be read.";
  await setAside({ name: name ?? "a fight", reason, outcome }, records, instead);
}

/** @param {string} key */
export function downloadAside(key) {
  outOfTurn(async () => {
    const [copy] = await read([key]);
    offerFile(`ep2-melee-damaged-${indexIn(key)}.json`, JSON.stringify(copy, null, 1));
  });
}

// The GM's own fighters and weapons: one record each, under its name.

import { inOrder } from "../base/queue.js";
import { site } from "../base/site.js";
import { state, toast, update } from "../base/state.js";
import { setAside } from "../fight/recovery.js";
import { openFight } from "../fight/timeline.js";
import { nextRevision, readAll, write } from "../storage/database.js";
import { FORMAT, isKept, isNewer } from "../storage/records.js";

/** @import { Change, Head, Kept, Kind, Named } from "../types" */

/** @type {Map<string, Kept>} By the record's key. */
let records = new Map();
/** @type {Set<string>} The keys of records that a newer version saved. */
export const newer = new Set();
/** @type {{ fighters: Named[], weapons: Named[] }} In order of name. It is replaced whenever it changes. */
export let roster = { fighters: [], weapons: [] };

/** @type {{ head: Head, run: () => void } | undefined} */
let lastChange;

function publish() {
  /** @param {Kind} kind */
  const all = (kind) =>
    [...records]
      .filter(([key]) => key.startsWith(kind))
      .map(([, record]) => record.value)
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  roster = { fighters: all("fighter"), weapons: all("weapon") };
  update();
}

/**
 * @param {Kind} kind
 * @param {string | null} name
 */
export const kept = (kind, name) => records.get(`${kind}/${name}`)?.value;

/**
 * @param {string} key
 * @param {string} reason
 * @param {unknown} [record]
 */
export async function setKeptAside(key, reason, record = records.get(key)) {
  const about = { name: key.slice(key.indexOf("/") + 1), reason, outcome: "The rest of the roster is whole." };
  await setAside(about, [[key, record]], [[key, undefined]]);
  if (records.delete(key)) publish();
}

export async function openRoster() {
  /** @type {Map<string, Kept>} */
  const found = new Map();
  newer.clear();
  for (const [key, record] of (await Promise.all([readAll("fighter"), readAll("weapon")])).flat()) {
    if (isNewer(record)) newer.add(key);
    else if (isKept(record) && key.slice(key.indexOf("/") + 1) === record.value.name) found.set(key, record);
    else await setKeptAside(key, "Its record was damaged.", record);
  }
  const same =
    found.size === records.size && [...found].every(([key, each]) => records.get(key)?.revision === each.revision);
  // Storage that has stopped answering reads as empty, and must not empty the roster on show.
  if (!same && (found.size || !state.saveFailure)) {
    records = found;
    publish();
  }
  if (newer.size)
    update({
      notice: {
        text: "Part of the roster was saved by a newer version. It is left untouched: go online, reload, and tap Update.",
      },
    });
}

/** The roster's highest revision. A dialog notes it on opening, to tell later what another tab has changed since. */
export const rosterMark = () => Math.max(0, ...[...records.values()].map(({ revision }) => revision));

export class Outdated extends Error {}

/**
 * Save changes in one transaction.
 * @param {Change[]} changes
 * @param {number} mark the `rosterMark` from when the GM began. Replacing anything newer throws `Outdated`.
 * @returns {Promise<Change[]>} the changes that take these back
 */
export async function changeRoster(changes, mark) {
  const revision = nextRevision(rosterMark());
  /** @type {Map<string, Kept | undefined>} */
  const after = new Map();
  for (const { kind, was, value } of changes) {
    if ((records.get(`${kind}/${was}`)?.revision ?? 0) > mark && was !== null)
      throw new Outdated(`${was} was changed in another tab meanwhile.`);
    if (was !== null) after.set(`${kind}/${was}`, undefined);
    if (!value) continue;
    const key = `${kind}/${value.name}`;
    const before = records.get(key);
    if (newer.has(key))
      throw new Error(`The roster has a “${value.name}” from a newer version, which is left untouched.`);
    if (before && !after.has(key)) throw new Error(`The roster already has “${value.name}”.`);
    after.set(key, { format: FORMAT, revision, value });
  }
  const grown = [...after].filter(([key, record]) => record && !records.has(key)).length;
  const { mostKept } = site.limits;
  if (grown && records.size + grown > mostKept)
    throw new Error(`The roster holds at most ${mostKept} fighters and weapons.`);
  const undoing = changes.map(({ kind, was, value }) => ({
    kind,
    was: value?.name ?? null,
    value: kept(kind, was) ?? null,
  }));
  await write(
    [...after],
    [...after.keys()].map((key) => [key, records.get(key)?.revision ?? 0]),
  );
  for (const [key, record] of after) {
    if (record) records.set(key, record);
    else records.delete(key);
  }
  publish();
  return undoing.reverse();
}

/**
 * Say what was done, and offer to take it back.
 * @param {string} done
 * @param {Change[]} undoing
 */
export function offerUndo(done, undoing) {
  const mark = rosterMark();
  const run = () => {
    lastChange = undefined;
    update({ toast: null });
    inOrder(() => changeRoster(undoing, mark));
  };
  lastChange = { head: openFight.head, run };
  toast(done, { label: "Undo", run });
}

/** What undoes the last change to the roster, unless the fight has changed since. */
export const rosterUndo = () => (lastChange?.head === openFight.head ? lastChange.run : undefined);

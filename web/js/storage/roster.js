// The GM's own fighters and weapons: one record each, under its identity. A deleted one is only marked as such.

import { site } from "../base/site.js";
import { nextRevision } from "./database.js";
import { FORMAT, newId } from "./records.js";

/** @import { Change, Kept, Kind, Named, Replaced, Shelved } from "../types" */
/** @import { Transaction } from "./transaction.js" */

/** @type {Map<string, Kept>} By the record's key. */
let records = new Map();
/** @type {Set<string>} The keys of records that a newer version saved. */
export const newer = new Set();
/** @type {{ fighters: Named[], weapons: Named[], deleted: Named[] }} In order of name. It is replaced whenever it changes. */
export let roster = { fighters: [], weapons: [], deleted: [] };

export class Outdated extends Error {}

/** @param {Named} value */
export const identityOf = (value) => value.identity ?? value.name;

/** @param {string} key */
export const kindOf = (key) => /** @type {Kind} */ (key.slice(0, key.indexOf("/")));

/** @returns {ReadonlyMap<string, Kept>} */
export const keptRecords = () => records;

/** @param {Map<string, Kept>} saved */
export function setKeptRecords(saved) {
  records = saved;
  /** @param {Kind} kind */
  const all = (kind, isDeleted = false) =>
    [...records]
      .filter(([key, { deleted }]) => kindOf(key) === kind && Boolean(deleted) === isDeleted)
      .map(([, record]) => record.value)
      .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  roster = { fighters: all("fighter"), weapons: all("weapon"), deleted: all("fighter", true) };
}

/**
 * The roster's item of the same identity, or else of the same name.
 * @param {Kind} kind
 * @param {Named} other
 */
export function twinOf(kind, other) {
  const record = records.get(`${kind}/${identityOf(other)}`);
  return record && !record.deleted ? record.value : roster[`${kind}s`].find(({ name }) => name === other.name);
}

/** The roster's highest revision. A dialog notes it on opening, to tell later what another tab has changed since. */
export const rosterMark = () => Math.max(0, ...[...records.values()].map(({ revision }) => revision));

/**
 * @param {string} key
 * @returns {Shelved | null}
 */
export function shelved(key) {
  const record = records.get(key);
  return record ? { value: record.value, deleted: record.deleted ?? 0 } : null;
}

/**
 * Whether another item, which is not deleted, has the name that this one would have.
 * @param {string} key
 * @param {Shelved | null} item
 * @param {string[]} [changing] the keys of items that are being changed along with it
 */
export function nameIsTaken(key, item, changing = []) {
  if (!item || item.deleted) return false;
  const namesake = roster[`${kindOf(key)}s`].find(({ name }) => name === item.value.name);
  return namesake !== undefined && ![key, ...changing].includes(`${kindOf(key)}/${identityOf(namesake)}`);
}

/**
 * When a different item takes a deleted item's identity, the deleted item stays on its shelf under a new identity.
 * @param {Replaced} replaced
 * @returns {Replaced[]}
 */
function displaced({ key, before, after }) {
  /** @param {Shelved} item */
  const figures = ({ value }) => JSON.stringify({ ...value, name: undefined, identity: undefined });
  if (!before?.deleted || !after || after.deleted || figures(before) === figures(after)) return [];
  const identity = newId();
  return [
    { key: `${kindOf(key)}/${identity}`, before: null, after: { ...before, value: { ...before.value, identity } } },
  ];
}

/**
 * What some changes would replace. Those that change nothing are left out.
 * @param {Change[]} changes
 * @param {number} mark the `rosterMark` from when the GM began. Replacing anything newer throws `Outdated`.
 * @returns {Replaced[]}
 */
export function replacedBy(changes, mark) {
  const replaced = changes.flatMap(({ kind, identity, value, in_place, was }) => {
    const key = `${kind}/${identity}`;
    const before = shelved(key);
    const after = value
      ? { value, deleted: (in_place && before?.deleted) || 0 }
      : before && { ...before, deleted: Date.now() };
    if ((records.get(key)?.revision ?? 0) > mark)
      throw new Outdated(`${before?.value.name} was changed in another tab meanwhile.`);
    if (newer.has(key))
      throw new Error(`The roster has “${value?.name}” from a newer version, which is left untouched.`);
    const old = was === undefined ? [] : [`${kind}/${was}`];
    if (nameIsTaken(key, after, old)) throw new Error(`The roster already has “${value?.name}”.`);
    return [{ key, before, after }, ...old.map((at) => ({ key: at, before: shelved(at), after: null }))];
  });
  const grown = replaced.filter(({ before, after }) => after && !after.deleted && (!before || before.deleted)).length;
  const { mostKept } = site.limits;
  if (grown && roster.fighters.length + roster.weapons.length + grown > mostKept)
    throw new Error(`The roster holds at most ${mostKept} fighters and weapons.`);
  return [...replaced, ...replaced.flatMap(displaced)].filter(
    ({ before, after }) => JSON.stringify(before) !== JSON.stringify(after),
  );
}

/**
 * Save a transaction, with these records of the roster in it.
 * @param {Transaction} transaction
 * @param {Pick<Replaced, "key" | "after">[]} replaced
 */
export async function saveWithRoster(transaction, replaced) {
  const revision = nextRevision(rosterMark());
  const saved = new Map(records);
  for (const { key, after } of replaced) {
    const record = after ? { format: FORMAT, revision, ...after } : undefined;
    transaction.replace(key, records.get(key)?.revision ?? 0, record);
    if (record) saved.set(key, record);
    else saved.delete(key);
  }
  await transaction.save();
  if (replaced.length) setKeptRecords(saved);
}

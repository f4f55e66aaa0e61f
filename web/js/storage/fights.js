// Reading and writing the records of any saved fight. fight/timeline.js has the open one.

import { site } from "../base/site.js";
import { read, readAll } from "./database.js";
import { FORMAT, indexIn, isEntry, isHead, isJson, isNewer, isRevisable, keyOf, newId } from "./records.js";
import { identityOf } from "./roster.js";

/** @import { Action, Entry, FightFile, FightView, Head, Json, Named, Revisable, SavedFight } from "../types" */
/** @import { Saved } from "./database.js" */
/** @import { Transaction } from "./transaction.js" */

const UNDO_DEPTH = 500;
/** A deletion time that keeps a fight off the Deleted shelf, and has it erased at the next start. */
export const LONG_AGO = 1;
const NUMBERED = ["state", "entry", "run"];
const UNREADABLE = "This entry of the log is damaged.";

/** @type {Head} The head of a fight in which nothing has happened. */
export const FRESH = {
  ...{ format: FORMAT, revision: 0, name: "Fight 1", touched: 0 },
  ...{ oldest: 0, cursor: 0, newest: 0, pending: null },
};

export class NewerSave extends Error {}
export class DamagedSave extends Error {}

/** @type {Map<string, string>} Each fight's name by its id, as last listed, for labels that cannot wait for a read. */
export const fightNames = new Map();

/** @returns {Promise<SavedFight[]>} the last played first */
export async function savedFights() {
  const all = (await readAll("head")).map(([key, saved]) => ({
    id: key.slice("head/".length),
    head: isHead(saved) ? { ...FRESH, ...saved } : { ...FRESH, name: "A fight" },
    fault: isHead(saved) ? "" : isNewer(saved) ? "saved by a newer version" : "damaged",
  }));
  for (const { id, head } of all) fightNames.set(id, head.name);
  return all.sort((a, b) => b.head.touched - a.head.touched);
}

export const liveFights = async () => (await savedFights()).filter((each) => !each.head.deleted);

/** The fight that was last open, in any tab. */
export async function lastOpen() {
  const [id] = await read(["open"]);
  return typeof id === "string" && /^(f\w+)?$/.test(id) ? id : ((await liveFights())[0]?.id ?? "");
}

/**
 * The fight as it stood after action `index`.
 * @param {string} id
 * @param {number} index
 */
export async function stateAt(id, index) {
  const [saved = index ? undefined : {}] = await read([keyOf("state", id, index)]);
  if (!isJson(saved)) throw new DamagedSave("A saved state of this fight is missing or damaged.");
  return saved;
}

/**
 * A fight that has been left behind, as it stood then. A fight that was imported as a record has only its last state.
 * @param {string} id
 * @param {Head} head
 */
export async function recordOf(id, head) {
  const [saved] = await read([keyOf("left", id)]);
  return isJson(saved) ? saved : stateAt(id, head.cursor);
}

/**
 * @param {unknown} saved
 * @returns {Entry}
 */
function asEntry(saved) {
  const words = { title: UNREADABLE, heading: UNREADABLE, headline: UNREADABLE, text: UNREADABLE };
  return isEntry(saved) ? saved : { ...words, turn: 1, action: "", by: "", detail: "", eventful: false, parts: [] };
}

/**
 * Log entries, newest first.
 * @param {string} id
 * @param {number} newest
 * @param {number} most
 */
export async function entries(id, newest, most) {
  const keys = Array.from({ length: Math.min(newest, most) }, (_, back) => keyOf("entry", id, newest - back));
  return (await read(keys)).filter((saved) => saved !== undefined).map(asEntry);
}

/**
 * Every record of one fight.
 * @param {string} id
 */
export async function recordsOf(id) {
  const ofKind = async (/** @type {string} */ kind) =>
    (await readAll(keyOf(kind, id), { strict: true })).filter(
      ([key]) => key === keyOf(kind, id, NUMBERED.includes(kind) ? indexIn(key) : undefined),
    );
  return (await Promise.all(["head", "view", "left", ...NUMBERED].map(ofKind))).flat();
}

/**
 * A fight's head, if it is there and can be read.
 * @param {string} id
 */
export async function headOf(id) {
  const [saved] = await read([keyOf("head", id)]);
  return isHead(saved) ? { ...FRESH, ...saved } : undefined;
}

/**
 * The data needed to revise or undo action `index`. The oldest action has none, since the state before it is gone.
 * @param {string} id
 * @param {Head} head
 * @param {number} index
 */
export async function revisableAt(id, head, index) {
  const [saved] = head.oldest < index && index <= head.newest ? await read([keyOf("run", id, index)]) : [];
  return isRevisable(saved) ? saved : undefined;
}

/**
 * The record from which a fight's list is shown at the next start, before the engine is up.
 * @param {string} id
 * @param {FightView} view
 * @returns {Saved}
 */
export const painting = (id, view) => [keyOf("view", id), { site: site.version, view }];

/**
 * The records and head changes that add an action to a fight, or that replace its last action.
 * @param {string} id
 * @param {Head} head
 * @param {Action["done"]} done
 * @param {Revisable} revisable
 */
export function actionRecords(id, head, done, revisable, revises = false) {
  const cursor = head.cursor + (revises ? 0 : 1);
  const oldest = Math.max(head.oldest, cursor - UNDO_DEPTH);
  /** @type {(kind: string, index: number, value?: unknown) => Saved} */
  const record = (kind, index, value) => [keyOf(kind, id, index), value];
  const records = [
    record("state", cursor, done.fight),
    record("entry", cursor, done.entry),
    record("run", cursor, revisable),
    painting(id, done.view),
  ];
  for (let undone = cursor + 1; undone <= head.newest; undone++) {
    for (const kind of NUMBERED) records.push(record(kind, undone));
  }
  if (oldest > head.oldest) records.push(record("state", head.oldest), record("run", oldest));
  return { changes: { oldest, cursor, newest: cursor, pending: null }, records };
}

/**
 * The records of a fight's history that change when some of its fighters get new identities.
 * @param {Saved[]} records
 * @param {Record<string, string>} identities each new one, by the old
 * @returns {Saved[]}
 */
export function withIdentities(records, identities) {
  const changed = new Map(Object.entries(identities));
  /** @param {Json} fight */
  const inFight = (fight) =>
    !Array.isArray(fight.fighters)
      ? fight
      : {
          ...fight,
          fighters: /** @type {Named[]} */ (fight.fighters).map((it) =>
            it && changed.has(identityOf(it)) ? { ...it, identity: changed.get(identityOf(it)) } : it,
          ),
        };
  return (changed.size ? records : []).flatMap(
    /** @returns {Saved[]} */ ([key, saved]) => {
      if (isRevisable(saved) && saved.before) return [[key, { ...saved, before: inFight(saved.before) }]];
      return key.startsWith("state") && isJson(saved) ? [[key, inFight(saved)]] : [];
    },
  );
}

export const newFightId = () => `f${newId()}`;

/**
 * Store a fight as a new one. It has a log, but nothing to undo.
 * @param {Transaction} transaction
 * @param {FightFile} file
 * @param {number} touched
 * @returns {string} its id
 */
export function addFightTo(transaction, { name, fight, log, left }, touched) {
  const id = newFightId();
  const cursor = log.length;
  transaction.put(log.map((entry, index) => [keyOf("entry", id, index + 1), entry]));
  transaction.put([[keyOf("state", id, cursor), fight]]);
  transaction.changeHead(id, FRESH, { name, touched, left, oldest: cursor, cursor, newest: cursor });
  return id;
}

import { nextRevision, read, readAll, write } from "./database.js";
import { FORMAT, indexIn, isEntry, isHead, isJson, isNewer, keyOf } from "./records.js";

/** @import { Entry, Head, SavedFight } from "../types" */
/** @import { Saved } from "./database.js" */

const NUMBERED = ["state", "entry", "run"];
const UNREADABLE = "This entry of the log is damaged.";

/** @type {Head} The head of a fight in which nothing has happened. */
export const FRESH = {
  ...{ format: FORMAT, revision: 0, name: "Fight 1", touched: 0 },
  ...{ oldest: 0, cursor: 0, newest: 0, pending: null, memory: [] },
};

export class NewerSave extends Error {}
export class DamagedSave extends Error {}

/** @returns {Promise<SavedFight[]>} the last played first */
export async function savedFights() {
  const all = (await readAll("head")).map(([key, saved]) => ({
    id: key.slice("head/".length),
    head: isHead(saved) ? { ...FRESH, ...saved } : { ...FRESH, name: "A fight" },
    fault: isHead(saved) ? "" : isNewer(saved) ? "saved by a newer version" : "damaged",
  }));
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
  return (await Promise.all(["head", "view", ...NUMBERED].map(ofKind))).flat();
}

/**
 * Change a fight's head, and write other records in the same transaction.
 * @param {string} id
 * @param {Head} from the head as it was read
 * @param {Partial<Head>} changes
 * @param {Saved[]} records
 * @returns {Promise<Head>} the head as it is now
 */
export async function saveHead(id, from, changes, records = []) {
  const key = keyOf("head", id);
  const saved = { ...from, ...changes, revision: nextRevision(from.revision) };
  await write([[key, saved], ...records], [[key, from.revision]]);
  return saved;
}

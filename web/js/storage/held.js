// Copies of the records that this page has read and written, from which database.js makes a wiped database again.
//
// A record with a revision is always held. The rest share a fixed amount of room. Those whose keys differ only after
// the last slash are a series, and when room runs out, the largest series gives up the record that it used least lately.

/** @import { Saved } from "./database.js" */
/** @typedef {{ size: number, texts: Map<string, string> }} Series The least lately used comes first. */

/** In characters of JSON. */
const ROOM = 8_000_000;
/** No series shrinks below this, so that a fight's current state stays, even just after an undo. */
const FEWEST = 3;

/** @type {Map<string, { revision: number, text: string }>} */
const revised = new Map();
/** @type {Map<string, Series>} */
const allSeries = new Map();
let size = 0;

/**
 * A record's revision. It is 0 if there is no record, and -1 if the record has none, so that a write which expects no
 * record never replaces a damaged one.
 * @param {unknown} record
 */
export function revisionOf(record) {
  const revision = /** @type {{ revision?: unknown } | undefined} */ (record)?.revision;
  return Number.isSafeInteger(revision) ? Number(revision) : record === undefined ? 0 : -1;
}

/** @param {string} key */
const seriesName = (key) => key.slice(0, key.lastIndexOf("/") + 1);
/** @param {string} key */
const numberIn = (key) => Number(key.slice(key.lastIndexOf("/") + 1)) || 0;

/** @param {string} key */
function drop(key) {
  revised.delete(key);
  const series = allSeries.get(seriesName(key));
  if (!series) return;
  const freed = series.texts.get(key)?.length ?? 0;
  series.size -= freed;
  size -= freed;
  series.texts.delete(key);
  if (!series.texts.size) allSeries.delete(seriesName(key));
}

function makeRoom() {
  while (size > ROOM) {
    const [largest] = [...allSeries.values()]
      .filter(({ texts }) => texts.size > FEWEST)
      .sort((a, b) => b.size - a.size);
    const [key] = largest?.texts.keys() ?? [];
    if (key === undefined) return;
    drop(key);
  }
}

/** @param {unknown} value */
function asText(value) {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a damaged record is not JSON.
    return undefined;
  }
}

/** @param {Saved} record */
function holdOne([key, value]) {
  drop(key);
  const [text, revision] = [asText(value), revisionOf(value)];
  if (text === undefined) return;
  if (revision > 0) {
    revised.set(key, { revision, text });
    return;
  }
  const series = allSeries.get(seriesName(key)) ?? { size: 0, texts: new Map() };
  allSeries.set(seriesName(key), series);
  series.texts.set(key, text);
  series.size += text.length;
  size += text.length;
  makeRoom();
}

/** @param {Saved[]} records as storage has them now. Of those that come together, the highest numbers last longest. */
export function hold(records) {
  for (const record of [...records].sort(([a], [b]) => numberIn(a) - numberIn(b))) holdOne(record);
}

/** @param {Saved[]} records those of `heldKeys`, in its order, as storage has them now */
export function holdAfresh(records) {
  for (const record of records) holdOne(record);
}

export const heldKeys = () => [...revised.keys(), ...[...allSeries.values()].flatMap(({ texts }) => [...texts.keys()])];

/** @returns {[key: string, revision: number][]} */
export const heldRevisions = () => [...revised].map(([key, { revision }]) => [key, revision]);

/**
 * Whether another tab has changed or deleted this record since it was held.
 * @param {Saved} record
 */
export const isNews = ([key, value]) => revised.has(key) && revised.get(key)?.revision !== revisionOf(value);

/** @returns {Saved[]} every record, none of which is then held any more */
export function releaseAll() {
  return heldKeys().map((key) => {
    const text = revised.get(key)?.text ?? allSeries.get(seriesName(key))?.texts.get(key);
    drop(key);
    return [key, JSON.parse(String(text))];
  });
}

// The open fight over time: a saved state and a log entry for each action, and a cursor that undo moves.

import { askEngine } from "./engine.js";
import { FORMAT, isEntry, isHead, isJson, isNewer, isPainted, isRevisable, keyOf } from "./records.js";
import { nextRevision, read, write } from "./saves.js";
import { site } from "./site.js";
import { state, update } from "./state.js";

/** @import { Entry, FightView, Head, Json, Revisable, Run } from "./types" */
/** @import { Saved } from "./saves.js" */

const UNDO_DEPTH = 500;
const LOG_PAGE = 50;
const UNREADABLE = "This entry of the log is damaged.";

/** @type {Head} */
export const FRESH = {
  ...{ format: FORMAT, revision: 0, name: "Fight 1", touched: 0 },
  ...{ oldest: 0, cursor: 0, newest: 0, pending: null, memory: [] },
};

export class NewerSave extends Error {}
export class DamagedSave extends Error {}

export let fightId = "";
/** @type {Head} */
export let head = FRESH;
/** @type {Json} */
export let fight = {};
/** @type {Revisable | undefined} What it takes to change the result of the last action. */
export let last;
/** @type {{ cursor: number, fight: Json, last?: Revisable } | undefined} What the usual undo goes back to. */
let before;

/**
 * @param {number} index
 * @param {string} [id]
 */
export async function stateAt(index, id = fightId) {
  const [saved = index ? undefined : {}] = await read([keyOf("state", id, index)]);
  if (!isJson(saved)) throw new DamagedSave("A saved state of this fight is missing or damaged.");
  return saved;
}

/** @param {number} index */
async function revisableAt(index) {
  // Revising an action takes the state before it.
  const [saved] = index > head.oldest ? await read([keyOf("run", fightId, index)]) : [];
  return isRevisable(saved) ? saved : undefined;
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
 * @param {number} newest
 * @param {number} most
 * @param {string} [id]
 */
export async function entries(newest, most, id = fightId) {
  const keys = Array.from({ length: Math.min(newest, most) }, (_, back) => keyOf("entry", id, newest - back));
  return (await read(keys)).filter((saved) => saved !== undefined).map(asEntry);
}

/**
 * Keep the selection, unless the turn has moved on or the fighter has gone or has a new name.
 * @param {FightView} view
 * @param {Entry[]} log
 */
function show(view, log) {
  const known = new Set(state.view?.rows.map((row) => row.name));
  const stays = view.rows.some((row) => row.name === state.selected);
  const moved = view.current !== state.view?.current || view.turn !== state.view?.turn;
  const renamed = view.rows.find(({ name }) => known.size && !known.has(name));
  const selected = (moved ? view.current : null) ?? (stays ? state.selected : (renamed?.name ?? view.current));
  update({ view, selected: selected ?? view.rows[0]?.name ?? null, log });
}

/**
 * Read a fight's save, and show it as it was last painted. This needs no engine.
 * @param {string} id
 */
export async function openSave(id) {
  const [saved, painted] = await read([keyOf("head", id), keyOf("view", id)]);
  if (id !== fightId) Object.assign(state, { view: null, selected: null, log: [] });
  [fightId, head, fight, last, before] = [id, FRESH, {}, undefined, undefined];
  if (isNewer(saved)) throw new NewerSave("It has been left untouched. Go online, reload, and tap Update.");
  if (isHead(saved)) head = { ...FRESH, ...saved };
  else if (saved !== undefined || painted !== undefined) throw new DamagedSave("Its place in the log was damaged.");
  if (isPainted(painted) && painted.site === site.version) show(painted.view, state.log);
  let log;
  [fight, last, log] = await Promise.all([
    stateAt(head.cursor),
    revisableAt(head.cursor),
    entries(head.cursor, LOG_PAGE),
  ]);
  update({ log });
}

export async function refreshView() {
  show(await askEngine("view", { fight }), state.log);
}

/**
 * Write a fight's head with changes, and records that go with them.
 * @param {string} id
 * @param {Head} from the head as it was read
 * @param {Partial<Head>} changes
 * @param {Saved[]} records
 */
export async function saveHead(id, from, changes, records = []) {
  const key = keyOf("head", id);
  const saved = { ...from, ...changes, revision: nextRevision(from.revision) };
  await write([[key, saved], ...records], [[key, from.revision]]);
  if (id === fightId) head = saved;
}

/**
 * @param {Partial<Head>} changes
 * @param {Saved[]} records
 */
function save(changes, records = []) {
  if (state.unopened) throw new Error("No fight is open. Start or open one under Fights, on the Roster tab.");
  // Playing a fight that another tab has deleted brings it back.
  return saveHead(fightId, head, { ...changes, touched: Date.now(), deleted: 0 }, [...records, ["open", fightId]]);
}

/** @param {Run | null} pending */
export function savePending(pending) {
  return save({ pending });
}

/**
 * @param {FightView} view
 * @returns {Saved}
 */
const painting = (view) => [keyOf("view", fightId), { site: site.version, view }];

/**
 * Add an action to the fight, or put it in place of the last one. It is saved before it is shown.
 * @param {{ fight: Json, view: FightView, entry: Entry }} done
 * @param {Revisable} revisable
 * @param {Pick<Head, "memory"> & { revises: boolean }} options
 */
export async function commit(done, revisable, { memory, revises }) {
  const cursor = head.cursor + (revises ? 0 : 1);
  const oldest = Math.max(head.oldest, cursor - UNDO_DEPTH);
  /** @type {(kind: string, index: number, value?: unknown) => Saved} */
  const record = (kind, index, value) => [keyOf(kind, fightId, index), value];
  const records = [
    record("state", cursor, done.fight),
    record("entry", cursor, done.entry),
    record("run", cursor, revisable),
    painting(done.view),
  ];
  for (let undone = cursor + 1; undone <= head.newest; undone++) {
    for (const kind of ["state", "entry", "run"]) records.push(record(kind, undone));
  }
  if (oldest > head.oldest) records.push(record("state", head.oldest), record("run", oldest));
  await save({ memory, oldest, cursor, newest: cursor, pending: null }, records);
  if (!revises) before = { cursor: cursor - 1, fight, last };
  fight = done.fight;
  last = revisable;
  show(done.view, [done.entry, ...state.log.slice(revises ? 1 : 0)].slice(0, LOG_PAGE));
}

/** @param {number} steps -1 to undo, 1 to redo */
export function canTravel(steps) {
  return head.oldest <= head.cursor + steps && head.cursor + steps <= head.newest;
}

/** @param {number} steps -1 to undo, 1 to redo */
export async function travel(steps) {
  const cursor = head.cursor + steps;
  const [reached, revisable, redone] =
    steps < 0 && before?.cursor === cursor
      ? [before.fight, before.last, []]
      : await Promise.all([stateAt(cursor), revisableAt(cursor), entries(cursor, 1)]);
  before = undefined;
  /** @type {FightView} */
  const view = await askEngine("view", { fight: reached });
  const shown = steps > 0 ? [...redone, ...state.log].slice(0, LOG_PAGE) : state.log.slice(1);
  const log = shown.length < Math.min(cursor, LOG_PAGE / 2) ? await entries(cursor, LOG_PAGE) : shown;
  await save({ cursor, pending: null }, [painting(view)]);
  [fight, last] = [reached, revisable];
  show(view, log);
}

export async function showEarlierEntries() {
  update({ log: await entries(head.cursor, state.log.length + LOG_PAGE) });
}

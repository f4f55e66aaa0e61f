// The fight over time: a saved state and a log entry for each action, and a cursor that undo moves.

import { askEngine } from "./engine.js";
import { ChangedElsewhere, read, readHead, write } from "./saves.js";
import { site } from "./site.js";
import { state, update } from "./state.js";

/** @import { Entry, FightView, Head, Json, Revisable, Run } from "./types" */

const FORMAT = 1;
const UNDO_DEPTH = 500;
const LOG_PAGE = 50;

/** @type {Head} */
const FRESH = { format: FORMAT, revision: 0, oldest: 0, cursor: 0, newest: 0, pending: null, memory: [] };

export class NewerSave extends Error {}

/** @type {Head} */
export let head = FRESH;
/** @type {Json} */
export let fight = {};
/** @type {Revisable | undefined} What it takes to change the result of the last action. */
export let last;

/** @param {number} index */
export async function stateAt(index) {
  const [saved] = await read([`state/${index}`]);
  if (!saved && index > 0) throw new Error("A saved state of this fight is missing.");
  return /** @type {Json} */ (saved ?? {});
}

/** @param {number} index */
async function revisableAt(index) {
  // Revising an action takes the state before it.
  const [saved] = index > head.oldest ? await read([`run/${index}`]) : [];
  return /** @type {Revisable | undefined} */ (saved);
}

/**
 * Log entries, newest first.
 * @param {number} newest
 * @param {number} most
 */
export async function entries(newest, most) {
  const keys = Array.from({ length: Math.min(newest, most) }, (_, back) => `entry/${newest - back}`);
  return /** @type {Entry[]} */ ((await read(keys)).filter(Boolean));
}

/**
 * Keep the selection, unless the turn has moved on or the fighter has gone or has a new name.
 * @param {FightView} view
 * @param {Entry[]} log
 */
function show(view, log) {
  const stays = view.rows.some((row) => row.name === state.selected);
  const moved = view.current !== state.view?.current || view.turn !== state.view?.turn;
  const renamed = view.rows.find(({ name }) => state.view?.rows.every((row) => row.name !== name));
  const selected = (moved ? view.current : null) ?? (stays ? state.selected : (renamed?.name ?? view.current));
  update({ view, selected: selected ?? view.rows[0]?.name ?? null, log });
}

/** Read the save, and show the fight as it was last painted. This needs no engine. */
export async function openSave() {
  const saved = (await readHead()) ?? FRESH;
  if (saved.format > FORMAT) throw new NewerSave("It has been left untouched. Go online and reload to update.");
  head = saved;
  const [painted] = /** @type {[{ site: string, view: FightView } | undefined]} */ (await read(["view"]));
  const log = await entries(head.cursor, LOG_PAGE);
  update({ log });
  if (painted?.site === site.version) show(painted.view, log);
  fight = await stateAt(head.cursor);
  last = await revisableAt(head.cursor);
}

export async function refreshView() {
  show(await askEngine("view", { fight }), state.log);
}

/**
 * @param {Partial<Head>} changes
 * @param {[string, unknown][]} records
 */
async function save(changes, records = []) {
  try {
    await write({ ...head, ...changes }, records);
    head = { ...head, ...changes };
  } catch (error) {
    if (error instanceof ChangedElsewhere) {
      update({ sheets: [] });
      await openSave();
      await refreshView();
    }
    throw error;
  }
}

/** @param {Run | null} pending */
export function savePending(pending) {
  return save({ pending });
}

/**
 * Add an action to the fight, or put it in place of the last one. It is saved before it is shown.
 * @param {{ fight: Json, view: FightView, entry: Entry }} done
 * @param {Revisable} revisable
 * @param {Pick<Head, "memory"> & { revises: boolean }} options
 */
export async function commit(done, revisable, { memory, revises }) {
  const cursor = head.cursor + (revises ? 0 : 1);
  const oldest = Math.max(head.oldest, cursor - UNDO_DEPTH);
  /** @type {[string, unknown][]} */
  const records = [
    [`state/${cursor}`, done.fight],
    [`entry/${cursor}`, done.entry],
    [`run/${cursor}`, revisable],
    ["view", { site: site.version, view: done.view }],
  ];
  for (let undone = cursor + 1; undone <= head.newest; undone++) {
    for (const kind of ["state", "entry", "run"]) records.push([`${kind}/${undone}`, undefined]);
  }
  if (oldest > head.oldest) records.push([`state/${head.oldest}`, undefined], [`run/${oldest}`, undefined]);
  await save({ memory, oldest, cursor, newest: cursor, pending: null }, records);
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
  const reached = await stateAt(cursor);
  /** @type {FightView} */
  const view = await askEngine("view", { fight: reached });
  await save({ cursor, pending: null }, [["view", { site: site.version, view }]]);
  fight = reached;
  last = await revisableAt(cursor);
  show(view, await entries(cursor, LOG_PAGE));
}

export async function showEarlierEntries() {
  update({ log: await entries(head.cursor, state.log.length + LOG_PAGE) });
}

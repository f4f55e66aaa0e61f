// The fight over time: a saved state and a log entry for each action, and a cursor that undo moves.

import { askEngine } from "./engine.js";
import { ChangedElsewhere, read, readHead, write } from "./saves.js";
import { site } from "./site.js";
import { state, update } from "./state.js";

/** @import { Entry, FightView, Head, Json, Run } from "./types" */

const FORMAT = 1;
const UNDO_DEPTH = 500;
const LOG_PAGE = 50;

/** @type {Head} */
const FRESH = { format: FORMAT, revision: 0, oldest: 0, cursor: 0, newest: 0, pending: null, last: null, memory: [] };

export class NewerSave extends Error {}

/** @type {Head} */
export let head = FRESH;
/** @type {Json} */
export let fight = {};

/** @param {number} index */
export async function stateAt(index) {
  const [saved] = await read([`state/${index}`]);
  if (!saved && index > 0) throw new Error("A saved state of this fight is missing.");
  return /** @type {Json} */ (saved ?? {});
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
 * Keep the selection, unless the turn has moved on or the fighter has gone.
 * @param {FightView} view
 * @param {Entry[]} log
 */
function show(view, log) {
  const stays = view.rows.some((row) => row.name === state.selected);
  const moved = view.current !== state.view?.current || view.turn !== state.view?.turn;
  const selected = (moved || !stays ? view.current : null) ?? (stays ? state.selected : view.rows[0]?.name) ?? null;
  update({ view, selected, log });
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
 * @param {Pick<Head, "last" | "memory">} changes
 * @param {boolean} revises
 */
export async function commit(done, changes, revises) {
  const cursor = head.cursor + (revises ? 0 : 1);
  const oldest = Math.max(head.oldest, cursor - UNDO_DEPTH);
  /** @type {[string, unknown][]} */
  const records = [
    [`state/${cursor}`, done.fight],
    [`entry/${cursor}`, done.entry],
    ["view", { site: site.version, view: done.view }],
  ];
  for (let undone = cursor + 1; undone <= head.newest; undone++) {
    records.push([`state/${undone}`, undefined], [`entry/${undone}`, undefined]);
  }
  if (oldest > head.oldest) records.push([`state/${head.oldest}`, undefined]);
  await save({ ...changes, oldest, cursor, newest: cursor, pending: null }, records);
  fight = done.fight;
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
  await save({ cursor, pending: null, last: null }, [["view", { site: site.version, view }]]);
  fight = reached;
  show(view, await entries(cursor, LOG_PAGE));
}

export async function showEarlierEntries() {
  update({ log: await entries(head.cursor, state.log.length + LOG_PAGE) });
}

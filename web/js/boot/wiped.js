// Recovering when the browser wipes its storage under the open page. storage/database.js writes back the records that
// the page holds. This module makes whole fights of them, and tells the GM what is lost.

import { inOrder, outOfTurn } from "../base/queue.js";
import { onChange, state, update } from "../base/state.js";
import { changeFight, eraseFight } from "../fight/library.js";
import { backUp } from "../roster/backups.js";
import { read, whenWrittenBack } from "../storage/database.js";
import { recordsOf, savedFights } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";

/** @import { SavedFight } from "../types" */

/** Read each fight's current state and what its last Undo needs, so that the page holds copies of them. */
async function holdFights() {
  const keys = (await savedFights()).flatMap(({ id, head: { cursor } }) => [
    keyOf("state", id, cursor - 1),
    keyOf("state", id, cursor),
    keyOf("run", id, cursor),
    keyOf("left", id),
  ]);
  await read(keys);
}

/**
 * Limit a fight's undo and redo to the states that were written back. Erase the fight if its current state was not.
 * @param {SavedFight} saved
 * @returns {Promise<string[]>} what it has lost
 */
async function mend({ id, head, fault }) {
  if (fault) return [`a fight that was ${fault}`];
  const keys = new Set((await recordsOf(id)).map(([key]) => key));
  /** @type {(kind: string, index: number) => boolean} The first fight begins empty, and so never stores that state. */
  const has = (kind, index) => keys.has(keyOf(kind, id, index)) || (!id && !index);
  if (!has("state", head.cursor)) {
    await eraseFight(id);
    return [`all of ${head.name}`];
  }
  let [oldest, newest] = [head.cursor, head.cursor];
  while (oldest > head.oldest && has("state", oldest - 1)) oldest--;
  while (newest < head.newest && has("state", newest + 1) && has("entry", newest + 1)) newest++;
  const steps = head.newest - head.oldest - (newest - oldest);
  if (steps) await changeFight(id, { oldest, newest });
  const entries = Array.from({ length: head.cursor }, (_, index) => index + 1).filter((at) => !has("entry", at)).length;
  const losses = [
    entries && `${entries} log ${entries > 1 ? "entries" : "entry"}`,
    steps && `${steps} undo ${steps > 1 ? "steps" : "step"}`,
  ].filter(Boolean);
  return losses.length && !head.deleted ? [`${losses.join(" and ")} of ${head.name}`] : [];
}

async function mendAll() {
  const lost = [];
  for (const saved of await savedFights()) lost.push(...(await mend(saved)));
  const text = [
    "The browser erased this site’s storage. The roster and fights that this tab held are saved again.",
    ...(lost.length ? [`Lost: ${lost.join("; ")}.`] : []),
  ].join(" ");
  const action = { label: "Back up", run: backUp };
  update({ notice: { text, action }, fightsChanged: state.fightsChanged + 1 });
}

export function outlastWipes() {
  whenWrittenBack(() => inOrder(mendAll));
  /** @type {number | undefined} */
  let heldAt;
  onChange(() => {
    if (state.engine !== "ready" || !state.opened || heldAt === state.fightsChanged) return;
    heldAt = state.fightsChanged;
    outOfTurn(holdFights);
  });
}

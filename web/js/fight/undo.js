// Undo and Redo. An ordinary action only moves its fight's cursor. One that was part of a `Tap` takes the rest of that
// tap with it, in the roster and in other fights, whichever of them it is undone from.

import { inOrder } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { headOf, recordsOf, revisableAt } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { nameIsTaken, saveWithRoster, shelved } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { addAction, following, reopen } from "./taps.js";
import { canTravel, openFight, travel } from "./timeline.js";

/** @import { Head, Tap, Touched } from "../types" */

/** @type {{ tap: Tap, head: Head } | undefined} The last tap, and how the open fight stood after it. */
let latest;

/** @param {string[]} names */
const listed = (names) => [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");

/**
 * Undo or redo a tap's part in one fight.
 * @param {Transaction} transaction
 * @param {Tap} tap
 * @param {Touched} touched
 * @param {Head} head
 * @param {number} steps
 * @returns {Promise<boolean>} false if the fight has moved on in a way that leaves it as it is
 */
async function travelIn(transaction, tap, { id, cursor, acted, deleted }, head, steps) {
  if (deleted) return Boolean(transaction.changeHead(id, head, { deleted: steps < 0 ? 0 : Date.now() }));
  if (!acted || (head.pending && id !== openFight.id)) return false;
  const inPlace = head.cursor === (steps < 0 ? cursor : cursor - 1);
  if (inPlace && (await revisableAt(id, head, cursor))?.tap?.id === tap.id) {
    transaction.changeHead(id, head, { cursor: head.cursor + steps, pending: null });
    transaction.put([[keyOf("view", id), undefined]]);
    return true;
  }
  // It has been played since, so the edit is taken back as an action of its own.
  const follow = tap.follow.map((each) => (steps < 0 ? { ...each, was: each.value, value: each.was } : each));
  const action = follow.length ? await following({ id, head }, follow) : "left";
  if (typeof action !== "string") addAction(transaction, action);
  return action !== "left";
}

/**
 * @param {Tap} tap
 * @param {number} steps -1 to undo, 1 to redo
 * @returns {Promise<string>} a sentence on what had to be left as it is, if anything did
 */
async function travelTap(tap, steps) {
  const transaction = new Transaction();
  const left = [];
  const replaced = [];
  for (const { key, before, after } of tap.roster) {
    const [was, to] = steps < 0 ? [after, before] : [before, after];
    if (JSON.stringify(shelved(key)) === JSON.stringify(was) && !nameIsTaken(key, to))
      replaced.push({ key, after: to });
    else left.push(`${(was ?? to)?.value.name} in the roster`);
  }
  // A tap that led to another fight leads back, unless more has been played there.
  const here = tap.fights.find(({ id }) => id === openFight.id);
  const unplayed = !here || openFight.head.newest === here.cursor;
  const { from = openFight.id } = tap;
  const returns = steps < 0 && unplayed && from !== openFight.id && !(await headOf(from))?.pending;
  const opens = returns ? from : openFight.id;
  for (const touched of tap.fights) {
    const { id, made, cursor, name } = touched;
    const head = id === openFight.id ? openFight.head : await headOf(id);
    if (!head) continue;
    if (made && steps < 0 && id !== opens && head.newest === cursor && !head.pending) {
      transaction.put((await recordsOf(id)).map(([key]) => [key, undefined]));
      transaction.replace(keyOf("head", id), head.revision, undefined);
    } else if (!(await travelIn(transaction, tap, touched, head, steps))) left.push(name);
  }
  if (returns) transaction.put([["open", opens]]);
  await saveWithRoster(transaction, replaced);
  latest = undefined;
  if (returns || here) await reopen(opens);
  update({ fightsChanged: state.fightsChanged + 1 });
  const back = returns ? ` Back in ${openFight.head.name}.` : "";
  return back + (left.length ? ` Changed since, and left as it is: ${listed(left)}.` : "");
}

/** @param {number} steps -1 to undo, 1 to redo */
const tapAt = (steps) => (steps < 0 ? openFight.last : openFight.next)?.tap;

/** @param {number} steps -1 to undo, 1 to redo */
export function undoOrRedo(steps) {
  const open = state.dialogs;
  inOrder(async () => {
    if (!canTravel(steps)) return;
    const [undone, tap] = [state.log[0], tapAt(steps)];
    const more = tap ? await travelTap(tap, steps) : await travel(steps).then(() => "");
    // A form that was asked for after this tap has yet to be laid out, and stays.
    update({ dialogs: state.dialogs.filter((dialog) => dialog.kind === "form" && !open.includes(dialog)) });
    const title = (steps < 0 ? undone : state.log[0])?.title;
    // An edit's own words say more than the entry by which it reached this fight.
    const what = tap?.follow.length ? tap.done : more ? `${title}.` : title;
    toast(`${steps < 0 ? "Undone" : "Redone"}: ${what}${more}`);
  });
}

/** @param {Tap} tap */
function undoTap(tap) {
  update({ toast: null });
  inOrder(async () => {
    // A second tap on Undo finds it done.
    if (latest?.tap === tap) toast(`Undone: ${tap.done}${await travelTap(tap, -1)}`);
  });
}

/**
 * Say what a tap did, and offer to take it back.
 * @param {Tap} tap
 */
export function offerUndo(tap) {
  if (!tap.roster.length && !tap.fights.length) return toast("Nothing was changed.");
  latest = { tap, head: openFight.head };
  const reached = tap.follow.length ? tap.fights.filter(({ acted }) => acted).map(({ name }) => name) : [];
  const words = [
    tap.done,
    reached.length ? `Also changed in ${listed(reached)}.` : "",
    tap.left.length ? `It could not be changed in ${listed(tap.left)}.` : "",
  ];
  toast(words.join(" ").trim(), { label: "Undo", run: () => undoTap(tap) });
}

/**
 * What an arrow would do now, with a label that names each fight which that touches. Nothing, if it has nothing to do.
 * @param {number} steps -1 to undo, 1 to redo
 * @returns {{ label: string, run: () => void } | undefined}
 */
export function arrow(steps) {
  // Only the Roster tab shows what was last done outside the fight, so only there does the arrow take it back.
  if (steps < 0 && state.tab === "roster" && latest?.head === openFight.head && latest.tap.id !== tapAt(-1)?.id) {
    const { tap } = latest;
    const places = [...(tap.roster.length ? ["the roster"] : []), ...tap.fights.map(({ name }) => name)];
    return { label: `Undo in ${listed(places)}: ${tap.done}`, run: () => undoTap(tap) };
  }
  if (!canTravel(steps)) return undefined;
  const others = tapAt(steps)?.fights.filter(({ id }) => id !== openFight.id) ?? [];
  const where = listed([openFight.head.name, ...others.map(({ name }) => name)]);
  return {
    label: steps < 0 ? `Undo in ${where}: ${state.log[0]?.title ?? ""}` : `Redo in ${where}`,
    run: () => undoOrRedo(steps),
  };
}

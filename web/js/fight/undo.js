// Undo and Redo. Undoing an ordinary action moves its fight's cursor, and takes back what it did to the characters. If
// the action was part of a `Tap`, the rest of that tap is undone too. Anything that has changed again since is left
// alone, and the GM is told.

import { inOrder } from "../base/queue.js";
import { overMap, state, toast, update } from "../base/state.js";
import { fightNames, headOf, LONG_AGO, revisableAt } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { nameIsTaken, saveWithRoster, shelved } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { characterOf, leave, seat } from "./characters.js";
import { canTravel, openFight, reopen, travel } from "./timeline.js";

/** @import { Head, Move, Replaced, Shelved, Tap, Touched } from "../types" */
/** @typedef {{ tap: Tap, from: string, standing: string }} Undone `from` was open before the undo, and `standing` is after it. */

/** @type {{ tap: Tap, head: Head, tab: string } | undefined} The last tap, and how things stood after it. */
let latest;
/** @type {Undone | undefined} The fight that it led to may be gone, so no history can bring it back. */
let undone;

const standing = () => JSON.stringify([openFight.id, openFight.head.cursor, openFight.now]);

/** @param {string[]} names */
const listed = (names) => [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");

/** @type {(words: string, names?: string[]) => string} */
const naming = (words, names = []) => (names.length ? ` ${words} ${listed(names)}.` : "");
const CHANGED_SINCE = "Changed since, and left as it is:";

/** @param {Touched} touched */
const nameNow = ({ id, name }) => fightNames.get(id) ?? name;

/**
 * Undo or redo a tap's part in one fight.
 * @param {Transaction} transaction
 * @param {Tap} tap
 * @param {Touched} touched
 * @param {Head} head
 * @param {number} steps
 * @param {boolean} stays whether it is the open one afterwards
 * @returns {Promise<boolean>} false if the fight has moved on in a way that leaves it as it is
 */
async function travelIn(transaction, tap, { id, cursor, acted, made, deleted }, head, steps, stays) {
  const change = (/** @type {Partial<Head>} */ changes) => Boolean(transaction.changeHead(id, head, changes));
  if (deleted) return change({ deleted: steps < 0 ? 0 : Date.now() });
  // A fight whose making is undone is kept only for Redo. It outlasts this visit only if some history has more to redo.
  const hasMore = head.newest > cursor || tap.fights.some((it) => it.acted && !it.made);
  if (made && steps < 0 && !stays && head.cursor === cursor && !head.pending)
    return change({ deleted: hasMore ? Date.now() : LONG_AGO });
  if (made && steps > 0 && head.cursor === cursor) return change({ deleted: 0 });
  const isNext = acted && head.cursor === (steps < 0 ? cursor : cursor - 1) && !head.left;
  if (!isNext || (await revisableAt(id, head, cursor))?.tap?.id !== tap.id) return false;
  transaction.put([[keyOf("view", id), undefined]]);
  return change({ cursor: head.cursor + steps, pending: null });
}

/**
 * Undo or redo a tap's changes to the roster. An item that it added is marked deleted, so that it can be brought back.
 * @param {Tap} tap
 * @param {number} steps
 */
async function travelInRoster(tap, steps) {
  /** @param {Shelved | null} item */
  const spelled = (item) => JSON.stringify([item?.value, !item?.deleted]);
  const keys = tap.roster.map(({ key }) => key);
  /** @type {[string[], Replaced[], Move[]]} */
  const [left, replaced, moves] = [[], [], []];
  for (const { key, before, after } of tap.roster) {
    const without = before ?? (after && !after.deleted ? { ...after, deleted: Date.now() } : null);
    const [was, to, now] = steps < 0 ? [after, without, shelved(key)] : [without, after, shelved(key)];
    if (spelled(now) === spelled(was) && !nameIsTaken(key, to, keys)) replaced.push({ key, before: now, after: to });
    else if (was && to && !was.deleted === !to.deleted && key.startsWith("fighter") && characterOf(was.value))
      moves.push({ was: was.value, now: to.value });
    else if (spelled(now) !== spelled(to)) left.push(`${(was ?? to)?.value.name} in the roster`);
  }
  const moved = await seat({}, { moves, replaced });
  return { left: [...left, ...moved.left], replaced: moved.replaced };
}

/**
 * The fight to open after undoing a tap: the fight that the tap came from, unless that is gone or this one has moved
 * on.
 * @param {Tap} tap
 * @param {Touched} [here]
 */
async function wayBack({ from = openFight.id }, here) {
  if (from === openFight.id || (here && openFight.head.cursor !== here.cursor)) return openFight.id;
  const head = await headOf(from);
  // A backup can be restored from an empty fight that was never saved, so a missing head is normal then. After Next
  // fight it is not.
  return (head ? head.pending : here?.acted) ? openFight.id : from;
}

/**
 * Undo makes the fight that a tap left behind playable again. Redo makes it a record again.
 * @param {Transaction} transaction
 * @param {Tap} tap
 * @param {number} steps
 * @param {string} opens
 */
async function travelInFightBefore(transaction, { from, leaves, fights }, steps, opens) {
  if (from === undefined || fights.some(({ id }) => id === from)) return;
  const head = from === openFight.id ? openFight.head : await headOf(from);
  if (head && leaves && steps > 0) await leave(transaction, { id: from, head });
  else if (head && steps < 0)
    transaction.changeHead(from, head, { left: head.left && !leaves, deleted: opens === from ? 0 : head.deleted });
}

/**
 * @param {Tap} tap
 * @param {number} steps -1 to undo, 1 to redo
 * @param {Undone} [back] what undoing it took away, for a redo
 * @returns {Promise<string>} sentences on where it leads, and on what had to be left as it is
 */
async function travelTap(tap, steps, back) {
  const transaction = new Transaction();
  const { left, replaced } = await travelInRoster(tap, steps);
  const from = openFight.id;
  const here = tap.fights.find(({ id }) => id === from);
  const opens = steps < 0 ? await wayBack(tap, here) : (back?.from ?? from);
  const moves = opens !== from;
  if (moves) transaction.put([["open", opens]]);
  await travelInFightBefore(transaction, tap, steps, opens);
  // An older release added an edit to every fight that it reached. Fights out of sight now read the roster.
  for (const touched of tap.fights.filter(({ id, acted }) => !acted || id === from || id === opens)) {
    const head = touched.id === from ? openFight.head : await headOf(touched.id);
    if (!head || !(await travelIn(transaction, tap, touched, head, steps, touched.id === opens)))
      left.push(nameNow(touched));
  }
  await saveWithRoster(transaction, replaced);
  latest = undefined;
  if (moves || !state.unopened) await reopen(opens);
  undone = steps < 0 ? { tap, from, standing: standing() } : undefined;
  update({ fightsChanged: state.fightsChanged + 1 });
  return naming("Back in", moves ? [openFight.head.name] : []) + naming(CHANGED_SINCE, left);
}

/** @param {number} steps -1 to undo, 1 to redo */
const actionAt = (steps) => (steps < 0 ? openFight.last : openFight.next);

/** @param {number} steps -1 to undo, 1 to redo */
export function undoOrRedo(steps) {
  const open = state.dialogs;
  inOrder(async () => {
    if (!canTravel(steps)) return;
    const [last, { tap, run } = {}] = [state.log[0], actionAt(steps)];
    const more = tap ? await travelTap(tap, steps) : naming(CHANGED_SINCE, await travel(steps));
    // Keep any form that was opened after this tap and is still being laid out.
    update({ dialogs: overMap(...state.dialogs.filter((dialog) => dialog.kind === "form" && !open.includes(dialog))) });
    const title = (steps < 0 ? last : state.log[0])?.title;
    // For an edit, the tap's own message says more than the log entry's title.
    const what = tap && !run?.step.do ? tap.done : more ? `${title}.` : title;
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

/** @param {Undone} back */
function redoTap(back) {
  inOrder(async () => {
    if (undone !== back || back.standing !== standing() || openFight.head.pending) return;
    const more = await travelTap(back.tap, 1, back);
    latest = { tap: back.tap, head: openFight.head, tab: state.tab };
    toast(`Redone: ${back.tap.done}${more}`);
  });
}

/**
 * Say what a tap did, and offer to take it back.
 * @param {Tap} tap
 */
export function offerUndo(tap, more = "") {
  if (!tap.roster.length && !tap.fights.length) return toast("Nothing was changed.");
  latest = { tap, head: openFight.head, tab: state.tab };
  undone = undefined;
  toast(tap.done + more, { label: "Undo", run: () => undoTap(tap) });
}

/** Once something is erased, the last tap can no longer be taken back whole. */
export function withdrawUndo() {
  [latest, undone] = [undefined, undefined];
  update({ toast: null });
}

/** @param {Tap} tap */
const placesOf = (tap) => listed([...(tap.roster.length ? ["the roster"] : []), ...tap.fights.map(nameNow)]);

/**
 * What the Undo or Redo arrow would do now, with a label that names each fight affected. Nothing if it has nothing to
 * do.
 * @param {number} steps -1 to undo, 1 to redo
 * @returns {{ label: string, run: () => void } | undefined}
 */
export function arrow(steps) {
  // The arrow undoes a change outside the fight only on a tab that shows the change: the Roster tab, or the Odds tab
  // after it has prepared a fight.
  const isShown = state.tab === "roster" || (state.tab === "odds" && latest?.tab === "odds");
  if (steps < 0 && isShown && latest?.head === openFight.head && latest.tap.id !== actionAt(-1)?.tap?.id) {
    const { tap } = latest;
    return { label: `Undo in ${placesOf(tap)}: ${tap.done}`, run: () => undoTap(tap) };
  }
  const back = steps > 0 && undone;
  // A tap that has an action in this fight is redone from its history, below.
  const isElsewhere = back && !back.tap.fights.some(({ id, acted }) => acted && id === openFight.id);
  if (isElsewhere && (state.tab === "roster" || back.from !== openFight.id) && back.standing === standing())
    return { label: `Redo in ${placesOf(back.tap)}: ${back.tap.done}`, run: () => redoTap(back) };
  if (!canTravel(steps)) return undefined;
  const tap = actionAt(steps)?.tap;
  const others = tap?.fights.filter(({ id, acted }) => id !== openFight.id && !acted) ?? [];
  const where = listed(
    [openFight.head.name, ...others.map(nameNow), tap?.roster.length ? "the roster" : ""].filter(Boolean),
  );
  return {
    label: steps < 0 ? `Undo in ${where}: ${state.log[0]?.title ?? ""}` : `Redo in ${where}`,
    run: () => undoOrRedo(steps),
  };
}

// Undo and Redo. An ordinary action only moves its fight's cursor. One that was part of a `Tap` takes the rest of that
// tap with it, in the roster and in other fights, whichever of them it is undone from.

import { inOrder } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { fightNames, headOf, recordsOf, revisableAt, stateAt } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { identityOf, nameIsTaken, saveWithRoster, shelved } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { addAction, following, reopen } from "./taps.js";
import { canTravel, openFight, travel } from "./timeline.js";

/** @import { Head, Named, Revision, Shelved, Tap, Touched } from "../types" */

/** @type {{ tap: Tap, head: Head, tab: string } | undefined} The last tap, and how things stood after it. */
let latest;

/** @param {string[]} names */
const listed = (names) => [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");

/** @param {Touched} touched */
const nameNow = ({ id, name }) => fightNames.get(id) ?? name;

/**
 * The edits that put a fight's fighters back as they were before one of its actions.
 * @param {string} id
 * @param {number} cursor
 * @returns {Promise<Revision[]>}
 */
async function reversal(id, cursor) {
  /** @param {number} index */
  const fightersAt = async (index) => /** @type {Named[]} */ ((await stateAt(id, index)).fighters ?? []);
  const before = new Map((await fightersAt(cursor - 1)).map((each) => [identityOf(each), each]));
  return (await fightersAt(cursor)).flatMap((was) => {
    const value = before.get(identityOf(was));
    return value && JSON.stringify(value) !== JSON.stringify(was) ? [{ kind: "fighter", was, value }] : [];
  });
}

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
  if (!acted) return steps > 0 && Boolean(transaction.changeHead(id, head, { deleted: 0 }));
  if (head.pending && id !== openFight.id) return false;
  const isInHistory = (await revisableAt(id, head, cursor))?.tap?.id === tap.id;
  if (isInHistory && head.cursor === (steps < 0 ? cursor : cursor - 1)) {
    transaction.changeHead(id, head, { cursor: head.cursor + steps, pending: null });
    transaction.put([[keyOf("view", id), undefined]]);
    return true;
  }
  if (!tap.follow.length) return false;
  // It has been played since, so the edit is taken back as an action of its own.
  const reversed = async () =>
    isInHistory ? reversal(id, cursor) : tap.follow.map((each) => ({ ...each, was: each.value, value: each.was }));
  const follow = steps > 0 ? tap.follow : (await reversed()).map((each) => ({ ...each, yields: true }));
  const action = follow.length ? await following({ id, head }, follow) : "untouched";
  if (typeof action !== "string") addAction(transaction, action);
  return action !== "left";
}

/**
 * Undo or redo a tap's part in the roster. What it added is only deleted, so that it can be brought back.
 * @param {Tap} tap
 * @param {number} steps
 */
function travelInRoster(tap, steps) {
  /** @param {Shelved | null} item */
  const inUse = (item) => JSON.stringify(item?.deleted ? undefined : item?.value);
  const left = [];
  const replaced = [];
  for (const { key, before, after } of tap.roster) {
    const [was, to] = steps < 0 ? [after, before] : [before, after];
    const now = inUse(shelved(key));
    if (now === inUse(was) && !nameIsTaken(key, to))
      replaced.push({ key, after: to ?? (was && { ...was, deleted: Date.now() }) });
    else if (now !== inUse(to)) left.push(`${(was ?? to)?.value.name} in the roster`);
  }
  return { left, replaced };
}

/**
 * The fight that undoing a tap leads back to: the one that it left, unless that is gone or more has been played here.
 * @param {Transaction} transaction
 * @param {Tap} tap
 * @param {Touched} [here]
 */
async function wayBack(transaction, { from = openFight.id, fights }, here) {
  if (from === openFight.id || (here && openFight.head.newest !== here.cursor)) return openFight.id;
  const head = await headOf(from);
  // A backup can be restored from an empty fight that was never saved. Next fight cannot.
  if (head ? head.pending : here?.acted) return openFight.id;
  if (head?.deleted && !fights.some(({ id }) => id === from)) transaction.changeHead(from, head, { deleted: 0 });
  transaction.put([["open", from]]);
  return from;
}

/**
 * @param {Tap} tap
 * @param {number} steps -1 to undo, 1 to redo
 * @returns {Promise<string>} a sentence on what had to be left as it is, if anything did
 */
async function travelTap(tap, steps) {
  const transaction = new Transaction();
  const { left, replaced } = travelInRoster(tap, steps);
  const here = tap.fights.find(({ id }) => id === openFight.id);
  const opens = steps < 0 ? await wayBack(transaction, tap, here) : openFight.id;
  const returns = opens !== openFight.id;
  const canBeRedone = tap.fights.some(({ acted, made }) => acted && !made);
  for (const touched of tap.fights) {
    const { id, made, cursor } = touched;
    const head = id === openFight.id ? openFight.head : await headOf(id);
    const goes = head && made && steps < 0 && id !== opens && head.newest === cursor && !head.pending;
    if (goes && canBeRedone) transaction.changeHead(id, head, { deleted: Date.now() });
    else if (goes) {
      transaction.put((await recordsOf(id)).map(([key]) => [key, undefined]));
      transaction.replace(keyOf("head", id), head.revision, undefined);
    } else if (!head || !(await travelIn(transaction, tap, touched, head, steps))) left.push(nameNow(touched));
  }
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
  latest = { tap, head: openFight.head, tab: state.tab };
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
  // The Odds tab shows the fight that it has just prepared.
  const isShown = state.tab === "roster" || (state.tab === "odds" && latest?.tab === "odds");
  if (steps < 0 && isShown && latest?.head === openFight.head && latest.tap.id !== tapAt(-1)?.id) {
    const { tap } = latest;
    const places = [...(tap.roster.length ? ["the roster"] : []), ...tap.fights.map(nameNow)];
    return { label: `Undo in ${listed(places)}: ${tap.done}`, run: () => undoTap(tap) };
  }
  if (!canTravel(steps)) return undefined;
  const tap = tapAt(steps);
  const others = tap?.fights.filter(({ id }) => id !== openFight.id) ?? [];
  const where = listed(
    [openFight.head.name, ...others.map(nameNow), tap?.roster.length ? "the roster" : ""].filter(Boolean),
  );
  return {
    label: steps < 0 ? `Undo in ${where}: ${state.log[0]?.title ?? ""}` : `Redo in ${where}`,
    run: () => undoOrRedo(steps),
  };
}

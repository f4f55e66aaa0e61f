// Undo and Redo. An ordinary action only moves its fight's cursor. One that was part of a `Tap` takes the rest of that
// tap with it, in the roster and in other fights, whichever of them it is undone from.

import { inOrder } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { fightNames, headOf, recordsOf, revisableAt, stateAt } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { identityOf, nameIsTaken, saveWithRoster, shelved } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { addAction, following, losesRedo, reopen } from "./taps.js";
import { canTravel, openFight, travel } from "./timeline.js";

/** @import { Saved } from "../storage/database.js" */
/** @import { Action, Head, Named, Revision, Shelved, Tap, Touched } from "../types" */
/** @typedef {{ left: string[], redoLost: string[] }} Losses What a tap left as it is, and where it ended a Redo. */
/**
 * A tap that was undone. The fight that it led to may be gone, so no history can bring it back.
 * @typedef {object} Undone
 * @property {Tap} tap
 * @property {string} from the fight that was open before the undo
 * @property {string} standing how things stood after it
 * @property {Map<string, { head: Head, records: Saved[] }>} erased the fights that went with it, by id
 */

/** @type {{ tap: Tap, head: Head, tab: string } | undefined} The last tap, and how things stood after it. */
let latest;
/** @type {Undone | undefined} */
let undone;

const standing = () => JSON.stringify([openFight.id, openFight.head.cursor, openFight.now]);

/** @param {string[]} names */
const listed = (names) => [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" and ");

/** @type {(words: string, names?: string[]) => string} */
const naming = (words, names = []) => (names.length ? ` ${words} ${listed(names)}.` : "");
const REDO_LOST = "What was undone can no longer be redone in";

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
 * Who keeps figures that the edit had set, because they were changed again in this fight.
 * @param {Action | "untouched"} yielding the edit taken back, but for those figures
 * @param {{ id: string, head: Head }} saved
 * @param {Revision[]} follow
 */
async function changedSince(yielding, saved, follow) {
  const now = await stateAt(saved.id, saved.head.cursor);
  const [kept = [], whole = []] = [yielding, await following(saved, follow)].map(
    (action) => /** @type {Named[]} */ ((typeof action === "string" ? now : action.done.fight).fighters),
  );
  return kept.filter((each, place) => JSON.stringify(each) !== JSON.stringify(whole[place]));
}

/**
 * Undo or redo a tap's part in one fight.
 * @param {Transaction} transaction
 * @param {Tap} tap
 * @param {Touched} touched
 * @param {Head} head
 * @param {number} steps
 * @param {Losses} losses
 * @returns {Promise<boolean>} false if the fight has moved on in a way that leaves it as it is
 */
async function travelIn(transaction, tap, { id, cursor, acted, deleted }, head, steps, losses) {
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
  const follow = steps > 0 ? tap.follow : await reversed();
  if (!follow.length) return true;
  const action = await following(
    { id, head },
    follow.map((each) => ({ ...each, yields: steps < 0 })),
  );
  if (action === "left") return false;
  for (const { name } of steps < 0 ? await changedSince(action, { id, head }, follow) : [])
    losses.left.push(`part of ${name} in ${head.name}`);
  if (action === "untouched") return true;
  addAction(transaction, action);
  if (await losesRedo(action)) losses.redoLost.push(head.name);
  return true;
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
      replaced.push({ key, after: to ?? (was && !was.deleted ? { ...was, deleted: Date.now() } : null) });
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
  return from;
}

/**
 * @param {Tap} tap
 * @param {number} steps -1 to undo, 1 to redo
 * @param {Undone} [back] what undoing it took away, for a redo
 * @returns {Promise<string>} sentences on where it leads, and on what had to be left as it is
 */
async function travelTap(tap, steps, back) {
  const transaction = new Transaction();
  const { left, replaced } = travelInRoster(tap, steps);
  /** @type {Losses} */
  const losses = { left, redoLost: [] };
  /** @type {Undone["erased"]} */
  const erased = new Map();
  const from = openFight.id;
  const here = tap.fights.find(({ id }) => id === from);
  const opens = steps < 0 ? await wayBack(transaction, tap, here) : (back?.from ?? from);
  const moves = opens !== from;
  if (moves) transaction.put([["open", opens]]);
  const canBeRedone = tap.fights.some(({ acted, made }) => acted && !made);
  for (const touched of tap.fights) {
    const { id, made, cursor } = touched;
    const head = id === openFight.id ? openFight.head : await headOf(id);
    const goes = head && made && steps < 0 && id !== opens && head.newest === cursor && !head.pending;
    const gone = back?.erased.get(id);
    if (gone) {
      transaction.put(gone.records);
      transaction.changeHead(id, { ...gone.head, revision: 0 }, {});
    } else if (goes && canBeRedone) transaction.changeHead(id, head, { deleted: Date.now() });
    else if (goes) {
      const records = await recordsOf(id);
      erased.set(id, { head, records });
      transaction.put(records.map(([key]) => [key, undefined]));
      transaction.replace(keyOf("head", id), head.revision, undefined);
    } else if (!head || !(await travelIn(transaction, tap, touched, head, steps, losses))) left.push(nameNow(touched));
  }
  await saveWithRoster(transaction, replaced);
  latest = undefined;
  if (moves || here) await reopen(opens);
  undone = steps < 0 ? { tap, from, standing: standing(), erased } : undefined;
  update({ fightsChanged: state.fightsChanged + 1 });
  return (
    naming("Back in", moves ? [openFight.head.name] : []) +
    naming("Changed since, and left as it is:", left) +
    naming(REDO_LOST, losses.redoLost)
  );
}

/** @param {number} steps -1 to undo, 1 to redo */
const tapAt = (steps) => (steps < 0 ? openFight.last : openFight.next)?.tap;

/** @param {number} steps -1 to undo, 1 to redo */
export function undoOrRedo(steps) {
  const open = state.dialogs;
  inOrder(async () => {
    if (!canTravel(steps)) return;
    const [last, tap] = [state.log[0], tapAt(steps)];
    const more = tap ? await travelTap(tap, steps) : await travel(steps).then(() => "");
    // A form that was asked for after this tap has yet to be laid out, and stays.
    update({ dialogs: state.dialogs.filter((dialog) => dialog.kind === "form" && !open.includes(dialog)) });
    const title = (steps < 0 ? last : state.log[0])?.title;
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
export function offerUndo(tap) {
  if (!tap.roster.length && !tap.fights.length) return toast("Nothing was changed.");
  latest = { tap, head: openFight.head, tab: state.tab };
  undone = undefined;
  const reached = tap.follow.length ? tap.fights.filter(({ acted }) => acted).map(({ name }) => name) : [];
  const more =
    naming("Also changed in", reached) +
    naming("It could not be changed in", tap.left) +
    naming(REDO_LOST, tap.redoLost);
  toast((tap.done + more).trim(), { label: "Undo", run: () => undoTap(tap) });
}

/** @param {Tap} tap */
const placesOf = (tap) => listed([...(tap.roster.length ? ["the roster"] : []), ...tap.fights.map(nameNow)]);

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
    return { label: `Undo in ${placesOf(tap)}: ${tap.done}`, run: () => undoTap(tap) };
  }
  const back = steps > 0 && undone;
  // A tap that has an action in this fight is redone from its history, below.
  const isElsewhere = back && !back.tap.fights.some(({ id, acted }) => acted && id === openFight.id);
  if (isElsewhere && (state.tab === "roster" || back.from !== openFight.id) && back.standing === standing())
    return { label: `Redo in ${placesOf(back.tap)}: ${back.tap.done}`, run: () => redoTap(back) };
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

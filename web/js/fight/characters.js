// A character is stored once, in the roster. A fight's saved states show each character as they were at the time, and
// only Undo reads that. The current fight is its last saved state, with each character filled in from their record.

import { askEngine } from "../engine/client.js";
import { recordOf, stateAt } from "../storage/fights.js";
import { fightersOf, keyOf } from "../storage/records.js";
import { identityOf, keptRecords, kindOf, replacedBy, shelved } from "../storage/roster.js";

/** @import { Transaction } from "../storage/transaction.js" */
/** @import { Action, Head, Json, Move, Named, Replaced } from "../types" */

/**
 * The roster's record of this fighter, deleted or not, if the fighter is a character.
 * @param {Named} fighter
 * @param {Replaced[]} [replaced] changes that are about to be saved
 */
export function characterOf(fighter, replaced = []) {
  const key = `fighter/${identityOf(fighter)}`;
  const { value } = (replaced.find((each) => each.key === key) ?? { after: shelved(key) }).after ?? {};
  return value?.pattern ? undefined : value;
}

/**
 * The characters who differ between two states of a fight.
 * @param {Json} from
 * @param {Json} to
 * @returns {Move[]}
 */
export function movesBetween(from, to) {
  const after = new Map(fightersOf(to).map((each) => [identityOf(each), each]));
  return fightersOf(from)
    .map((was) => ({ was, now: after.get(identityOf(was)) }))
    .filter(({ was, now }) => now && characterOf(was) && JSON.stringify(was) !== JSON.stringify(now));
}

/**
 * The roster's weapons that some fighters hold.
 * @param {Named[]} fighters
 * @param {Replaced[]} replaced
 */
function weaponsOf(fighters, replaced) {
  const keys = [...keptRecords().keys()].filter((key) => kindOf(key) === "weapon");
  const own = keys.flatMap((key) => (replaced.find((each) => each.key === key)?.after ?? shelved(key))?.value ?? []);
  const held = own.length ? JSON.stringify(fighters) : "";
  return own.filter((each) => held.includes(`"identity":${JSON.stringify(identityOf(each))}`));
}

/**
 * Apply the moves to the characters' records, and then fill the fight's seats from the records. Nothing is saved.
 * @param {Json} fight
 * @param {{ moves?: Move[], acted?: boolean, compares?: boolean, replaced?: Replaced[] }} [how] `acted` if a step has
 * just led to the fight, and `compares` to learn who is `differing`
 */
export async function seat(fight, { moves = [], acted = false, compares = false, replaced = [] } = {}) {
  const fighters = [...fightersOf(fight), ...moves.map(({ was }) => was)];
  const characters = [...new Set(fighters.flatMap((each) => characterOf(each, replaced) ?? []))];
  const weapons = weaponsOf(fighters, replaced);
  const seating = { characters, weapons, acted, compares, moves: acted ? moves.map(({ was }) => ({ was })) : moves };
  const isSettled = !weapons.length && (!characters.length || (acted && !moves.length && !replaced.length));
  const reply = isSettled ? undefined : await askEngine("seat", { fight, seating });
  const moved = replacedBy(reply?.changes ?? [], Infinity);
  return {
    fight: reply?.fight ?? fight,
    entry: reply?.entry,
    left: reply?.left ?? [],
    differing: reply?.differing ?? [],
    replaced: [
      ...replaced.filter(({ key }) => !reply?.changes.some((it) => `fighter/${it.identity}` === key)),
      ...moved,
    ],
  };
}

/**
 * A played step as it is to be saved, with the records that it replaces.
 * @param {Action["done"]} played
 * @param {Move[]} moves
 * @param {Replaced[]} [roster] what its tap changes besides
 */
export async function afterStep(played, moves, roster) {
  const { fight, replaced } = await seat(played.fight, { moves, acted: true, replaced: roster });
  const view = fight === played.fight ? played.view : await askEngine("view", { fight });
  return { done: { ...played, fight, view }, replaced };
}

/**
 * A fight's current state. For a fight that was left behind, its state at that time.
 * @param {{ id: string, head: Head }} saved
 */
export const presentOf = async ({ id, head }) =>
  head.left ? recordOf(id, head) : (await seat(await stateAt(id, head.cursor))).fight;

/**
 * Leave a fight behind: freeze it as a record, with its characters as they are now.
 * @param {Transaction} transaction
 * @param {{ id: string, head: Head }} saved
 */
export async function leave(transaction, { id, head }) {
  transaction.put([[keyOf("left", id), await presentOf({ id, head })]]);
  transaction.changeHead(id, head, { left: true });
}

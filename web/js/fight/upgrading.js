// Saves and backups of formats 1 and 2. The engine says what becomes of each copy of a character: see docs/formats.md.

import { site } from "../base/site.js";
import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { lastOpen, recordsOf, savedFights, withIdentities } from "../storage/fights.js";
import { FORMAT, fightersOf, isJson, isRevisable, keyOf } from "../storage/records.js";
import { identityOf, keptRecords, kindOf, saveWithRoster } from "../storage/roster.js";
import { Transaction } from "../storage/transaction.js";
import { openSave } from "./timeline.js";

/** @import { Saved } from "../storage/database.js" */
/** @import { Backup, Head, Json, Run } from "../types" */

/** If a fighter has both, the later in this list wins, since that release's big button was always a melee attack. */
const ACTIONS = ["shoot", "attack"];

/** @param {unknown} name */
const isName = (name) => typeof name === "string" && name.trim() !== "" && name.length <= site.limits.longestName;

/**
 * A head used to keep each fighter's last target and weapon. They now belong to the fight itself.
 * @param {Json} fight
 * @param {Head["memory"]} memory
 */
function withLastAttacks(fight, memory) {
  const remembered = new Map(memory);
  const attacks = ACTIONS.flatMap((action) =>
    fightersOf(fight).flatMap(({ name }) => {
      const { target, weapon } = remembered.get(`${action}/${name}`) ?? {};
      // The step has no `do`. Its age is unknown, so it must not put anyone in melee.
      const last = { step: { targets: [target] }, usual: isName(weapon) ? { do: action, weapon } : {} };
      return isName(name) && isName(target) ? [[name, last]] : [];
    }),
  );
  const last_attacks = { ...Object.fromEntries(attacks), ...(isJson(fight.last_attacks) && fight.last_attacks) };
  return attacks.length ? { ...fight, last_attacks } : fight;
}

/** @param {unknown[]} log */
const actionsIn = (log) => [...new Set(log.flatMap((each) => (isJson(each) ? String(each.action) : [])))];

/**
 * An action under way, without the keys that older releases used to merge copies of a character.
 * @param {Run} run
 * @returns {Run}
 */
const upgradedRun = ({ step: { roster, left_behind, ...step }, errand, ...run }) => ({
  ...run,
  step,
  errand: errand && { ...errand, mark: Number.MAX_SAFE_INTEGER },
});

/**
 * Next fight used to copy a character's harm to the roster. That copy is now the only version, so Undo must leave it.
 * @param {Saved} record
 * @returns {Saved}
 */
function upgradedTap([key, run]) {
  const isNextFight = isRevisable(run) && run.tap && run.run.step.do === "carry-over";
  return [key, isNextFight ? { ...run, tap: { ...run.tap, roster: [], leaves: true } } : run];
}

/** @param {{ format: number }} record */
const isOld = ({ format }) => format < FORMAT;

const oldFights = async () => (await savedFights()).filter(({ head, fault }) => !fault && isOld(head));

/** The format of what is saved. After an update it stays the earlier format until the engine has started. */
export const savedFormat = async () =>
  (await oldFights()).length || [...keptRecords().values()].some(isOld) ? FORMAT - 1 : FORMAT;

/** Bring whatever an earlier release saved up to date, in one transaction. */
export async function upgradeSaves() {
  if ((await savedFormat()) === FORMAT) return;
  const [kept, open] = [[...keptRecords()], await lastOpen()];
  // Open the save first, so that a backup can be made even if the engine never starts. Any damage is dealt with later.
  await openSave(open).catch(() => {});
  const ofKind = (/** @type {string} */ kind) => kept.filter(([key]) => kindOf(key) === kind).map(([, it]) => it);
  const fighters = ofKind("fighter");
  const fights = await Promise.all(
    (await oldFights()).map(async ({ id, head }) => {
      const records = await recordsOf(id);
      const [present] = records.filter(([key]) => key === keyOf("state", id, head.cursor)).map(([, each]) => each);
      const log = records.filter(([key]) => key.startsWith("entry")).map(([, each]) => each);
      return { id, head, records, fight: isJson(present) ? withLastAttacks(present, head.memory) : undefined, log };
    }),
  );
  const saves = {
    fighters: fighters.map((it) => ({ value: it.value, deleted: Boolean(it.deleted), current: !isOld(it) })),
    weapons: ofKind("weapon").map(({ value }) => value),
    fights: fights.map(({ id, head: { name, deleted }, fight = {}, log }) => ({
      ...{ name, fight, actions: actionsIn(log) },
      ...{ deleted: Boolean(deleted), is_open: id === open },
    })),
  };
  const upgraded = await askEngine("upgrade", { saves });

  const transaction = new Transaction();
  for (const [place, { id, head, records, fight }] of fights.entries()) {
    const { fight: present, identities = {}, left } = upgraded.fights[place] ?? {};
    transaction.put(withIdentities(records, identities));
    transaction.put(records.map(upgradedTap).filter(([, run], at) => run !== records[at]?.[1]));
    if (fight) transaction.put([[keyOf("state", id, head.cursor), present]]);
    const pending = head.pending && upgradedRun(head.pending);
    transaction.changeHead(id, head, { memory: undefined, pending, left: left && !pending });
  }
  await saveWithRoster(transaction, [
    ...kept
      .map(([key, { value, deleted = 0 }]) => ({ key, after: { value, deleted } }))
      .filter(({ key }) => kindOf(key) === "weapon"),
    ...upgraded.fighters.map((value, place) => ({
      key: `fighter/${identityOf(value)}`,
      after: { value, deleted: fighters[place]?.deleted ?? 0 },
    })),
  ]);
  const text = ["Each character is now stored once.", ...upgraded.notes].join(" ");
  if (upgraded.notes.length && !state.notice) update({ notice: { text } });
}

/**
 * @param {Backup} backup
 * @returns {Promise<Backup>}
 */
export async function upgradedBackup(backup) {
  if (!isOld(backup)) return backup;
  const saves = {
    fighters: backup.fighters.map((value) => ({ value })),
    weapons: backup.weapons,
    fights: backup.fights.map(({ name, fight, log }, place) => ({
      name,
      fight,
      actions: actionsIn(log),
      is_open: !place,
    })),
  };
  const { fighters, fights } = await askEngine("upgrade", { saves });
  const files = backup.fights.map((file, at) => ({
    ...file,
    fight: fights[at]?.fight ?? file.fight,
    left: fights[at]?.left,
  }));
  return { ...backup, format: FORMAT, fighters, fights: files };
}

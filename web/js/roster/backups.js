// Fights and the roster as files, and back. See docs/formats.md.

import { reasonOf } from "../base/errors.js";
import { offerFile, slug } from "../base/files.js";
import { inOrder, outOfTurn } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { addFight, changeFight, fightFile, freeName, switchTo } from "../fight/library.js";
import { openFight } from "../fight/timeline.js";
import { asBackup } from "../storage/asides.js";
import { readAll } from "../storage/database.js";
import { savedFights, stateAt } from "../storage/fights.js";
import { FORMAT, isJson, readBackup } from "../storage/records.js";
import { changeRoster, kept, newer, offerUndo, roster, rosterMark } from "./roster.js";

/** @import { Arriving, Backup, FightFile, Head, Kind, RestoreDialog, RosterRows } from "../types" */

const MOST_NAMED = 4;

/** @param {Partial<Backup>} contents */
const asFile = (contents) => JSON.stringify({ "ep2-melee": "backup", format: FORMAT, ...contents });

/** A backup can be asked for in mid-attack, which must stay open. */
const closeMenus = () => update({ dialogs: state.dialogs.filter(({ kind }) => kind !== "menu") });

async function wholeFights() {
  const open = state.unopened || !openFight.head.revision ? [] : [{ id: openFight.id, head: openFight.head }];
  const others = (await savedFights()).filter(({ id, fault, head }) => id !== open[0]?.id && !fault && !head.deleted);
  return [...open, ...others];
}

/** A backup needs no engine, so it does not wait behind taps that do. */
export function backUp() {
  outOfTurn(async () => {
    const readable = await readAll("head", { strict: true }).then(Boolean, () => false);
    const wanted = await wholeFights();
    const read = await Promise.all(wanted.map((each) => fightFile(each).catch(() => undefined)));
    const fights = read.filter((each) => each !== undefined);
    offerFile(`ep2-melee-backup-${new Date().toISOString().slice(0, 10)}.json`, asFile({ ...roster, fights }));
    closeMenus();
    const left = (await savedFights()).filter((each) => each.fault).length + wanted.length - fights.length + newer.size;
    if (!readable)
      update({ notice: { text: "Storage cannot be read, so the backup has only what this page holds now." } });
    else if (left)
      update({ notice: { text: `The backup lacks ${left} of your saves, which this version cannot read.` } });
    else toast("The backup has the roster and every fight.");
  });
}

/** @param {{ id: string, head: Head }} saved */
export function sendFight(saved) {
  inOrder(async () => {
    offerFile(`${slug(saved.head.name)}.ep2-melee.json`, asFile({ fights: [await fightFile(saved)] }));
    closeMenus();
  });
}

/** @param {{ id: string, head: Head }} saved */
export function exportScenario(saved) {
  inOrder(async () => {
    const scenario = { fighters: [], ...(await fightFile(saved)).fight, steps: [] };
    offerFile(`${slug(saved.head.name)}.scenario.json`, `${JSON.stringify(scenario, null, 2)}\n`);
    closeMenus();
  });
}

/**
 * @param {unknown} here
 * @param {unknown} arriving
 * @returns {Arriving["clash"]}
 */
const clashOf = (here, arriving) =>
  here === undefined ? "" : JSON.stringify(here) === JSON.stringify(arriving) ? "same" : "differs";

/**
 * What a backup holds, checked by the engine and set against what is here.
 * @param {unknown} data
 * @returns {Promise<RestoreDialog>}
 */
export async function previewBackup(data) {
  const { fighters, weapons, fights } = readBackup(
    isJson(data) && data["ep2-melee"] === "damaged" ? asBackup(data) : data,
  );
  /** @type {RosterRows} */
  const rows = await askEngine("roster", { roster: { fighters, weapons } });
  /** @type {Arriving[]} */
  const arriving = [];
  for (const kind of /** @type {Kind[]} */ (["fighter", "weapon"])) {
    for (const [index, value] of (kind === "fighter" ? fighters : weapons).entries()) {
      const { hint = "", fault = "" } = rows[`${kind}s`][index] ?? {};
      arriving.push({ kind, name: value.name, hint, fault, value, clash: clashOf(kept(kind, value.name), value) });
    }
  }
  const here = await Promise.all(
    (await wholeFights()).map(async ({ id, head }) => ({
      id,
      name: head.name,
      fight: await stateAt(id, head.cursor).catch(() => null),
    })),
  );
  /** @type {(mine: (typeof here)[number], arriving: FightFile) => boolean} */
  const same = (mine, { name, fight }) => mine.name === name && clashOf(mine.fight, fight) === "same";
  // Fights can share a name. One here that the backup has unchanged is not also offered for replacement.
  const differing = here.filter((mine) => !fights.some((value) => same(mine, value)));
  for (const value of fights) {
    const fault = await askEngine("view", { fight: value.fight }).then(() => "", reasonOf);
    const known = here.some((mine) => same(mine, value));
    const at = known ? -1 : differing.findIndex(({ name }) => name === value.name);
    const [twin] = at < 0 ? [] : differing.splice(at, 1);
    const clash = known ? "same" : twin ? "differs" : "";
    const { length } = Array.isArray(value.fight.fighters) ? value.fight.fighters : [];
    const hint = `${length} in the fight, ${value.log.length} in the log`;
    arriving.push({ kind: "fight", name: value.name, hint, fault, value, clash, twin: twin?.id });
  }
  if (!arriving.length) throw new Error("This backup is empty.");
  return { kind: "restore", arriving, mark: rosterMark() };
}

/** @param {Arriving} each */
export const isWanted = (each) => !each.fault && each.clash !== "same";

/** @param {RestoreDialog} dialog */
export function restore(dialog) {
  inOrder(async () => {
    if (state.dialogs.at(-1) !== dialog) return;
    const taken = {
      fighter: roster.fighters.map((each) => each.name),
      weapon: roster.weapons.map((each) => each.name),
      fight: (await wholeFights()).map((each) => each.head.name),
    };
    const wanted = dialog.arriving.filter(isWanted).map((each) => {
      const name = each.replaces ? each.name : freeName(each.name, taken[each.kind]);
      taken[each.kind].push(name);
      return { ...each, name };
    });
    const changes = wanted.flatMap(({ kind, name, replaces, value }) =>
      kind === "fight" ? [] : [{ kind, was: replaces ? name : null, value: { ...value, name } }],
    );
    // The roster goes first, since it is what can refuse.
    const undoing = await changeRoster(changes, dialog.mark);
    /** @type {string | undefined} */
    let toOpen;
    for (const each of wanted) {
      if (each.kind !== "fight") continue;
      const id = await addFight({ ...each.value, name: each.name });
      if (each.replaces && each.twin !== undefined) await changeFight(each.twin, { deleted: Date.now() });
      if (each.replaces && each.twin === openFight.id) toOpen = id;
      if (!state.view?.rows.length) toOpen ??= id;
    }
    update({ dialogs: [] });
    if (toOpen) await switchTo(toOpen);
    const names =
      wanted.length > MOST_NAMED
        ? `${wanted.length} fighters, weapons and fights`
        : wanted.map(({ name }) => name).join(", ");
    if (changes.some(({ was }) => was !== null)) offerUndo(`Imported ${names}. Undo puts the roster back.`, undoing);
    else toast(`Imported ${names}.`);
  });
}

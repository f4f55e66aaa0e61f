// Fights and the roster as files, and back. See docs/formats.md.

import { askEngine } from "./engine.js";
import { addFight, changeFight, fightFile, freeName, savedFights, switchTo } from "./fights.js";
import { offerFile, slug } from "./files.js";
import { FORMAT, readBackup } from "./records.js";
import { changeRoster, kept, offerUndo, roster } from "./roster.js";
import { inOrder, reasonOf, state, toast, update } from "./state.js";
import { fightId, head, stateAt } from "./timeline.js";

/** @import { Arriving, Backup, Change, Head, Kind, RestoreSheet, RosterRows } from "./types" */

/** @param {Partial<Backup>} contents */
const asFile = (contents) => JSON.stringify({ "ep2-melee": "backup", format: FORMAT, ...contents });

/** A backup can be asked for in mid-attack, which must stay open. */
const closeMenus = () => update({ sheets: state.sheets.filter(({ kind }) => kind !== "menu") });

async function wholeFights() {
  const others = (await savedFights()).filter((each) => each.id !== fightId && !each.fault && !each.head.deleted);
  return [...(state.unopened || !head.revision ? [] : [{ id: fightId, head }]), ...others];
}

export function backUp() {
  inOrder(async () => {
    const wanted = await wholeFights();
    const read = await Promise.all(wanted.map((each) => fightFile(each).catch(() => undefined)));
    const fights = read.filter((each) => each !== undefined);
    offerFile(`ep2-melee-backup-${new Date().toISOString().slice(0, 10)}.json`, asFile({ ...roster, fights }));
    closeMenus();
    const left = (await savedFights()).filter((each) => each.fault).length + wanted.length - fights.length;
    toast(
      left
        ? `Backed up, but for ${left} of the fights, which cannot be read.`
        : "The backup has the roster and every fight.",
    );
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
 * @returns {Promise<RestoreSheet>}
 */
export async function restoreSheet(data) {
  const { fighters, weapons, fights } = readBackup(data);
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
  const here = await wholeFights();
  for (const value of fights) {
    const fault = await askEngine("view", { fight: value.fight }).then(() => "", reasonOf);
    const twin = here.find((each) => each.head.name === value.name);
    const clash = clashOf(twin && (await stateAt(twin.head.cursor, twin.id).catch(() => null)), value.fight);
    const { length } = Array.isArray(value.fight.fighters) ? value.fight.fighters : [];
    const hint = `${length} in the fight, ${value.log.length} in the log`;
    arriving.push({ kind: "fight", name: value.name, hint, fault, value, clash, twin: twin?.id });
  }
  if (!arriving.length) throw new Error("This backup is empty.");
  return { kind: "restore", arriving };
}

/** @param {Arriving} each */
export const isWanted = (each) => !each.fault && each.clash !== "same";

/** @param {RestoreSheet} sheet */
export function restore(sheet) {
  inOrder(async () => {
    if (state.sheets.at(-1) !== sheet) return;
    const taken = {
      fighter: roster.fighters.map((each) => each.name),
      weapon: roster.weapons.map((each) => each.name),
      fight: (await wholeFights()).map((each) => each.head.name),
    };
    /** @type {Change[]} */
    const changes = [];
    /** @type {string | undefined} */
    let toOpen;
    for (const each of sheet.arriving.filter(isWanted)) {
      const name = each.replaces ? each.name : freeName(each.name, taken[each.kind]);
      taken[each.kind].push(name);
      if (each.kind !== "fight") {
        changes.push({ kind: each.kind, was: each.replaces ? name : null, value: { ...each.value, name } });
        continue;
      }
      const id = await addFight({ ...each.value, name });
      if (each.replaces && each.twin !== undefined) await changeFight(each.twin, { deleted: Date.now() });
      if (each.replaces && each.twin === fightId) toOpen = id;
      if (!state.view?.rows.length) toOpen ??= id;
    }
    const undoing = await changeRoster(changes);
    update({ sheets: [] });
    if (toOpen) await switchTo(toOpen);
    if (changes.some(({ was }) => was !== null)) offerUndo("Imported. Undo puts the roster back.", undoing);
    else toast("Imported.");
  });
}

// Fights and the roster as files, and back. See docs/formats.md.

import { reasonOf } from "../base/errors.js";
import { offerFile, slug } from "../base/files.js";
import { inOrder, outOfTurn } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { presentOf } from "../fight/characters.js";
import { fightFile, freeName, numbered, switchTo } from "../fight/library.js";
import { carryOutTap, playableFights } from "../fight/taps.js";
import { openFight } from "../fight/timeline.js";
import { offerUndo } from "../fight/undo.js";
import { savedFormat, upgradedBackup } from "../fight/upgrading.js";
import { asBackup } from "../storage/asides.js";
import { readAll } from "../storage/database.js";
import { savedFights, stateAt } from "../storage/fights.js";
import { FORMAT, isJson, readBackup } from "../storage/records.js";
import { identityOf, newer, roster, rosterMark, twinOf } from "../storage/roster.js";

/** @import { Arriving, Backup, FightFile, Head, Json, Kind, Named, RestoreDialog } from "../types" */

const MOST_NAMED = 4;

/** @param {Partial<Backup>} contents */
const asFile = (contents) => JSON.stringify({ "ep2-melee": "backup", format: FORMAT, ...contents });

/** A backup can be asked for in mid-attack, which must stay open. */
const closeMenus = () => update({ dialogs: state.dialogs.filter(({ kind }) => kind !== "menu") });

/** A backup needs no engine, so it does not wait behind taps that do. */
export function backUp() {
  outOfTurn(async () => {
    const readable = await readAll("head", { strict: true }).then(Boolean, () => false);
    const [format, wanted] = [await savedFormat(), await playableFights()];
    const read = await Promise.all(wanted.map((each) => fightFile(each).catch(() => undefined)));
    const fights = read.filter((each) => each !== undefined);
    const handedOver = offerFile(
      `ep2-melee-backup-${new Date().toISOString().slice(0, 10)}.json`,
      asFile({ format, fighters: roster.fighters, weapons: roster.weapons, fights }),
    );
    closeMenus();
    if (!(await handedOver)) return toast("No backup was made.");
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

/** @param {Json} object */
const figuresOf = ({ identity, ...rest }) => Object.entries(rest).sort(([a], [b]) => (a < b ? -1 : 1));

/** @param {unknown} value */
const withoutIdentities = (value) =>
  JSON.stringify(value, (_, each) => (isJson(each) ? Object.fromEntries(figuresOf(each)) : each));

/**
 * Whether `name` is `original`, perhaps with the number that Keep both added.
 * @param {string} name
 * @param {string} original
 */
const isCopyOf = (name, original) => {
  const number = Number(name.match(/ \((\d+)\)$/)?.[1]);
  return name === original || name === numbered(original, number);
};

/**
 * @param {Json | Named | undefined} here
 * @param {Json | Named} arriving
 * @returns {Arriving["clash"]}
 */
function clashOf(here, arriving) {
  if (!here) return "";
  const name = isCopyOf(String(here.name), String(arriving.name)) ? arriving.name : here.name;
  return withoutIdentities({ ...here, name }) === withoutIdentities(arriving) ? "same" : "differs";
}

/**
 * The roster's version of something in a backup.
 * @param {Kind} kind
 * @param {Named} value
 * @param {Set<string>} claimed the identities in the backup, which a namesake cannot take
 */
function twinHere(kind, value, claimed) {
  const same = roster[`${kind}s`].filter((each) => isCopyOf(each.name, value.name) && clashOf(each, value) === "same");
  const twin = twinOf(kind, value);
  const keptBeside = same.find((each) => !claimed.has(identityOf(each)));
  if (keptBeside && clashOf(twin, value) !== "same") return keptBeside;
  return twin && (identityOf(twin) === identityOf(value) || !claimed.has(identityOf(twin))) ? twin : undefined;
}

/**
 * What a backup holds, checked by the engine and set against what is here.
 * @param {unknown} data
 * @returns {Promise<RestoreDialog>}
 */
export async function previewBackup(data) {
  const { fighters, weapons, fights } = await upgradedBackup(
    readBackup(isJson(data) && data["ep2-melee"] === "damaged" ? asBackup(data) : data),
  );
  const rows = await askEngine("roster", { roster: { fighters, weapons } });
  /** @type {Arriving[]} */
  const arriving = [];
  for (const kind of /** @type {Kind[]} */ (["fighter", "weapon"])) {
    const values = kind === "fighter" ? fighters : weapons;
    const claimed = new Set(values.map(identityOf));
    for (const [index, value] of values.entries()) {
      const { hint = "", fault = "" } = rows[`${kind}s`][index] ?? {};
      const twin = twinHere(kind, value, claimed);
      arriving.push({ kind, name: value.name, hint, fault, value, twin, clash: clashOf(twin, value) });
    }
  }
  const here = await Promise.all(
    (await playableFights()).map(async ({ id, head }) => ({
      id,
      name: head.name,
      // A fight that was kept beside its twin has the backup's names for its characters only in its saved state.
      fights: await Promise.all([presentOf({ id, head }), stateAt(id, head.cursor)]).catch(() => []),
    })),
  );
  /** @type {(mine: (typeof here)[number], arriving: FightFile) => boolean} */
  const same = (mine, { name, fight }) =>
    isCopyOf(mine.name, name) && mine.fights.some((each) => clashOf(each, fight) === "same");
  // Fights can share a name. A fight here that matches one in the backup exactly is not offered for replacement.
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

/**
 * Give each arriving item a name that is free. An item that replaces its twin may take the twin's name.
 * @param {Arriving[]} arriving
 */
async function withFreeNames(arriving) {
  const taken = {
    fighter: roster.fighters.map((each) => each.name),
    weapon: roster.weapons.map((each) => each.name),
    fight: (await playableFights()).map((each) => each.head.name),
  };
  return arriving.map((each) => {
    const keepsName = each.replaces && (each.kind === "fight" || each.twin?.name === each.name);
    const name = keepsName || !isWanted(each) ? each.name : freeName(each.name, taken[each.kind]);
    taken[each.kind].push(name);
    return { ...each, name };
  });
}

/** @param {RestoreDialog} dialog */
export function restore(dialog) {
  inOrder(async () => {
    if (state.dialogs.at(-1) !== dialog) return;
    const named = await withFreeNames(dialog.arriving.filter(({ fault }) => !fault));
    const wanted = named.filter(isWanted);
    const fights = wanted.filter((each) => each.kind === "fight");
    const arriving = named
      .filter(({ kind }) => kind !== "fight")
      .map(({ kind, name, value, twin, replaces, clash }) => ({
        kind,
        name,
        value,
        twin,
        replaces,
        same: clash === "same",
      }));
    const backup = { arriving, fights: fights.map(({ value }) => value.fight) };
    const { changes, fights: tied } = await askEngine("restore", { roster, backup });
    const adding = fights.map(({ value, name }, place) => ({ ...value, name, fight: tied[place] ?? value.fight }));
    const deleting = fights.flatMap(({ replaces, twin }) => (replaces && twin !== undefined ? [twin] : []));
    const names =
      wanted.length > MOST_NAMED
        ? `${wanted.length} fighters, weapons and fights`
        : wanted.map(({ name }) => name).join(", ");
    const inPlaceOfOpen = fights.findIndex(({ replaces, twin }) => replaces && twin === openFight.id);
    const toOpen = inPlaceOfOpen < 0 && !state.view?.rows.length ? 0 : inPlaceOfOpen;
    const tap = await carryOutTap({
      changes,
      mark: dialog.mark,
      adding,
      deleting,
      from: fights[toOpen] && openFight.id,
      done: `Imported ${names}.`,
    });
    update({ dialogs: [] });
    const opened = tap.fights.filter(({ made }) => made)[toOpen];
    if (opened) await switchTo(opened.id);
    offerUndo(tap);
  });
}

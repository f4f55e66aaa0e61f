// The main menu, a saved fight's menu, and naming a fight.

import { inOrder } from "../base/queue.js";
import { goTo, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import {
  changeFight,
  DAYS_KEPT_DELETED,
  deleteFight,
  duplicateFight,
  eraseFight,
  eraseForGood,
  newFight,
  nextFightName,
  switchTo,
} from "../fight/library.js";
import { startSample } from "../fight/play.js";
import { downloadAside } from "../fight/recovery.js";
import { openFight } from "../fight/timeline.js";
import { withdrawUndo } from "../fight/undo.js";
import { backUp, exportScenario, sendFight } from "../roster/backups.js";
import { openImport } from "../roster/importing.js";
import { bringBack, eraseKept } from "../roster/roster.js";
import { showShelves } from "../roster/shelves.js";
import { roster } from "../storage/roster.js";
import { showMenu } from "./menus.js";
import { askForNextFight } from "./next-fight.js";
import { openOneAttack } from "./one-attack.js";
import { tableItems } from "./table.js";

/** @import { Head, Kept, Menu, MenuItem, NameDialog, SavedFight } from "../types" */

/** @param {() => unknown} work */
const closing = (work) => () => {
  update({ dialogs: [] });
  inOrder(work);
};

/** @param {() => Promise<void>} erase */
const erasing = (erase) => ({
  label: "Delete for good",
  hint: "cannot be undone",
  run: closing(() => erase().then(withdrawUndo)),
});

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {MenuItem[]} items
 */
function showItems(title, subtitle, items) {
  showMenu(() => ({ title, subtitle, facts: [], tags: [], notes: "", groups: [{ label: "", items }] }));
}

export function showFights() {
  showShelves({ shelf: "fights", query: "" });
  goTo("roster");
  update({ dialogs: [] });
}

/** @param {string} id */
export function goToFight(id) {
  inOrder(async () => {
    goTo("fight");
    await (id === openFight.id && !state.unopened ? update({ dialogs: [] }) : switchTo(id));
  });
}

export function askForNewFight() {
  inOrder(async () => {
    /** @param {string} name */
    const save = async (name) => {
      await newFight(name);
      showShelves({ shelf: "own", query: "" });
      goTo("roster");
    };
    update({
      dialogs: [{ kind: "name", title: "New fight", verb: "Add its fighters", text: await nextFightName(), save }],
    });
  });
}

/** @param {{ id: string, head: Head }} saved */
function renaming({ id, head: { name: text } }) {
  const save = (/** @type {string} */ name) => changeFight(id, { name });
  return {
    label: "Rename",
    run: () => update({ dialogs: [{ kind: "name", title: "Rename", verb: "Save", text, save }] }),
  };
}

/**
 * @param {{ id: string, head: Head }} saved
 * @returns {MenuItem[]}
 */
const exporting = (saved) => [
  { label: "Send as a file", hint: "with its log", run: () => sendFight(saved) },
  { label: "Export a scenario", hint: "for ep2-melee", run: () => exportScenario(saved) },
];

/** @param {SavedFight} saved */
export function openFightMenu(saved) {
  const items = [
    { label: "Open", run: () => goToFight(saved.id) },
    renaming(saved),
    { label: "Duplicate", run: closing(() => duplicateFight(saved)) },
    { label: "Delete", hint: "can be undone", run: closing(() => deleteFight(saved)) },
    ...exporting(saved),
  ];
  showItems(saved.head.name, "", items);
}

/** @param {SavedFight} saved */
export function openDeletedMenu({ id, head: { name } }) {
  showItems(name, `Deleted, and kept for ${DAYS_KEPT_DELETED} days`, [
    { label: "Bring back", run: closing(() => changeFight(id, { deleted: 0 })) },
    erasing(() => eraseFight(id)),
  ]);
}

/**
 * @param {string} key
 * @param {Kept} record
 */
export function openDeletedKeptMenu(key, record) {
  showItems(record.value.name, `Deleted, and kept for ${DAYS_KEPT_DELETED} days`, [
    { label: "Bring back", run: closing(() => bringBack(key, record)) },
    erasing(() => eraseKept([key])),
  ]);
}

/** @param {{ key: string, name: string }} aside */
export function openAsideMenu({ key, name }) {
  showItems(name, "A damaged save. Once repaired, its file can be imported.", [
    { label: "Download", run: closing(() => downloadAside(key)) },
    erasing(() => eraseForGood([key])),
  ]);
}

/** The ways for a player to bring their character in. A fight of one is shown as their card. */
export function playOneCharacter() {
  const sheet = { label: "Import my sheet", hint: "a PDF, a file or a paste", run: openImport };
  const typed = { label: "Type them in", hint: "a few figures", draft: { do: "edit" } };
  const kept = { label: "From the roster", run: () => update({ dialogs: [], tab: "roster" }) };
  showItems("Play my character", "The GM does not need the app", [
    sheet,
    typed,
    ...(roster.fighters.length ? [kept] : []),
  ]);
}

export function openMainMenu() {
  const sample = async () => {
    await newFight("Sample fight");
    goTo("fight");
    await startSample();
  };
  const make = async () => {
    /** @type {Menu} */
    const menu = await askEngine("menu", { fight: openFight.now });
    const { id, head } = openFight;
    const saved = { id, head };
    const fighting = Boolean(state.view?.rows.length);
    const own = [
      ...(head.left ? [] : menu.groups),
      { label: "Name and files", folded: true, items: [renaming(saved), ...(fighting ? exporting(saved) : [])] },
    ];
    const fights = [
      ...(fighting ? [{ label: "Next fight", hint: "carry wounds or heal", run: askForNextFight }] : []),
      { label: "New fight", hint: "this one is kept", run: askForNewFight },
      { label: "One attack", hint: "nothing is saved", run: openOneAttack },
      { label: "Saved fights", run: showFights },
      { label: "Back up", hint: "roster and fights", run: backUp },
    ];
    const sources = [
      { label: "Import", hint: "a paste or a file", run: openImport },
      { label: "Sample fight", run: closing(sample) },
    ];
    return {
      ...menu,
      subtitle: head.revision ? head.name : "",
      groups: [
        ...(state.unopened ? [] : own),
        { label: "For the players", items: tableItems() },
        { label: "All fights", items: fights },
        { label: "Bring in", folded: fighting, items: sources },
      ],
    };
  };
  showMenu(make, { main: true });
}

/** @param {NameDialog} dialog */
export function saveName(dialog) {
  inOrder(async () => {
    if (state.dialogs.at(-1) !== dialog) return;
    if (!dialog.text.trim()) throw new Error("A fight needs a name.");
    await dialog.save(dialog.text.trim());
    update({ dialogs: state.dialogs.filter((each) => each !== dialog) });
  });
}

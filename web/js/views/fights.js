// The main menu, a saved fight's menu, and naming a fight.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { backUp, exportScenario, sendFight } from "../backups.js";
import { askEngine } from "../engine.js";
import {
  changeFight,
  DAYS_KEPT_DELETED,
  deleteFight,
  duplicateFight,
  eraseFight,
  eraseForGood,
  newFight,
  nextFightName,
  preparedFights,
  switchTo,
} from "../fights.js";
import { openForm } from "../forms.js";
import { openImport } from "../importing.js";
import { showMenu } from "../menus.js";
import { goTo } from "../navigation.js";
import { downloadAside } from "../recovery.js";
import { showShelves } from "../shelves.js";
import { inOrder, state, update } from "../state.js";
import { fight, fightId, head } from "../timeline.js";
import { startSample } from "./welcome.js";

/** @import { Head, Intent, Menu, NameDialog, SavedFight } from "../types" */

const LONGEST_NAME = 200;

/** @param {() => unknown} work */
const closing = (work) => () => {
  update({ dialogs: [] });
  inOrder(work);
};

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {Intent[]} items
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
export function play(id) {
  inOrder(async () => {
    goTo("fight");
    await (id === fightId && !state.unopened ? update({ dialogs: [] }) : switchTo(id));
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
 * @returns {Intent[]}
 */
const exporting = (saved) => [
  { label: "Send as a file", hint: "with its log", run: () => sendFight(saved) },
  { label: "Export a scenario", hint: "for ep2-melee", run: () => exportScenario(saved) },
];

/** @param {SavedFight} saved */
export function openFightMenu(saved) {
  const items = [
    { label: "Open", run: () => play(saved.id) },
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
    { label: "Delete for good", hint: "cannot be undone", run: closing(() => eraseFight(id)) },
  ]);
}

/** @param {{ key: string, name: string }} aside */
export function openAsideMenu({ key, name }) {
  showItems(name, "A damaged save. Once repaired, its file can be imported.", [
    { label: "Download", run: closing(() => downloadAside(key)) },
    { label: "Delete for good", hint: "cannot be undone", run: closing(() => eraseForGood([key])) },
  ]);
}

export function openMainMenu() {
  const moveOn = async () =>
    openForm({ do: "next-fight", name: await nextFightName(), prepared: await preparedFights() });
  const sample = async () => {
    await newFight("Sample fight");
    goTo("fight");
    await startSample();
  };
  const make = async () => {
    /** @type {Menu} */
    const menu = await askEngine("menu", { fight });
    const saved = { id: fightId, head };
    const fighting = Boolean(state.view?.rows.length);
    const own = menu.groups.map((group) => ({
      ...group,
      items: [...group.items, renaming(saved), ...(fighting ? exporting(saved) : [])],
    }));
    const fights = [
      ...(fighting ? [{ label: "Next fight", hint: "carry wounds or heal", run: () => inOrder(moveOn) }] : []),
      { label: "New fight", hint: "this one is kept", run: askForNewFight },
      { label: "Saved fights", run: showFights },
      { label: "Sample fight", run: closing(sample) },
      { label: "Back up", hint: "roster and fights", run: backUp },
      { label: "Import", hint: "a paste or a file", run: openImport },
    ];
    return {
      ...menu,
      subtitle: head.revision ? head.name : "",
      groups: [...(state.unopened ? [] : own), { label: "All fights", items: fights }],
    };
  };
  showMenu(make, { main: true });
}

/**
 * @param {NameDialog} dialog
 * @returns {import("./parts.js").Layout}
 */
export function nameDialog(dialog) {
  /** @param {Event} event */
  const onInput = ({ target }) => {
    dialog.text = /** @type {HTMLInputElement} */ (target).value;
  };
  const save = () =>
    inOrder(async () => {
      if (state.dialogs.at(-1) !== dialog) return;
      if (!dialog.text.trim()) throw new Error("A fight needs a name.");
      await dialog.save(dialog.text.trim());
      update({ dialogs: state.dialogs.filter((each) => each !== dialog) });
    });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => event.key === "Enter" && !event.isComposing && save();
  /** @param {Event} event */
  const selectAll = ({ target }) => /** @type {HTMLInputElement} */ (target).select();
  return {
    title: dialog.title,
    body: html`<label class="field"><span>Name of the fight</span>
      <input maxlength=${LONGEST_NAME} autocomplete="off" data-first .value=${live(dialog.text)} @input=${onInput} @keydown=${onKey} @focus=${selectAll}>
    </label>`,
    footer: html`<button type="button" class="button primary" @click=${save}>${dialog.verb}</button>`,
  };
}

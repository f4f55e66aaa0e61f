// The Roster tab: the GM's own fighters and fights, and the book's threats, morphs and gear, under one search.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { state } from "../base/state.js";
import { take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { backUp } from "../roster/backups.js";
import { openImport } from "../roster/importing.js";
import { showShelves } from "../roster/shelves.js";
import { identityOf, kindOf } from "../storage/roster.js";
import {
  askForNewFight,
  goToFight,
  openAsideMenu,
  openDeletedKeptMenu,
  openDeletedMenu,
  openFightMenu,
} from "../ui/fight-menus.js";
import { openForm } from "../ui/forms.js";
import { addCopy, follow } from "../ui/menus.js";
import { found } from "../ui/search.js";
import { grouped, icon, iconButton, searchBox } from "./parts.js";
import { failed, readiness } from "./welcome.js";

/** @import { Kept, Listing, MenuItem, Named, SavedFight, Shelves } from "../types" */
/** @typedef {Listing & MenuItem & { beside?: unknown, tag?: string }} Shown */

const SHELVES = { own: "Yours", threats: "Threats", morphs: "Morphs", gear: "Gear", fights: "Fights" };
const MOST_NAMED = 6;

/** @param {Listing & { value: Named }} row */
function ownFighter({ value, ...row }) {
  const here = value.pattern ? [] : (state.view?.rows ?? []);
  const add = () => (value.pattern ? addCopy(identityOf(value)) : take({ do: "join", fighters: [value] }));
  const beside = here.some(({ name, identity }) => identity === identityOf(value) || name === value.name)
    ? html`<span class="present" role="img" aria-label="In the fight">${icon("check")}</span>`
    : iconButton("plus", `Add ${row.label} to the fight`, add);
  return { ...row, beside: openFight.head.left ? nothing : beside };
}

/** @param {[string, Kept]} deleted */
function deletedRow([key, record]) {
  const hint = kindOf(key) === "fighter" ? "A fighter" : "A weapon";
  return { label: record.value.name, hint, group: "Deleted", run: () => openDeletedKeptMenu(key, record) };
}

/** @param {NonNullable<Shelves["fights"]>[number]} saved */
function savedFight(saved) {
  const { id, head, fault, fighters } = saved;
  const more = fighters.length > MOST_NAMED ? ` and ${fighters.length - MOST_NAMED} more` : "";
  const hint = fault || fighters.slice(0, MOST_NAMED).join(", ") + more || "Nobody in it yet";
  if (head.deleted) return { label: head.name, hint, group: "Deleted", run: () => openDeletedMenu(saved) };
  const beside = fault ? nothing : iconButton("more", `More for ${head.name}`, () => openFightMenu(saved));
  return {
    label: head.name,
    hint,
    group: head.left ? "Left behind" : "Your fights",
    tag: id === openFight.id ? "Open now" : "",
    beside,
    run: () => goToFight(id),
  };
}

/**
 * @param {string} shelf
 * @returns {Shown[] | undefined} nothing, until it has been listed
 */
function rowsOf(shelf) {
  const { own, book, fights, asides = [] } = state.shelves;
  if (shelf === "own") {
    const weapons = own?.weapons.map((row) => ({ ...row, group: "Your weapons" })) ?? [];
    const people = [...(own?.fighters ?? [])].sort(
      (a, b) => Number(a.value.pattern ?? 0) - Number(b.value.pattern ?? 0),
    );
    const live = [...people.map(ownFighter), ...weapons].filter((row) => !row.fault);
    return own && [...live, ...own.deleted.map(deletedRow)];
  }
  if (shelf !== "fights") return book?.[/** @type {keyof typeof book} */ (shelf)];
  const damaged = asides.map((each) => ({
    label: each.name,
    group: "Damaged, and set aside",
    run: () => openAsideMenu(each),
  }));
  const rank = (/** @type {SavedFight} */ { head }) => (head.deleted ? 2 : Number(Boolean(head.left)));
  return fights && [...[...fights].sort((a, b) => rank(a) - rank(b)).map(savedFight), ...damaged];
}

/** @param {Shown} row */
function listing(row) {
  return html`<button type="button" class="listing" @click=${() => follow(row)}>
      <span><b>${row.label}</b> ${row.hurt ? html`<span class="tag grave">${row.hurt}</span>` : nothing}
        ${row.tag ? html`<span class="tag calm">${row.tag}</span>` : nothing}</span>
      <small>${row.hint}</small>
    </button>
    ${row.beside ?? nothing}`;
}

const newWeapon = () =>
  html`<button type="button" class="add" @click=${() => openForm({ do: "weapon" })}>${icon("plus")} A weapon of your own</button>`;

function emptyRoster() {
  return html`<div class="empty">
    <p><b>Nobody is in your roster yet</b></p>
    <p>Import your players’ characters, or enter them by hand. They stay here from one fight to the next.</p>
    <button type="button" class="link" @click=${() => showShelves({ shelf: "threats" })}>Pick NPCs from the book ${icon("forward")}</button>
  </div>`;
}

function shelfView() {
  const { shelf, query } = state.shelves;
  const lists = (query.trim() ? Object.keys(SHELVES) : [shelf]).map(rowsOf);
  const rows = found(
    lists.flatMap((list) => list ?? []),
    query,
  );
  if (!rows.length && lists.includes(undefined)) return state.engine === "ready" ? nothing : readiness();
  if (query.trim())
    return rows.length ? grouped(rows, listing) : html`<p class="empty" role="status">Nothing matches that.</p>`;
  if (shelf === "fights" && !rows.length)
    return html`<p class="empty">Fights are saved as you play, and can be prepared ahead.</p>`;
  return html`${shelf === "gear" ? newWeapon() : nothing} ${rows.length ? grouped(rows, listing) : emptyRoster()}
    ${shelf === "own" && rows.length ? newWeapon() : nothing}`;
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => void} run
 */
const button = (symbol, label, run, primary = false) =>
  html`<button type="button" class=${primary ? "button primary" : "button"} @click=${run}>${icon(symbol)} ${label}</button>`;

export function rosterPane() {
  if (state.failure) return failed(state.failure);
  const { shelf, query } = state.shelves;
  const shelves = Object.entries(SHELVES).map(
    ([name, label]) =>
      html`<button type="button" aria-pressed=${name === shelf && !query} @click=${() => showShelves({ shelf: name, query: "" })}>${label}</button>`,
  );
  const actions =
    shelf === "fights"
      ? [button("share", "Back up", backUp), button("plus", "New fight", askForNewFight, true)]
      : [button("import", "Import", openImport), button("plus", "New fighter", () => openForm({ do: "edit" }), true)];
  const rows = guard([state.shelves, state.view, state.engine, state.download], shelfView);
  return html`<h2 class="unseen">Roster</h2>
    ${searchBox("Search your roster and the book", query, (typed) => showShelves({ query: typed }))}
    <div class="segments" role="group" aria-label="Shelves">${shelves}</div>
    ${keyed(`${shelf}/${query}`, html`<div class="scroll shelf">${rows}</div>`)}
    <div class="action-bar"><div class="buttons">${actions}</div></div>`;
}

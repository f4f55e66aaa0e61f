// Small pieces that several views share.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { stack, state, update } from "../base/state.js";
import { replayWith } from "../fight/play.js";
import { openForm } from "../ui/forms.js";
import { icon, tagList } from "./marks.js";

/** @import { Figure, Offer, Part, Row } from "../types" */

/**
 * A dialog, as its view lays it out.
 * @typedef {object} Layout
 * @property {string} title
 * @property {unknown} [subtitle]
 * @property {unknown} [action] a button beside the title
 * @property {unknown} body
 * @property {unknown} [footer]
 * @property {() => void} [back]
 * @property {boolean} [tall] whether it keeps its full height, so that controls stay put as its content changes
 */

export { icon, tagList };

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} onClick
 */
export const iconButton = (name, label, onClick) =>
  html`<button type="button" class="icon-button" aria-label=${label} @click=${onClick}>${icon(name)}</button>`;

/** @param {Row} row */
const cells = (row) => html`<span>${row.label}</span> <b>${row.value}</b>`;

/** @param {Row[]} rows */
const showRules = (rows) => stack({ kind: "rule", rules: [...new Set(rows.map((row) => row.rule))] });

/**
 * Itemized arithmetic, with room for each row to open the rule behind it.
 * @param {Row[]} rows
 */
export function linkedRows(rows) {
  /** @param {Row} row */
  const item = (row) => {
    /** @param {Event} event */
    const open = (event) => {
      event.preventDefault();
      showRules([row]);
    };
    return html`<li><a class="item" href="#rule-${row.rule}" @click=${open}>${cells(row)}</a></li>`;
  };
  return html`<ul>${rows.map(item)}</ul>`;
}

/**
 * An itemized target number in little room. One tap opens the rules behind all of its rows.
 * @param {Row[]} rows
 * @param {unknown} [heading]
 */
export function testCard(rows, heading = nothing) {
  return html`<button type="button" class="test-card" @click=${() => showRules(rows)}>
    ${heading} ${rows.map((row) => html`<span class="item">${cells(row)}</span> `)}
  </button>`;
}

/**
 * A line to read aloud. A long one is a list, under its lead.
 * @param {Part} part
 */
export function lineView({ line, sentences }) {
  if (!sentences) return line ? html`<p class="aloud">${line}</p>` : nothing;
  const [lead, ...rest] = sentences;
  return html`<div class="aloud">${lead} <ul class="news">${rest.map((each) => html`<li>${each}</li> `)}</ul></div>`;
}

/**
 * What is for the GM alone.
 * @param {Part} part
 */
export function asidesView({ asides, initiative }) {
  const counts = initiative?.map(
    ({ who, roll, count }) => html`<li><b>${count}</b> <span>${who}</span> <small>rolled ${roll}</small></li>`,
  );
  const said = asides.map((aside) => html`<p class="aside">${aside}</p>`);
  if (!counts) return said;
  // Initiative brings a reminder of each trait in the party, which would bury the order.
  return html`<ol class="counts" aria-label="Initiative">${counts}</ol>
    ${said.length > 1 ? html`<details><summary>${said.length} reminders ${icon("down")}</summary>${said}</details>` : said}`;
}

/** @param {Offer[]} offers */
export function offerList(offers) {
  /** @param {Offer} offer */
  const item = (offer) =>
    html`<button type="button" class="offer" @click=${() => replayWith(offer)}>
      <span>${offer.label}</span> <small>${offer.cost}</small>
    </button>`;
  return offers.length ? html`<div class="offers">${offers.map(item)}</div>` : nothing;
}

/**
 * Why something is refused, with the way to correct the state behind it.
 * @param {string} reason
 * @param {unknown} who
 */
export function refusal(reason, who) {
  return html`<p class="notice" role="note">
    <span>${reason}</span>
    ${who ? html`<button type="button" class="link" @click=${() => openForm({ do: "edit", by: who, now: true })}>Wrong? Fix it</button>` : nothing}
  </p>`;
}

export function toastView() {
  const { toast } = state;
  if (!toast) return nothing;
  const dismiss = () => update({ toast: null });
  return html`<p class="toast" @click=${dismiss}><span>${toast.text}</span>
    ${toast.action ? html`<button type="button" class="link" @click=${toast.action.run}>${toast.action.label}</button>` : nothing}
  </p>`;
}

/** @param {Figure[]} figures */
export function figureLine(figures) {
  const items = figures.map(({ label, value }) => html`<span>${label} <b>${value}</b></span> `);
  return html`<span class="odds-line">${items}</span>`;
}

/** @param {Figure[]} facts */
export function factList(facts) {
  return html`<dl class="facts">${facts.map(({ label, value }) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/**
 * @param {string} label
 * @param {string} query
 * @param {(query: string) => void} onQuery
 */
export function searchBox(label, query, onQuery) {
  /** @param {Event} event */
  const onInput = ({ target }) => onQuery(/** @type {HTMLInputElement} */ (target).value);
  return html`<div class="search">${icon("search")}
    <input type="search" aria-label=${label} placeholder=${label} autocomplete="off" autocapitalize="off" spellcheck="false"
      .value=${live(query)} @input=${onInput}>
  </div>`;
}

/**
 * Rows under the headings of their groups, which follow one another.
 * @template {{ group?: string }} T
 * @param {T[]} rows
 * @param {(row: T) => unknown} draw
 */
export function grouped(rows, draw) {
  return [...new Set(rows.map((row) => row.group))].map(
    (group) =>
      html`${group ? html`<h3 class="shelf-heading">${group}</h3>` : nothing}
        <ul class="listings">${rows.filter((row) => row.group === group).map((row) => html`<li>${draw(row)}</li>`)}</ul>`,
  );
}

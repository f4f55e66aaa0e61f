// What the players' window shows: the order, the map and the last result, or why there is nothing to show.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { shapeOf } from "../views/map-drawing.js";
import "../views/map-element.js";
import { icon, tagList } from "../views/marks.js";

/** @import { MapView, OwnFigures, TableRow, TableView } from "../types" */
/** @typedef {TableView | keyof typeof NOTICES} Showing */

const NOTICES = {
  waiting: ["The table", "Looking for the GM’s window…"],
  alone: [
    "No GM’s window is open",
    "Open EP2 Melee in another window of this browser, and choose Show the table in its menu. This one cannot follow another device.",
  ],
  covered: ["One moment", "The GM is setting the scene."],
  empty: ["No fight yet", "The fighters appear here as the GM adds them."],
};

/** @param {OwnFigures} figures */
function ownFigures({ damage, durability, wounds, pools, tags }) {
  const wounded = html`<span class="tag grave">${wounds} ${wounds === 1 ? "wound" : "wounds"}</span>`;
  return html`<span class="taken"><b>${damage}</b>/${durability}<span class="unseen"> damage</span></span>
    <svg class="gauge" aria-hidden="true"><rect height="100%" width="${100 * Math.min(1, damage / durability)}%"></rect></svg>
    <p class="own">
      ${wounds ? wounded : nothing} ${tagList(tags)}
      ${pools.map(({ label, value }) => html`<span class="points">${label} <b>${value}</b></span> `)}
    </p>`;
}

/** @param {TableRow} row */
function seat({ name, badge, color, current, done, health, figures }) {
  return html`<li class="seat" data-color=${color ?? nothing} data-health=${health} ?data-done=${done} aria-current=${current}>
    <svg class="token" viewBox="-12 -12 24 24" aria-hidden="true">
      ${shapeOf(color)}<text class="letters-${[...badge].length}">${badge}</text>
    </svg>
    <b class="called">${name}</b>
    ${figures ? ownFigures(figures) : html`<span class="looks">${health}</span>`}
  </li>`;
}

/** @param {MapView} map */
const mapView = (map) =>
  html`<fight-map .scene=${guard([map], () => ({ ...map, kind: "replay", label: "Where everyone stands" }))}></fight-map>`;

function fullScreenButton() {
  if (!document.fullscreenEnabled || document.fullscreenElement) return nothing;
  const fill = () => document.documentElement.requestFullscreen();
  return html`<button type="button" class="icon-button" aria-label="Full screen" title="Full screen" @click=${fill}>${icon("enlarge")}</button>`;
}

/** @param {string[]} words */
const notice = ([title, text]) =>
  html`<div class="pause" role="status"><h1>${title}</h1><p>${text}</p></div> ${fullScreenButton()}`;

/** @param {Showing} showing */
export function tableView(showing) {
  if (typeof showing === "string") return notice(NOTICES[showing]);
  const { turn, rows, map, result } = showing;
  if (!rows.length) return notice(NOTICES.empty);
  const up = rows.find((row) => row.current);
  return html`<div class="heading" aria-live="polite">
      <h1 data-color=${up?.color ?? nothing}>${up ? html`<b>${up.name}</b> is up` : "The fight"}</h1>
      <p>Turn ${turn}</p>
    </div>
    ${fullScreenButton()}
    <div class="field-of-play">
      <section class="order" aria-label="The order" tabindex="0" data-fits><ol>${rows.map(seat)}</ol></section>
      ${map ? mapView(map) : nothing}
    </div>
    <section class="last-result" aria-label="The last result" aria-live="polite" data-fits>
      <p>${result.map((line) => html`<span>${line}</span> `)}</p>
    </section>`;
}

// The card of someone who plays one character, below their row.

import { html, nothing } from "lit-html";
import { take } from "../fight/play.js";
import { follow } from "../ui/menus.js";
import { menuItem } from "./menu.js";
import { factList } from "./parts.js";

/** @import { Card, PoolView } from "../types" */

/** @param {PoolView} pool */
function poolButton({ label, left, size, step }) {
  return html`<button type="button" class="pool-point" ?disabled=${!left} @click=${() => take(step)}>
    <span><span class="unseen">Spend 1</span> ${label}</span> <span><b>${left}</b>/${size}<span class="unseen"> left</span></span>
  </button>`;
}

/** @param {Card} card */
export function cardFigures({ facts, supplies, pools }) {
  return html`${factList(facts)} ${supplies.length ? html`<div class="supplies">${factList(supplies)}</div>` : nothing}
    ${pools.length ? html`<section><h2>Pools <small>Tap to spend a point on anything else</small></h2><div class="pool-points">${pools.map(poolButton)}</div></section>` : nothing}`;
}

/** @param {Card} card */
export const cardActions = ({ groups }) =>
  groups.map(
    ({ label, items }) =>
      html`<section><h2>${label}</h2><div class="menu-items">${items.map(menuItem)}</div></section>`,
  );

/**
 * What the other side does to them.
 * @param {Card} card
 */
export const cardButtons = ({ defend, take_hit }) =>
  [defend, take_hit].map(
    (intent) => html`<button type="button" class="button" @click=${() => follow(intent)}>${intent.label}</button>`,
  );

// Under the answer, what it takes as given: the starting distance and the orders. Each line unfolds its controls.

import { html, nothing } from "lit-html";
import { state } from "../base/state.js";
import { togglePanel } from "../odds/line-up.js";
import { giveOrders } from "../odds/orders.js";
import { controlGrid } from "./controls.js";
import { icon } from "./parts.js";

/** @import { Editing, Terms } from "../types" */
/** @typedef {{ panel: "orders" | "distances", name: string, terms?: Terms | null, more?: () => unknown }} Line */

/**
 * @param {Editing} form
 * @param {Line[]} lines
 */
export function termsCard(form, lines) {
  const shown = lines.filter(({ terms }) => terms);
  const open = shown.find(({ panel }) => panel === state.wins.panel);
  /** @param {Line} line */
  const button = (line) =>
    html`<button type="button" class=${line.panel} aria-expanded=${line === open} @click=${() => togglePanel(line.panel)}>
      <span><span class="unseen">${line.name}</span> ${line.terms?.line}</span> ${icon("down")}
    </button>`;
  if (!shown.length) return nothing;
  return html`<div class="card terms">
    <div class="terms-lines">${shown.map(button)}</div>
    ${open?.terms ? html`<div class="terms-panel ${open.panel}">${controlGrid(form, open.terms.controls)} ${open.more?.()}</div>` : nothing}
  </div>`;
}

/**
 * @param {Terms | null} [terms]
 * @returns {Line}
 */
export const ordersLine = (terms) => ({ panel: "orders", name: "Orders", terms });

export const fightOrders = () =>
  termsCard({ draft: {}, faults: [], edit: giveOrders }, [ordersLine(state.wins.orders)]);

// The frame around the panes: the top bar and the tabs.

import { html, nothing } from "lit-html";
import { goTo, state } from "../base/state.js";
import { openFight } from "../fight/timeline.js";
import { arrow } from "../fight/undo.js";
import { openMainMenu } from "../ui/fight-menus.js";
import { icon, iconButton } from "./parts.js";

const TABS = [
  { tab: "fight", label: "Fight", symbol: "blade" },
  { tab: "roster", label: "Roster", symbol: "people" },
  { tab: "odds", label: "Odds", symbol: "chart" },
  { tab: "log", label: "Log", symbol: "log" },
  { tab: "rules", label: "Rules", symbol: "book" },
];

/**
 * @param {string} name
 * @param {number} steps
 */
export function travelButton(name, steps) {
  const { label = name, run } = arrow(steps) ?? {};
  return html`<button type="button" class="icon-button" data-repeats="undo" aria-label=${label} title=${label} ?disabled=${!run}
    aria-keyshortcuts=${steps < 0 ? "U" : "Y"}
    @click=${run}>${icon(steps < 0 ? "undo" : "redo")}</button>`;
}

export function topBar() {
  const { view } = state;
  const fighting = view?.rows.length;
  const starting = state.engine === "starting" && fighting;
  return html`
    <h1>${openFight.head.left ? "Left behind" : fighting ? `Turn ${view.turn}` : "EP2 Melee"}</h1>
    ${view?.environment ? html`<span class="tag plain">${view.environment}</span>` : nothing}
    <span class="fight-name"><bdi>${openFight.head.revision && !starting ? openFight.head.name : nothing}</bdi></span>
    <span class="status" role="status">${starting ? html`<i class="spinner"></i> ${state.waiting ? "Waiting" : "Starting"}` : nothing}</span>
    ${travelButton("Undo", -1)} ${travelButton("Redo", 1)} ${iconButton("menu", "Menu", openMainMenu)}`;
}

export function tabBar() {
  return TABS.map(
    ({ tab, label, symbol }) =>
      html`<button type="button" data-tab=${tab} aria-current=${state.tab === tab ? "page" : "false"} @click=${() => goTo(tab)}>
        ${icon(symbol)} ${label}
        ${tab === "fight" && state.tab === "roster" && state.view?.rows.length ? html`<b class="badge" aria-hidden="true">${state.view.rows.length}</b>` : nothing}
      </button>`,
  );
}

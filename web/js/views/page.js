// The frame around the panes: the top bar, banners and tabs.

import { html, nothing, render } from "lit-html";
import { goTo } from "../navigation.js";
import { applyUpdate } from "../offline.js";
import { undoOrRedo } from "../play.js";
import { openMenu } from "../sheets.js";
import { element } from "../site.js";
import { state } from "../state.js";
import { canTravel } from "../timeline.js";
import { fightPane } from "./fight.js";
import { logPane } from "./log.js";
import { oddsPane } from "./odds.js";
import { icon, iconButton, toastView } from "./parts.js";
import { paintSheet } from "./sheet.js";

const TABS = [
  { tab: "fight", label: "Fight", symbol: "blade" },
  { tab: "odds", label: "Odds", symbol: "chart" },
  { tab: "log", label: "Log", symbol: "log" },
  { tab: "rules", label: "Rules", symbol: "book" },
];

/**
 * @param {string} label
 * @param {number} steps
 */
function travelButton(label, steps) {
  return html`<button type="button" class="icon-button" data-repeats="undo" aria-label=${label} ?disabled=${!canTravel(steps)}
    @click=${() => undoOrRedo(steps)}>${icon(label.toLowerCase())}</button>`;
}

function topBar() {
  const { view } = state;
  const fighting = view?.rows.length;
  const starting = state.engine === "starting" && fighting;
  return html`
    <h1>${fighting ? `Turn ${view.turn}` : "EP2 Melee"}</h1>
    ${view?.environment ? html`<span class="tag plain">${view.environment}</span>` : nothing}
    <span class="status" role="status">${starting ? html`<i class="spinner"></i> ${state.waiting ? "Waiting" : "Starting"}` : nothing}</span>
    ${travelButton("Undo", -1)} ${travelButton("Redo", 1)} ${iconButton("menu", "Menu", () => openMenu(null))}`;
}

function banners() {
  const { saveFailure } = state;
  // During a fight, a toast takes the place of the last action instead.
  const floating = state.tab !== "fight" || !state.view?.rows.length || state.failure;
  return html`
    ${saveFailure ? html`<p class="notice grave" role="alert">This fight is not being saved (${saveFailure}). Keep the page open.</p>` : nothing}
    ${
      state.updateWaiting
        ? html`<p class="notice calm"><span>A new version is ready.</span>
            <button type="button" class="link" @click=${applyUpdate}>Update</button></p>`
        : nothing
    }
    ${floating ? toastView() : nothing}`;
}

function tabs() {
  return TABS.map(
    ({ tab, label, symbol }) =>
      html`<button type="button" data-tab=${tab} aria-current=${state.tab === tab ? "page" : "false"} @click=${() => goTo(tab)}>
        ${icon(symbol)} ${label}
      </button>`,
  );
}

/** @type {string | null} */
let scrolledTo = null;

export function paint() {
  document.body.dataset.tab = state.tab;
  document.body.toggleAttribute("data-waiting", state.waiting);
  render(topBar(), element("top"));
  render(banners(), element("banners"));
  render(fightPane(), element("fight"));
  render(oddsPane(), element("odds-pane"));
  render(logPane(), element("log-pane"));
  render(tabs(), element("tabs"));
  render(state.toast?.text ?? state.log[0]?.headline ?? "", element("announcer"));
  paintSheet();
  if (state.selected !== scrolledTo)
    element("fight").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  scrolledTo = state.selected;
}

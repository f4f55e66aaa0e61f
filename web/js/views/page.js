// The frame around the panes: the top bar, banners and tabs.

import { html, nothing, render } from "lit-html";
import { goTo } from "../navigation.js";
import { undoOrRedo } from "../play.js";
import { rosterUndo } from "../roster.js";
import { element } from "../site.js";
import { state } from "../state.js";
import { stillStays } from "../still.js";
import { canTravel, head } from "../timeline.js";
import { banners } from "./banners.js";
import { paintDialog } from "./dialog.js";
import { fightPane } from "./fight.js";
import { openMainMenu } from "./fights.js";
import { logPane } from "./log.js";
import { oddsPane } from "./odds.js";
import { icon, iconButton } from "./parts.js";
import { rosterPane } from "./roster.js";

const TABS = [
  { tab: "fight", label: "Fight", symbol: "blade" },
  { tab: "roster", label: "Roster", symbol: "people" },
  { tab: "odds", label: "Odds", symbol: "chart" },
  { tab: "log", label: "Log", symbol: "log" },
  { tab: "rules", label: "Rules", symbol: "book" },
];

/**
 * @param {string} label
 * @param {number} steps
 */
function travelButton(label, steps) {
  const ofRoster = steps < 0 && state.tab === "roster" ? rosterUndo() : undefined;
  return html`<button type="button" class="icon-button" data-repeats="undo" aria-label=${label} ?disabled=${!ofRoster && !canTravel(steps)}
    @click=${ofRoster ?? (() => undoOrRedo(steps))}>${icon(label.toLowerCase())}</button>`;
}

function topBar() {
  const { view } = state;
  const fighting = view?.rows.length;
  const starting = state.engine === "starting" && fighting;
  return html`
    <h1>${fighting ? `Turn ${view.turn}` : "EP2 Melee"}</h1>
    ${view?.environment ? html`<span class="tag plain">${view.environment}</span>` : nothing}
    <span class="fight-name">${head.revision && !starting ? head.name : nothing}</span>
    <span class="status" role="status">${starting ? html`<i class="spinner"></i> ${state.waiting ? "Waiting" : "Starting"}` : nothing}</span>
    ${travelButton("Undo", -1)} ${travelButton("Redo", 1)} ${iconButton("menu", "Menu", openMainMenu)}`;
}

function tabs() {
  return TABS.map(
    ({ tab, label, symbol }) =>
      html`<button type="button" data-tab=${tab} aria-current=${state.tab === tab ? "page" : "false"} @click=${() => goTo(tab)}>
        ${icon(symbol)} ${label}
        ${tab === "fight" && state.tab === "roster" && state.view?.rows.length ? html`<b class="badge" aria-hidden="true">${state.view.rows.length}</b>` : nothing}
      </button>`,
  );
}

/** @type {string | null} */
let scrolledTo = null;
/** As in base.css. */
const wide = matchMedia("(min-width: 56rem)");
wide.addEventListener("change", paint);

const nextTask = new MessageChannel();
let due = false;
const paintIfDue = () => due && paint();
nextTask.port1.onmessage = paintIfDue;

/** One reply changes the state several times over, and is painted once. */
export function paintSoon() {
  document.body.dataset.tab = state.tab;
  if (state.waiting) document.body.toggleAttribute("data-waiting", true);
  if (due) return;
  due = true;
  nextTask.port2.postMessage(null);
  // After a touch, Chromium runs no task until it has drawn a frame, and this should be in it.
  requestAnimationFrame(paintIfDue);
}

export function paint() {
  due = false;
  if (stillStays()) return;
  render(topBar(), element("top"));
  render(banners(), element("banners"));
  render(fightPane(), element("fight"));
  render(oddsPane(), element("odds-pane"));
  // What is out of sight waits until it is shown.
  if (state.tab === "roster") render(rosterPane(), element("roster-pane"));
  if (state.tab === "log" || wide.matches) render(logPane(), element("log-pane"));
  render(tabs(), element("tabs"));
  render(state.toast?.text ?? state.log[0]?.headline ?? "", element("announcer"));
  paintDialog();
  if (state.selected !== scrolledTo)
    element("fight").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  scrolledTo = state.selected;
  document.body.toggleAttribute("data-waiting", state.waiting);
}

// The line-up: its two sides, and the buttons that open its searches.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { state } from "../base/state.js";
import {
  clearLineUp,
  copyTheFight,
  editLineUp,
  madeFight,
  openMadeFight,
  prepareFight,
  removePick,
  stepCount,
  togglePanel,
} from "../odds/line-up.js";
import { controlGrid } from "./controls.js";
import { icon, iconButton, tagList } from "./parts.js";
import { balanceCard, byDistance, reveal, suggestionsCard } from "./searches.js";
import { ordersLine, termsCard } from "./terms.js";
import { fates, verdict } from "./who-wins.js";

/** @import { Camp, Editing, Picked } from "../types" */

/**
 * @param {Picked} pick
 * @param {1 | -1} by
 */
function countButton(pick, by) {
  return html`<button type="button" class="icon-button" data-repeats="stepper" aria-label="${by < 0 ? "Fewer" : "More"}: ${pick.name}"
    ?disabled=${by > 0 && pick.count >= pick.most} @click=${() => stepCount(pick, by)}>${icon(by < 0 ? "minus" : "plus")}</button>`;
}

/**
 * @param {Editing} form
 * @param {Picked} pick
 */
function pickRow(form, pick) {
  const { name, hint, brings, count, open, fault } = pick;
  return html`<li class=${count ? "picked" : "picked left-out"}>
    <div class="picked-head">
      <button type="button" class="unfold" aria-expanded=${open} ?disabled=${!pick.hint} @click=${() => form.edit(pick.unfold)}>
        <span><b>${name}</b> ${icon("down")}</span> <small>${hint}</small>
      </button>
      ${count ? countButton(pick, -1) : iconButton("close", `Remove ${name}`, () => removePick(pick))}
      <b class="count">${count}</b> ${countButton(pick, 1)}
    </div>
    ${brings.length ? html`<p class="brings">${tagList(brings)}</p>` : nothing}
    ${open ? html`<div class="figures-of" ${ref(revealFigures)}>${controlGrid(form, pick.controls)}</div>` : nothing}
    ${fault ? html`<p class="notice grave" role="alert">${fault}</p>` : nothing}
  </li>`;
}

/**
 * @param {Editing} form
 * @param {Camp} camp
 */
function campCard(form, { label, color, picks, adder }) {
  return html`<section class="card camp" data-color=${color} aria-label=${label}>
    <h3>${label}</h3>
    ${picks.length ? html`<ul>${picks.map((pick) => pickRow(form, pick))}</ul>` : nothing}
    ${controlGrid(form, [adder])}
  </section>`;
}

const revealFigures = (/** @type {Element | undefined} */ figures) => reveal(figures?.parentElement ?? undefined);

/**
 * @param {"balance" | "suggestions"} panel
 * @param {string} label
 * @param {unknown} question without one, there is nothing to search for
 */
function panelButton(panel, label, question) {
  return html`<button type="button" class="button" aria-expanded=${Boolean(question) && state.wins.panel === panel}
    ?disabled=${!question} @click=${() => togglePanel(panel)}>${label} ${icon("down")}</button>`;
}

function startAgain() {
  const { error, lineUp } = state.wins;
  const isEmpty = !error && !lineUp?.camps.some(({ picks }) => picks.length);
  return html`<div class="start-again">
    ${state.view?.rows.length ? html`<button type="button" class="link" @click=${copyTheFight}>Copy this fight</button>` : nothing}
    ${isEmpty ? nothing : html`<button type="button" class="link" @click=${clearLineUp}>Clear the line-up</button>`}
  </div>`;
}

export function lineUpBody() {
  const { lineUp, draft, error, panel } = state.wins;
  if (error) return html`${verdict(`This line-up cannot be read: ${error}`)} ${startAgain()}`;
  if (!lineUp) return verdict();
  /** @type {Editing} */
  const form = { draft, faults: lineUp.errors.map(({ path }) => path?.join("/") ?? ""), edit: editLineUp };
  const { distance, orders, balancing, suggesting } = lineUp;
  const terms = termsCard(form, [
    { panel: "distances", name: "Distance", terms: distance, more: () => byDistance(form, lineUp) },
    ordersLine(orders),
  ]);
  return html`${verdict(lineUp.refusal)} ${terms} ${lineUp.camps.map((camp) => campCard(form, camp))}
    <div class="buttons">
      ${panelButton("suggestions", "Suggest a fight", suggesting)} ${panelButton("balance", "Balance", balancing)}
    </div>
    ${panel === "suggestions" && suggesting ? suggestionsCard() : nothing}
    ${panel === "balance" && balancing ? balanceCard(form, balancing) : nothing}
    <div class="buttons">
      <button type="button" class="button primary" ?disabled=${!lineUp.fight} @click=${madeFight() ? openMadeFight : prepareFight}>
        ${madeFight() ? "Open the fight" : "Make it a fight"}
      </button>
    </div>
    ${fates()} ${startAgain()}`;
}

// The line-up, with its balance.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { state } from "../base/state.js";
import { valueAt } from "../engine/drafts.js";
import { isRunning } from "../odds/estimates.js";
import {
  clearLineUp,
  copyTheFight,
  editLineUp,
  madeFight,
  openMadeFight,
  prepareFight,
  removePick,
  stepCount,
} from "../odds/line-up.js";
import { showWins } from "../odds/showing.js";
import { controlGrid } from "./controls.js";
import { icon, iconButton } from "./parts.js";
import { fates, verdict } from "./who-wins.js";

/** @import { Balancing, Camp, Editing, Grade, Picked } from "../types" */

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
  const { name, hint, count, open, fault } = pick;
  return html`<li class=${count ? "picked" : "picked left-out"}>
    <div class="picked-head">
      <button type="button" class="unfold" aria-expanded=${open} ?disabled=${!pick.hint} @click=${() => form.edit(pick.unfold)}>
        <span><b>${name}</b> ${icon("down")}</span> <small>${hint}</small>
      </button>
      ${count ? countButton(pick, -1) : iconButton("close", `Remove ${name}`, () => removePick(pick))}
      <b class="count">${count}</b> ${countButton(pick, 1)}
    </div>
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

/**
 * @param {Editing} form
 * @param {Balancing} balancing
 */
function balanceCard(form, { title, controls, count_path }) {
  const { balance } = state.wins;
  const lined = valueAt(form.draft, count_path);
  /** @param {Grade} grade */
  const tile = ({ label, count, hint }) =>
    html`<button type="button" class="chip" aria-pressed=${count === lined} ?disabled=${count === null}
      @click=${() => form.edit([[count_path, count]])}><span>${label}</span> <b>${count ?? "–"}</b> <small>${hint}</small></button>`;
  return html`<section class="card balance" aria-label="Balance" ${ref(reveal)}>
    <h3>${title} ${isRunning(balance) ? html`<i class="spinner"></i>` : nothing}</h3>
    ${controls.length ? controlGrid(form, controls) : nothing}
    ${balance?.error ? html`<p class="notice grave" role="alert">${balance.error}</p>` : html`<div class="grades">${balance?.reply?.grades.map(tile)}</div>`}
    <p class="small-print">${balance?.reply?.meaning}</p>
  </section>`;
}

/** @param {Element} [part] one that a tap has just opened, as opposed to one that comes with the tab */
function reveal(part) {
  if (part && document.querySelector(".camp")) requestAnimationFrame(() => part.scrollIntoView({ block: "nearest" }));
}

// Wrap `reveal`: lit calls a callback that two elements share again for the first when the second appears.
const revealFigures = (/** @type {Element | undefined} */ figures) => reveal(figures?.parentElement ?? undefined);

function startAgain() {
  const { error, lineUp } = state.wins;
  const isEmpty = !error && !lineUp?.camps.some(({ picks }) => picks.length);
  return html`<div class="start-again">
    ${state.view?.rows.length ? html`<button type="button" class="link" @click=${copyTheFight}>Copy this fight</button>` : nothing}
    ${isEmpty ? nothing : html`<button type="button" class="link" @click=${clearLineUp}>Clear the line-up</button>`}
  </div>`;
}

export function lineUpBody() {
  const { lineUp, draft, error, balancing } = state.wins;
  if (error) return html`${verdict(`This line-up cannot be read: ${error}`)} ${startAgain()}`;
  if (!lineUp) return verdict();
  /** @type {Editing} */
  const form = { draft, faults: lineUp.errors.map(({ path }) => path?.join("/") ?? ""), edit: editLineUp };
  return html`${verdict(lineUp.refusal)} ${lineUp.camps.map((camp) => campCard(form, camp))}
    ${balancing && lineUp.balancing ? balanceCard(form, lineUp.balancing) : nothing}
    <div class="buttons">
      <button type="button" class="button" aria-expanded=${balancing && Boolean(lineUp.balancing)} ?disabled=${!lineUp.balancing}
        @click=${() => showWins({ balancing: !balancing })}>${balancing && lineUp.balancing ? "Hide balance" : "Balance"}</button>
      <button type="button" class="button primary" ?disabled=${!lineUp.fight} @click=${madeFight() ? openMadeFight : prepareFight}>
        ${madeFight() ? "Open the fight" : "Make it a fight"}
      </button>
    </div>
    ${fates()} ${startAgain()}`;
}

// What the line-up's searches have found: the chance by distance, the balance, and suggested fights.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { state } from "../base/state.js";
import { valueAt } from "../engine/drafts.js";
import { foundBy, isRunning } from "../odds/estimates.js";
import { isLinedUp, takeSuggestion } from "../odds/line-up.js";
import { showWins } from "../odds/showing.js";
import { distanceChart } from "./charts.js";
import { controlGrid } from "./controls.js";

/** @import { Balancing, Editing, Grade, LineUp, Sampled, Share, Suggestion } from "../types" */

/** @param {Element} [part] one that a tap has just opened, as opposed to one that comes with the tab */
export function reveal(part) {
  if (part && document.querySelector(".camp")) requestAnimationFrame(() => part.scrollIntoView({ block: "nearest" }));
}

// Wrap `reveal`: lit calls a callback that two elements share again for the first when the second appears.
const revealBalance = (/** @type {Element | undefined} */ card) => reveal(card);
const revealSuggestions = (/** @type {Element | undefined} */ card) => reveal(card);

/**
 * The team's chance in the fight that is lined up. The estimate plays the same fights as a search, so its figure takes
 * over once it has played more of them.
 * @param {Sampled | null} [found]
 */
function sharpest(found) {
  const estimate = state.wins.estimate?.reply;
  return estimate?.ready && estimate.fights > (found?.fights ?? 0) ? estimate.sides[0]?.wins : found?.wins;
}

/** @param {Share} [wins] */
const withMargin = (wins) => (wins ? `${wins.brief} ${wins.margin}`.trim() : "");

const spinner = () => (isRunning(state.wins.search) ? html`<i class="spinner"></i>` : nothing);

/** @param {unknown} body */
function unlessFailed(body) {
  const error = state.wins.search?.error;
  return error ? html`<p class="notice grave" role="alert">${error}</p>` : body;
}

/**
 * @param {Editing} form
 * @param {LineUp} lineUp
 */
export function byDistance(form, { charting, meters: now }) {
  if (!charting || !now) return nothing;
  const found = foundBy("distances");
  const starts = (found?.starts ?? []).map(({ meters, label, team }) => ({
    meters,
    label,
    wins: meters === now ? sharpest(team) : team?.wins,
  }));
  const chart = distanceChart(starts, { meters: now, wins: sharpest() }, (meters) => form.edit([[["meters"], meters]]));
  return html`<section class="by-distance" aria-label="By distance">
    <h3>The team’s chance to win ${spinner()}</h3>
    ${unlessFailed(html`${chart}<p class="finding">${found?.finding}</p>`)}
  </section>`;
}

/**
 * @param {Editing} form
 * @param {Balancing} balancing
 */
export function balanceCard(form, { title, controls, count_path }) {
  const found = foundBy("balance");
  const lined = valueAt(state.wins.lineUp?.draft, count_path);
  /** @param {Grade} grade */
  const tile = ({ label, count, team, hint }) =>
    html`<button type="button" class="chip" aria-pressed=${count === lined} ?disabled=${count === null}
      @click=${() => form.edit([[count_path, count]])}><span>${label}</span> <b>${count ?? "–"}</b>
      <small>${hint || html`team wins <span>${withMargin(count === lined ? sharpest(team) : team?.wins)}</span>`}</small></button>`;
  return html`<section class="card balance" aria-label="Balance" ${ref(revealBalance)}>
    <h3>${title} ${spinner()}</h3>
    ${controls.length ? controlGrid(form, controls) : nothing}
    ${unlessFailed(html`<div class="grades">${found?.grades.map(tile)}</div>`)}
    <p class="small-print">${found?.meaning}</p>
  </section>`;
}

/** @param {Suggestion} suggestion */
function suggestionRow(suggestion) {
  const { label, foes, team, settled } = suggestion;
  const lined = Boolean(team) && isLinedUp(suggestion);
  const wins = lined ? sharpest(team) : team?.wins;
  return html`<li><button type="button" class="chip" aria-pressed=${lined} ?disabled=${!team} @click=${() => takeSuggestion(suggestion)}>
    <span class="grade">${label}${settled || !team ? "" : "?"}</span> <span class="foes">${foes}</span>
    ${wins ? html`<small>team wins <span><b>${wins.brief}</b> ${wins.margin}</span></small>` : nothing}
  </button></li>`;
}

export function suggestionsCard() {
  const found = foundBy("suggestions");
  const others = () => found && showWins({ passed: found.others });
  return html`<section class="card suggestions" aria-label="Suggested fights" ${ref(revealSuggestions)}>
    <header><h3>Suggested fights ${spinner()}</h3> <button type="button" class="link" @click=${others}>Show others</button></header>
    ${unlessFailed(html`<ul>${found?.suggestions.map(suggestionRow)}</ul>`)}
    <p class="small-print">${found?.meaning}</p>
  </section>`;
}

// The Odds tab.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { state } from "../base/state.js";
import { take } from "../fight/play.js";
import { editOdds } from "../odds/blows.js";
import { showOddsOf } from "../odds/line-up.js";
import { blowsChart, damageChart } from "./charts.js";
import { controlGrid } from "./controls.js";
import { lineUpBody } from "./line-up.js";
import { figureLine } from "./parts.js";
import { fightOrders } from "./terms.js";
import { failed, readiness } from "./welcome.js";
import { fates, verdict } from "./who-wins.js";

/** @import { Odds, Outlook } from "../types" */
/** @import { WhoWins } from "../odds/types" */

/** @param {Odds} odds */
function oneAttack({ title, figures, chart, refusal }) {
  if (refusal) return html`<p class="notice">${refusal}</p>`;
  return html`<section class="card">
    <h3>${title}</h3>
    ${figureLine(figures)} ${chart ? damageChart(chart) : html`<p class="small-print">This attack can deal no damage.</p>`}
  </section>`;
}

/** @param {Outlook} outlook */
function sideBySide({ columns, options }) {
  /** @param {Outlook["options"][number]} option */
  const row = ({ label, values, on, edits }) =>
    html`<tr class=${on ? "on" : ""} @click=${() => editOdds(edits)}>
      <th scope="row"><button type="button" aria-pressed=${on}>${label}</button></th>
      ${values.map((value) => html`<td>${value}</td>`)}
    </tr>`;
  return html`<table class="compare">
    <thead><tr><th scope="col">Tap to chart</th>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>${options.map(row)}</tbody>
  </table>`;
}

/** @param {Outlook} outlook */
function howManyBlows({ curves, assumptions }) {
  const drawn = curves.filter((curve) => !curve.refusal);
  return html`<section class="card">
    <h3>How many blows?</h3>
    ${drawn.length ? blowsChart(drawn) : nothing}
    ${curves.map(({ refusal }) => (refusal ? html`<p class="reason">${refusal}</p>` : nothing))}
    <p class="small-print">${assumptions}</p>
  </section>`;
}

function singleBlows() {
  const { draft, odds, outlook, stale, error } = state.odds;
  if (error) return html`<p class="empty" role="alert">${error}</p>`;
  if (!odds?.controls.length) return nothing;
  return html`<h3 class="odds-heading">Blow by blow</h3>
    ${controlGrid({ draft, faults: [], edit: editOdds }, odds.controls)}
    ${guard([odds], () => oneAttack(odds))}
    <div class="outlook" aria-busy=${stale}>
      ${guard([outlook], () => (outlook ? [outlook.options.length ? sideBySide(outlook) : nothing, howManyBlows(outlook)] : nothing))}
    </div>`;
}

/**
 * @param {WhoWins["subject"]} subject
 * @param {string} label
 */
const segment = (subject, label) =>
  html`<button type="button" aria-pressed=${state.wins.subject === subject} @click=${() => showOddsOf(subject)}>${label}</button>`;

export function oddsPane() {
  if (state.tab !== "odds") return nothing;
  if (state.failure) return failed(state.failure);
  if (state.view && !state.view.settings.show_odds) {
    return html`<p class="empty">This table has hidden the odds.</p>
      <button type="button" class="add" @click=${() => take({ do: "set-table", settings: { show_odds: true } })}>Show the odds</button>`;
  }
  if (state.engine !== "ready" && !state.wins.estimate) return readiness();
  if (!state.view) return state.unopened ? html`<p class="empty">${state.unopened.title}.</p>` : nothing;
  const tryOne = html`<button type="button" class="add" @click=${() => showOddsOf("line-up")}>Try a line-up</button>`;
  return html`<h2 class="unseen">Odds</h2>
    <div class="segments" role="group" aria-label="Odds of">${segment("fight", "This fight")} ${segment("line-up", "Line-up")}</div>
    ${
      state.wins.subject === "fight"
        ? html`<div class="scroll odds">${verdict("", tryOne)} ${fightOrders()} ${fates()} ${singleBlows()}</div>`
        : html`<div class="scroll odds lining-up">${lineUpBody()}</div>`
    }`;
}

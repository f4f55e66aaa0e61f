// What a form's step would roll: the target numbers, the damage and the odds.

import { html, nothing } from "lit-html";
import { figureLine, icon, testCard } from "./parts.js";

/** @import { PlanView, TestCard } from "../types" */

/** @param {TestCard} card */
function side({ who, own_dice, needed, rows }) {
  const asked = own_dice ? html`<span class="item asked">${icon("keypad")} Their own dice</span>` : nothing;
  return testCard(rows, html`<span class="needs"><span>${who}</span> <b>${needed}</b></span> ${asked}`);
}

/** @param {PlanView} plan */
function planView({ acting, resisting, undefended, note, damage, odds }) {
  const line = [damage, note].filter(Boolean).join(". ");
  return html`<div class=${(acting && resisting) || undefended ? "plan" : "plan one-sided"}>
    ${acting ? side(acting) : nothing} ${resisting ? side(resisting) : nothing}
    ${undefended ? html`<div class="test-card undefended">${undefended}</div>` : nothing}
    ${line ? html`<p class="damage-line">${line}</p>` : nothing}
    ${odds.length ? figureLine(odds) : nothing}
  </div>`;
}

/**
 * One roll against several victims. The roll and its damage are shown once, above a line for each victim.
 * @param {PlanView} first
 * @param {PlanView[]} plans
 */
function victimsView({ acting, note, figures = [], odds }, plans) {
  const dice = plans.find((plan) => plan.dice)?.dice;
  /** @param {PlanView} plan */
  const line = (plan) =>
    html`<tr><th scope="row">${plan.victim}</th>
      ${plan.figures?.map(({ value }) => html`<td>${value}</td>`)}
      ${plan.odds.map(({ value }) => html`<td class="chance">${value}</td>`)}
    </tr>
    ${plan.why ? html`<tr class="why"><td colspan=${1 + figures.length + odds.length}>${plan.why}</td></tr>` : nothing}`;
  return html`<div class=${acting && dice ? "plan" : "plan one-sided"}>
    ${acting ? side(acting) : nothing}
    ${dice ? html`<p class="test-card dice-card"><span>Damage</span> <b>${dice}</b></p>` : nothing}
    <table class="victims">
      <thead><tr><th scope="col"><span class="unseen">Who</span></th>
        ${[...figures, ...odds].map(({ label }) => html`<th scope="col">${label}</th>`)}
      </tr></thead>
      <tbody>${plans.map(line)}</tbody>
    </table>
    ${note ? html`<p class="damage-line">${note}</p>` : nothing}
  </div>`;
}

/** @param {PlanView[]} all */
export function planList(all) {
  const plans = all.filter((plan) => plan.acting || plan.resisting || plan.damage || plan.note || plan.victim);
  const [first] = plans;
  if (!first) return nothing;
  return html`<div class="plans" tabindex="0" role="group" aria-label="Target numbers">
    ${first.victim ? victimsView(first, plans) : plans.map(planView)}
  </div>`;
}

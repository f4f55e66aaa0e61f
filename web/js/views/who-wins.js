// Who wins: each side's chance, each fighter's of going down and of dying, and what decided it.

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { state } from "../base/state.js";
import { openFight } from "../fight/timeline.js";
import { isRunning, setStopped, sharpenFurther } from "../odds/estimates.js";
import { watchFight } from "../odds/watching.js";
import { openForm } from "../ui/forms.js";
import { icon } from "./parts.js";

/** @import { Decided, FighterFate, SideChance, Wins } from "../types" */

/** The figures to draw, and whether they are stale ones that stand in until new ones arrive. */
function onShow() {
  const { estimate, earlier } = state.wins;
  const reply = estimate?.reply;
  const stale = Boolean(isRunning(estimate) && earlier && !reply?.fights);
  return { wins: stale ? earlier : reply, stale };
}

/** @param {SideChance} chance */
function sideChance({ side, color, wins }) {
  return html`<li data-color=${color ?? nothing}>
    <span class="side-name">${side}</span> <span class="unseen">wins</span>
    <span class="side-chance"><small>${wins.word}</small> <b>${wins.figure}</b> <small>${wins.margin}</small></span>
  </li>`;
}

/**
 * A bar of each side's share of wins. The last side fills from the right, so the gap is the fights that nobody won.
 * @param {SideChance[]} sides
 */
function tugOfWar(sides) {
  let filled = 0;
  const parts = sides.map(({ color, wins: { share } }, index) => {
    const from = index === sides.length - 1 ? 1 - share : filled;
    filled += share;
    return svg`<rect data-color=${color ?? nothing} x="${100 * from}%" y="-50%" width="${100 * share}%" height="200%"/>`;
  });
  return html`<svg class="tug" aria-hidden="true">${parts}</svg>`;
}

function runButton() {
  const { estimate, search } = state.wins;
  /** @type {(label: string, run: () => void) => unknown} */
  const button = (label, run) => html`<button type="button" class="link" @click=${run}>${label}</button>`;
  if (isRunning(estimate) || isRunning(search)) return button("Stop", () => setStopped(true));
  if ([estimate, search].some((each) => each && !each.reply?.done)) return button("Go on", () => setStopped(false));
  return estimate?.reply?.further ? button("Sharpen", sharpenFurther) : nothing;
}

/**
 * @param {string} [refusal] why there is nothing to estimate
 * @param {unknown} [wayOut]
 */
export function verdict(refusal = "", wayOut = nothing) {
  const { estimate } = state.wins;
  const { wins, stale } = onShow();
  const reason = refusal || estimate?.error || wins?.refusal;
  const running = isRunning(estimate);
  const body = reason
    ? html`<p class="no-verdict" role="status">${reason}</p> ${estimate?.error ? runButton() : wayOut}`
    : html`<ul class=${(wins?.sides.length ?? 0) > 2 ? "sides many" : "sides"} aria-busy=${stale}>${wins?.sides.map(sideChance)}</ul>
        ${tugOfWar(wins?.sides ?? [])}
        <div class="sampling">
          <p><span class="usual">${stale ? "" : wins?.length}</span>
            <small>${running ? html`<i class="spinner"></i>` : nothing} <span class="played">${stale || !wins ? "Playing" : wins.played}</span></small></p>
          ${runButton()}
        </div>`;
  return html`<section class="card who-wins" aria-label="Who wins">${body}</section>`;
}

/**
 * @param {FighterFate} fate
 * @param {boolean} anyLeave
 */
function fateRow({ name, color, down, dead, left }, anyLeave) {
  return html`<tr data-color=${color ?? nothing}>
    <th scope="row"><span>${name}</span>
      <svg aria-hidden="true"><rect class="down" width="${100 * down.share}%" height="100%"/><rect width="${100 * dead.share}%" height="100%"/>
        <rect class="left" x="${100 * down.share}%" y="7%" width="${100 * (left?.share ?? 0)}%" height="86%"/></svg>
    </th>
    <td>${down.brief}</td><td>${dead.brief}</td>${anyLeave ? html`<td>${left?.brief ?? "–"}</td>` : nothing}
  </tr>`;
}

/** @param {Wins} wins */
function fateChart({ fates }) {
  const anyLeave = fates.some(({ left }) => left);
  return html`<table class=${anyLeave ? "leaving" : ""}>
    <thead><tr>
      <th scope="col"><h3>Who falls?</h3></th>
      <th scope="col"><i class="swatch down"></i> Down</th><th scope="col"><i class="swatch"></i> Dead</th>
      ${anyLeave ? html`<th scope="col"><i class="swatch left"></i> Flees</th>` : nothing}
    </tr></thead>
    <tbody>${fates.map((fate) => fateRow(fate, anyLeave))}</tbody>
  </table>`;
}

/** @param {Decided} decided */
function whatDecidedIt({ dealers, findings }) {
  /** @param {Decided["dealers"][number]} dealer */
  const bar = ({ name, color, damage, share }) =>
    html`<li data-color=${color ?? nothing}>
      <span>${name}</span> <svg aria-hidden="true"><rect width="${100 * share}%" height="100%" rx="3"/></svg> <b>${damage}</b>
    </li>`;
  return html`<h3>What decided it</h3>
    <dl>
      <dt>Damage dealt by attacks, on average</dt>
      <dd>${dealers.length ? html`<ul class="dealers">${dealers.map(bar)}</ul>` : "None"}</dd>
      ${findings.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}
    </dl>`;
}

/** @param {Wins} wins */
function noMap({ no_map }) {
  if (!no_map || state.wins.subject !== "fight") return nothing;
  const setUp = html`<button type="button" class="link" @click=${() => openForm({ do: "face-off" })}>Set a distance</button>`;
  return html`<p class="notice no-map" role="note"><span>${no_map}</span> ${openFight.head.left ? nothing : setUp}</p>`;
}

/**
 * @param {Wins} wins
 * @param {boolean} stale
 */
function watchButtons({ watch }, stale) {
  /** @param {Wins["watch"][number]} showing */
  const button = ({ which, label, hint, seen }) =>
    html`<button type="button" class="button stacked" ?disabled=${stale || !seen} @click=${() => watchFight(which)}>
      <span>${icon("up")} ${label}</span> <small>${hint}</small>
    </button>`;
  return html`<div class="watch-buttons">${watch.map(button)}</div>`;
}

/** All that goes under the answer. */
export function fates() {
  const { wins, stale } = onShow();
  if (!wins?.fates.length || state.wins.estimate?.error) return nothing;
  const { decided } = wins;
  return html`${noMap(wins)} ${watchButtons(wins, stale)}
    <section class="card fates" aria-busy=${stale}>${guard([wins], () => fateChart(wins))}</section>
    ${decided ? html`<section class="card decided" aria-busy=${stale}>${guard([decided], () => whatDecidedIt(decided))}</section>` : nothing}
    <p class="small-print assumptions">${wins.assumptions}</p>`;
}

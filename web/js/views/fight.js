// The list of fighters, and the bar of actions for the selected one.

import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { inOrder } from "../base/queue.js";
import { goTo, state, update } from "../base/state.js";
import { takeUpAgain } from "../fight/library.js";
import { reopenResult, take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { againOnOffer } from "../ui/again.js";
import { showFights } from "../ui/fight-menus.js";
import { follow, openFighterMenu } from "../ui/menus.js";
import { askForNextFight } from "../ui/next-fight.js";
import { cardActions, cardButtons, cardFigures } from "./card.js";
import { mapStrip } from "./map.js";
import { icon, refusal, tagList, toastView } from "./parts.js";
import { failed, readiness, welcome } from "./welcome.js";

/** @import { Card, Ending, FightView, FighterRow, Intent } from "../types" */

const HINT = "Tap a fighter to act with them. Tap again for everything that they can do.";

/** @param {FighterRow} row */
function health({ damage, durability, wounds }) {
  if (durability === null) return nothing;
  const share = Math.min(1, damage / durability);
  return html`<span class="health">
    <span class="figures">
      ${wounds ? html`<span class="wounds">${icon("wound")}${wounds}<span class="unseen"> ${wounds > 1 ? "wounds" : "wound"},</span></span>` : nothing}
      <span><b>${damage}</b>/${durability}<span class="unseen"> damage</span></span>
    </span>
    <svg class=${classMap({ bar: true, full: share === 1 })} aria-hidden="true"><rect width="${100 * share}%" height="100%"></rect></svg>
  </span>`;
}

/** @param {FighterRow} row */
function poolList({ pools }) {
  const points = pools?.map(
    ({ label, value }) => html`<span class=${classMap({ spent: value === "0" })}>${label} <b>${value}</b></span> `,
  );
  return points ? html`<span class="pools">${points}</span>` : nothing;
}

/** @param {FighterRow} row */
function fighter(row) {
  const selected = row.name === state.selected;
  const onTap = () => (selected || state.view?.card ? openFighterMenu(row.name) : update({ selected: row.name }));
  return html`<li>
    <button type="button" class=${classMap({ fighter: true, current: row.current, done: row.done, out: row.out })}
      data-color=${row.color ?? nothing} aria-pressed=${selected} @click=${onTap}>
      ${
        row.initiative === null
          ? nothing
          : html`<span class="initiative"><span class="unseen">${row.current ? "Up now," : row.done ? "Has acted," : ""} Initiative</span>
              ${row.current ? icon("up") : nothing}${row.initiative}</span>`
      }
      <span class="who"><span class="name">${row.name}</span> <span class="side">${row.side}</span></span>
      ${health(row)}
      <span class="state">${poolList(row)} ${row.tags.length ? tagList(row.tags) : html`<span class="weapons">${row.weapons}</span>`}</span>
    </button>
  </li>`;
}

/**
 * @param {FighterRow[]} rows
 * @param {string} [label]
 */
const fighterList = (rows, label = "Fighters") =>
  html`<ul class="fighters" aria-label=${label}>${repeat(rows, (row) => row.name, fighter)}</ul>`;

/**
 * One player's character, in place of the list.
 * @param {FightView} view
 * @param {Card} card
 * @param {FighterRow} own
 */
function cardView({ rows }, card, own) {
  const others = rows.filter((row) => row !== own);
  return html`<div class="own-card">
    ${fighterList([own])} ${cardFigures(card)} ${cardActions(card)}
    ${others.length ? html`<section><h2>Against</h2>${fighterList(others, "Against")}</section>` : nothing}
  </div>`;
}

/** @param {FightView} view */
function liveGrenades({ live }) {
  /** @param {Intent} intent */
  const line = (intent) =>
    html`<li><button type="button" class="notice grave" @click=${() => follow(intent)}>
      ${icon("alert")} <span>${intent.label}</span> ${icon("forward")}
    </button></li>`;
  return live.length ? html`<ul class="live" aria-label="Live grenades">${live.map(line)}</ul>` : nothing;
}

/**
 * How far apart the sides start.
 * @param {FightView} view
 */
function faceOff({ face_off }) {
  if (!face_off?.length) return nothing;
  const chips = face_off.map(
    (choice) =>
      html`<button type="button" class="chip" aria-pressed=${choice.on} @click=${() => follow(choice)}>${choice.label}</button>`,
  );
  return html`<div class="face-off" role="group" aria-label="Sides start">
    <small aria-hidden="true">Sides start</small> <div class="chips even">${chips}</div>
  </div>`;
}

/** The last action, one tap from its result. */
function ticker() {
  const entry = state.log[0];
  if (!entry || entry.action === "new-fight")
    return html`<p class="ticker"><span>${state.view?.card ? nothing : HINT}</span></p>`;
  return html`<button type="button" class="ticker" @click=${() => reopenResult(entry)}>
    <span>${entry.headline}</span> ${icon("forward")}
  </button>`;
}

/** The toast, unless the ticker under it says the same. */
function toastLine() {
  const shown = state.tab === "fight" && state.toast && state.toast.text !== state.log[0]?.headline;
  return shown ? html`<div class="lead">${toastView()}</div>` : nothing;
}

/** @param {Ending} ending */
function endingView({ headline, toll }) {
  return html`<section class="ending" aria-label="The fight is over">
    <h2>${headline}</h2>
    <dl>${toll.map(({ label, value }) => html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
  </section>`;
}

function againButton() {
  const again = againOnOffer();
  if (!again) return nothing;
  return html`<button type="button" class="again" aria-keyshortcuts="G" @click=${() => take(again.step)}>
    ${icon("die")}
    <span class="what"><span><b>Again</b> ${again.label}</span> <small>${again.hint}</small></span>
    ${again.odds.map(({ label, value }) => html`<span class="chance"><b>${value}</b> <small>${label}</small></span>`)}
  </button>`;
}

/** @param {Intent} main */
function bigButton(main) {
  return html`<button type="button" class="button primary stacked" aria-keyshortcuts="A" ?disabled=${Boolean(main.refusal)} @click=${() => follow(main)}>
    ${main.label} <small>${main.hint}</small>
  </button>`;
}

/**
 * @param {FightView} view
 * @param {FighterRow} row
 */
function actionBar(view, row) {
  const { ending, advance, card } = view;
  const main = ending && !ending.aid ? undefined : row.main;
  const alone = Boolean(card && !ending);
  const move = ending || card ? undefined : row.move;
  const shortcuts = [...row.quick, ...(card ? [card.next_turn] : ending?.clock_runs ? [advance] : [])].map(
    (intent) => html`<button type="button" class="chip" @click=${() => follow(intent)}>${intent.label}</button>`,
  );
  const onward = ending
    ? html`<button type="button" class=${main ? "button" : "button primary"} @click=${askForNextFight}>Next fight</button>`
    : html`<button type="button" class="button" aria-keyshortcuts="N" @click=${() => follow(advance)}>${advance.label}</button>`;
  return html`<div class="action-bar">
    ${toastLine()}
    ${main?.refusal ? refusal(main.refusal, main.mendable && row.name) : nothing}
    <div class="lead">${ticker()} ${shortcuts}</div>
    ${ending ? nothing : againButton()}
    <div class=${classMap({ buttons: true, four: Boolean(move) || alone, alone })}>
      <button type="button" class="button" aria-keyshortcuts="M" @click=${() => openFighterMenu(row.name)}>More</button>
      ${move ? html`<button type="button" class="button" aria-keyshortcuts="V" title=${move.refusal ?? nothing} ?disabled=${Boolean(move.refusal)} @click=${() => follow(move)}>Move</button>` : nothing}
      ${card && alone ? cardButtons(card) : nothing} ${main ? bigButton(main) : nothing} ${alone ? nothing : onward}
    </div>
  </div>`;
}

/** In place of the actions, for a fight that has been left behind. */
function recordBar() {
  return html`<div class="action-bar">
    ${state.toast && state.tab === "fight" ? html`<div class="lead">${toastView()}</div>` : nothing}
    <div class="buttons">
      <button type="button" class="button" @click=${() => inOrder(takeUpAgain)}>Take it up again</button>
      <button type="button" class="button" @click=${askForNextFight}>Next fight</button>
    </div>
  </div>`;
}

export function fightPane() {
  const { view, failure } = state;
  if (failure) return failed(failure);
  if (state.unopened)
    return failed(
      { ...state.unopened, retry: false },
      html`<button type="button" class="button" @click=${showFights}>Other fights</button>`,
    );
  if (!state.opened && !view?.rows.length) return nothing;
  if (!view && openFight.head.cursor) return html`<div class="welcome"><div class="pitch">${readiness()}</div></div>`;
  const selected = view?.rows.find((row) => row.name === state.selected);
  if (!view || !selected) return welcome();
  const { left } = openFight.head;
  return html`${view.ending ? endingView(view.ending) : nothing}
    <div class="scroll">
      ${left ? html`<p class="record">This is how things stood when you went on.</p>` : faceOff(view)}
      ${view.map ? mapStrip(view.map) : nothing} ${left ? nothing : liveGrenades(view)}
      ${guard([view, selected, left], () => (view.card && !left ? cardView(view, view.card, selected) : fighterList(view.rows)))}
      ${left ? nothing : html`<button type="button" class="add" @click=${() => goTo("roster")}>${icon("plus")} Add fighters</button>`}
      ${state.offline.reason ? readiness() : nothing}
    </div>
    ${left ? recordBar() : actionBar(view, selected)}`;
}

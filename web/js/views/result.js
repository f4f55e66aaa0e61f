// What an action did: a line to read aloud, with the arithmetic a tap away.

import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { oneAttack, state } from "../base/state.js";
import { lastAction, moveVictim, nudge, replayWith, stepBack, take } from "../fight/play.js";
import { undoOrRedo } from "../fight/undo.js";
import { closeDialog } from "../ui/dialogs.js";
import { follow } from "../ui/menus.js";
import { formOnOffer, passAndOpen } from "../ui/passing.js";
import { landingMap } from "./map.js";
import { asidesView, icon, lineView, linkedRows, offerList } from "./parts.js";
import { isRollCall, rollCallView } from "./roll-call.js";

/** @import { Entry, Offer, Part, Place, ResultDialog, RollSummary, Working } from "../types" */
/** @import { Layout } from "./parts.js" */

const NUDGE = 10;
const SHOOTING = ["shoot", "catch-in-fire"];

/** @param {RollSummary} roll */
function die(roll) {
  return html`<div class=${classMap({ die: true, success: roll.success })}>
    <span class="roller">${roll.who}</span> <b>${roll.roll ?? "–"}</b>
    <span>${roll.needed ? `against ${roll.needed}` : "rolled earlier"}</span> <span class="grade">${roll.grade}</span>
  </div>`;
}

/** @param {RollSummary} roll */
export function rollLine(roll) {
  return html`<li class=${classMap({ success: roll.success })}>
    ${icon(roll.success ? "check" : "close")} <span>${roll.name}: <b>${roll.roll}</b>${roll.needed && ` against ${roll.needed}`}, ${roll.grade}</span>
  </li>`;
}

/** @param {RollSummary} roll */
function briefRoll({ success, skill, roll, needed, grade }) {
  return html`<li class=${classMap({ success })}>
    ${icon(success ? "check" : "close")} <span>${skill} <b>${roll}</b> against ${needed}<span class="unseen">, ${grade}</span></span>
  </li>`;
}

/**
 * The GM's modifier on one test.
 * @param {string} key
 * @param {string} name
 */
export function nudges(key, name) {
  /** @param {number} by */
  const button = (by) =>
    html`<button type="button" class="chip" data-repeats="nudge" aria-label="${by < 0 ? "Lower" : "Raise"} ${name} by ${NUDGE}"
      @click=${() => nudge(key, by)}>${by < 0 ? "−" : "+"}${NUDGE}</button>`;
  return html`<span class="nudges">${button(-NUDGE)}${button(NUDGE)}</span>`;
}

/**
 * @param {Part} part
 * @param {Offer[]} offers
 */
function partView(part, offers) {
  const { verdict, won, grade, rolls } = part;
  const opposed = rolls.filter((roll) => roll.opposed);
  const checks = rolls.filter((roll) => !roll.opposed);
  return html`<section class="outcome">
    ${opposed.length ? html`<div class="dice">${opposed.map(die)}</div>` : nothing}
    ${verdict ? html`<p class=${classMap({ verdict: true, won })}><b>${verdict}</b> ${grade}</p>` : nothing}
    ${lineView(part)}
    ${checks.length ? html`<ul class="checks">${checks.map(rollLine)}</ul>` : nothing}
    ${asidesView(part)}
    ${offerList(offers)}
  </section>`;
}

/**
 * How far a victim was from the blast. It can be adjusted for as long as the result can be revised.
 * @param {string} target
 * @param {Place} place
 * @param {boolean} adjustable
 */
function placeView(target, place, adjustable) {
  /** @param {1 | -1} by */
  const button = (by) =>
    html`<button type="button" class="icon-button" data-repeats="nudge" ?disabled=${by < 0 && !place.meters}
      aria-label="Move ${target} ${by < 0 ? "nearer" : "further"}" @click=${() => moveVictim(place, by)}>
      ${icon(by < 0 ? "minus" : "plus")}
    </button>`;
  const meters = html`<span class="meters">${place.meters} m</span>`;
  return adjustable ? html`<div class="stepper">${button(-1)}${meters}${button(1)}</div>` : meters;
}

/**
 * One target of a volley. The checks that followed are left to the workings, unless a point could change one.
 * @param {Part} part
 * @param {RollSummary | undefined} shared
 * @param {Offer[]} offers
 * @param {boolean} adjustable
 */
function victimView({ target, verdict, won, grade, rolls, place, news }, shared, offers, adjustable) {
  const own = rolls.filter((roll) => roll !== shared && roll.roll);
  // The shared roll comes again only for a target who has a different number.
  const opposed = own.filter((roll) => roll.opposed).map(briefRoll);
  const checks = offers.length ? own.filter((roll) => !roll.opposed) : [];
  return html`<li class="victim">
    <div class="victim-head">
      <div>
        <p><span class="name">${target}</span>
          ${verdict ? html`<span class=${classMap({ verdict: true, won })}><b>${verdict}</b> ${grade}</span>` : nothing}
        </p>
        ${opposed.length ? html`<ul class="checks">${opposed}</ul>` : nothing}
      </div>
      ${place ? placeView(target, place, adjustable) : nothing}
    </div>
    ${news ? html`<p class="news">${news}</p>` : nothing}
    ${checks.length ? html`<ul class="checks">${checks.map(rollLine)}</ul>` : nothing}
    ${offerList(offers)}
  </li>`;
}

/**
 * Whether the action is one roll against all its targets: a blast, or a shot at several.
 * @param {Entry} entry
 */
const isVolley = ({ action, parts }) =>
  parts.some((part) => part.place) || (parts.length > 1 && SHOOTING.includes(action));

/**
 * The shared roll, one summary to read aloud, and a few short lines for each target.
 * @param {Entry} entry
 * @param {Offer[]} offers
 * @param {boolean} adjustable
 */
function volleyView(entry, offers, adjustable) {
  const { parts, by } = entry;
  const [first] = parts[0]?.rolls ?? [];
  const shared = first?.opposed && first.who === by ? first : undefined;
  // A point on the shared roll changes it for everyone, so it is offered once.
  const sharedKey = shared && parts[0]?.workings[0]?.key;
  const onShared = new Map(
    offers.filter(({ key }) => key === sharedKey).map((offer) => [JSON.stringify(offer.answer), offer]),
  );
  const others = offers.filter(({ key }) => key !== sharedKey);
  const victims = parts.filter((part) => part.target);
  const lines = (entry.lead ? parts.filter((part) => !part.target) : parts).map(({ line }) => line);
  return html`<section class="outcome volley">
    ${shared ? die(shared) : nothing}
    <p class="aloud">${[entry.lead, ...lines].map((line) => (line ? html`<span>${line}</span> ` : nothing))}</p>
    ${parts.flatMap((part) => part.asides).map((aside) => html`<p class="aside">${aside}</p>`)}
    ${offerList([...onShared.values()])}
    <ul>${victims.map((part) => victimView(part, shared, offersOn(part, entry, others), adjustable))}</ul>
  </section>`;
}

/**
 * The offers that would change what happened to one target. An offer that has no target goes with the last target.
 * @param {Part} part
 * @param {Entry} entry
 * @param {Offer[]} offers
 */
export function offersOn(part, { parts }, offers) {
  /** @param {Offer} offer */
  const partOf = (offer) =>
    parts[offer.part ?? parts.findIndex(({ target }) => target === offer.target)] ?? parts.at(-1);
  return offers.filter((offer) => partOf(offer) === part);
}

/**
 * @param {Working} working
 * @param {boolean} adjustable
 */
function workingView({ heading, rows, result, key }, adjustable) {
  return html`<section class="working">
    <h3>${heading}</h3>
    ${linkedRows(rows)}
    <p class="total"><span>${result}</span> ${adjustable && key ? nudges(key, heading) : nothing}</p>
  </section>`;
}

/**
 * One summary to read aloud, and a line for each attack that unfolds to show its details.
 * @param {Entry} entry
 * @param {Offer[]} offers
 * @param {boolean} adjustable
 */
function groupView(entry, offers, adjustable) {
  const attacks = entry.parts.filter((part) => part.verdict);
  const spread = new Set(attacks.map((part) => part.target)).size > 1;
  /** @param {Part} part */
  const attack = (part) => {
    const own = offersOn(part, entry, offers);
    return html`<details class="attack">
      <summary>
        <span class=${classMap({ verdict: true, won: part.won })}><b>${part.verdict}</b></span>
        <span class="what"><span>${part.by}${spread ? ` on ${part.target}` : ""}</span> <small>${part.harm}</small></span>
        ${own.length ? html`<span class="pool">pool<span class="unseen"> point could change it</span></span>` : nothing}
        ${icon("down")}
      </summary>
      ${partView(part, own)} ${part.workings.map((working) => workingView(working, adjustable))}
    </details>`;
  };
  return html`<section class="outcome group"><p class="aloud">${entry.headline}</p></section> ${attacks.map(attack)}`;
}

/**
 * @param {Entry} entry
 * @param {Offer[]} offers
 * @param {boolean} adjustable
 */
function outcomes(entry, offers, adjustable) {
  if (entry.action === "together") return groupView(entry, offers, adjustable);
  if (isRollCall(entry)) return rollCallView(entry, offers);
  if (isVolley(entry)) return volleyView(entry, offers, adjustable);
  return entry.parts.map((part) => partView(part, offersOn(part, entry, offers)));
}

/** @param {ResultDialog} dialog */
function buttons({ fresh }) {
  if (!fresh) return nothing;
  if (oneAttack())
    return html`<div class="buttons"><button type="button" class="button primary" data-tab-first @click=${closeDialog}>Done</button></div>`;
  const { sequel } = lastAction() ?? {};
  const { step: passing, hint } = state.view?.go_spent && !sequel ? state.view.advance : {};
  const next = state.view?.up_next;
  const theirs = formOnOffer(next);
  const undo = () => undoOrRedo(-1);
  const done = html`<button type="button" class=${passing || sequel ? "button" : "button primary"} ?data-tab-first=${!passing && !sequel} @click=${closeDialog}>Done</button>`;
  if (passing && next && theirs) {
    return html`<div class="buttons four">
      <button type="button" class="icon-button" aria-label="Undo" aria-keyshortcuts="U" @click=${undo}>${icon("undo")}</button>
      ${done}
      <button type="button" class="button" data-tab-first aria-keyshortcuts="N" @click=${() => take(passing)}>Next <span class="unseen">${hint}</span></button>
      <button type="button" class="button primary stacked" aria-keyshortcuts="A" @click=${() => passAndOpen(passing, next)}>${theirs.label} <small>as ${next}</small></button>
    </div>`;
  }
  return html`<div class="buttons">
    <button type="button" class="button" aria-keyshortcuts="U" @click=${undo}>${icon("undo")} Undo</button> ${done}
    ${sequel ? html`<button type="button" class="button primary" data-tab-first @click=${() => follow(sequel)}>${sequel.label}</button>` : nothing}
    ${passing ? html`<button type="button" class="button primary stacked" data-tab-first aria-keyshortcuts="N" @click=${() => take(passing)}>Next <small>${hint}</small></button>` : nothing}
  </div>`;
}

/**
 * @param {ResultDialog} dialog
 * @returns {Layout}
 */
export function resultDialog(dialog) {
  const { entry } = dialog;
  const last = dialog.fresh ? lastAction() : undefined;
  const offers = last?.offers ?? [];
  const workings = entry.action === "together" ? [] : entry.parts.flatMap((part) => part.workings);
  const caught = entry.parts.map((part) => part.target);
  const overrulings = (last?.overrulings ?? []).map(
    (offer) => html`<button type="button" class="chip" @click=${() => replayWith(offer)}>${offer.label}</button>`,
  );
  return {
    title: entry.heading,
    subtitle: entry.detail,
    back: last?.run.trail.length ? stepBack : undefined,
    body: html`
      ${last && entry.landing ? landingMap(entry.landing, caught) : nothing}
      <div>${outcomes(entry, offers, Boolean(last))}</div>
      ${
        workings.length
          ? html`<details><summary>How this was worked out ${icon("down")}</summary>
              ${workings.map((working) => workingView(working, Boolean(last)))}
            </details>`
          : nothing
      }
      ${overrulings.length ? html`<details><summary>Overrule ${icon("down")}</summary><div class="chips">${overrulings}</div></details>` : nothing}`,
    footer: buttons(dialog),
  };
}

// The result of a test, stress or an ambush for several fighters: a line for each one who rolled.

import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { asidesView, offerList } from "./parts.js";

/** @import { Entry, Offer, Part, RollSummary } from "../types" */

const CALLED_FOR = ["test", "stress", "ambush"];

/** @param {Entry} entry */
export const isRollCall = ({ action, parts }) =>
  CALLED_FOR.includes(action) && parts.filter((part) => part.target).length > 1;

/** @param {RollSummary} roll */
const figures = ({ roll, needed }) => html`<b>${roll ?? "–"}</b> against ${needed}`;

/**
 * @param {Part} part
 * @param {Offer[]} offers
 * @param {string} news what there is to say besides the verdict
 * @param {RollSummary} [shared] the ambusher's roll, as it is shown above the list
 */
function roller({ target, verdict, won, rolls, asides }, offers, news, shared) {
  const [first, ...others] = rolls.filter((roll) => roll.who === target);
  // The ambusher may have a different target number against this watcher.
  const own = rolls.filter((roll) => roll.who === shared?.who && roll.needed !== shared.needed);
  const checks = [...own, ...others];
  // A plain success or failure is in the verdict already.
  const grade = first?.notable ? first.grade : "";
  return html`<li class="roll-call-line">
    <p><span class="name">${target}</span> <span class="rolled">${first ? figures(first) : nothing}</span>
      <span class=${classMap({ verdict: true, won })}><b>${verdict}</b></span></p>
    ${grade && !news ? html`<small class="degree">${grade}</small>` : nothing}
    ${news ? html`<p class="news">${news}</p>` : nothing}
    ${checks.map((check) => html`<small>${check.name}: ${figures(check)}, ${check.grade}</small>`)}
    ${asides.map((aside) => html`<p class="aside">${aside}</p>`)}
    ${offerList(offers)}
  </li>`;
}

/**
 * @param {Entry} entry
 * @param {Offer[]} offers
 */
export function rollCallView({ action, by, parts, lead }, offers) {
  const shared = parts[0]?.rolls.find((roll) => roll.opposed && roll.who === by);
  // A point on the ambusher's roll changes it for everyone, so it is offered once.
  const sharedKey = shared && parts[0]?.workings[0]?.key;
  const rollers = parts.filter((part) => part.target);
  const isTheirs = (/** @type {Offer} */ offer) =>
    offer.key !== sharedKey && rollers.some(({ target }) => target === offer.target);
  const common = new Map(
    offers.filter((offer) => !isTheirs(offer)).map((offer) => [offer.key + JSON.stringify(offer.answer), offer]),
  );
  const theirs = (/** @type {Part} */ part) =>
    offers.filter((offer) => isTheirs(offer) && offer.target === part.target);
  const after = parts.filter((part) => !part.target);
  // An entry that an earlier release saved has no lead, and no news.
  const newsOf = (/** @type {Part} */ part) => part.news ?? (action === "stress" ? part.line : "");
  return html`<section class="outcome volley roll-call">
    ${lead ? html`<p class="aloud">${lead}</p>` : nothing}
    ${
      shared
        ? html`<p class=${classMap({ die: true, success: shared.success })}><span class="roller">${shared.who}’s ${shared.skill}</span>
            ${figures(shared)}, ${shared.grade}</p>`
        : nothing
    }
    ${offerList([...common.values()])}
    <ul>${rollers.map((part) => roller(part, theirs(part), newsOf(part), shared))}</ul>
    ${after.map((part) => html`${part.line ? html`<p class="onward">${part.line}</p>` : nothing} ${asidesView(part)}`)}
  </section>`;
}

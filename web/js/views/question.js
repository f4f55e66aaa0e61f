// A roll typed on the keypad, or a choice, in the middle of an action.

import { html, nothing } from "lit-html";
import { press } from "../fight/keypad.js";
import { replayWith, rollTheRest, stepBack } from "../fight/play.js";
import { icon, offerList, testCard } from "./parts.js";
import { nudges, offersOn, rollLine } from "./result.js";

/** @import { CallQuestion, ChoiceQuestion, D100Question, Progress, Question, QuestionDialog, SumQuestion } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {D100Question} question
 * @param {string} digits
 */
function d100Readout({ needed }, digits) {
  return html`<div class="readout">
    <p>Roll d100 <b>Needs ${needed}</b></p>
    <output aria-label="Typed so far"><span>${digits[0]}</span><span>${digits[1]}</span></output>
  </div>`;
}

/**
 * @param {SumQuestion} question
 * @param {string} digits
 */
function sumReadout({ dice, constant, lowest, highest }, digits) {
  const added = `${constant < 0 ? "−" : "+"} ${Math.abs(constant)}`;
  return html`<div class="readout">
    <p>Dice only, ${lowest} to ${highest} <b>Roll ${dice.replaceAll("+", " + ")}</b></p>
    <output aria-label="Typed so far"><span class="sum">${digits}</span>
      ${constant ? html`<small>${added}${digits ? html`<br>= ${Number(digits) + constant}` : nothing}</small>` : nothing}
    </output>
  </div>`;
}

/**
 * @param {D100Question | SumQuestion | CallQuestion} question
 * @param {string} digits
 */
function readout(question, digits) {
  if (question.kind === "d100") return d100Readout(question, digits);
  if (question.kind === "sum") return sumReadout(question, digits);
  return html`<div class="readout">
    <p>As it is called out <b>${question.prompt}</b></p>
    <output aria-label="Typed so far"><span class="sum">${digits}</span></output>
  </div>`;
}

/**
 * The ways to go on without typing. The app never rolls for someone unknown.
 * @param {D100Question | SumQuestion | CallQuestion} question
 */
function instead(question) {
  if (question.kind === "call") {
    return question.offers.map(
      (offer) => html`<button type="button" class="button" @click=${() => replayWith(offer)}>${offer.label}</button>`,
    );
  }
  return html`<button type="button" class="button" @click=${() => replayWith({ key: question.key, answer: { by_app: true } })}>
      ${icon("die")} Roll this one
    </button>
    <button type="button" class="button" @click=${rollTheRest}>Roll the rest</button>`;
}

/**
 * @param {D100Question | SumQuestion | CallQuestion} question
 * @param {string} digits
 */
function keypad(question, digits) {
  /** @param {string} digit */
  const key = (digit) =>
    html`<button type="button" data-repeats="keypad" @click=${() => press(digit)}>${digit}</button>`;
  return html`${readout(question, digits)}
    <div class="keypad">
      ${[..."123456789"].map(key)}
      <button type="button" data-repeats="keypad" aria-label="Erase" @click=${() => press("erase")}>${icon("erase")}</button>
      ${key("0")}
      <button type="button" class="enter" ?disabled=${!digits} @click=${() => press("enter")}>OK</button>
    </div>
    <div class="buttons">${instead(question)}</div>`;
}

/** @param {ChoiceQuestion} question */
function choices({ key, prompt, options }) {
  return html`<p class="aloud">${prompt}</p>
    ${options.map(
      ({ value, label }) =>
        html`<button type="button" class="button" @click=${() => replayWith({ key, answer: { choice: value } })}>${label}</button>`,
    )}`;
}

/**
 * @param {QuestionDialog} dialog
 * @param {Progress & { question: Question }} asked
 * @returns {Layout}
 */
export function questionDialog(dialog, { question, entry, offers }) {
  const part = entry.parts.at(-1);
  const rolls = (part?.rolls ?? []).filter((roll) => roll.roll);
  // Show only the previous target, to leave room for the keypad. The result shows them all.
  const before = entry.parts.at(-2);
  const target =
    question.kind === "d100"
      ? html`<div class="target">${testCard(question.rows)} ${nudges(question.key, question.title)}</div> ${offerList(question.offers)}`
      : nothing;
  return {
    title: question.title,
    subtitle: entry.heading,
    back: stepBack,
    tall: question.kind !== "choice",
    body: html`
      ${before ? html`<section class="earlier"><p>${before.line}</p> ${offerList(offersOn(before, entry, offers))}</section>` : nothing}
      ${rolls.length ? html`<ul class="checks">${rolls.map(rollLine)}</ul>` : nothing}
      ${part?.line ? html`<p class="so-far">${part.line}</p>` : nothing}
      ${part ? offerList(offersOn(part, entry, offers)) : nothing} ${target}`,
    footer: question.kind === "choice" ? choices(question) : keypad(question, dialog.digits),
  };
}

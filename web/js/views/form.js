// A form: its controls, the live target numbers, and the buttons that take the step.

import { html, nothing } from "lit-html";
import { openAdvice } from "../ui/advice.js";
import { edit, submit } from "../ui/forms.js";
import { controlGrid } from "./controls.js";
import { figureLine, icon, refusal, testCard } from "./parts.js";

/** @import { Editing, FormView, FormDialog, PlanView, TestCard, Typed } from "../types" */
/** @import { Layout } from "./parts.js" */

/** A form with more controls than this takes the whole screen. */
const ROOMY = 6;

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
 * @param {FormDialog} dialog
 * @param {FormView} form
 */
function buttons(dialog, form) {
  /**
   * @param {unknown} label
   * @param {Typed} typed
   */
  const button = (label, typed) =>
    html`<button type="button" class=${typed === "own" ? "button primary" : "button"} ?disabled=${form.forbidden}
      ?data-tab-first=${typed === "own" && !form.verb} @click=${() => submit(dialog, typed)}>${label}</button>`;
  const rolling = [button(html`${icon("keypad")} Enter dice`, "all"), button(html`${icon("die")} Roll`, "own")];
  return html`<div class="buttons">${form.verb ? button(form.verb, "own") : rolling}</div>`;
}

/**
 * @param {FormDialog} dialog
 * @param {FormView} form
 */
function notices(dialog, { errors, forbidden, draft }) {
  if (forbidden) return refusal(errors[0]?.message ?? "", draft.by);
  if (errors.length && dialog.attempted) {
    return html`<p class="notice grave" role="alert">${errors.map((error) => error.message).join(" ")}</p>`;
  }
  return nothing;
}

/**
 * @param {FormDialog} dialog
 * @param {FormView} form
 * @returns {Layout}
 */
export function formDialog(dialog, form) {
  /** @type {Editing} */
  const editing = {
    draft: dialog.draft,
    faults: dialog.attempted ? form.errors.map((error) => error.path?.join("/") ?? "") : [],
    edit: (edits) => edit(dialog, edits),
    // Enter saves a form, but never rolls dice.
    submit: form.verb ? () => submit(dialog, "own") : undefined,
  };
  /** @param {FormView["sections"][number]} section */
  const section = ({ label, folded, controls }) =>
    folded
      ? html`<details><summary>${label} ${icon("down")}</summary>${controlGrid(editing, controls)}</details>`
      : html`<section>${label ? html`<h3>${label}</h3>` : nothing}${controlGrid(editing, controls)}</section>`;
  const plans = form.plans.filter((plan) => plan.acting || plan.resisting || plan.damage || plan.note);
  return {
    title: form.title,
    subtitle: form.warning && html`<span class="warning">${icon("alert")} ${form.warning}</span>`,
    tall: form.sections.flatMap((each) => each.controls).length > ROOMY,
    action: form.advice
      ? html`<button type="button" class="link" @click=${() => openAdvice(dialog)}>Best options</button>`
      : nothing,
    body: form.sections.map(section),
    footer: html`
      ${plans.length ? html`<div class="plans" tabindex="0" role="group" aria-label="Target numbers">${plans.map(planView)}</div>` : nothing}
      ${notices(dialog, form)} ${buttons(dialog, form)}`,
  };
}

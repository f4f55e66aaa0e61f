// A form: its controls, the live target numbers, and the buttons that take the step.

import { html, nothing } from "lit-html";
import { state } from "../base/state.js";
import { openAdvice } from "../ui/advice.js";
import { edit, submit } from "../ui/forms.js";
import { keepOneAttack } from "../ui/one-attack.js";
import { controlGrid } from "./controls.js";
import { icon, refusal } from "./parts.js";
import { planList } from "./plans.js";
import { wayToTheApp } from "./share.js";

/** @import { Editing, FormView, FormDialog, Typed } from "../types" */
/** @import { Layout } from "./parts.js" */

/** A form with more controls than this takes the whole screen. So does one that grows with each victim. */
const ROOMY = 6;

/**
 * @param {FormDialog} dialog
 * @param {FormView} form
 */
function buttons(dialog, form) {
  // On a player's card all the dice are theirs, so Roll would otherwise be the same as Enter dice.
  const rollsAll = Boolean(state.view?.card) && !form.verb;
  /**
   * @param {unknown} label
   * @param {Typed} typed
   */
  const button = (label, typed) =>
    html`<button type="button" class=${typed === "own" ? "button primary" : "button"} ?disabled=${form.forbidden}
      aria-keyshortcuts=${form.verb ? nothing : typed === "own" ? "R" : "D"}
      ?data-tab-first=${typed === "own" && !form.verb} @click=${() => submit(dialog, typed === "own" && rollsAll ? "none" : typed)}>${label}</button>`;
  const rolling = [button(html`${icon("keypad")} Enter dice`, "all"), button(html`${icon("die")} Roll`, "own")];
  return html`<div class="buttons">${form.verb ? button(form.verb, "own") : rolling}</div>`;
}

/**
 * @param {FormDialog} dialog
 * @param {FormView} form
 */
function notices(dialog, { errors, forbidden, mendable, draft }) {
  if (forbidden) return refusal(errors[0]?.message ?? "", mendable && !draft.one && draft.by);
  if (errors.length && dialog.attempted) {
    return html`<p class="notice grave" role="alert">${errors.map((error) => error.message).join(" ")}</p>`;
  }
  return nothing;
}

/**
 * @param {FormDialog} dialog
 * @param {FormView} form
 */
function besideTheTitle(dialog, form) {
  if (form.fight) {
    const label = form.keep?.label ?? "Save as a fight";
    return html`<button type="button" class="link" @click=${() => keepOneAttack(form)}>${label}</button>`;
  }
  return form.advice
    ? html`<button type="button" class="link" @click=${() => openAdvice(dialog)}>Best options</button>`
    : nothing;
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
  return {
    title: form.title,
    subtitle: form.warning && html`<span class="warning">${icon("alert")} ${form.warning}</span>`,
    tall:
      form.sections.flatMap((each) => each.controls).length > ROOMY ||
      form.plans.length > 1 ||
      form.plans.some((plan) => plan.victim),
    action: besideTheTitle(dialog, form),
    body: html`${wayToTheApp(dialog)} ${form.sections.map(section)}`,
    footer: html`
      ${planList(form.plans)}
      ${notices(dialog, form)} ${buttons(dialog, form)}`,
  };
}

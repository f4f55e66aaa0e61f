// The controls of a form, as the engine describes them.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { valueAt } from "../drafts.js";
import { edit } from "../sheets.js";
import { icon, iconButton } from "./parts.js";

/** @import { Chips, Control, Field, FormSheet, ListEntry, Option, Select } from "../types" */

/**
 * @param {FormSheet} sheet
 * @param {Option} option
 */
function chip(sheet, option) {
  const choose = () => edit(sheet, option.edits);
  if (option.icon) return iconButton(option.icon, option.label, choose);
  return html`<button type="button" class="chip" aria-pressed=${option.on} data-color=${option.color ?? nothing}
    ?disabled=${Boolean(option.refusal)} @click=${choose}>
    <span>${option.label}</span> ${option.hint ? html`<small>${option.hint}</small>` : nothing}
  </button>`;
}

/**
 * @param {FormSheet} sheet
 * @param {Chips} control
 */
function chips(sheet, { label, options }) {
  const reasons = new Set(options.map((option) => option.refusal).filter(Boolean));
  return html`<fieldset class="span-6">
    <legend>${label}</legend>
    <div class="chips">${options.map((option) => chip(sheet, option))}</div>
    ${[...reasons].map((reason) => html`<p class="reason">${reason}</p>`)}
  </fieldset>`;
}

/**
 * @param {FormSheet} sheet
 * @param {Select} control
 */
function select(sheet, { label, options, prompt, span }) {
  /** @param {Event} event */
  const onChange = ({ target }) => {
    const box = /** @type {HTMLSelectElement} */ (target);
    const chosen = options[Number(box.value)];
    if (prompt) box.value = "prompt";
    if (chosen) edit(sheet, chosen.edits);
  };
  /** @param {string | undefined} group */
  const optionsOf = (group) =>
    options.map((option, index) =>
      option.group === group ? html`<option value=${index} .selected=${option.on}>${option.label}</option>` : nothing,
    );
  const groups = new Set(options.map((option) => option.group).filter(Boolean));
  return html`<label class="field span-${span}"><span>${label}</span>
    <select @change=${onChange}>
      ${prompt ? html`<option value="prompt" selected>${prompt}</option>` : nothing} ${optionsOf(undefined)}
      ${[...groups].map((group) => html`<optgroup label=${group}>${optionsOf(group)}</optgroup>`)}
    </select>${icon("down")}
  </label>`;
}

/**
 * @param {FormSheet} sheet
 * @param {Field} control
 */
function field(sheet, { kind, label, path, placeholder, span, step, signed }) {
  const value = String(valueAt(sheet.draft, path) ?? "");
  const id = `field-${path.join("-")}`;
  const invalid = sheet.attempted && sheet.form?.errors.some((error) => error.path?.join("-") === path.join("-"));
  /** @param {Event} event */
  const onInput = ({ target }) => edit(sheet, [[path, /** @type {HTMLInputElement} */ (target).value || null]]);
  // A phone's number pad has no minus sign.
  const mode = kind === "number" && !signed ? "numeric" : "text";
  const input =
    kind === "notes"
      ? html`<textarea id=${id} rows="2" .value=${live(value)} @input=${onInput}></textarea>`
      : html`<input id=${id} inputmode=${mode} autocomplete="off" placeholder=${placeholder} aria-invalid=${Boolean(invalid)}
          .value=${live(value)} @input=${onInput}>`;
  /** @param {number} by */
  const stepButton = (by) => {
    const onClick = () => {
      const next = (Number(valueAt(sheet.draft, path)) || 0) + by;
      edit(sheet, [[path, (signed ? next : Math.max(0, next)) || null]]);
    };
    return html`<button type="button" class="icon-button" data-repeats="stepper" aria-label="${by < 0 ? "Lower" : "Raise"}: ${label}"
      @click=${onClick}>${icon(by < 0 ? "minus" : "plus")}</button>`;
  };
  return html`<div class="field span-${span}">
    <label for=${id}>${label}</label>
    ${step ? html`<div class="stepper">${stepButton(-step)}${input}${stepButton(step)}</div>` : input}
  </div>`;
}

/**
 * @param {FormSheet} sheet
 * @param {ListEntry} control
 */
function entry(sheet, { label, hint, options, controls }) {
  return html`<div class="entry span-6" role="group" aria-label=${label}>
    <div class="entry-head">
      <p><b>${label}</b> <small>${hint}</small></p>
      ${options.map((option) => chip(sheet, option))}
    </div>
    ${controls.length ? controlGrid(sheet, controls) : nothing}
  </div>`;
}

/**
 * @param {FormSheet} sheet
 * @param {Control[]} controls
 * @returns {unknown}
 */
export function controlGrid(sheet, controls) {
  /** @param {Control} control */
  const draw = (control) => {
    if (control.kind === "chips") return chips(sheet, control);
    if (control.kind === "select") return select(sheet, control);
    return control.kind === "entry" ? entry(sheet, control) : field(sheet, control);
  };
  // A field keeps its focus when typing in it makes other controls come and go.
  const key = (/** @type {Control} */ control, /** @type {number} */ index) =>
    "path" in control ? control.path.join("/") : index;
  return html`<div class="controls">${repeat(controls, key, draw)}</div>`;
}

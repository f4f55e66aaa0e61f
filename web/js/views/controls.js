// The controls of a form, as the engine describes them.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { stack } from "../base/state.js";
import { valueAt } from "../engine/drafts.js";
import { mapControl } from "./map.js";
import { factList, icon, iconButton } from "./parts.js";

/** @import { Chips, Control, Editing, Field, ListEntry, Option, Select } from "../types" */

/**
 * @param {Editing} form
 * @param {Option} option
 */
function chip(form, option) {
  const choose = () => form.edit(option.edits);
  if (option.icon) return iconButton(option.icon, option.label, choose);
  return html`<button type="button" class="chip" aria-pressed=${option.on} data-color=${option.color ?? nothing}
    ?disabled=${Boolean(option.refusal)} @click=${choose}>
    <span>${option.label}</span> ${option.hint ? html`<small>${option.hint}</small>` : nothing}
  </button>`;
}

/**
 * @param {Editing} form
 * @param {Chips} control
 */
function chips(form, { label, options, span = 6, even }) {
  const reasons = new Set(options.map((option) => option.refusal).filter(Boolean));
  const groups = [...new Set(options.map((option) => option.group))];
  /**
   * The first group needs no name of its own: the legend is over it.
   * @param {string | undefined} group
   * @param {number} place
   */
  const row = (group, place) =>
    html`<div class=${even ? "chips even" : "chips"} role=${group ? "group" : nothing} aria-label=${group ?? nothing}>
      ${place ? html`<small aria-hidden="true">${group}</small>` : nothing}
      ${options.filter((option) => option.group === group).map((option) => chip(form, option))}
    </div>`;
  return html`<fieldset class="span-${span}">
    <legend>${label}</legend>
    ${groups.length > 1 ? html`<div class="chip-groups">${groups.map(row)}</div>` : groups.map(row)}
    ${[...reasons].map((reason) => html`<p class="reason">${reason}</p>`)}
  </fieldset>`;
}

/**
 * @param {Editing} form
 * @param {Select} control
 */
function select(form, { label, options, span }) {
  /** @param {Event} event */
  const onChange = ({ target }) =>
    form.edit(options[/** @type {HTMLSelectElement} */ (target).selectedIndex]?.edits ?? []);
  const chosen = options.find((option) => option.on) ?? options[0];
  return html`<label class="field span-${span}"><span>${label}</span>
    <select @change=${onChange}>${options.map((option) => html`<option .selected=${option.on}>${option.label}</option>`)}</select>
    <span class="chosen" aria-hidden="true"><span>${chosen?.label}</span> ${icon("down")}</span>
  </label>`;
}

/**
 * @param {Editing} form
 * @param {Select} control
 */
function picker(form, control) {
  const { label, options, span } = control;
  const chosen = options.find((option) => option.on);
  const open = () => stack({ kind: "pick", control, query: "", edit: form.edit });
  return chosen
    ? html`<button type="button" class="field picker span-${span}" @click=${open}>
        <span>${label}</span> <span class="chosen"><span>${chosen.label}</span> ${icon("search")}</span>
      </button>`
    : html`<button type="button" class="adder span-${span}" @click=${open}>${icon("plus")} ${label}</button>`;
}

/**
 * @param {Editing} form
 * @param {Field} control
 */
function field(form, { kind, label, path, placeholder, span, step, signed, source, missing }) {
  const value = String(valueAt(form.draft, path) ?? "");
  const id = `field-${path.join("-")}`;
  const invalid = form.faults.includes(path.join("/"));
  /** @param {Event} event */
  const onInput = ({ target }) => form.edit([[path, /** @type {HTMLInputElement} */ (target).value || null]]);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => event.key === "Enter" && !event.isComposing && form.submit?.();
  // A phone's number pad has no minus sign.
  const mode = kind === "number" && !signed ? "numeric" : "text";
  const input =
    kind === "notes"
      ? html`<textarea id=${id} rows="2" .value=${live(value)} @input=${onInput}></textarea>`
      : html`<input id=${id} inputmode=${mode} autocomplete="off" placeholder=${placeholder} aria-invalid=${invalid}
          class=${missing ? "missing" : nothing} aria-describedby=${source ? `${id}-source` : nothing}
          .value=${live(value)} @input=${onInput} @keydown=${onKey}>`;
  /** @param {number} by */
  const stepButton = (by) => {
    const onClick = () => {
      const next = (Number(valueAt(form.draft, path)) || 0) + by;
      form.edit([[path, (signed ? next : Math.max(0, next)) || null]]);
    };
    return html`<button type="button" class="icon-button" data-repeats="stepper" aria-label="${by < 0 ? "Lower" : "Raise"}: ${label}"
      @click=${onClick}>${icon(by < 0 ? "minus" : "plus")}</button>`;
  };
  return html`<div class="field span-${span} ${source === undefined ? "" : "derived"}">
    <label for=${id}>${label}</label> ${source ? html`<small id="${id}-source">${source}</small>` : nothing}
    ${step ? html`<div class="stepper">${stepButton(-step)}${input}${stepButton(step)}</div>` : input}
  </div>`;
}

/**
 * @param {Editing} form
 * @param {ListEntry} control
 */
function entry(form, { label, hint, options, controls }) {
  return html`<div class="entry span-6" role="group" aria-label=${label}>
    <div class="entry-head">
      <p><b>${label}</b> <small>${hint}</small></p>
      ${options.map((option) => chip(form, option))}
    </div>
    ${controls.length ? controlGrid(form, controls) : nothing}
  </div>`;
}

/**
 * @param {Editing} form
 * @param {Control[]} controls
 * @returns {unknown}
 */
export function controlGrid(form, controls) {
  /** @param {Control} control */
  const draw = (control) => {
    if (control.kind === "chips") return chips(form, control);
    if (control.kind === "select") return select(form, control);
    if (control.kind === "picker") return picker(form, control);
    if (control.kind === "note") return html`<p class="note span-6 ${control.tone}">${control.label}</p>`;
    if (control.kind === "facts") return html`<div class="span-6">${factList(control.facts)}</div>`;
    if (control.kind === "map") return mapControl(form, control);
    return control.kind === "entry" ? entry(form, control) : "path" in control && field(form, control);
  };
  // A field keeps its focus when typing in it makes other controls come and go.
  const key = (/** @type {Control} */ control, /** @type {number} */ index) =>
    "path" in control ? control.path.join("/") : control.kind === "picker" ? control.label : index;
  return html`<div class="controls">${repeat(controls, key, draw)}</div>`;
}

// Naming a fight.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { site } from "../base/site.js";
import { saveName } from "../ui/fight-menus.js";

/** @import { NameDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {NameDialog} dialog
 * @returns {Layout}
 */
export function nameDialog(dialog) {
  /** @param {Event} event */
  const onInput = ({ target }) => {
    dialog.text = /** @type {HTMLInputElement} */ (target).value;
  };
  const save = () => saveName(dialog);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => event.key === "Enter" && !event.isComposing && save();
  /** @param {Event} event */
  const selectAll = ({ target }) => /** @type {HTMLInputElement} */ (target).select();
  return {
    title: dialog.title,
    body: html`<label class="field"><span>Name of the fight</span>
      <input maxlength=${site.limits.longestName} autocomplete="off" data-first .value=${live(dialog.text)} @input=${onInput} @keydown=${onKey} @focus=${selectAll}>
    </label>`,
    footer: html`<button type="button" class="button primary" @click=${save}>${dialog.verb}</button>`,
  };
}

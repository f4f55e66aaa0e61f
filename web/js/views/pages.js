// Asking which pages of a long PDF to import.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { state } from "../base/state.js";
import { importPages } from "../roster/importing.js";

/** @import { PagesDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {PagesDialog} dialog
 * @returns {Layout}
 */
export function pagesDialog(dialog) {
  /** @param {Event} event */
  const onInput = ({ target }) => {
    dialog.text = /** @type {HTMLInputElement} */ (target).value;
  };
  const read = () => importPages(dialog);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => event.key === "Enter" && !event.isComposing && read();
  return {
    title: "Which pages?",
    subtitle: `${dialog.book.name} has ${dialog.count} pages.`,
    body: html`<label class="field"><span>Pages to read</span>
        <input placeholder="12-14, 20" autocomplete="off" enterkeyhint="go" data-first .value=${live(dialog.text)} @input=${onInput} @keydown=${onKey}>
      </label>
      <p class="note muted">The cover is page 1, so the printed numbers may differ.</p>`,
    footer: html`<button type="button" class="button primary" @click=${read}>
      ${state.waiting ? html`<i class="spinner"></i>` : nothing} Read them
    </button>`,
  };
}

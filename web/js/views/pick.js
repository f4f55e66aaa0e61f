// A long list of a form's options, with a search.

import { html, nothing } from "lit-html";
import { update } from "../base/state.js";
import { closeDialog } from "../ui/dialogs.js";
import { found } from "../ui/search.js";
import { grouped, searchBox } from "./parts.js";

/** @import { Option, PickDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {PickDialog} dialog
 * @returns {Layout}
 */
export function pickDialog(dialog) {
  /** @param {Option} option */
  const row = ({ label, hint, on, edits }) => {
    const choose = () => {
      dialog.edit(edits);
      closeDialog();
    };
    return html`<button type="button" class="listing" aria-current=${on} @click=${choose}><b>${label}</b> <small>${hint}</small></button>`;
  };
  /** @param {string} query */
  const onQuery = (query) => {
    dialog.query = query;
    update();
  };
  const rows = found(dialog.control.options, dialog.query);
  return {
    title: dialog.control.label,
    tall: true,
    body: html`${dialog.control.note ? html`<p class="note warning">${dialog.control.note}</p>` : nothing}
      ${searchBox("Search", dialog.query, onQuery)}
      ${rows.length ? grouped(rows, row) : html`<p class="empty" role="status">Nothing here matches that.</p>`}`,
  };
}

// A long list of a form's options, with a search.

import { html } from "lit-html";
import { closeDialog } from "../dialogs.js";
import { found } from "../search.js";
import { update } from "../state.js";
import { grouped, searchBox } from "./parts.js";

/** @import { Option, PickDialog } from "../types" */

/**
 * @param {PickDialog} dialog
 * @returns {import("./parts.js").Layout}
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
    body: html`${searchBox("Search", dialog.query, onQuery)}
      ${rows.length ? grouped(rows, row) : html`<p class="empty" role="status">Nothing here matches that.</p>`}`,
  };
}

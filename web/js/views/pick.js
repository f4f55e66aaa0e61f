// A long list of a form's options, with a search.

import { html } from "lit-html";
import { found } from "../search.js";
import { closeSheet } from "../sheets.js";
import { update } from "../state.js";
import { grouped, searchBox } from "./parts.js";

/** @import { Option, PickSheet } from "../types" */

/**
 * @param {PickSheet} sheet
 * @returns {import("./parts.js").Layout}
 */
export function pickSheet(sheet) {
  /** @param {Option} option */
  const row = ({ label, hint, on, edits }) => {
    const choose = () => {
      sheet.edit(edits);
      closeSheet();
    };
    return html`<button type="button" class="listing" aria-current=${on} @click=${choose}><b>${label}</b> <small>${hint}</small></button>`;
  };
  /** @param {string} query */
  const onQuery = (query) => {
    sheet.query = query;
    update();
  };
  const rows = found(sheet.control.options, sheet.query);
  return {
    title: sheet.control.label,
    tall: true,
    body: html`${searchBox("Search", sheet.query, onQuery)}
      ${rows.length ? grouped(rows, row) : html`<p class="empty" role="status">Nothing here matches that.</p>`}`,
  };
}

// Best options: what this fighter could do, ranked. One tap fills in the sheet underneath.

import { html } from "lit-html";
import { edit, rankBy } from "../forms.js";
import { closeSheet } from "../sheets.js";
import { figureLine } from "./parts.js";

/** @import { Advice, AdviceSheet } from "../types" */

/**
 * @param {AdviceSheet} sheet
 * @param {Advice} advice
 * @returns {import("./parts.js").Layout}
 */
export function adviceSheet(sheet, { title, goals, options }) {
  /** @param {Advice["options"][number]} option */
  const line = ({ label, figures, cost, edits }) => {
    const choose = () => {
      edit(sheet.form, edits);
      closeSheet();
    };
    return html`<li><button type="button" @click=${choose}><b>${label}</b> ${figureLine(figures)} <small>${cost}</small></button></li>`;
  };
  const goalChips = goals.map(
    ({ goal, label }) =>
      html`<button type="button" class="chip" aria-pressed=${goal === sheet.goal} @click=${() => rankBy(sheet, goal)}>${label}</button>`,
  );
  return {
    title: "Best options",
    subtitle: title,
    tall: true,
    body: html`<ol class="ranking">${options.map(line)}</ol>`,
    footer: html`<div class="goals" role="group" aria-label="Goal">${goalChips}</div>`,
  };
}

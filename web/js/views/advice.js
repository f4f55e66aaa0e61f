// Best options: what this fighter could do, ranked. One tap fills in the form underneath.

import { html } from "lit-html";
import { rankBy } from "../ui/advice.js";
import { closeDialog } from "../ui/dialogs.js";
import { edit } from "../ui/forms.js";
import { figureLine } from "./parts.js";

/** @import { Advice, AdviceDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {AdviceDialog} dialog
 * @param {Advice} advice
 * @returns {Layout}
 */
export function adviceDialog(dialog, { title, goals, options }) {
  /** @param {Advice["options"][number]} option */
  const line = ({ label, figures, cost, edits }) => {
    const choose = () => {
      edit(dialog.form, edits);
      closeDialog();
    };
    return html`<li><button type="button" @click=${choose}><b>${label}</b> ${figureLine(figures)} <small>${cost}</small></button></li>`;
  };
  const goalChips = goals.map(
    ({ goal, label }) =>
      html`<button type="button" class="chip" aria-pressed=${goal === dialog.goal} @click=${() => rankBy(dialog, goal)}>${label}</button>`,
  );
  return {
    title: "Best options",
    subtitle: title,
    tall: true,
    body: html`<ol class="ranking">${options.map(line)}</ol>`,
    footer: html`<div class="goals" role="group" aria-label="Goal">${goalChips}</div>`,
  };
}

// The frame of a dialog, around the template for its kind.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { state } from "../base/state.js";
import { closeDialog } from "../ui/dialogs.js";
import { copyOfRule } from "../ui/rules.js";
import { adviceDialog } from "./advice.js";
import { saveFailure } from "./banners.js";
import { formDialog } from "./form.js";
import { importDialog, restoreDialog } from "./importing.js";
import { mapDialog } from "./map.js";
import { menuDialog } from "./menu.js";
import { nameDialog } from "./name.js";
import { pagesDialog } from "./pages.js";
import { iconButton } from "./parts.js";
import { pickDialog } from "./pick.js";
import { questionDialog } from "./question.js";
import { resultDialog } from "./result.js";
import { shareDialog } from "./share.js";
import { watchDialog } from "./watching.js";
import { failed, readiness } from "./welcome.js";

/** @import { Dialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/**
 * @param {Dialog} dialog
 * @returns {Layout | undefined} nothing, until the engine has answered
 */
export function dialogLayout(dialog) {
  if (dialog.kind === "form") return dialog.form && formDialog(dialog, dialog.form);
  if (dialog.kind === "menu") return dialog.menu && menuDialog(dialog, dialog.menu);
  if (dialog.kind === "question") return dialog.asked && questionDialog(dialog, dialog.asked);
  if (dialog.kind === "advice") return dialog.advice && adviceDialog(dialog, dialog.advice);
  if (dialog.kind === "result") return resultDialog(dialog);
  if (dialog.kind === "map") return state.view?.map ? mapDialog(dialog, state.view.map) : undefined;
  if (dialog.kind === "watch") return watchDialog(dialog);
  if (dialog.kind === "pick") return pickDialog(dialog);
  if (dialog.kind === "name") return nameDialog(dialog);
  if (dialog.kind === "import") return importDialog(dialog);
  if (dialog.kind === "pages") return pagesDialog(dialog);
  if (dialog.kind === "restore") return restoreDialog(dialog);
  if (dialog.kind === "share") return dialog.link ? shareDialog(dialog, dialog.link) : undefined;
  const quoted = guard([dialog], () => dialog.rules.map(copyOfRule));
  return { title: "Rules", body: html`<div class="quoted-rules" tabindex="0">${quoted}</div>` };
}

/** @param {Dialog} dialog */
export function dialogFrame(dialog) {
  const waiting = state.failure ? failed(state.failure) : state.engine === "ready" ? nothing : readiness();
  // The rules can be read without the engine.
  const blocked = state.failure && dialog.kind !== "rule";
  const { title, subtitle, action, body, footer, back, tall } = (blocked ? undefined : dialogLayout(dialog)) ?? {
    title: dialog.error ? "That did not open" : "One moment",
    body: waiting,
  };
  const top = dialog === state.dialogs.at(-1);
  // Dialogs underneath stay in the page, so that they come back scrolled and unfolded as they were left.
  return html`<div class="dialog ${dialog.kind} ${tall ? "tall" : ""}" ?hidden=${!top}>
    <header>
      ${back ? iconButton("back", "Back", back) : nothing}
      <div><h2 id=${top ? "dialog-title" : nothing} tabindex="-1">${title}</h2>${subtitle ? html`<p>${subtitle}</p>` : nothing}</div>
      ${action} ${iconButton("close", "Close", closeDialog)}
    </header>
    ${top ? saveFailure() : nothing}
    <div class="scroll">${body}</div>
    <footer>${dialog.error ? html`<p class="notice grave" role="alert">${dialog.error}</p>` : nothing}${footer}</footer>
  </div>`;
}

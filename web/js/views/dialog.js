// The one modal element, which shows the topmost dialog.

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { closeDialog } from "../dialogs.js";
import { press } from "../play.js";
import { copyOfRule } from "../rules.js";
import { element } from "../site.js";
import { state } from "../state.js";
import { adviceDialog } from "./advice.js";
import { saveFailure } from "./banners.js";
import { nameDialog } from "./fights.js";
import { formDialog } from "./form.js";
import { importDialog, restoreDialog } from "./importing.js";
import { menuDialog } from "./menu.js";
import { iconButton } from "./parts.js";
import { pickDialog } from "./pick.js";
import { questionDialog } from "./question.js";
import { resultDialog } from "./result.js";
import { shareDialog } from "./share.js";
import { failed, readiness } from "./welcome.js";

/** @import { Dialog } from "../types" */
/** @import { Layout } from "./parts.js" */

const modal = /** @type {HTMLDialogElement} */ (element("dialog"));
const HOLD_WORK = ["form", "question", "name", "import", "restore"];
const KEYS = new Map([
  ["Backspace", "erase"],
  ["Enter", "enter"],
]);

/**
 * @param {Dialog} dialog
 * @returns {Layout | undefined} nothing, until the engine has answered
 */
function layout(dialog) {
  if (dialog.kind === "form") return dialog.form && formDialog(dialog, dialog.form);
  if (dialog.kind === "menu") return dialog.menu && menuDialog(dialog, dialog.menu);
  if (dialog.kind === "question") return dialog.asked && questionDialog(dialog, dialog.asked);
  if (dialog.kind === "advice") return dialog.advice && adviceDialog(dialog, dialog.advice);
  if (dialog.kind === "result") return resultDialog(dialog);
  if (dialog.kind === "pick") return pickDialog(dialog);
  if (dialog.kind === "name") return nameDialog(dialog);
  if (dialog.kind === "import") return importDialog(dialog);
  if (dialog.kind === "restore") return restoreDialog(dialog);
  if (dialog.kind === "share") return dialog.link ? shareDialog(dialog, dialog.link) : undefined;
  const quoted = guard([dialog], () => dialog.rules.map(copyOfRule));
  return { title: "Rules", body: html`<div class="quoted-rules" tabindex="0">${quoted}</div>` };
}

/** @param {Dialog} dialog */
function frame(dialog) {
  const waiting = state.failure ? failed(state.failure) : state.engine === "ready" ? nothing : readiness();
  const { title, subtitle, action, body, footer, back, tall } = (state.failure ? undefined : layout(dialog)) ?? {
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

/** @type {Dialog | undefined} */
let focused;
/** @type {WeakMap<Dialog, Element | null>} What had the focus in each dialog when another covered it. */
const openers = new WeakMap();

function close() {
  modal.close();
  // The button that opened the dialog gets the focus back, unless what was done has removed it.
  if (document.activeElement === document.body || modal.contains(document.activeElement)) element("main").focus();
}

export function paintDialog() {
  const { dialogs } = state;
  const top = dialogs.at(-1);
  // A dialog that the engine will fill within a frame or two should not flash empty first.
  const pending = top && state.engine === "ready" && !top.error && !layout(top);
  if (pending) return;
  // The next roll or a revised result stays the same dialog on screen.
  const place = (/** @type {Dialog} */ dialog) =>
    dialog.kind === "question" ? dialog.kind : dialog.kind === "result" && dialog.fresh ? "fresh" : dialog;
  const moved = top && (!focused || place(top) !== place(focused));
  if (moved && focused) openers.set(focused, document.activeElement);
  // The page's own announcer is out of a screen reader's reach while the modal is open.
  const news = top?.kind === "result" ? top.entry.headline : "";
  render(html`${repeat(dialogs, place, frame)} <p id="dialog-news" class="unseen" role="status">${news}</p>`, modal);
  if (top && !modal.open) modal.showModal();
  if (!top && modal.open) close();
  const opener = moved ? openers.get(top) : null;
  if (opener instanceof HTMLElement) opener.focus();
  if (top && ((moved && !opener) || !modal.contains(document.activeElement))) {
    /** @type {HTMLElement} */ (
      modal.querySelector(".dialog:not([hidden]) [data-first]") ?? element("dialog-title")
    ).focus();
  }
  focused = top;
}

export function startDialogs() {
  modal.addEventListener("cancel", (event) => {
    event.preventDefault();
    closeDialog();
  });
  // A browser may close the modal in spite of that, while other dialogs are still open in it.
  modal.addEventListener("close", paintDialog);
  modal.addEventListener(
    "toggle",
    ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }),
    { capture: true },
  );
  // A tap on the backdrop closes only what holds no work.
  modal.addEventListener("click", (event) => {
    const kind = state.dialogs.at(-1)?.kind;
    if (event.target === modal && !HOLD_WORK.includes(kind ?? "")) closeDialog();
  });
  modal.addEventListener("keydown", (event) => {
    const key = /^[0-9]$/.test(event.key) ? event.key : KEYS.get(event.key);
    const onButton =
      event.key === "Enter" && event.target instanceof Element && event.target.closest("button, a, summary");
    if (!key || onButton || event.ctrlKey || event.metaKey || state.dialogs.at(-1)?.kind !== "question") return;
    event.preventDefault();
    press(key);
  });
}

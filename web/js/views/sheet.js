// The one dialog, which shows the topmost sheet.

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { press } from "../play.js";
import { copyOfRule } from "../rules.js";
import { closeSheet } from "../sheets.js";
import { element } from "../site.js";
import { state } from "../state.js";
import { adviceSheet } from "./advice.js";
import { saveFailure } from "./banners.js";
import { nameSheet } from "./fights.js";
import { formSheet } from "./form.js";
import { importSheet, restoreSheet } from "./importing.js";
import { menuSheet } from "./menu.js";
import { iconButton } from "./parts.js";
import { pickSheet } from "./pick.js";
import { questionSheet } from "./question.js";
import { resultSheet } from "./result.js";
import { shareSheet } from "./share.js";
import { failed, readiness } from "./welcome.js";

/** @import { Sheet } from "../types" */
/** @import { Layout } from "./parts.js" */

const dialog = /** @type {HTMLDialogElement} */ (element("sheet"));
const HOLD_WORK = ["form", "question", "name", "import", "restore"];
const KEYS = new Map([
  ["Backspace", "erase"],
  ["Enter", "enter"],
]);

/**
 * @param {Sheet} sheet
 * @returns {Layout | undefined} nothing, until the engine has answered
 */
function layout(sheet) {
  if (sheet.kind === "form") return sheet.form && formSheet(sheet, sheet.form);
  if (sheet.kind === "menu") return sheet.menu && menuSheet(sheet, sheet.menu);
  if (sheet.kind === "question") return sheet.asked && questionSheet(sheet, sheet.asked);
  if (sheet.kind === "advice") return sheet.advice && adviceSheet(sheet, sheet.advice);
  if (sheet.kind === "result") return resultSheet(sheet);
  if (sheet.kind === "pick") return pickSheet(sheet);
  if (sheet.kind === "name") return nameSheet(sheet);
  if (sheet.kind === "import") return importSheet(sheet);
  if (sheet.kind === "restore") return restoreSheet(sheet);
  if (sheet.kind === "share") return sheet.link ? shareSheet(sheet, sheet.link) : undefined;
  const quoted = guard([sheet], () => sheet.rules.map(copyOfRule));
  return { title: "Rules", body: html`<div class="quoted-rules" tabindex="0">${quoted}</div>` };
}

/** @param {Sheet} sheet */
function frame(sheet) {
  const waiting = state.failure ? failed(state.failure) : state.engine === "ready" ? nothing : readiness();
  const { title, subtitle, action, body, footer, back, tall } = (state.failure ? undefined : layout(sheet)) ?? {
    title: sheet.error ? "That did not open" : "One moment",
    body: waiting,
  };
  const top = sheet === state.sheets.at(-1);
  // Sheets underneath stay in the page, so that they come back scrolled and unfolded as they were left.
  return html`<div class="sheet ${sheet.kind} ${tall ? "tall" : ""}" ?hidden=${!top}>
    <header>
      ${back ? iconButton("back", "Back", back) : nothing}
      <div><h2 id=${top ? "sheet-title" : nothing} tabindex="-1">${title}</h2>${subtitle ? html`<p>${subtitle}</p>` : nothing}</div>
      ${action} ${iconButton("close", "Close", closeSheet)}
    </header>
    ${top ? saveFailure() : nothing}
    <div class="scroll">${body}</div>
    <footer>${sheet.error ? html`<p class="notice grave" role="alert">${sheet.error}</p>` : nothing}${footer}</footer>
  </div>`;
}

/** @type {Sheet | undefined} */
let focused;
/** @type {WeakMap<Sheet, Element | null>} What had the focus in each sheet when another covered it. */
const openers = new WeakMap();

function close() {
  dialog.close();
  // The button that opened the sheet gets the focus back, unless what was done has removed it.
  if (document.activeElement === document.body || dialog.contains(document.activeElement)) element("main").focus();
}

export function paintSheet() {
  const { sheets } = state;
  const top = sheets.at(-1);
  // A sheet that the engine will fill within a frame or two should not flash empty first.
  const pending = top && state.engine === "ready" && !top.error && !layout(top);
  if (pending) return;
  // The next roll or a revised result stays the same sheet on screen.
  const place = (/** @type {Sheet} */ sheet) =>
    sheet.kind === "question" ? sheet.kind : sheet.kind === "result" && sheet.fresh ? "fresh" : sheet;
  const moved = top && (!focused || place(top) !== place(focused));
  if (moved && focused) openers.set(focused, document.activeElement);
  // The page's own announcer is out of a screen reader's reach while the dialog is open.
  const news = top?.kind === "result" ? top.entry.headline : "";
  render(html`${repeat(sheets, place, frame)} <p id="sheet-news" class="unseen" role="status">${news}</p>`, dialog);
  if (top && !dialog.open) dialog.showModal();
  if (!top && dialog.open) close();
  const opener = moved ? openers.get(top) : null;
  if (opener instanceof HTMLElement) opener.focus();
  if (top && ((moved && !opener) || !dialog.contains(document.activeElement))) {
    /** @type {HTMLElement} */ (
      dialog.querySelector(".sheet:not([hidden]) [data-first]") ?? element("sheet-title")
    ).focus();
  }
  focused = top;
}

export function startSheets() {
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    closeSheet();
  });
  // A browser may close the dialog in spite of that, while other sheets are still open in it.
  dialog.addEventListener("close", paintSheet);
  dialog.addEventListener(
    "toggle",
    ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }),
    { capture: true },
  );
  // A tap on the backdrop closes only what holds no work.
  dialog.addEventListener("click", (event) => {
    const kind = state.sheets.at(-1)?.kind;
    if (event.target === dialog && !HOLD_WORK.includes(kind ?? "")) closeSheet();
  });
  dialog.addEventListener("keydown", (event) => {
    const key = /^[0-9]$/.test(event.key) ? event.key : KEYS.get(event.key);
    const onButton =
      event.key === "Enter" && event.target instanceof Element && event.target.closest("button, a, summary");
    if (!key || onButton || event.ctrlKey || event.metaKey || state.sheets.at(-1)?.kind !== "question") return;
    event.preventDefault();
    press(key);
  });
}

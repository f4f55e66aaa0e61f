// The one modal element, which shows the topmost dialog: opening and closing it, and its focus.

import { html, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { element } from "../base/site.js";
import { state } from "../base/state.js";
import { beatNews } from "../odds/watching.js";
import { closeDialog } from "../ui/dialogs.js";
import { mapNews } from "../ui/map.js";
import { dialogFrame, dialogLayout } from "../views/dialog.js";

/** @import { AdviceDialog, Dialog, FormDialog } from "../types" */
/** @import { WatchDialog } from "../odds/types" */

const modal = /** @type {HTMLDialogElement} */ (element("dialog"));
const HOLD_WORK = ["form", "question", "name", "import", "pages", "restore"];

/** @type {Dialog | undefined} */
let focused;
/** @type {WeakMap<Dialog, Element | null>} What had the focus in each dialog when another covered it. */
const openers = new WeakMap();

function close() {
  modal.close();
  // The button that opened the dialog gets the focus back, unless what was done has removed it.
  if (document.activeElement === document.body || modal.contains(document.activeElement)) element("main").focus();
}

/** @param {FormDialog} dialog */
function focusFirstFault(dialog) {
  dialog.seeksFault = false;
  const input = modal.querySelector("[aria-invalid=true]");
  const folded = input?.closest("details");
  if (folded) folded.open = true;
  if (input instanceof HTMLElement) input.focus();
}

/** @param {AdviceDialog | WatchDialog} dialog */
function scrollToTop(dialog) {
  dialog.seeksTop = false;
  // With large text, or held sideways, the whole dialog scrolls instead of its body. A replay then stays as it is
  // scrolled, or each go would have to be found again under the map.
  for (const box of modal.querySelectorAll(".advice:not([hidden]), .dialog:not([hidden]) > .scroll")) box.scrollTop = 0;
}

/** @param {Dialog} dialog */
function newsOf(dialog) {
  if (dialog.kind === "watch") return beatNews(dialog);
  return dialog.kind === "result" ? dialog.entry.headline : dialog.kind === "map" ? mapNews(dialog) : "";
}

export function paintDialog() {
  const { dialogs } = state;
  const top = dialogs.at(-1);
  // A dialog that the engine will fill within a frame or two should not flash empty first.
  const pending = top && state.engine === "ready" && !top.error && !dialogLayout(top);
  if (pending) return;
  // The next question, or a revised result, reuses the element of the one before, and so keeps its focus and scroll.
  const place = (/** @type {Dialog} */ dialog) =>
    dialog.kind === "question" ? dialog.kind : dialog.kind === "result" && dialog.fresh ? "fresh" : dialog;
  const moved = top && (!focused || place(top) !== place(focused));
  if (moved && focused) openers.set(focused, document.activeElement);
  // The page's own announcer is out of a screen reader's reach while the modal is open.
  const news = top && newsOf(top);
  render(
    html`${repeat(dialogs, place, dialogFrame)} <p id="dialog-news" class="unseen" role="status">${news}</p>`,
    modal,
  );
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
  if (top?.kind === "form" && top.seeksFault) focusFirstFault(top);
  if ((top?.kind === "advice" || top?.kind === "watch") && top.seeksTop) scrollToTop(top);
}

export function startDialogs() {
  modal.addEventListener("cancel", (event) => {
    event.preventDefault();
    closeDialog();
  });
  // A browser may close the modal anyway, while other dialogs are still open in it.
  modal.addEventListener("close", paintDialog);
  modal.addEventListener(
    "toggle",
    ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }),
    { capture: true },
  );
  // A tap on the backdrop closes a dialog only if it holds none of the GM's work.
  modal.addEventListener("click", (event) => {
    const kind = state.dialogs.at(-1)?.kind;
    if (event.target === modal && !HOLD_WORK.includes(kind ?? "")) closeDialog();
  });
}

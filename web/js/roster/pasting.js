// What is pasted or dropped into the import box is read at once.

import { state, update } from "../base/state.js";
import { importFiles, importText } from "./importing.js";

/** @import { Dialog, ImportDialog } from "../types" */

/** A phone takes seconds to lay out much more than this, so a longer paste is read without being shown. */
const LONGEST_SHOWN = 30_000;

/**
 * @param {ImportDialog} dialog
 * @param {string} text
 */
function pasted(dialog, text) {
  dialog.text = text.length > LONGEST_SHOWN ? "" : text;
  importText(dialog, text);
}

/**
 * @param {ImportDialog} dialog
 * @param {ClipboardEvent | DragEvent} event
 */
export function importPasteOrDrop(dialog, event) {
  const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
  const files = [...(data?.files ?? [])];
  // A copied file may come with its name as text, and copied cells with a picture of them.
  const text = files.some(({ type }) => !type.startsWith("image/")) ? "" : data?.getData("text/plain");
  // Pasting into text that is being edited is only editing.
  if (text ? dialog.text.trim() && text.length <= LONGEST_SHOWN : !files.length) return;
  event.preventDefault();
  if (text) pasted(dialog, text);
  else importFiles(dialog, files);
}

/** While the import box is open, it takes a file that is dropped or pasted anywhere. The browser would leave for it. */
export function catchFiles() {
  /** @param {ClipboardEvent | DragEvent} event */
  const onFiles = (event) => {
    const dialog = state.dialogs.at(-1);
    const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
    if (dialog?.kind !== "import" || event.defaultPrevented || !data?.types.includes("Files")) return;
    if (event.type === "dragover") event.preventDefault();
    else importPasteOrDrop(dialog, event);
  };
  for (const type of /** @type {const} */ (["dragover", "drop", "paste"])) addEventListener(type, onFiles);
}

/** @param {ImportDialog & Dialog} dialog */
export async function importClipboard(dialog) {
  try {
    pasted(dialog, await navigator.clipboard.readText());
  } catch {
    dialog.error = "The browser refused the clipboard. Paste into the box instead.";
    update();
  }
}

// What is pasted or dropped into the import box is read at once.

import { update } from "../base/state.js";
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
  const [text = "", files] = [data?.getData("text/plain"), [...(data?.files ?? [])]];
  // Pasting into text that is being edited is only editing.
  if (text ? dialog.text.trim() && text.length <= LONGEST_SHOWN : !files.length) return;
  event.preventDefault();
  if (text) pasted(dialog, text);
  else importFiles(dialog, files);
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

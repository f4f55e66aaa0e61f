// A phone may discard the tab while a form is half filled in. So the draft is kept, and the form reopens after a
// reload.

import { onChange, state } from "../base/state.js";
import { tabNotes } from "../storage/notes.js";
import { openFight } from "./timeline.js";

/** @import { FormDialog, Json } from "../types" */

const place = () => `${openFight.id}/${openFight.head.cursor}`;

export function keepOpenForm() {
  /** @type {Json | undefined | null} */
  let stored = null;
  onChange(() => {
    const { draft, mark, link } = state.dialogs.find((dialog) => dialog.kind === "form") ?? {};
    if (!state.opened || draft === stored) return;
    stored = draft;
    tabNotes.set("form", JSON.stringify(draft ? { place: place(), draft, mark, link } : null));
  });
}

/** @returns {FormDialog[]} the form that was open, unless the fight has moved on since */
export function keptForm() {
  try {
    const stored = JSON.parse(tabNotes.get("form") ?? "null");
    return stored?.place === place() && stored.draft.do
      ? [{ kind: "form", draft: stored.draft, mark: Number(stored.mark), link: stored.link, changed: true }]
      : [];
  } catch {
    return [];
  }
}

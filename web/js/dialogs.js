// The stack of dialogs that slide over the page.

import { isSetUp } from "./forms.js";
import { abandon } from "./play.js";
import { onChange, state, toast, update } from "./state.js";
import { fight, head } from "./timeline.js";

/** @import { Dialog } from "./types" */

/** @param {Dialog} dialog */
export function stack(dialog) {
  update({ dialogs: [...state.dialogs, dialog] });
}

export function closeDialog() {
  const open = state.dialogs;
  const closed = open.at(-1);
  const unsaved = closed?.kind === "form" && closed.changed && isSetUp(closed.draft);
  // A toast cannot be reached while a dialog is open, so the box under an import's preview goes too.
  update({ dialogs: unsaved ? [] : open.slice(0, -1) });
  if (closed?.kind === "question") abandon();
  if (unsaved) {
    const before = fight;
    toast("Closed without saving.", { label: "Resume", run: () => fight === before && update({ dialogs: open }) });
  }
}

/** @type {(() => void)[]} */
const waitingForRoom = [];

/** @param {() => void} open called once no dialog is open and no action is under way */
export function whenFree(open) {
  waitingForRoom.push(open);
}

export function openWhatWaits() {
  onChange(() => state.opened && !state.dialogs.length && !head.pending && waitingForRoom.shift()?.());
}

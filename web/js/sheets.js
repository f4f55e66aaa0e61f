// The stack of sheets that slide over the page.

import { isSetUp } from "./forms.js";
import { abandon } from "./play.js";
import { onChange, state, toast, update } from "./state.js";
import { fight, head } from "./timeline.js";

/** @import { Sheet } from "./types" */

/** @param {Sheet} sheet */
export function stack(sheet) {
  update({ sheets: [...state.sheets, sheet] });
}

export function closeSheet() {
  const open = state.sheets;
  const closed = open.at(-1);
  const unsaved = closed?.kind === "form" && closed.changed && isSetUp(closed.draft);
  // A toast cannot be reached while a sheet is open, so the box under an import's preview goes too.
  update({ sheets: unsaved ? [] : open.slice(0, -1) });
  if (closed?.kind === "question") abandon();
  if (unsaved) {
    const before = fight;
    toast("Closed without saving.", { label: "Resume", run: () => fight === before && update({ sheets: open }) });
  }
}

/** @type {(() => void)[]} */
const waitingForRoom = [];

/** @param {() => void} open called once no sheet is open and no action is under way */
export function whenFree(open) {
  waitingForRoom.push(open);
}

export function openWhatWaits() {
  onChange(() => state.opened && !state.sheets.length && !head.pending && waitingForRoom.shift()?.());
}

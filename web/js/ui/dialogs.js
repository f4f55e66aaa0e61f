// Closing a dialog, by its button, Escape or Back, without losing what was entered in it.

import { state, toast, update } from "../base/state.js";
import { abandon } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { isSetUp } from "../roster/set-up.js";

export function closeDialog() {
  const open = state.dialogs;
  const closed = open.at(-1);
  const unsaved = closed?.kind === "form" && closed.changed && isSetUp(closed.draft);
  // A toast cannot be reached while a dialog is open, so any underneath, such as the import box, close too.
  update({ dialogs: unsaved ? [] : open.slice(0, -1) });
  if (closed?.kind === "question") abandon();
  if (unsaved) {
    const before = openFight.now;
    toast("Closed without saving.", {
      label: "Resume",
      run: () => openFight.now === before && update({ dialogs: open }),
    });
  }
}

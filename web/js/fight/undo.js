// The Undo and Redo arrows.

import { inOrder } from "../base/queue.js";
import { state, toast, update } from "../base/state.js";
import { canTravel, travel } from "./timeline.js";

/** @param {number} steps -1 to undo, 1 to redo */
export function undoOrRedo(steps) {
  const open = state.dialogs;
  inOrder(async () => {
    if (!canTravel(steps)) return;
    const undone = state.log[0];
    await travel(steps);
    // A form that was asked for after this tap has yet to be laid out, and stays.
    update({ dialogs: state.dialogs.filter((dialog) => dialog.kind === "form" && !open.includes(dialog)) });
    toast(steps < 0 ? `Undone: ${undone?.title}` : `Redone: ${state.log[0]?.title}`);
  });
}

// Taps are handled one at a time. The engine and storage both answer late, so without this queue a quick second tap
// would work on the fight as it was before the first.

import { reasonOf } from "./errors.js";
import { state, toast, update } from "./state.js";

let line = Promise.resolve();
let inLine = 0;

/** Whether any work is left. Unlike `state.waiting`, this counts the opening of the saves, which no tap asked for. */
export const isBusy = () => inLine > 0;

/**
 * Do `work` once all earlier taps have been handled.
 * @param {() => unknown} work
 */
export function inOrder(work) {
  inLine++;
  if (state.opened) update({ waiting: true });
  line = line.then(async () => {
    await outOfTurn(work);
    update({ waiting: --inLine > 0 });
  });
}

/**
 * Do `work` without waiting for earlier taps. If it throws, the reason is shown in the open dialog, or as a toast.
 * @param {() => unknown} work
 */
export async function outOfTurn(work) {
  try {
    await work();
  } catch (error) {
    const dialog = state.dialogs.at(-1);
    if (!dialog) return toast(reasonOf(error));
    dialog.error = reasonOf(error);
    update();
  }
}

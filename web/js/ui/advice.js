// Best options: having the engine rank what a fighter could do, for a goal.

import { inOrder } from "../base/queue.js";
import { stack } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";

/** @import { AdviceDialog, FormDialog } from "../types" */

let lastGoal = "down";

/**
 * @param {AdviceDialog} dialog
 * @param {string} goal
 */
export function rankBy(dialog, goal) {
  lastGoal = goal;
  inOrder(async () => {
    dialog.advice = await askEngine("advice", { fight: openFight.now, step: dialog.form.form?.step, goal });
    // Scroll a new ranking to its best line.
    Object.assign(dialog, { goal, seeksTop: true });
  });
}

/** @param {FormDialog} form */
export function openAdvice(form) {
  /** @type {AdviceDialog} */
  const dialog = { kind: "advice", form, goal: lastGoal };
  stack(dialog);
  rankBy(dialog, lastGoal);
}

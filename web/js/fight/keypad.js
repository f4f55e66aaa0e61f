// Typing real dice in, as the answer to the open question.

import { inOrder } from "../base/queue.js";
import { state } from "../base/state.js";
import { answering } from "./play.js";
import { openFight } from "./timeline.js";

/**
 * Press a key of the keypad. Keys wait their turn, so fast typing runs on into the next roll.
 * @param {string} key a digit, "erase" or "enter"
 */
export function press(key) {
  inOrder(() => {
    const dialog = state.dialogs.at(-1);
    if (dialog?.kind !== "question" || !dialog.asked || !openFight.head.pending) return;
    const { question } = dialog.asked;
    if (question.kind === "choice") return;
    const room = question.kind === "d100" ? 2 : String(question.highest).length + 1;
    dialog.error = "";
    if (key === "erase") dialog.digits = dialog.digits.slice(0, -1);
    else if (key !== "enter") dialog.digits = (dialog.digits + key).slice(0, room);
    const full = question.kind === "d100" ? dialog.digits.length === room : question.one_key;
    if (!dialog.digits || !(full || key === "enter")) return;
    const roll = Number(dialog.digits);
    dialog.digits = "";
    return answering(
      openFight.head.pending,
      question.key,
      question.kind === "sum" ? { roll, sum_of: question.dice } : { roll },
    );
  });
}

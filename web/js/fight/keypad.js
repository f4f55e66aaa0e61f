// Typing real dice in, as the answer to the open question.

import { inOrder } from "../base/queue.js";
import { state } from "../base/state.js";
import { answering, underWay } from "./play.js";

/** @import { CallQuestion, D100Question, Json, SumQuestion } from "../types" */

/**
 * How many digits an answer has room for, whether it waits for OK once it has them, and what it then says.
 * @param {D100Question | SumQuestion | CallQuestion} question
 * @returns {{ room: number, needsOk: boolean, answer: (typed: number) => Json }}
 */
function typing(question) {
  if (question.kind === "sum") {
    const room = question.one_key ? 1 : String(question.highest).length + 1;
    return { room, needsOk: !question.one_key, answer: (roll) => ({ roll, sum_of: question.dice }) };
  }
  if (question.kind === "call" && question.what === "needs")
    return { room: 3, needsOk: true, answer: (needs) => ({ needs }) };
  return { room: 2, needsOk: false, answer: (roll) => ({ roll }) };
}

/**
 * Press a key of the keypad. Keys wait their turn, so fast typing runs on into the next roll.
 * @param {string} key a digit, "erase" or "enter"
 */
export function press(key) {
  inOrder(() => {
    const dialog = state.dialogs.at(-1);
    const run = underWay();
    if (dialog?.kind !== "question" || !dialog.asked || !run) return;
    const { question } = dialog.asked;
    if (question.kind === "choice") return;
    const { room, needsOk, answer } = typing(question);
    dialog.error = "";
    if (key === "erase") dialog.digits = dialog.digits.slice(0, -1);
    else if (key !== "enter") dialog.digits = (dialog.digits + key).slice(0, room);
    if (!dialog.digits || !(key === "enter" || (!needsOk && dialog.digits.length === room))) return;
    const typed = Number(dialog.digits);
    dialog.digits = "";
    return answering(run, question.key, answer(typed));
  });
}

// The whole log as text, for the clipboard.

import { download } from "../base/files.js";
import { toast } from "../base/state.js";
import { entries } from "../storage/fights.js";
import { openFight } from "./timeline.js";

/** @import { Entry } from "../types" */

/**
 * An entry's lines. Passing the turn gets no title, since its result, such as who is up, says enough.
 * @param {Entry} entry
 */
function linesOf({ action, title, text }) {
  const lines = text.split("\n");
  return action === "next" ? lines.filter((line) => line !== `${title}.`).map((line) => line.trimStart()) : lines;
}

/**
 * The log, oldest first, under a heading for each turn.
 * @param {Entry[]} newestFirst
 */
function asText(newestFirst) {
  const fight = [...newestFirst].reverse();
  const heading = (/** @type {Entry} */ entry, /** @type {number} */ index) =>
    entry.turn === fight[index - 1]?.turn ? "" : `\nTurn ${entry.turn}\n`;
  return fight
    .map((entry, index) => `${heading(entry, index)}${linesOf(entry).join("\n")}\n`)
    .join("")
    .trimStart();
}

export async function copyLog() {
  const text = entries(openFight.id, openFight.head.cursor, openFight.head.cursor).then(asText);
  try {
    // Safari allows a write only during the tap, so it is handed the text as a promise.
    const blob = text.then((log) => new Blob([log], { type: "text/plain" }));
    if ("ClipboardItem" in window) await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    else await navigator.clipboard.writeText(await text);
    toast("This fight’s log is copied.");
  } catch {
    download(new File([await text], "ep2-melee-log.txt", { type: "text/plain" }));
    toast("The browser refused the clipboard, so the log is saved as a file.");
  }
}

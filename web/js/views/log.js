// The log: every action, newest first.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { stack } from "../dialogs.js";
import { download } from "../files.js";
import { inOrder, state, toast } from "../state.js";
import { entries, head, last, showEarlierEntries } from "../timeline.js";
import { icon } from "./parts.js";

/** @import { Entry } from "../types" */

/**
 * The log, oldest first, under a heading for each turn.
 * @param {Entry[]} newestFirst
 */
function asText(newestFirst) {
  const fight = [...newestFirst].reverse();
  const heading = (/** @type {Entry} */ entry, /** @type {number} */ index) =>
    entry.turn === fight[index - 1]?.turn ? "" : `\nTurn ${entry.turn}\n`;
  return fight
    .map((entry, index) => `${heading(entry, index)}${entry.text}\n`)
    .join("")
    .trimStart();
}

async function copy() {
  const text = entries(head.cursor, head.cursor).then(asText);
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

/**
 * @param {Entry} entry
 * @param {number} index
 */
function line(entry, index) {
  const newer = state.log[index - 1];
  const opensTurn = entry.turn !== newer?.turn;
  const open = () => stack({ kind: "result", entry, fresh: index === 0 && Boolean(last) });
  const titled = entry.action !== "next" && !entry.headline.startsWith(entry.title);
  return html`<li>
    ${opensTurn ? html`<h3>Turn ${entry.turn}</h3>` : nothing}
    <button type="button" class=${entry.eventful ? "log-entry" : "log-entry routine"} @click=${open}>
      ${titled ? html`<small>${entry.title}</small>` : nothing} <span>${entry.headline}</span>
    </button>
  </li>`;
}

export function logPane() {
  const { log } = state;
  if (!log.length) return html`<p class="empty">Nothing has happened yet. Every action will be listed here.</p>`;
  return html`<div class="pane-head">
      <h2>Log</h2>
      <button type="button" class="link" @click=${copy}>${icon("copy")} Copy as text</button>
    </div>
    <div class="scroll">
      <ol class="log">${guard([log], () => log.map(line))}</ol>
      ${log.length < head.cursor ? html`<button type="button" class="add" @click=${() => inOrder(showEarlierEntries)}>Show earlier</button>` : nothing}
    </div>`;
}

// The log: every action, newest first.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { inOrder } from "../base/queue.js";
import { state } from "../base/state.js";
import { copyLog } from "../fight/log.js";
import { reopenResult } from "../fight/play.js";
import { openFight, showEarlierEntries } from "../fight/timeline.js";
import { icon } from "./parts.js";

/** @import { Entry } from "../types" */

/**
 * @param {Entry} entry
 * @param {number} index
 */
function line(entry, index) {
  const newer = state.log[index - 1];
  const opensTurn = entry.turn !== newer?.turn;
  // A contest's headline tells only how it came out, so it needs a title. Any other headline says what was done.
  const titled = entry.parts.some((part) => part.verdict);
  return html`<li>
    ${opensTurn ? html`<h3>Turn ${entry.turn}</h3>` : nothing}
    <button type="button" class=${entry.eventful ? "log-entry" : "log-entry routine"} @click=${() => reopenResult(entry)}>
      ${titled ? html`<small>${entry.title}</small>` : nothing} <span>${entry.headline}</span>
    </button>
  </li>`;
}

export function logPane() {
  const { log } = state;
  if (!log.length) return html`<p class="empty">Nothing has happened yet. Every action will be listed here.</p>`;
  return html`<div class="pane-head">
      <h2>Log</h2>
      <button type="button" class="link" @click=${copyLog}>${icon("copy")} Copy as text</button>
    </div>
    <div class="scroll">
      <ol class="log">${guard([log], () => log.map(line))}</ol>
      ${log.length < openFight.head.cursor ? html`<button type="button" class="add" @click=${() => inOrder(showEarlierEntries)}>Show earlier</button>` : nothing}
    </div>`;
}

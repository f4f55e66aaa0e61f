// What the Fight tab shows before there is a fight: the download, a failed start, or the ways to begin.

import { html, nothing } from "lit-html";
import { templateContent } from "lit-html/directives/template-content.js";
import { inOrder } from "../base/queue.js";
import { element } from "../base/site.js";
import { goTo, state } from "../base/state.js";
import { keepOffline } from "../boot/offline.js";
import { startUp } from "../boot/start.js";
import { startSample } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { backUp } from "../roster/backups.js";
import { hasWork } from "../ui/device.js";
import { playOneCharacter } from "../ui/fight-menus.js";
import { openOneAttack } from "../ui/one-attack.js";
import { icon } from "./parts.js";

/** @import { State } from "../types" */

export const credits = () => templateContent(/** @type {HTMLTemplateElement} */ (element("credits")));

export function readiness() {
  const { download, offline, engine } = state;
  if (download && download.loaded < download.total) {
    return html`<div class="readiness">
      <p>Downloading the rules engine <b>${Math.floor((100 * download.loaded) / download.total)}%</b></p>
      <progress max=${download.total} value=${download.loaded} aria-label="Download"></progress>
    </div>`;
  }
  if (engine === "starting")
    return html`<div class="readiness"><p><i class="spinner"></i> Starting the rules engine</p></div>`;
  if (offline.ready) return html`<div class="readiness ready"><p>${icon("check")} Ready for offline use</p></div>`;
  if (!offline.reason) return html`<div class="readiness"><p><i class="spinner"></i> Saving for offline use</p></div>`;
  return html`<p class="notice"><span>Not saved for offline use. ${offline.reason}</span>
    ${navigator.serviceWorker ? html`<button type="button" class="link" @click=${keepOffline}>Retry</button>` : nothing}</p>`;
}

/**
 * @param {NonNullable<State["failure"]>} failure
 * @param {unknown} [wayOut]
 */
export function failed({ title, reason, retry }, wayOut = nothing) {
  return html`<div class="failure" role="alert">
    ${icon("alert")}
    <h2>${title}</h2>
    <p>${reason}</p>
    ${retry ? html`<button type="button" class="button primary" @click=${startUp}>Try again</button>` : wayOut}
    ${retry && (openFight.head.revision || hasWork()) ? html`<button type="button" class="link" @click=${backUp}>Download a backup</button>` : nothing}
  </div>`;
}

export function welcome() {
  return html`<div class="welcome scroll">
    <div class="pitch">
      <img src="icons/icon.svg" alt="" width="88" height="88">
      <h2>Run a close fight faster than the book</h2>
      <p>Melee for Eclipse Phase, second edition. Every modifier itemized, your dice or ours, and undo for everything.</p>
    </div>
    ${readiness()}
    <button type="button" class="button primary" @click=${openOneAttack}>${icon("die")} One attack</button>
    <div class="buttons">
      <button type="button" class="button" @click=${playOneCharacter}>Play my character</button>
      <button type="button" class="button" @click=${() => goTo("roster")}>Add fighters</button>
    </div>
    <button type="button" class="button" @click=${() => inOrder(startSample)}>
      ${state.waiting ? html`<i class="spinner"></i>` : icon("blade")} Start the sample fight
    </button>
    ${credits()}
  </div>`;
}

// What the GM must know whichever tab they are on.

import { html, nothing } from "lit-html";
import { state, update } from "../base/state.js";
import { applyUpdate } from "../boot/offline.js";
import { backUp } from "../roster/backups.js";
import { notes } from "../storage/notes.js";
import { hasWork, inSafariTab } from "../ui/device.js";
import { iconButton, toastView } from "./parts.js";

const HOME_SCREEN =
  "Safari erases what a site has saved after seven days without a visit, unless it is on the Home Screen. " +
  "Tap Share, then Add to Home Screen. That copy starts empty: move your fights over with a backup.";

/**
 * @param {string} label
 * @param {() => void} run
 */
const link = (label, run) => html`<button type="button" class="link" @click=${run}>${label}</button>`;

export const homeScreenAdvice = () => (inSafariTab() ? html`<p class="notice calm">${HOME_SCREEN}</p>` : nothing);

export function saveFailure() {
  if (!state.saveFailure) return nothing;
  return html`<p class="notice grave" role="alert">
    <span>Not being saved: ${state.saveFailure}</span> ${link("Download a backup", backUp)}
  </p>`;
}

function notice() {
  const { notice } = state;
  if (!notice) return nothing;
  return html`<p class="notice" role="alert">
    <span>${notice.text}</span> ${notice.action ? link(notice.action.label, notice.action.run) : nothing}
    ${iconButton("close", "Dismiss", () => update({ notice: null }))}
  </p>`;
}

function homeScreen() {
  if (!inSafariTab() || !hasWork() || notes.get("home-screen")) return nothing;
  const dismiss = () => {
    notes.set("home-screen", "told");
    update();
  };
  return html`<p class="notice calm"><span>${HOME_SCREEN}</span> ${link("Got it", dismiss)}</p>`;
}

export function banners() {
  // During a fight, a toast takes the place of the last action instead.
  const floating = state.tab !== "fight" || !state.view?.rows.length || state.failure;
  return html`
    ${state.dialogs.length ? nothing : saveFailure()} ${notice()} ${homeScreen()}
    ${state.updateWaiting ? html`<p class="notice calm"><span>A new version is ready.</span> ${link("Update", applyUpdate)}</p>` : nothing}
    ${floating ? toastView() : nothing}`;
}

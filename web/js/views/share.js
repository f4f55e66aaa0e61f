// A fighter's link, as a QR code and as text, and what to do with one that has opened outside the app.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { encode } from "uqr";
import { copyLink, sendLink } from "../roster/sharing.js";
import { inSafariTab } from "../ui/device.js";
import { icon } from "./parts.js";

/** @import { Dialog, FormDialog, ShareDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

/** @param {string} link */
function qrCode(link) {
  try {
    const { data, size } = encode(link, { ecc: "L", border: 4 });
    const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label="The link, as a QR code">
      <path d=${squares.join("")}></path>
    </svg>`;
  } catch {
    return html`<p class="notice">This fighter has too much text for a QR code. Send the link instead.</p>`;
  }
}

/** @param {string} link */
function linkBox(link) {
  /** @param {Event} event */
  const selectAll = ({ target }) => /** @type {HTMLInputElement} */ (target).select();
  return html`<input readonly aria-label="Link" .value=${link} @focus=${selectAll}>`;
}

/**
 * iOS opens every link in the browser, which shares no storage with the Home Screen app. The address bar has lost the
 * link by now, so it is copied from here.
 * @param {FormDialog & Dialog} dialog
 */
export function wayToTheApp(dialog) {
  const { link } = dialog;
  if (!link || !inSafariTab()) return nothing;
  return html`<section>
    <p class="notice calm" role="note">
      <span>Playing from your Home Screen? That app keeps its own roster. Copy the link, open the app, and tap Roster, Import, Paste.</span>
      <button type="button" class="link" aria-live="polite" @click=${() => copyLink(dialog, link)}>${dialog.copied ? "Copied" : "Copy the link"}</button>
    </p>
    ${dialog.error ? linkBox(link) : nothing}
  </section>`;
}

/**
 * @param {ShareDialog & Dialog} dialog
 * @param {string} link
 * @returns {Layout}
 */
export function shareDialog(dialog, link) {
  const sendable = "share" in navigator;
  return {
    title: dialog.standing ? `${dialog.name}, as they now stand` : `Share ${dialog.name}`,
    subtitle: dialog.standing ? "Scan it to update your own phone." : "The link holds all of it. Nothing is uploaded.",
    tall: dialog.standing,
    body: html`<div ?data-for-a-player=${dialog.standing}>${guard([link], () => qrCode(link))} ${linkBox(link)}</div>`,
    footer: html`<div class="buttons">
      <button type="button" class=${sendable ? "button" : "button primary"} aria-live="polite" @click=${() => copyLink(dialog, link)}>
        ${icon(dialog.copied ? "check" : "copy")} ${dialog.copied ? "Copied" : "Copy the link"}
      </button>
      ${sendable ? html`<button type="button" class="button primary" @click=${() => sendLink(dialog, link)}>${icon("share")} Send</button>` : nothing}
    </div>`,
  };
}

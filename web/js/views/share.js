// A fighter's link, as a QR code and as text.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { encode } from "uqr";
import { shared } from "../files.js";
import { update } from "../state.js";
import { icon } from "./parts.js";

/** @import { ShareDialog, Dialog } from "../types" */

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

/**
 * @param {ShareDialog & Dialog} dialog
 * @param {string} link
 * @returns {import("./parts.js").Layout}
 */
export function shareDialog(dialog, link) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      dialog.copied = true;
    } catch {
      dialog.error = "The browser refused the clipboard. Select the link and copy it.";
    }
    update();
  };
  const send = async () => (await shared({ title: dialog.name, url: link })) || copy();
  /** @param {Event} event */
  const selectAll = ({ target }) => /** @type {HTMLInputElement} */ (target).select();
  const sendable = "share" in navigator;
  return {
    title: `Share ${dialog.name}`,
    subtitle: "The link holds all of it. Nothing is uploaded.",
    body: html`${guard([link], () => qrCode(link))} <input readonly aria-label="Link" .value=${link} @focus=${selectAll}>`,
    footer: html`<div class="buttons">
      <button type="button" class=${sendable ? "button" : "button primary"} aria-live="polite" @click=${copy}>
        ${icon(dialog.copied ? "check" : "copy")} ${dialog.copied ? "Copied" : "Copy the link"}
      </button>
      ${sendable ? html`<button type="button" class="button primary" @click=${send}>${icon("share")} Send</button>` : nothing}
    </div>`,
  };
}

// Sending a fighter to another phone, as a link.

import { shared } from "../base/files.js";
import { inOrder } from "../base/queue.js";
import { base } from "../base/site.js";
import { stack, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";

/** @import { Dialog, FormDialog, Named, ShareDialog } from "../types" */

/** @param {Named} fighter */
export function openShare(fighter) {
  /** @type {ShareDialog} */
  const dialog = { kind: "share", name: fighter.name };
  stack(dialog);
  inOrder(async () => {
    /** @type {{ fragment: string }} */
    const { fragment } = await askEngine("link", { fighter });
    dialog.link = base.href + fragment;
  });
}

/**
 * @param {(ShareDialog | FormDialog) & Dialog} dialog
 * @param {string} link
 */
export async function copyLink(dialog, link) {
  try {
    await navigator.clipboard.writeText(link);
    dialog.copied = true;
  } catch {
    dialog.error = "The browser refused the clipboard. Select the link and copy it.";
  }
  update();
}

/**
 * @param {ShareDialog & Dialog} dialog
 * @param {string} link
 */
export async function sendLink(dialog, link) {
  if ((await shared({ title: dialog.name, url: link })) === "unable") await copyLink(dialog, link);
}

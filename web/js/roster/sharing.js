// Sending a fighter to another phone, as a link.

import { shared } from "../base/files.js";
import { inOrder } from "../base/queue.js";
import { base } from "../base/site.js";
import { stack, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";

/** @import { Dialog, FormDialog, Json, Named, ShareDialog } from "../types" */

/**
 * @param {ShareDialog} dialog
 * @param {() => Json} request
 */
function showLink(dialog, request) {
  stack(dialog);
  inOrder(async () => {
    const { fragment } = await askEngine("link", request());
    dialog.link = base.href + fragment;
  });
}

/** @param {Named} fighter */
export const openShare = (fighter) => showLink({ kind: "share", name: fighter.name }, () => ({ fighter }));

/** @param {string} name of someone in the open fight */
export const openStanding = (name) =>
  showLink({ kind: "share", name, standing: true }, () => ({ fight: openFight.now, standing: name }));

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

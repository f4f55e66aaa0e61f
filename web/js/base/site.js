// What the builder tells the page about this copy of the site.

/** @import { Site } from "../types" */

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @type {Site} */
export const site = JSON.parse(element("site").textContent ?? "");

export const base = new URL(".", location.href);

/** Copies of the site can share an origin, so each names its storage by its path. */
export const storageName = `ep2-melee:${base.pathname}`;

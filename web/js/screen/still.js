// A still of the fight as it was last painted. launch.js shows it at the next start, well before the page's own script
// and its database are ready. It is kept as a tree, never as markup, so that names stay text.

import { element, site } from "../base/site.js";
import { onChange, state } from "../base/state.js";
import { notes } from "../storage/notes.js";

const PARTS = ["top", "fight", "tabs"];
const IDLE_MS = 250;

/**
 * @param {Node} parent
 * @returns {StillNode[]}
 */
function treeOf(parent) {
  return [...parent.childNodes].flatMap((node) => {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element)) return [];
    const attributes = [...node.attributes].map(({ name, value }) => [name, value]);
    return /** @type {StillNode[]} */ ([
      { tag: node.localName, svg: node instanceof SVGElement, attributes, children: treeOf(node) },
    ]);
  });
}

export function keepStill() {
  let timer = 0;
  const take = () => {
    const worthIt = state.view?.rows.length && state.tab === "fight" && !state.failure && !state.saveFailure;
    const parts = worthIt ? PARTS.map((id) => ({ id, children: treeOf(element(id)) })) : [];
    const still = { site: site.version, selected: state.selected, up: state.view?.current, parts };
    notes.set("still", worthIt ? JSON.stringify(still) : "");
  };
  onChange(() => {
    clearTimeout(timer);
    if (state.opened && state.engine !== "starting" && !state.waiting) timer = setTimeout(take, IDLE_MS);
  });
}

/** @param {Element} button */
const nameOf = (button) => button.getAttribute("aria-label") ?? button.textContent;

/**
 * Remove the still as soon as the page itself has something to show.
 * @returns {boolean} whether the still has to stay
 */
export function stillStays() {
  const { still } = launch;
  if (!still) return false;
  if (!state.opened && !state.failure) return true;
  launch.still = undefined;
  for (const id of PARTS) element(id).replaceChildren();
  // The turn may have passed just before a reload, too late for the still.
  const isFresh = state.view?.current === still.up;
  if (isFresh && state.view?.rows.some(({ name }) => name === still.selected)) state.selected = still.selected;
  // A tap on the still goes to the real button, once that is painted.
  const { tapped } = still;
  const press = () =>
    [...document.querySelectorAll("button")].find((button) => tapped && nameOf(button) === nameOf(tapped))?.click();
  if (tapped && !state.dialogs.length) queueMicrotask(press);
  return false;
}

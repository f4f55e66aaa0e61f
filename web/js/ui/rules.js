// The Rules tab is plain HTML from the builder. This connects its search, its links and its switches.

import { element } from "../base/site.js";
import { onChange, stack, state } from "../base/state.js";
import { take } from "../fight/play.js";
import { searchRules, standingAlone, unmark } from "./rule-search.js";

const reference = element("reference");
const search = /** @type {HTMLInputElement} */ (element("rule-search"));

/** @param {string} id */
export function revealRule(id) {
  const target = document.getElementById(id);
  if (!target || !reference.contains(target)) return;
  search.value = "";
  searchRules("");
  target.scrollIntoView();
}

/**
 * A copy of one entry, to show over whatever linked to it.
 * @param {string} rule
 */
export function copyOfRule(rule) {
  const copy = /** @type {HTMLElement} */ (element(`rule-${rule}`).cloneNode(true));
  copy.removeAttribute("id");
  unmark(copy);
  copy.querySelector("input")?.remove();
  copy.querySelector("h4")?.setAttribute("aria-level", "3");
  return standingAlone(copy);
}

/**
 * A link from one rule to another opens it in a dialog, so that the GM keeps their place and their search.
 * @param {MouseEvent} event
 */
function quoteLinkedRule(event) {
  const rule = event.target instanceof Element && event.target.closest("[data-rule]")?.getAttribute("data-rule");
  if (!rule) return;
  event.preventDefault();
  stack({ kind: "rule", rules: [rule] });
}

export function startRules() {
  search.addEventListener("input", () => searchRules(search.value));
  reference.addEventListener("click", quoteLinkedRule);
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (reference.querySelectorAll("[data-switch]"))) {
    const name = box.dataset.switch ?? "";
    let asked = false;
    box.addEventListener("change", () => {
      asked = true;
      take({ do: "set-table", settings: { [name]: box.checked } });
    });
    let shown = state.view;
    onChange(() => {
      if (asked && shown === state.view) return;
      [asked, shown] = [false, state.view];
      box.checked = state.view?.settings[name] ?? box.defaultChecked;
    });
  }
}

// The Rules tab is plain HTML from the builder. This adds its search, and connects its switches.

import { element } from "../base/site.js";
import { onChange, state } from "../base/state.js";
import { take } from "../fight/play.js";
import { matching } from "./search.js";

const reference = element("reference");
const search = /** @type {HTMLInputElement} */ (element("rule-search"));

/**
 * @param {string} selector
 * @param {Element} [within]
 */
const all = (selector, within = reference) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

function filter() {
  const matches = matching(search.value);
  for (const chapter of all(".chapter")) {
    const heading = chapter.querySelector("h3")?.textContent;
    const rules = all(".rule", chapter);
    for (const rule of rules) rule.hidden = !matches(`${heading} ${rule.textContent}`);
    chapter.hidden = rules.every((rule) => rule.hidden);
  }
  for (const contents of all(".contents")) contents.hidden = search.value.trim() !== "";
  element("no-rule").hidden = all(".chapter").some((chapter) => !chapter.hidden);
  reference.scrollTop = 0;
}

/** @param {string} id */
export function revealRule(id) {
  const target = document.getElementById(id);
  if (!target || !reference.contains(target)) return;
  search.value = "";
  filter();
  target.scrollIntoView();
}

/**
 * A copy of one entry, to show over whatever linked to it.
 * @param {string} rule
 */
export function copyOfRule(rule) {
  const copy = /** @type {HTMLElement} */ (element(`rule-${rule}`).cloneNode(true));
  copy.removeAttribute("id");
  copy.hidden = false;
  copy.querySelector("input")?.remove();
  copy.querySelector("h4")?.setAttribute("aria-level", "3");
  if (!(copy instanceof HTMLTableRowElement)) return copy;
  const table = document.createElement("table");
  table.append(copy);
  return table;
}

export function startRules() {
  search.addEventListener("input", filter);
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-switch]"))) {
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

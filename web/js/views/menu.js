// A fighter's menu, the main menu, and any other list of things to do.

import { html, nothing } from "lit-html";
import { setTheme } from "../ui/device.js";
import { follow } from "../ui/menus.js";
import { homeScreenAdvice } from "./banners.js";
import { factList, icon, refusal, tagList } from "./parts.js";
import { credits, readiness } from "./welcome.js";

/** @import { MenuDialog, MenuItem, ShownMenu } from "../types" */
/** @import { Layout } from "./parts.js" */

const DOINGS = ["step", "draft", "menu", "share", "standing", "changes", "run"];
const THEMES = { auto: "System", dark: "Dark", light: "Light" };

/** @param {MenuItem} intent */
export function menuItem(intent) {
  return html`<button type="button" class="menu-item" ?disabled=${Boolean(intent.refusal) || !DOINGS.some((key) => key in intent)} @click=${() => follow(intent)}>
    <span>${intent.label}</span> <small>${intent.hint}</small>
  </button>`;
}

function themeChips() {
  const chosen = document.documentElement.dataset.theme;
  const themes = Object.entries(THEMES).map(
    ([theme, label]) =>
      html`<button type="button" class="chip" aria-pressed=${theme === chosen} @click=${() => setTheme(theme)}>${label}</button>`,
  );
  return html`<section><h3>Theme</h3><div class="chips">${themes}</div></section>`;
}

/**
 * @param {MenuDialog} dialog
 * @param {ShownMenu} menu
 * @returns {Layout}
 */
export function menuDialog({ name, main }, menu) {
  /** @type {Set<unknown>} */
  const given = new Set();
  /** @param {ShownMenu["groups"][number]} group */
  const section = ({ label, items }) => {
    // Many items share one reason, which is given once.
    const reasons = items.filter((each) => each.refusal && !given.has(each.refusal) && given.add(each.refusal));
    return html`<section>${label ? html`<h3>${label}</h3>` : nothing}
      ${reasons.map((each) => refusal(each.refusal ?? "", each.mendable && name))}
      <div class="menu-items">${items.map(menuItem)}</div>
    </section>`;
  };
  const rare = menu.groups.filter((group) => group.folded);
  return {
    title: menu.title,
    subtitle: menu.subtitle,
    body: html`
      ${menu.facts.length ? factList(menu.facts) : nothing}
      ${menu.tags.length ? html`<p class="state">${tagList(menu.tags)}</p>` : nothing}
      ${menu.notes ? html`<p class="notes">${menu.notes}</p>` : nothing}
      ${menu.groups.filter((group) => !group.folded).map(section)}
      ${rare.length || main ? html`<details><summary>Less often ${icon("down")}</summary>${rare.map(section)} ${main ? themeChips() : nothing}</details>` : nothing}
      ${main ? [readiness(), homeScreenAdvice(), credits()] : nothing}`,
  };
}

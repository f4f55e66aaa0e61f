// Icons and tags. They import nothing of the GM's page, so the players' window can draw them too.

import { html } from "lit-html";

/** @import { Tag } from "../types" */

/** @param {string} name */
export const icon = (name) => html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}"></use></svg>`;

/** @param {Tag[]} tags */
export const tagList = (tags) => tags.map((tag) => html`<span class="tag ${tag.tone}">${tag.text}</span> `);

// The box that takes a paste or a file, and the preview of a backup. The engine lays out the preview of fighters.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { byTouch } from "../base/files.js";
import { state, update } from "../base/state.js";
import { isWanted, restore } from "../roster/backups.js";
import { importFiles, importText } from "../roster/importing.js";
import { importClipboard, importPasteOrDrop } from "../roster/pasting.js";
import { grouped, icon } from "./parts.js";

/** @import { Arriving, Dialog, ImportDialog, RestoreDialog } from "../types" */
/** @import { Layout } from "./parts.js" */

const HEADINGS = { fighter: "Fighters", weapon: "Weapons", fight: "Fights" };

/**
 * @param {ImportDialog & Dialog} dialog
 * @returns {Layout}
 */
export function importDialog(dialog) {
  /** @param {Event} event */
  const onInput = ({ target }) => {
    dialog.text = /** @type {HTMLTextAreaElement} */ (target).value;
    update();
  };
  /** @param {ClipboardEvent | DragEvent} event */
  const onData = (event) => importPasteOrDrop(dialog, event);
  /** @param {Event} event */
  const onFile = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    importFiles(dialog, [...(input.files ?? [])]);
    input.value = "";
  };
  return {
    title: "Import",
    subtitle: "Nothing is added until you have checked it.",
    body: html`<textarea class="paste" rows="7" aria-label="Text to import" placeholder="Paste here" spellcheck="false" ?data-first=${!byTouch()}
        .value=${live(dialog.text)} @input=${onInput} @paste=${onData} @drop=${onData}></textarea>
      <p class="note muted">A character sheet, stat blocks, tables or your own notes, as text, a PDF or an .xlsx. Or a Foundry actor, or a link, scenario or backup from EP2 Melee.</p>`,
    footer: html`<div class="buttons">
      <label class="button">${icon("import")} Choose files <input class="unseen" type="file" multiple @change=${onFile}></label>
      <button type="button" class="button primary" @click=${() => (dialog.text.trim() ? importText(dialog, dialog.text) : importClipboard(dialog))}>
        ${state.waiting ? html`<i class="spinner"></i>` : nothing} ${dialog.text.trim() ? "Read it" : "Paste"}
      </button>
    </div>`,
  };
}

/** @param {Arriving} each */
function clashChoice(each) {
  /** @type {(label: string, replaces: boolean) => unknown} */
  const chip = (label, replaces) => {
    const choose = () => {
      each.replaces = replaces;
      update();
    };
    return html`<button type="button" class="chip" aria-pressed=${Boolean(each.replaces) === replaces} @click=${choose}>${label}</button>`;
  };
  return html`<fieldset><legend>You have a different version of this ${each.kind}</legend>
    <div class="chips">${chip("Keep both", false)} ${chip("Replace", true)}</div>
  </fieldset>`;
}

/** @param {{ each: Arriving }} row */
function arriving({ each }) {
  const { name, hint, fault, clash } = each;
  return html`<div class="listing" role="group" aria-label=${name}>
    <b>${name}</b>
    ${fault ? html`<small class="warning">Cannot be read, and is left out: ${fault}</small>` : html`<small>${clash === "same" ? "Already here" : hint}</small>`}
    ${clash === "differs" && !fault ? clashChoice(each) : nothing}
  </div>`;
}

/**
 * @param {RestoreDialog} dialog
 * @returns {Layout}
 */
export function restoreDialog(dialog) {
  const { length } = dialog.arriving.filter(isWanted);
  return {
    title: "From a backup",
    subtitle: length ? "Nothing of yours is replaced unless you say so." : "There is nothing new in it.",
    body: grouped(
      dialog.arriving.map((each) => ({ each, group: HEADINGS[each.kind] })),
      arriving,
    ),
    footer: html`<button type="button" class="button primary" ?disabled=${!length} @click=${() => restore(dialog)}>
      Import${length > 1 ? ` ${length}` : ""}
    </button>`,
  };
}

// The import box: text, files and fighters' links, each into a preview that the GM checks.

import { reasonOf } from "../base/errors.js";
import { inOrder } from "../base/queue.js";
import { site } from "../base/site.js";
import { stack, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { whenFree } from "../fight/waiting.js";
import { tabNotes } from "../storage/notes.js";
import { rosterMark } from "../storage/roster.js";
import { previewBackup } from "./backups.js";
import { openDocument, pagesIn, readerFor } from "./documents.js";
import { setUpForm } from "./set-up.js";

/** @import { Dialog, ImportDialog, Json, PagesDialog } from "../types" */
/** @typedef {{ draft: Json } | { backup: unknown }} Found */

/** @typedef {{ book: File, count: number }} Book a PDF that is too long to read whole */
/** @typedef {PagesDialog["chosen"]} Chosen */

/** The engine's limit is checked here too, so that a huge file is never copied to the worker. */
const LARGEST_INPUT = site.limits.largestInput;
const LARGEST_BACKUP = 200_000_000;
/** Enough of a file to see whether it is a PDF, a workbook or a JSON object. */
const OPENING_BYTES = 1024;
/** Recognizes a backup even if it is cut short and its keys were reordered, so that the "ep2-melee" key is lost. */
const SIGN_OF_A_BACKUP = /"ep2-melee"\s*:|"(fights|fighters|weapons)"\s*:\s*\[/;
const WARM_UP = `Guard
Alien, Large Size
Threat Level: Red
Guard
Stress Test: SV 1d6
Initiative: 6 • Fray: 40 • AV: 4/6
WT: 6 • DUR: 30 • DR: 45
Club: 50, DV 1d10, Reach
SMG: 50, DV 2d10, SA, Ammo 30
Skills: Melee 50
Ware: Claws`;
const TOO_LARGE = `That is larger than ${LARGEST_INPUT / 1e6} MB. Stat blocks, sheets, notes and Foundry actors are far smaller.`;

export function openImport() {
  update({ dialogs: [{ kind: "import", text: "" }] });
  // The importers load on first use, so load them while the GM fetches the text.
  askEngine("import", { text: WARM_UP }).catch(() => {});
}

/**
 * @param {Dialog} dialog
 * @param {() => Promise<Found | PagesDialog>} find
 * @param {string} [link] the address that it came by
 */
function preview(dialog, find, link) {
  dialog.error = "";
  inOrder(async () => {
    if (state.dialogs.at(-1) !== dialog) return;
    const found = await find();
    if ("book" in found) return state.dialogs.at(-1) === dialog && stack(found);
    /** @type {Dialog} */
    const next =
      "backup" in found
        ? await previewBackup(found.backup)
        : await setUpForm(found.draft).then((form) => ({
            kind: "form",
            form,
            draft: form.draft,
            mark: rosterMark(),
            link,
          }));
    if (state.dialogs.at(-1) !== dialog) return;
    // An update belongs to the player's card, and has no text to go back to.
    if (next.kind === "form" && next.draft.do === "catch-up") update({ dialogs: [next], tab: "fight" });
    else stack(next);
  });
}

/**
 * @param {string} text
 * @returns {Promise<Found>}
 */
const readText = (text) =>
  text.length > LARGEST_INPUT ? Promise.reject(new Error(TOO_LARGE)) : askEngine("import", { text });

/**
 * @param {ImportDialog} dialog
 * @param {string} text
 */
export function importText(dialog, text) {
  preview(dialog, () => readText(text));
}

/**
 * @param {Blob} file
 * @param {"readAsDataURL" | "readAsText"} how as text, it follows a byte-order mark
 * @returns {Promise<string>}
 */
function contentOf(file, how) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](file);
  });
}

/** @param {Blob} file */
const inBase64 = async (file) => (await contentOf(file.slice(), "readAsDataURL")).split(",")[1] ?? "";

/**
 * Read a backup that is too large for the engine. A campaign's logs can outgrow its limit, and a backup must always
 * open.
 * @param {File} file
 * @param {string} opening
 */
async function largeBackup(file, opening) {
  if (!opening.trimStart().startsWith("{")) throw new Error(TOO_LARGE);
  if (file.size > LARGEST_BACKUP) throw new Error(`That is larger than ${LARGEST_BACKUP / 1e6} MB, even for a backup.`);
  const text = await contentOf(file, "readAsText");
  let backup;
  try {
    backup = JSON.parse(text);
  } catch {
    throw new Error(SIGN_OF_A_BACKUP.test(text) ? "This backup is cut short or damaged." : TOO_LARGE);
  }
  if (!("ep2-melee" in backup)) throw new Error(TOO_LARGE);
  return { backup };
}

/**
 * @param {File} file
 * @param {Chosen} chosen
 * @returns {Promise<Found | Book>}
 */
async function readFile(file, chosen) {
  const opening = await contentOf(file.slice(0, OPENING_BYTES), "readAsText");
  const reader = readerFor(opening);
  const opened = reader && (await openDocument(reader, file, chosen.get(file)));
  if (opened?.kind === "book") return { book: file, count: opened.pages };
  if (opened?.kind === "read") return askEngine("import", { document: opened.document });
  return file.size > LARGEST_INPUT ? largeBackup(file, opening) : askEngine("import", { file: await inBase64(file) });
}

/**
 * One preview for the fighters of several files.
 * @param {File[]} files
 * @param {Chosen} chosen
 * @returns {Promise<Found | Book>}
 */
async function readFiles(files, chosen) {
  /** @type {Json[]} */
  const drafts = [];
  for (const file of files) {
    const found = await readFile(file, chosen).catch((error) =>
      Promise.reject(new Error(`${file.name}: ${reasonOf(error)}`)),
    );
    if ("book" in found) return found;
    if ("backup" in found) throw new Error(`${file.name} is a backup. Import it by itself.`);
    drafts.push(found.draft);
  }
  const format = [...new Set(drafts.map((draft) => draft.format))].join(", ");
  const skipped = drafts.flatMap((draft, place) =>
    /** @type {string[]} */ (draft.skipped).map((sentence) => `${files[place]?.name}: ${sentence}`),
  );
  return { draft: { do: "import", format, skipped, found: drafts.flatMap((draft) => draft.found) } };
}

/**
 * @param {File[]} files at least one
 * @param {Chosen} chosen
 * @returns {Promise<Found | PagesDialog>} what they hold, or else a question about the next book among them
 */
async function readOrAsk(files, chosen) {
  const [first, second] = files;
  const found = await (first && !second ? readFile(first, chosen) : readFiles(files, chosen));
  return "book" in found ? { kind: "pages", ...found, files, chosen, text: "" } : found;
}

/**
 * @param {ImportDialog} dialog
 * @param {File[]} files
 */
export function importFiles(dialog, files) {
  if (files.length) preview(dialog, () => readOrAsk(files, new Map()));
}

/** @param {PagesDialog} dialog */
export function importPages(dialog) {
  const { files, chosen, book, text, count } = dialog;
  preview(dialog, () => readOrAsk(files, new Map(chosen).set(book, pagesIn(text, count))));
}

/**
 * A link waits, across reloads, until no dialog is open and no action is under way.
 * @param {string} link
 */
export function receiveLink(link) {
  tabNotes.set("link", link);
  whenFree(() => {
    /** @type {ImportDialog} */
    const dialog = { kind: "import", text: link };
    update({ dialogs: [dialog] });
    preview(dialog, () => readText(link), link);
    inOrder(() => tabNotes.get("link") === link && tabNotes.set("link", ""));
  });
}

export function receiveWaitingLink() {
  const link = tabNotes.get("link");
  if (link && link !== location.href) receiveLink(link);
}

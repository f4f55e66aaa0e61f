// The line-up: a draft that the engine lays out, as it does a form's. It is kept on this phone, and is in no fight.

import { reasonOf } from "../base/errors.js";
import { inOrder } from "../base/queue.js";
import { goTo, onChange, state, toast, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { edited, valueAt } from "../engine/drafts.js";
import { keepPrepared, switchTo } from "../fight/library.js";
import { openFight } from "../fight/timeline.js";
import { offerUndo } from "../fight/undo.js";
import { setUpForm } from "../roster/set-up.js";
import { notes, tabNotes } from "../storage/notes.js";
import { roster } from "../storage/roster.js";
import { oddsOnShow, showWins } from "./showing.js";

/** @import { Edit, Json, Picked, Prepared, Suggestion } from "../types" */
/** @import { WhoWins } from "./types" */

/** @type {{ fight?: Json, roster?: unknown, draft?: Json }} */
let asked = {};
/** Until the GM changes it, the line-up is whoever is in the open fight. */
let touched = false;
/** The keys of the draft that count as a change. The others only say what is unfolded. */
const SETTLING = ["picks", "meters", "orders"];

const isCurrent = () => asked.fight === openFight.now && asked.roster === roster && asked.draft === state.wins.draft;

/** @param {{ fight: Json, roster: unknown, draft: Json }} request */
async function layOut(request) {
  if (asked !== request) return;
  const draft = touched ? request.draft : { ...request.draft, picks: undefined, orders: undefined };
  try {
    const lineUp = await askEngine("line-up", { ...request, draft });
    if (asked !== request) return;
    asked.draft = lineUp.draft;
    showWins({ lineUp, draft: lineUp.draft, error: "" });
  } catch (error) {
    if (asked === request) showWins({ error: reasonOf(error) });
  }
}

/** @returns {Json | undefined} */
function keptDraft() {
  try {
    const draft = JSON.parse(notes.get("line-up") ?? "null");
    return Array.isArray(draft?.picks) ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function startLineUp() {
  const draft = keptDraft();
  touched = Boolean(draft);
  showWins({ draft: draft ?? {}, subject: tabNotes.get("odds-of") === "line-up" ? "line-up" : "fight" });
  onChange(() => {
    if (!oddsOnShow() || state.wins.subject !== "line-up" || isCurrent()) return;
    const request = { fight: openFight.now, roster, draft: state.wins.draft };
    asked = request;
    inOrder(() => layOut(request));
  });
}

/** @param {WhoWins["subject"]} subject */
export function showOddsOf(subject) {
  tabNotes.set("odds-of", subject);
  showWins({ subject, panel: "" });
}

/** @param {WhoWins["panel"]} panel */
export const togglePanel = (panel) => showWins({ panel: state.wins.panel === panel ? "" : panel });

/**
 * @param {Json} draft
 * @param {boolean} own whether it is the GM's, and no longer follows the open fight
 */
function setDraft(draft, own) {
  touched = own;
  notes.set("line-up", JSON.stringify(own ? draft : null));
  showWins({ draft });
}

/** @param {Edit[]} edits */
export function editLineUp(edits) {
  const draft = edited(state.wins.draft, edits);
  setDraft(draft, touched || SETTLING.some((key) => draft[key] !== state.wins.draft[key]));
}

/**
 * Change a count, starting from the draft's number, which may be ahead of the number on show.
 * @param {Picked} pick
 * @param {number} by
 */
export function stepCount({ count_path, most }, by) {
  const count = valueAt(state.wins.draft, count_path);
  if (typeof count === "number") editLineUp([[count_path, Math.max(0, Math.min(count + by, most))]]);
}

/**
 * Replace the whole draft. That loses some of the GM's work, so it offers Undo.
 * @param {Json} next
 * @param {string} done
 */
function replaceDraft(next, done) {
  const [{ draft }, own] = [state.wins, touched];
  setDraft(next, "picks" in next);
  const undo = () => {
    update({ toast: null });
    setDraft(draft, own);
  };
  toast(done, { label: "Undo", run: undo });
}

/** @param {Picked} pick */
export const removePick = ({ name, remove }) =>
  replaceDraft(edited(state.wins.draft, remove), `${name} is out of the line-up.`);
export const clearLineUp = () => replaceDraft({ picks: [] }, "The line-up is empty.");
export const copyTheFight = () => replaceDraft({}, "The line-up is a copy of this fight.");

/** @param {Suggestion} suggestion */
const picksWith = ({ picks }) => [...(state.wins.lineUp?.suggesting?.team ?? []), ...picks];

/** @param {Suggestion} suggestion */
export const isLinedUp = (suggestion) =>
  JSON.stringify(picksWith(suggestion)) === JSON.stringify(state.wins.lineUp?.draft.picks);

/** @param {Suggestion} suggestion */
export function takeSuggestion(suggestion) {
  inOrder(() => {
    if (isLinedUp(suggestion) || !state.wins.lineUp?.suggesting) return;
    const { open, foe, ...draft } = state.wins.draft;
    replaceDraft({ ...draft, picks: picksWith(suggestion) }, `The foes are now ${suggestion.foes}.`);
  });
}

/** The fight that was made from the line-up as it is now, unless it may have been undone or deleted since. */
export function madeFight() {
  const { made, lineUp } = state.wins;
  return made?.fightsChanged === state.fightsChanged && made.from === JSON.stringify(lineUp?.fight) ? made.id : "";
}

/** @param {Prepared} prepared */
export async function saveLineUp(prepared) {
  const tap = await keepPrepared(prepared);
  const from = JSON.stringify(state.wins.lineUp?.fight);
  showWins({ made: { id: tap.fights[0]?.id ?? "", from, fightsChanged: state.fightsChanged } });
  update({ dialogs: [] });
  offerUndo(tap);
}

/** Make a fight from the line-up. If a character in it differs from their record, the GM is asked first. */
export function prepareFight() {
  inOrder(async () => {
    if (!state.wins.lineUp?.fight || madeFight() || state.dialogs.length) return;
    const form = await setUpForm({ do: "make-fight", line_up: state.wins.lineUp.draft });
    if (form.sections.length) update({ dialogs: [{ kind: "form", form, draft: form.draft, mark: 0 }] });
    else if (form.prepared) await saveLineUp(form.prepared);
  });
}

export function openMadeFight() {
  const id = madeFight();
  inOrder(async () => {
    await switchTo(id);
    goTo("fight");
  });
}

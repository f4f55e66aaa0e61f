// The GM's end of the players' window. It sends only what the engine's `table` request gives, and asks for that only
// while a window is watching.

import { inOrder, isBusy } from "../base/queue.js";
import { base } from "../base/site.js";
import { onChange, state, toast, update } from "../base/state.js";
import { joinTable } from "../base/table-channel.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";
import { read, revisionOf, write } from "../storage/database.js";
import { lastOpen } from "../storage/fights.js";
import { notes } from "../storage/notes.js";
import { keyOf } from "../storage/records.js";

/** @import { Json, MenuItem, TableNews, TableView } from "../types" */

const ADDRESS = new URL("table.html", base).href;
/** A window that is out of sight may ask only once a minute. */
const WATCHED_FOR_MS = 70_000;

/** @type {(news: TableNews) => void} */
let send = () => {};
let watchedUntil = 0;
/** @type {{ fight: Json, view: Promise<TableView> } | undefined} */
let made;

const isWatched = () => Date.now() < watchedUntil;
const isCovered = () => notes.get("table") === "covered";

/** Of several tabs, only one that has the last opened fight as it is saved. Another may not know who is hidden now. */
async function speaksForTheGm() {
  if (state.saveFailure) return true;
  const { id } = openFight;
  const [last, [saved]] = await Promise.all([lastOpen(), read([keyOf("head", id)])]);
  return last === id && revisionOf(saved) <= openFight.head.revision;
}

/** @param {Json} fight */
function viewOf(fight) {
  const told = state.log.find((entry) => entry.told)?.told;
  if (made?.fight !== fight) made = { fight, view: askEngine("table", { fight, told }) };
  return made.view;
}

async function answer() {
  if (isBusy() || !state.view) return send({ kind: "here" });
  const { now } = openFight;
  const view = isCovered() ? null : await viewOf(now);
  // A tap may have overtaken this view, and is then answered in its turn.
  if ((await speaksForTheGm()) && now === openFight.now) send({ kind: "view", view: isCovered() ? null : view });
}

/** A failure here must not trouble the GM's taps. The window hears nothing, and says so. */
const answerQuietly = () => answer().catch(() => {});

export function serveTheTable() {
  send = joinTable(({ kind }) => {
    if (kind === "closed") watchedUntil = 0;
    if (kind !== "watching") return;
    watchedUntil = Date.now() + WATCHED_FOR_MS;
    answerQuietly();
  });
  onChange(() => isWatched() && state.view && !isBusy() && made?.fight !== openFight.now && answerQuietly());
}

function showTable() {
  notes.set("table", "");
  // Before the menu closes: Chromium drops the `popstate` of a step back that is under way when a window opens.
  const opened = window.open(ADDRESS, "ep2-melee-table", "popup,width=1280,height=720");
  update({ dialogs: [] });
  // This makes it this tab's fight that is shown.
  inOrder(() => openFight.head.revision && write([["open", openFight.id]]));
  if (opened) return;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(ADDRESS);
      toast("The address is copied.");
    } catch {
      toast(`The browser refused the clipboard. Open ${ADDRESS}`, { label: "Try again", run: showTable });
    }
  };
  toast(`The browser blocked the window. Allow pop-ups, or open ${ADDRESS} in a new one.`, {
    label: "Copy",
    run: copy,
  });
}

function toggleCover() {
  notes.set("table", isCovered() ? "" : "covered");
  update({ dialogs: [] });
  toast(isCovered() ? "The players see nothing until you uncover the table." : "The players see the fight again.");
  answerQuietly();
}

/** @returns {MenuItem[]} */
export function tableItems() {
  const cover = isCovered() ? { label: "Uncover the table" } : { label: "Cover the table", hint: "while you set up" };
  const show = { label: "Show the table", hint: "in a second window", run: showTable };
  return isWatched() ? [show, { ...cover, run: toggleCover }] : [show];
}

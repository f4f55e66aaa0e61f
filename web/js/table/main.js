// The players' window. It has no engine and reads no saves: it shows what the GM's tab sends, and nothing else.

import { render } from "lit-html";
import { element } from "../base/site.js";
import { joinTable } from "../base/table-channel.js";
import { notes } from "../storage/notes.js";
import { fitText } from "./fitting.js";
import { tableView } from "./view.js";

/** @import { Showing } from "./view.js" */

const ASKING_MS = 1500;
/** Long enough for the GM's tab to reload. */
const MOST_UNANSWERED = 3;

/** @type {Showing} */
let showing = "waiting";
let unanswered = 0;

function paint() {
  render(tableView(showing), element("table"));
  for (const box of document.querySelectorAll("[data-fits]")) fitText(/** @type {HTMLElement} */ (box));
}

/** @param {Showing} next */
function show(next) {
  if (JSON.stringify(next) === JSON.stringify(showing)) return;
  showing = next;
  paint();
}

const send = joinTable((news) => {
  if (news.kind === "view" || news.kind === "here") unanswered = 0;
  if (news.kind === "view") show(news.view ?? "covered");
  else if (news.kind === "here" && showing === "alone") show("waiting");
});

function ask() {
  if (unanswered++ >= MOST_UNANSWERED) show("alone");
  send({ kind: "watching" });
}

function followTheme() {
  document.documentElement.dataset.theme = notes.get("theme") ?? "auto";
}

/** The browser takes the lock back whenever the window is out of sight. */
function keepScreenAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

followTheme();
paint();
ask();
keepScreenAwake();
setInterval(ask, ASKING_MS);
document.fonts.ready.then(paint);
addEventListener("resize", paint);
addEventListener("storage", followTheme);
addEventListener("pagehide", () => send({ kind: "closed" }));
document.addEventListener("visibilitychange", keepScreenAwake);
document.addEventListener("fullscreenchange", paint);

// Drawing the state: each template is rendered into its part of the page.

import { render } from "lit-html";
import { isBusy } from "../base/queue.js";
import { element } from "../base/site.js";
import { state } from "../base/state.js";
import { banners } from "../views/banners.js";
import { fightPane } from "../views/fight.js";
import { logPane } from "../views/log.js";
import { mapPane } from "../views/map.js";
import { oddsPane } from "../views/odds.js";
import { tabBar, topBar } from "../views/page.js";
import { rosterPane } from "../views/roster.js";
import { keepingFocus } from "./focus.js";
import { paintDialog } from "./modal.js";
import { stillStays } from "./still.js";

/** @type {string | null} */
let scrolledTo = null;
/** As in base.css. */
const wide = matchMedia("(min-width: 56rem)");
wide.addEventListener("change", paint);

const nextTask = new MessageChannel();
let due = false;
const paintIfDue = () => due && keepingFocus(paint);
nextTask.port1.onmessage = paintIfDue;

/** Schedule a paint. One reply changes the state several times, and is painted once. */
export function paintSoon() {
  document.body.dataset.tab = state.tab;
  if (isBusy()) document.body.toggleAttribute("data-waiting", true);
  if (due) return;
  due = true;
  nextTask.port2.postMessage(null);
  // After a touch, Chromium runs no task until it has drawn a frame, so paint in that frame.
  requestAnimationFrame(paintIfDue);
}

function paint() {
  due = false;
  if (stillStays()) return;
  render(topBar(), element("top"));
  render(banners(), element("banners"));
  render(fightPane(), element("fight"));
  render(oddsPane(), element("odds-pane"));
  // What is out of sight waits until it is shown.
  if (state.tab === "roster") render(rosterPane(), element("roster-pane"));
  if (state.tab === "log" || wide.matches) render(logPane(), element("log-pane"));
  element("map-pane").hidden = !wide.matches || !state.view?.map || Boolean(state.failure);
  if (wide.matches) render(mapPane(), element("map-pane"));
  render(tabBar(), element("tabs"));
  render(state.toast?.text ?? state.log[0]?.headline ?? "", element("announcer"));
  paintDialog();
  if (state.selected !== scrolledTo)
    element("fight").querySelector(".fighter[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  scrolledTo = state.selected;
  document.body.toggleAttribute("data-waiting", isBusy());
}

// The address and the Back button. Tabs live in the fragment, and each open sheet is one step of history.

import { receiveLink } from "./importing.js";
import { revealRule } from "./rules.js";
import { closeSheet } from "./sheets.js";
import { onChange, state, update } from "./state.js";

let travelling = false;

const isLink = () => location.hash.startsWith("#fighter=");
const depth = () => Number(history.state?.sheets ?? 0);

function matchHistory() {
  // A reload keeps the history, so wait to see which sheets reopen.
  if (travelling || !state.opened) return;
  while (depth() < state.sheets.length) history.pushState({ sheets: depth() + 1 }, "");
  if (depth() > state.sheets.length) {
    travelling = true;
    history.go(state.sheets.length - depth());
  }
}

/** @param {string} hash */
function tabIn(hash) {
  return hash.startsWith("#rule") ? "rules" : ["#roster", "#log", "#odds"].includes(hash) ? hash.slice(1) : "fight";
}

function readAddress() {
  if (isLink()) {
    receiveLink(location.href);
    // Opening a link in this tab was a step of history, and must not count as Back.
    history.replaceState({ sheets: state.opened ? state.sheets.length : depth() }, "", "#roster");
  }
  update({ tab: tabIn(location.hash) });
  if (state.tab === "rules") revealRule(location.hash.slice(1));
}

/** @param {string} fragment a tab, or a part of the rules */
export function goTo(fragment) {
  history.replaceState(history.state, "", `#${fragment}`);
  readAddress();
}

export function startNavigation() {
  addEventListener("popstate", () => {
    if (isLink()) return readAddress();
    if (!travelling && depth() < state.sheets.length) {
      closeSheet();
      return;
    }
    // A tab that was chosen from inside a sheet outlives the steps that closing it went back over.
    if (travelling && state.tab !== tabIn(location.hash)) goTo(state.tab);
    travelling = false;
    matchHistory();
  });
  addEventListener("hashchange", readAddress);
  onChange(matchHistory);
  readAddress();
}

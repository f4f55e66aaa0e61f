// The address and the Back button. Tabs live in the fragment, and each open sheet is one step of history.

import { revealRule } from "./rules.js";
import { closeSheet } from "./sheets.js";
import { onChange, state, update } from "./state.js";

let travelling = false;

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

function readAddress() {
  const fragment = location.hash.slice(1);
  const tab = fragment.startsWith("rule") ? "rules" : ["log", "odds"].includes(fragment) ? fragment : "fight";
  update({ tab });
  if (tab === "rules") revealRule(fragment);
}

/** @param {string} fragment a tab, or a part of the rules */
export function goTo(fragment) {
  history.replaceState(history.state, "", `#${fragment}`);
  readAddress();
}

export function startNavigation() {
  addEventListener("popstate", () => {
    if (!travelling && depth() < state.sheets.length) {
      closeSheet();
      return;
    }
    travelling = false;
    matchHistory();
  });
  addEventListener("hashchange", readAddress);
  onChange(matchHistory);
  readAddress();
}

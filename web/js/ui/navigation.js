// The address and the Back button. The tab is in the fragment. Each open dialog is one step of history, and so is
// being on any tab but the fight.

import { goTo, onChange, oneAttack, state, update } from "../base/state.js";
import { whenFree } from "../fight/waiting.js";
import { receiveLink } from "../roster/importing.js";
import { closeDialog } from "./dialogs.js";
import { openOneAttack } from "./one-attack.js";
import { revealRule } from "./rules.js";

const ONE_ATTACK = "#attack";

/** Whether the page itself is moving through history, so that the next popstate is not the GM's Back. */
let travelling = false;

const depth = () => Number(history.state?.steps ?? 0);
const wanted = () => state.dialogs.length + (state.tab === "fight" ? 0 : 1);

function tabInAddress() {
  const { hash } = location;
  return hash.startsWith("#rule") ? "rules" : ["#roster", "#log", "#odds"].includes(hash) ? hash.slice(1) : "fight";
}

function matchHistory() {
  // A reload keeps the history, so wait to see which dialogs reopen.
  if (travelling || !state.opened) return;
  while (depth() < wanted()) history.pushState({ steps: depth() + 1 }, "");
  if (depth() > wanted()) {
    travelling = true;
    history.go(wanted() - depth());
  } else if (tabInAddress() !== state.tab || Boolean(oneAttack()) !== (location.hash === ONE_ATTACK)) {
    history.replaceState(history.state, "", oneAttack() ? ONE_ATTACK : `#${state.tab}`);
  }
}

function readAddress() {
  // After a reload it comes back by itself, with its draft.
  if (!history.state && location.hash === ONE_ATTACK) whenFree(openOneAttack);
  // An address that was typed or followed is a new entry, which counts as no step.
  if (!history.state) history.replaceState({ steps: state.opened ? wanted() : 0 }, "");
  if (location.hash.startsWith("#fighter=")) {
    receiveLink(location.href);
    history.replaceState(history.state, "", "#roster");
  }
  update({ tab: tabInAddress() });
  if (state.tab === "rules") revealRule(location.hash.slice(1));
}

export function startNavigation() {
  addEventListener("popstate", () => {
    const ours = travelling && history.state;
    travelling = false;
    if (ours) matchHistory();
    else if (!history.state || depth() >= wanted()) readAddress();
    else if (state.dialogs.length) closeDialog();
    else goTo("fight");
  });
  onChange(matchHistory);
  readAddress();
}

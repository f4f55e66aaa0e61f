// Getting from a loaded page to a running fight, and trying again when that fails.

import { startEngine } from "./engine.js";
import { lastOpen, openFight, purgeDeleted } from "./fights.js";
import { refresh } from "./forms.js";
import { keepOffline } from "./offline.js";
import { keyOf } from "./records.js";
import { openRoster } from "./roster.js";
import { read, revisionOf, whenOvertaken } from "./saves.js";
import { inOrder, state, update } from "./state.js";
import { fightId, head } from "./timeline.js";

export async function startUp() {
  update({ engine: "starting", failure: null });
  await keepOffline();
  startEngine();
}

export function openSaves() {
  whenOvertaken(catchUp);
  inOrder(async () => {
    await Promise.all([lastOpen().then(openFight), openRoster()]);
    await refreshForms();
    await purgeDeleted();
  });
  // Coming back to a tab that another has overtaken should not cost a refused tap.
  const look = () => state.opened && !document.hidden && !state.saveFailure && inOrder(catchUpIfBehind);
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
}

async function refreshForms() {
  for (const dialog of state.dialogs) if (dialog.kind === "form") await refresh(dialog, { again: true });
}

/** Take in what another tab has saved. Work on a form stays, unless it is about a fighter as they were. */
async function catchUp() {
  update({
    dialogs: state.dialogs.filter(({ kind, ...rest }) => kind === "import" || ("draft" in rest && !rest.draft.by)),
  });
  await openRoster();
  await openFight(fightId);
  await refreshForms();
}

async function catchUpIfBehind() {
  const [saved] = await read([keyOf("head", fightId)]);
  if (state.saveFailure || state.unopened) return;
  await (revisionOf(saved) === head.revision ? openRoster() : catchUp());
  update({ fightsChanged: state.fightsChanged + 1 });
}

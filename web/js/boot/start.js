// Getting from a loaded page to a running fight, and trying again when that fails.

import { inOrder } from "../base/queue.js";
import { state, update } from "../base/state.js";
import { startEngine } from "../engine/client.js";
import { loadFight, purgeDeleted } from "../fight/library.js";
import { openFight, refreshView } from "../fight/timeline.js";
import { openRoster, purgeDeletedKept } from "../roster/roster.js";
import { read, revisionOf, whenOvertaken, whenSavingFails } from "../storage/database.js";
import { lastOpen } from "../storage/fights.js";
import { keyOf } from "../storage/records.js";
import { roster } from "../storage/roster.js";
import { refresh } from "../ui/forms.js";
import { keepOffline } from "./offline.js";
import { outlastWipes } from "./wiped.js";

export async function startUp() {
  update({ engine: "starting", failure: null });
  await keepOffline();
  startEngine();
}

export function openSaves() {
  whenOvertaken(catchUp);
  outlastWipes();
  whenSavingFails((saveFailure) => update({ saveFailure }));
  inOrder(async () => {
    const [id] = await Promise.all([lastOpen(), openRoster()]);
    await loadFight(id);
    await refreshForms();
    await purgeDeleted();
    await purgeDeletedKept();
  });
  // Catch up with other tabs on coming back to this one, so that the GM's next tap is not refused.
  const look = () => state.opened && !document.hidden && !state.saveFailure && inOrder(catchUpIfBehind);
  document.addEventListener("visibilitychange", look);
  addEventListener("focus", look);
}

async function refreshForms() {
  for (const dialog of state.dialogs) if (dialog.kind === "form") await refresh(dialog, { again: true });
}

/** Take in what another tab has saved. An open form stays, unless it is about one fighter, who may have changed. */
async function catchUp() {
  update({
    dialogs: state.dialogs.filter(
      ({ kind, ...rest }) => kind === "import" || ("draft" in rest && (rest.draft.one || !rest.draft.by)),
    ),
  });
  await openRoster();
  await loadFight(openFight.id);
  await refreshForms();
}

/** Another tab may have changed this fight's characters, by playing them in a different fight. */
async function catchUpOnRoster() {
  const known = roster;
  await openRoster();
  if (roster !== known) await refreshView();
}

async function catchUpIfBehind() {
  const [saved] = await read([keyOf("head", openFight.id)]);
  if (state.saveFailure || state.unopened) return;
  await (revisionOf(saved) === openFight.head.revision ? catchUpOnRoster() : catchUp());
  update({ fightsChanged: state.fightsChanged + 1 });
}

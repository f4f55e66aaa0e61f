// Getting from a loaded page to a running fight, and trying again when that fails.

import { startEngine } from "./engine.js";
import { keepOffline } from "./offline.js";
import { resume } from "./play.js";
import { keptForm, refresh } from "./sheets.js";
import { inOrder, reasonOf, state, update } from "./state.js";
import { head, NewerSave, openSave, refreshView } from "./timeline.js";

export async function startUp() {
  update({ engine: "starting", failure: null });
  await keepOffline();
  startEngine({ showProgress: !navigator.serviceWorker?.controller });
}

export function openFight() {
  inOrder(async () => {
    try {
      await openSave();
      update({ opened: true, sheets: head.pending ? [{ kind: "question", digits: "" }] : keptForm() });
      await refreshView();
    } catch (error) {
      const title =
        error instanceof NewerSave ? "This fight was saved by a newer version" : "The saved fight did not open";
      update({ failure: { title, reason: reasonOf(error), retry: false }, sheets: [] });
      // Nothing may be written over a save that was not understood, so no later tap gets its turn.
      await new Promise(() => {});
    }
    await resume();
    for (const sheet of state.sheets) if (sheet.kind === "form") await refresh(sheet);
  });
}

/** Why this page cannot run here at all, if it cannot. */
export function obstacle() {
  if (location.protocol === "file:") {
    return "Browsers run no workers from a file. Serve the folder, with “python3 build.py serve” or any static server.";
  }
  const capable = "WebAssembly" in window && "Worker" in window && "HTMLDialogElement" in window;
  return capable ? "" : "It needs WebAssembly and workers: Chrome 112, Firefox 112, Safari 16.4 or later.";
}

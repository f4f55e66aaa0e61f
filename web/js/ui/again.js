// The offer to repeat the selected fighter's last attack. The fight's view has it only for whoever is up, without odds.

import { state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";

/** @import { Again, Json } from "../types" */

/** @type {{ fight: Json, name: string, again?: Again | null } | undefined} */
let asked;

const isAsked = () => asked?.fight === openFight.now && asked.name === state.selected;

export function againOnOffer() {
  const again = (isAsked() && asked?.again) || state.view?.again;
  return again?.by === state.selected ? again : undefined;
}

/** Ask the engine for the offer and its odds. Call this when the page is idle. */
export async function prepareAgain() {
  const row = state.view?.rows.find(({ name }) => name === state.selected);
  if (!row?.has_attacked || isAsked()) return;
  /** @type {NonNullable<typeof asked>} */
  const request = { fight: openFight.now, name: row.name };
  asked = request;
  // The big button still works without it, and reports whatever is wrong.
  request.again = await askEngine("again", { ...request }).catch(() => null);
  if (request.again && asked === request) update();
}

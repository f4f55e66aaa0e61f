// Keeps the charts of single blows in step with their choices and with the fight, while they are on show.

import { reasonOf } from "../base/errors.js";
import { onChange, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { edited } from "../engine/drafts.js";
import { openFight } from "../fight/timeline.js";
import { oddsOnShow } from "./showing.js";

/** @import { Edit, Json, Odds, Outlook } from "../types" */

/** @type {{ fight?: Json, draft?: Json }} */
let asked = {};
let working = false;

const isCurrent = () => asked.fight === openFight.now && asked.draft === state.odds.draft;

/** @param {Partial<typeof state.odds>} changes */
const show = (changes) => update({ odds: { ...state.odds, ...changes } });

/** The odds of one attack are shown first. The slower outlook is skipped if the choices have changed by then. */
async function work() {
  asked = { fight: openFight.now, draft: state.odds.draft };
  /** @type {Odds} */
  const odds = await askEngine("odds", asked);
  if (!isCurrent()) return;
  asked.draft = odds.draft;
  show({ odds, draft: odds.draft, stale: true, error: "" });
  /** @type {Outlook | undefined} */
  const outlook = odds.controls.length ? await askEngine("outlook", asked) : undefined;
  if (isCurrent()) show({ outlook, stale: false });
}

export function startBlows() {
  onChange(async () => {
    if (working || isCurrent() || !oddsOnShow() || state.wins.subject !== "fight") return;
    working = true;
    await work().catch((error) => show({ error: reasonOf(error) }));
    working = false;
    update();
  });
}

/** @param {Edit[]} edits */
export function editOdds(edits) {
  show({ draft: edited(state.odds.draft, edits) });
}

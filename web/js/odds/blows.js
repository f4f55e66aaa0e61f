// Keeps the charts of single blows in step with their choices and with the fight, while they are on show.

import { reasonOf } from "../base/errors.js";
import { onChange, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { edited } from "../engine/drafts.js";
import { openFight } from "../fight/timeline.js";
import { isRunning } from "./estimates.js";
import { oddsOnShow } from "./showing.js";

/** @import { Edit, Json, Odds, Outlook } from "../types" */

/** @type {{ fight?: Json, draft?: Json }} */
let asked = {};
let working = false;

const isCurrent = () => asked.fight === openFight.now && asked.draft === state.odds.draft;

/** @param {Partial<typeof state.odds>} changes */
const show = (changes) => update({ odds: { ...state.odds, ...changes } });

/** The odds of one attack are shown first. */
async function askOdds() {
  asked = { fight: openFight.now, draft: state.odds.draft };
  /** @type {Odds} */
  const odds = await askEngine("odds", asked);
  if (!isCurrent()) return;
  asked.draft = odds.draft;
  show({ odds, draft: odds.draft, stale: odds.controls.length > 0, error: "" });
}

async function askOutlook() {
  /** @type {Outlook} */
  const outlook = await askEngine("outlook", asked);
  if (isCurrent()) show({ outlook, stale: false });
}

/**
 * The next request to make. All of this is further down the page, so at first it waits for the figures on who wins. The
 * outlook is slow, and always does.
 */
function nextRequest() {
  const { estimate } = state.wins;
  const answered = estimate?.reply?.ready || !isRunning(estimate);
  if (!isCurrent()) return answered || state.odds.odds ? askOdds : undefined;
  return state.odds.stale && answered ? askOutlook : undefined;
}

export function startBlows() {
  onChange(async () => {
    const request = !working && oddsOnShow() && state.wins.subject === "fight" && nextRequest();
    if (!request) return;
    working = true;
    await request().catch((error) => show({ error: reasonOf(error), stale: false }));
    working = false;
    update();
  });
}

/** @param {Edit[]} edits */
export function editOdds(edits) {
  show({ draft: edited(state.odds.draft, edits) });
}

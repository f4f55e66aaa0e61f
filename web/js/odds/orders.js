// Keeps the open fight's orders on show beside its odds.

import { outOfTurn } from "../base/queue.js";
import { onChange, state } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { edited } from "../engine/drafts.js";
import { take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { oddsOnShow, showWins } from "./showing.js";

/** @import { Edit, Json } from "../types" */

/** @type {Json | undefined} */
let asked;

export function startOrders() {
  onChange(() => {
    const fight = openFight.now;
    if (!oddsOnShow() || state.wins.subject !== "fight" || asked === fight) return;
    asked = fight;
    outOfTurn(async () => {
      const orders = await askEngine("orders", { fight });
      if (asked === fight) showWins({ orders });
    });
  });
}

/** @param {Edit[]} edits those of a chip, which spell out a step */
export const giveOrders = (edits) => edits.length > 0 && take(edited({}, edits));

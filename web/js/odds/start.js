// Starts the parts of the Odds tab. Each works only while it is on show.

import { startBlows } from "./blows.js";
import { startEstimates } from "./estimates.js";
import { startLineUp } from "./line-up.js";
import { startOrders } from "./orders.js";

export function startOdds() {
  startLineUp();
  startOrders();
  startEstimates();
  startBlows();
}

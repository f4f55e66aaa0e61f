// Starts the parts of the Odds tab. Each works only while it is on show.

import { startBlows } from "./blows.js";
import { startEstimates } from "./estimates.js";
import { startLineUp } from "./line-up.js";

export function startOdds() {
  startLineUp();
  startEstimates();
  startBlows();
}

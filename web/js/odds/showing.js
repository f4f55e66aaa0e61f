// What the parts of the Odds tab share.

import { state, update } from "../base/state.js";

/** @import { WhoWins } from "./types" */

/** Nothing is worked out for a tab that nobody can see. */
export const oddsOnShow = () =>
  state.tab === "odds" && !document.hidden && state.engine === "ready" && Boolean(state.view?.settings.show_odds);

/** @param {Partial<WhoWins>} changes */
export const showWins = (changes) => update({ wins: { ...state.wins, ...changes } });

// What the Odds tab shows about who wins.

import type { Balance, ByDistance, Json, LineUp, Replay, Suggestions, Terms, Wins } from "../engine/replies";

/** A question that the engine answers a batch at a time, and its latest reply. */
export interface Inquiry<Reply> {
  question: Json;
  reply?: Reply;
  error?: string;
  stopped?: boolean;
  /** How many fights to play, when the GM has just asked for more. */
  until?: number;
}

/** Watch a fight. */
export interface WatchDialog {
  kind: "watch";
  /** The fight that was estimated, and the estimate as it stood when the dialog was opened. */
  fight: Json;
  wins: Wins;
  which: string;
  replay?: Replay;
  /** Whether more of it has been asked for. */
  loading?: boolean;
  chapter: number;
  beat: number;
  /** Whether the next paint should scroll to its first line. */
  seeksTop?: boolean;
}

/** The reply of each search. It runs while the line-up's panel of that name is open. */
export interface Searches {
  balance: Balance;
  distances: ByDistance;
  suggestions: Suggestions;
}

export interface WhoWins {
  subject: "fight" | "line-up";
  draft: Json;
  lineUp?: LineUp;
  /** Why the line-up cannot be laid out. */
  error: string;
  /** The one part that is unfolded. */
  panel: keyof Searches | "orders" | "";
  /** The suggestions that the GM has passed over. */
  passed: string[];
  /** Those of the open fight. */
  orders?: Terms | null;
  estimate?: Inquiry<Wins>;
  /** The previous figures, which stay on show until the next arrive. */
  earlier?: Wins;
  search?: Inquiry<Searches[keyof Searches]>;
  /** The fight that was made from the line-up, for as long as neither has changed. */
  made?: { id: string; from: string; fightsChanged: number };
}

// What the Odds tab shows about who wins.

import type { Balance, Json, LineUp, Wins } from "../engine/replies";

/** A question that the engine answers a batch at a time, and its latest reply. */
export interface Inquiry<Reply> {
  question: Json;
  reply?: Reply;
  error?: string;
  stopped?: boolean;
  /** How many fights to play, when the GM has just asked for more. */
  until?: number;
}

export interface WhoWins {
  subject: "fight" | "line-up";
  draft: Json;
  lineUp?: LineUp;
  /** Why the line-up cannot be laid out. */
  error: string;
  balancing: boolean;
  estimate?: Inquiry<Wins>;
  /** The previous figures, which stay on show until the next arrive. */
  earlier?: Wins;
  balance?: Inquiry<Balance>;
  /** The fight that was made from the line-up, for as long as neither has changed. */
  made?: { id: string; from: string; fightsChanged: number };
}

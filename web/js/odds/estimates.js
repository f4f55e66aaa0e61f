// Sharpens the estimate of who wins, and the balance. The engine plays one short batch of fights for each request, and
// only one request is out at a time, so a tap waits for one batch at most.

import { reasonOf } from "../base/errors.js";
import { isBusy } from "../base/queue.js";
import { onChange, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";
import { oddsOnShow, showWins } from "./showing.js";

/** @import { Balance, Json, Wins } from "../types" */
/** @import { Inquiry } from "./types" */

/** Figures that change faster than this cannot be read. */
const PAINT_MS = 250;
const MOST_REMEMBERED = 12;
/** The estimate gets this many fights before the balance takes over. */
const HEAD_START = 100;

/**
 * Finds the inquiry for a question. The last few are kept, so that an undone edit has its answer at once.
 * @template Reply
 * @returns {(question: Json | null | undefined) => Inquiry<Reply> | undefined}
 */
function inquiries() {
  /** @type {Map<string, Inquiry<Reply>>} */
  const known = new Map();
  /** @type {{ question?: Json, found?: Inquiry<Reply> }} */
  let last = {};
  return (question) => {
    if (!question) return undefined;
    if (question === last.question) return last.found;
    const key = JSON.stringify(question);
    const found = known.get(key) ?? { question };
    known.delete(key);
    known.set(key, found);
    for (const old of [...known.keys()].slice(0, -MOST_REMEMBERED)) known.delete(old);
    last = { question, found };
    return found;
  };
}

const estimateOf = /** @type {ReturnType<typeof inquiries<Wins>>} */ (inquiries());
const balanceOf = /** @type {ReturnType<typeof inquiries<Balance>>} */ (inquiries());
let working = false;
let painted = 0;

/** @param {Inquiry<Wins | Balance>} [inquiry] */
export const isRunning = (inquiry) =>
  Boolean(inquiry && !inquiry.stopped && !inquiry.error && (!inquiry.reply?.done || inquiry.until));

/** Switch the estimate and the balance to the questions that the tab now asks. */
function follow() {
  const { subject, lineUp, balancing, error, estimate: was, balance: wasBalance, earlier } = state.wins;
  const tried = subject === "line-up" && !error ? lineUp : undefined;
  const estimate = estimateOf(subject === "fight" ? openFight.now : tried?.fight);
  const balance = balanceOf(balancing ? tried?.balancing?.question : undefined);
  if (estimate === was && balance === wasBalance) return;
  painted = performance.now();
  showWins({ estimate, balance, earlier: was?.reply?.ready ? was.reply : was && earlier });
}

/**
 * @template {Wins | Balance} Reply
 * @param {Inquiry<Reply>} inquiry
 * @param {Promise<Reply>} asked
 */
const taking = (inquiry, asked) =>
  asked.then(
    (reply) => Object.assign(inquiry, { reply }),
    (error) => Object.assign(inquiry, { error: reasonOf(error) }),
  );

/** @param {Inquiry<Wins>} estimate */
async function sharpen(estimate) {
  const { question: fight, reply, until = reply?.until } = estimate;
  await taking(estimate, askEngine("wins", { fight, tally: reply?.tally, until }));
  if (estimate.until === estimate.reply?.until) estimate.until = undefined;
  // The first figures are painted at once.
  if (estimate.reply?.ready && !reply?.ready) painted = -PAINT_MS;
}

/** @returns {(() => Promise<unknown>) | undefined} the next batch, unless there is none or it has to wait */
function nextBatch() {
  const { estimate, balance } = state.wins;
  if (!oddsOnShow() || isBusy() || state.dialogs.length) return undefined;
  const sharpening = estimate && isRunning(estimate);
  if (balance && isRunning(balance) && !(sharpening && (estimate.reply?.fights ?? 0) < HEAD_START))
    return () => taking(balance, askEngine("balance", { ...balance.question, tallies: balance.reply?.tallies }));
  return sharpening ? () => sharpen(estimate) : undefined;
}

async function work() {
  working = true;
  for (let batch = nextBatch(); batch; batch = nextBatch()) {
    await batch();
    if (performance.now() - painted < PAINT_MS) continue;
    painted = performance.now();
    update();
  }
  working = false;
  update();
}

export function startEstimates() {
  document.addEventListener("visibilitychange", () => update());
  onChange(() => {
    if (!oddsOnShow()) return;
    follow();
    if (!working && nextBatch()) work();
  });
}

/** @param {boolean} stopped */
export function setStopped(stopped) {
  for (const each of [state.wins.estimate, state.wins.balance]) if (each) Object.assign(each, { stopped, error: "" });
  update();
}

/** Play more fights than the usual number. */
export function sharpenFurther() {
  const { estimate } = state.wins;
  if (estimate?.reply?.further) estimate.until = estimate.reply.further;
  setStopped(false);
}

// Sharpens the estimate of who wins, and the line-up's search. The engine plays one short batch of fights for each
// request, and only one request is out at a time, so a tap waits for one batch at most.

import { reasonOf } from "../base/errors.js";
import { isBusy } from "../base/queue.js";
import { onChange, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { openFight } from "../fight/timeline.js";
import { oddsOnShow, showWins } from "./showing.js";

/** @import { Json, Wins } from "../types" */
/** @import { Inquiry, Searches } from "./types" */

/** Figures that change faster than this cannot be read. */
const PAINT_MS = 250;
const MOST_REMEMBERED = 12;
/** The estimate gets this many fights before a search takes over. */
const HEAD_START = 100;

/** @typedef {Searches[keyof Searches]} Found */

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
const searchOf = /** @type {ReturnType<typeof inquiries<Found>>} */ (inquiries());
let working = false;
let painted = 0;

/** @param {Inquiry<Wins | Found>} [inquiry] */
export const isRunning = (inquiry) =>
  Boolean(inquiry && !inquiry.stopped && !inquiry.error && (!inquiry.reply?.done || inquiry.until));

/** @returns {Json | undefined} the request of the search whose panel is open */
function searchQuestion() {
  const { lineUp, panel: ask, passed } = state.wins;
  if (ask === "balance") return lineUp?.balancing ? { ask, ...lineUp.balancing.question } : undefined;
  if (ask === "distances") return lineUp?.charting ? { ask, ...lineUp.charting } : undefined;
  return ask === "suggestions" && lineUp?.suggesting ? { ask, passed, ...lineUp.suggesting.question } : undefined;
}

/** @type {{ from: unknown[], question?: Json }} */
let searched = { from: [] };

/** Switch the estimate and the search to the questions that the tab now asks. */
function follow() {
  const { subject, lineUp, panel, passed, error, estimate: was, search: wasSearch, earlier } = state.wins;
  const tried = subject === "line-up" && !error ? lineUp : undefined;
  const from = [lineUp, panel, passed];
  if (from.some((each, at) => each !== searched.from[at])) searched = { from, question: searchQuestion() };
  const estimate = estimateOf(subject === "fight" ? openFight.now : tried?.fight);
  const search = searchOf(tried && searched.question);
  if (estimate === was && search === wasSearch) return;
  painted = performance.now();
  showWins({ estimate, search, earlier: estimate === was ? earlier : was?.reply?.ready ? was.reply : was && earlier });
}

/**
 * The latest reply of a search, if it is the one on show.
 * @template {keyof Searches} Ask
 * @param {Ask} ask
 */
export function foundBy(ask) {
  const { search } = state.wins;
  return search?.question.ask === ask ? /** @type {Searches[Ask] | undefined} */ (search.reply) : undefined;
}

/**
 * @template {Wins | Found} Reply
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

/** @param {Inquiry<Found>} search */
function searchOn(search) {
  const { ask, ...question } = search.question;
  const request = { ...question, scores: search.reply?.scores };
  return taking(search, askEngine(/** @type {keyof Searches} */ (ask), request));
}

/** @returns {(() => Promise<unknown>) | undefined} the next batch, unless there is none or it has to wait */
function nextBatch() {
  const { estimate, search } = state.wins;
  if (!oddsOnShow() || isBusy() || state.dialogs.length) return undefined;
  const sharpening = estimate && isRunning(estimate);
  const waits = sharpening && ((estimate.reply?.fights ?? 0) < HEAD_START || search?.reply?.rough === false);
  if (search && isRunning(search) && !waits) return () => searchOn(search);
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
  for (const each of [state.wins.estimate, state.wins.search]) if (each) Object.assign(each, { stopped, error: "" });
  update();
}

/** Play more fights than the usual number. */
export function sharpenFurther() {
  const { estimate } = state.wins;
  if (estimate?.reply?.further) estimate.until = estimate.reply.further;
  setStopped(false);
}

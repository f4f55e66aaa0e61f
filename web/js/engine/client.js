// The page's end of the engine's worker. The engine keeps no state, so when a worker dies or hangs, a new one starts
// and gets the unanswered requests. Requests made before it is up wait for it.

import { site } from "../base/site.js";
import { state, update } from "../base/state.js";
import { Watchdog } from "../base/watchdog.js";

/** @import { EngineNews } from "../../workers/messages" */
/** @import { Json, Replies } from "../types" */

/** How many seconds of silence count as a hang. The phone may just be slow, so each retry waits longer. */
const PATIENCE = { starting: 60, restoring: 20, answering: 15 };
/** A long request gets one more second for each of this many characters. */
const CHARACTERS_A_SECOND = 20_000;
/** After this many workers in a row have died without an answer, the user is told. */
const MOST_DEATHS = 3;
const TOO_MUCH = JSON.stringify({ fault: "The engine could not answer this, and changed nothing." });

/** The engine found the request wrong. Any other error is the engine's own fault. */
export class Refusal extends Error {}

/** @type {Map<number, { request: string, deaths: number, settle: (answer: string) => void }>} Oldest first. */
const open = new Map();
const watchdog = new Watchdog();
/** @type {EngineWorker | undefined} */
let running;
let lastId = 0;
let deaths = 0;
let loaded = 0;

/**
 * @param {number} id
 * @param {string} answer
 */
function settle(id, answer) {
  open.get(id)?.settle(answer);
  open.delete(id);
}

/** A request that keeps killing workers, even after Try again, is refused, so that it does not block all the others. */
function blameOldestRequest() {
  const [oldest] = open;
  if (oldest && ++oldest[1].deaths > MOST_DEATHS) settle(oldest[0], TOO_MUCH);
}

/** @param {string} reason */
function onDeath(reason) {
  watchdog.stop();
  running?.port.close();
  running?.worker.terminate();
  running = undefined;
  if (state.engine === "ready") blameOldestRequest();
  if (++deaths < MOST_DEATHS) return follow(launch.startWorker(false));
  const failure = { title: "The rules engine did not start", reason, retry: true };
  update({ engine: "failed", download: null, failure });
}

/** @param {number} seconds */
function expectNews(seconds) {
  watchdog.watch(seconds * (1 + deaths), () =>
    onDeath("It stopped answering. If it was downloading, check the connection."),
  );
}

function expectAnswer() {
  const [oldest] = open.values();
  if (oldest) expectNews(PATIENCE.answering + oldest.request.length / CHARACTERS_A_SECOND);
  else watchdog.stop();
}

/**
 * @param {EngineNews} news
 * @param {(reason: string) => void} died
 */
function onNews(news, died) {
  if (news.kind === "failed") {
    died(news.reason);
  } else if (news.kind === "bytes") {
    expectNews(PATIENCE.starting);
    loaded = Math.min(loaded + news.bytes, site.engine.bytes);
    update({ download: { loaded, total: site.engine.bytes } });
  } else if (news.kind === "restoring") {
    expectNews(PATIENCE.restoring);
  } else if (news.kind === "ready") {
    // A worker that the browser ends sends no event, but its lock comes free.
    if (news.lock) navigator.locks.request(news.lock, () => died("The browser stopped it.")).catch(() => {});
    performance.mark(news.restored ? "engine-restored" : "engine-loaded");
    expectAnswer();
    update({ engine: "ready", download: null });
  } else {
    if (!performance.getEntriesByName("engine-ready").length) performance.mark("engine-ready");
    deaths = 0;
    settle(news.id, news.answer);
    expectAnswer();
  }
}

/** @param {EngineWorker} started */
function follow(started) {
  /** @param {string} reason */
  const died = (reason) => running === started && onDeath(reason);
  running = started;
  loaded = 0;
  started.crashed.then(died);
  started.port.onmessage = ({ data }) => running === started && onNews(data, died);
  for (const [id, { request }] of open) started.port.postMessage({ id, request });
  expectNews(PATIENCE.starting);
  update({ engine: "starting" });
}

export function startEngine() {
  if (running) return;
  const { early } = launch;
  launch.early = undefined;
  follow(early ?? launch.startWorker(deaths === 0));
  deaths = 0;
}

/**
 * Ask the engine. A refusal is thrown, with the engine's reason as its message.
 * @template {keyof Replies} Ask
 * @param {Ask} ask
 * @param {Json} details
 * @returns {Promise<Replies[Ask]>}
 */
export async function askEngine(ask, details) {
  const id = ++lastId;
  const request = JSON.stringify({ ask, ...details });
  /** @type {string} */
  const answer = await new Promise((settle) => {
    open.set(id, { request, deaths: 0, settle });
    running?.port.postMessage({ id, request });
    if (state.engine === "ready" && open.size === 1) expectAnswer();
  });
  const { reply, error, fault } = JSON.parse(answer);
  if (error || fault) throw error ? new Refusal(error) : new Error(fault);
  return reply;
}

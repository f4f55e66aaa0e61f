// The page's end of the engine's worker. Requests made before it is up wait for it.

import { base, site } from "./site.js";
import { state, update } from "./state.js";

/** A start can hang without an error, so this much silence counts as one. */
const SILENCE_MS = 60_000;

/** @type {Map<number, { request: string, settle: (answer: string) => void }>} */
const open = new Map();
/** @type {Worker | undefined} */
let worker;
let lastId = 0;
let watchdog = 0;

/** @param {string} reason */
function fail(reason) {
  clearTimeout(watchdog);
  worker?.terminate();
  worker = undefined;
  update({
    engine: "failed",
    download: null,
    failure: { title: "The rules engine did not start", reason, retry: true },
  });
}

function watch() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => fail("Nothing arrived for a minute. Check the connection."), SILENCE_MS);
}

/** @param {{ showProgress: boolean }} options */
export function startEngine({ showProgress }) {
  let loaded = 0;
  const started = new Worker(site.worker, { type: "module" });
  worker = started;
  watch();
  started.onerror = (event) => fail(event.message || "Its script could not be loaded. Check the connection.");
  started.onmessage = ({ data }) => {
    if (worker !== started) return;
    if (data.failed) {
      fail(data.failed);
    } else if (data.bytes) {
      watch();
      loaded = Math.min(loaded + data.bytes, site.engineBytes);
      if (showProgress) update({ download: { loaded, total: site.engineBytes } });
    } else if (data.ready) {
      clearTimeout(watchdog);
      update({ engine: "ready", download: null });
      for (const [id, { request }] of open) started.postMessage({ id, request });
    } else {
      if (!performance.getEntriesByName("engine-ready").length) performance.mark("engine-ready");
      open.get(data.id)?.settle(data.answer);
      open.delete(data.id);
    }
  };
  /** @param {string} path */
  const url = (path) => new URL(path, base).href;
  started.postMessage({ start: { runtime: url(site.runtime), stdlib: url(site.stdlib), engine: url(site.engine) } });
}

/**
 * Ask the engine. A refusal is thrown, with the engine's reason as its message.
 * @template T
 * @param {import("./types").Ask} ask
 * @param {import("./types").Json} details
 * @returns {Promise<T>}
 */
export async function askEngine(ask, details) {
  const id = ++lastId;
  const request = JSON.stringify({ ask, ...details });
  /** @type {string} */
  const answer = await new Promise((settle) => {
    open.set(id, { request, settle });
    if (state.engine === "ready") worker?.postMessage({ id, request });
  });
  const { reply, error } = JSON.parse(answer);
  if (error) throw new Error(error);
  return reply;
}

// Serves the site from its cache. A browser starts a new service worker whenever it likes, so starting one must not
// update the site. Every worker serves the version in use, and the newest switches that version once the user agrees.
// No worker calls skipWaiting: Chromium can lose a page load that is under way when one takes over from another.

import {
  addressIn,
  fetchAndStore,
  keepOnly,
  laterPart,
  missingFrom,
  releaseInUse,
  scope,
  stored,
  use,
} from "./store.js";

/** @import { StoreNews, StoreRequest } from "./messages" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PROGRESS_MS = 100;

async function tabs() {
  return (await worker.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope.href));
}

/** @param {StoreNews} news */
async function tell(news) {
  for (const tab of await tabs()) tab.postMessage(news);
}

/** Download whatever the cache lacks of this version. */
async function fill() {
  const missing = await missingFrom(RELEASE);
  const total = missing.reduce((sum, name) => sum + (RELEASE.files[name]?.size ?? 0), 0);
  let loaded = 0;
  let toldAt = 0;
  let failed = false;
  /** @param {number} bytes */
  const onBytes = (bytes) => {
    loaded += bytes;
    if (failed || (Date.now() - toldAt < PROGRESS_MS && loaded < total)) return;
    toldAt = Date.now();
    tell({ kind: "progress", loaded, total });
  };
  await Promise.all(missing.map((name) => fetchAndStore(RELEASE, name, onBytes))).catch((error) => {
    // The other files go on arriving. Stop reporting their progress, or a bar that never fills would hide the failure.
    failed = true;
    throw error;
  });
}

/** @type {Promise<unknown> | undefined} */
let fillingLater;

/** Download the files that nothing waits for. A failure is not told, and the next check tries again. */
function fillLater() {
  const later = laterPart(RELEASE);
  fillingLater ??= missingFrom(later)
    .then((missing) => Promise.allSettled(missing.map((name) => fetchAndStore(later, name, () => {}))))
    .finally(() => (fillingLater = undefined));
  return fillingLater;
}

/** Other tabs may run older versions, and a newer one may be filling the same cache. */
async function nobodyElseNeedsFiles() {
  if ((await tabs()).length > 1) return false;
  const { installing, waiting } = worker.registration;
  // A newer one may also have finished while this one was answering a check.
  return !installing && !(waiting && worker.serviceWorker?.state === "activated");
}

/**
 * Make sure that the site is stored. A browser can evict a cache and keep the worker, so a page asks at every start,
 * and when the GM comes back to it.
 * @param {Extract<StoreRequest, { kind: "check" }>} request
 */
async function check({ version, ready }) {
  if (ready && (await missingFrom((await releaseInUse()) ?? RELEASE)).length) await tell({ kind: "evicted" });
  await fill();
  const kept = await releaseInUse();
  // If the page is already of this version, a forced reload has bypassed the cache.
  const stays = kept && version !== RELEASE.version && !(await missingFrom(kept)).length;
  const inUse = stays ? kept : RELEASE;
  if (inUse.version !== kept?.version) await use(inUse);
  if (version === inUse.version && (await nobodyElseNeedsFiles())) await keepOnly([inUse, RELEASE]);
  await tell({ kind: "complete", newest: RELEASE.version });
  await fillLater();
}

async function update() {
  await fill();
  await use(RELEASE);
  await tell({ kind: "updated" });
}

/** @param {unknown} error */
async function report(error) {
  await tell({ kind: "failed", reason: error instanceof Error ? error.message : String(error) });
  throw error;
}

/**
 * @param {Request} request
 * @param {string} name
 * @param {boolean} versioned
 */
async function respond(request, name, versioned) {
  const address = versioned ? request.url : addressIn((await releaseInUse()) ?? RELEASE, name);
  return (await stored(address)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill().catch(report)));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  /** @type {StoreRequest} */
  const request = event.data;
  event.waitUntil((request.kind === "check" ? check(request) : update()).catch(report));
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(scope.href)) return;
  const name = url.pathname.slice(scope.pathname.length) || "index.html";
  const versioned = url.searchParams.has("v") && event.request.mode !== "navigate";
  if (versioned || Object.hasOwn(RELEASE.files, name)) event.respondWith(respond(event.request, name, versioned));
});

// The page's end of the service worker: the first download, and updates.

import { base } from "./site.js";
import { reasonOf, state, toast, update } from "./state.js";

/** After this much silence the engine stops waiting for the cache, and fetches for itself. */
const SILENCE_MS = 30_000;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let stopWaiting = () => {};
let watchdog = 0;
let downloaded = false;
let updating = false;

/** @param {string} reason */
function notOffline(reason) {
  if (!state.offline.ready) update({ offline: { ready: false, reason }, download: null });
  stopWaiting();
}

function watch() {
  clearTimeout(watchdog);
  watchdog = setTimeout(stopWaiting, SILENCE_MS);
}

/** @param {MessageEvent} event */
function onMessage({ data, source }) {
  const fromUpdate = registration?.active && source !== registration.active;
  if (data.scope !== base.href || fromUpdate || state.offline.ready) return;
  if (data.failed) {
    notOffline(data.failed);
  } else if (data.complete) {
    performance.mark("offline-ready");
    update({ offline: { ready: true, reason: "" }, download: null });
    if (downloaded && state.view?.rows.length) toast("Ready for offline use.");
    stopWaiting();
  } else {
    watch();
    downloaded = true;
    update({ download: { loaded: data.loaded, total: data.total } });
  }
}

/** @param {ServiceWorker | null} worker */
function follow(worker) {
  worker?.addEventListener("statechange", () => {
    if (worker.state === "activated") worker.postMessage("check");
    if (worker.state === "redundant" && !registration?.active && !state.offline.reason) {
      notOffline("The browser would not store the site.");
    }
    update({ updateWaiting: Boolean(registration?.waiting && registration.active) });
  });
}

async function register() {
  const workers = navigator.serviceWorker;
  workers.onmessage = onMessage;
  // The files under this page have changed, whichever tab agreed to it.
  workers.oncontrollerchange = () => (updating || state.offline.ready) && location.reload();
  // A worker for a parent path is another site's, and does not count.
  const ours = await workers.getRegistration(base);
  const known = ours?.scope === base.href && ours.active ? ours : undefined;
  registration = known ?? (await workers.register("service-worker.js"));
  registration.onupdatefound = () => follow(registration?.installing ?? null);
  follow(registration.installing ?? registration.waiting ?? registration.active);
  if (!known) return;
  stopWaiting();
  known.active?.postMessage("check");
  update({ updateWaiting: Boolean(known.waiting) });
}

/**
 * Store the site for offline use.
 * @returns {Promise<void>} settled once the engine should start: on a first visit it then reads the cache, so that
 * nothing large is downloaded twice
 */
export function keepOffline() {
  return new Promise((resolve) => {
    stopWaiting = resolve;
    watch();
    update({ offline: { ...state.offline, reason: "" } });
    if (navigator.serviceWorker) register().catch((error) => notOffline(reasonOf(error)));
    else notOffline(isSecureContext ? "This browser has no service workers here." : "That needs an HTTPS address.");
  });
}

export function applyUpdate() {
  updating = true;
  registration?.waiting?.postMessage("update");
}

// The page's end of the service worker: the first download, and updates.

import { reasonOf } from "../base/errors.js";
import { base, site } from "../base/site.js";
import { onChange, state, toast, update } from "../base/state.js";
import { Watchdog } from "../base/watchdog.js";
import { openFight } from "../fight/timeline.js";
import { hasUnsaved } from "../storage/database.js";

/** @import { StoreNews, StoreRequest } from "../../workers/messages" */

/** After this many seconds of silence the engine stops waiting for the cache, and fetches for itself. */
const PATIENCE = 30;
const SCRIPT = new URL("service-worker.js", base).href;

const watchdog = new Watchdog();
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let stopWaiting = () => {};
let downloaded = false;
/** Whether the cache holds this page's version. If it does not, the cached version may well be an older one. */
let fromCache = Boolean(launch.obstacle === "" && launch.ourServiceWorker());
/** @type {"no" | "agreed" | "stored"} How far an update that this tab asked for has come. */
let updating = "no";

/** The service worker of the newest version that has arrived whole. */
const newestWorker = () => registration?.active && (registration.waiting ?? registration.active);
/** @param {StoreRequest} request */
const ask = (request) => newestWorker()?.postMessage(request);
const check = () => ask({ kind: "check", version: site.version, ready: state.offline.ready });

/** @param {string} reason */
function notOffline(reason) {
  if (!state.offline.ready) update({ offline: { ready: false, reason }, download: null });
  stopWaiting();
}

function onEvicted() {
  update({ offline: { ready: false, reason: "The browser has cleared its copy." } });
}

/** @param {string} newest */
function onComplete(newest) {
  fromCache ||= newest === site.version;
  update({ updateWaiting: fromCache && newest !== site.version });
  stopWaiting();
  if (state.offline.ready) return;
  performance.mark("offline-ready");
  update({ offline: { ready: true, reason: "" }, download: null });
  if (downloaded && state.view?.rows.length) toast("Ready for offline use.");
}

/** @param {string} reason */
function onFailure(reason) {
  if (updating === "agreed") toast(`Not updated. ${reason}`);
  updating = "no";
  notOffline(reason);
}

/** Reload after an update, but only in the tab that agreed to it, and only once nothing is under way there. */
function reloadWhenIdle() {
  const busy = openFight.head.pending || state.dialogs.length || state.waiting;
  if (updating !== "stored" || (busy && !state.failure)) return;
  updating = "no";
  if (hasUnsaved()) toast("Your work is not saved. Download a backup, and then reload.");
  else location.reload();
}

/** @param {MessageEvent<StoreNews>} event */
function onNews({ data: news, source }) {
  // Ignore messages from a copy of the site under a parent path, and from an update that is still downloading.
  if (!(source instanceof ServiceWorker) || source.scriptURL !== SCRIPT) return;
  if (registration?.active && source !== newestWorker()) return;
  if (news.kind === "failed") {
    onFailure(news.reason);
  } else if (news.kind === "evicted") {
    onEvicted();
  } else if (news.kind === "complete") {
    onComplete(news.newest);
  } else if (news.kind === "updated") {
    if (updating === "agreed") updating = "stored";
    reloadWhenIdle();
  } else if (!state.offline.ready) {
    watchdog.watch(PATIENCE, stopWaiting);
    downloaded = true;
    update({ download: { loaded: news.loaded, total: news.total } });
  }
}

/** @param {ServiceWorker | null | undefined} worker */
function follow(worker) {
  worker?.addEventListener("statechange", () => {
    if (worker.state === "installed" || worker.state === "activated") check();
    if (worker.state === "redundant" && !registration?.active && !state.offline.reason) {
      notOffline("The browser would not store the site.");
    }
  });
}

async function register() {
  const workers = navigator.serviceWorker;
  workers.onmessage = onNews;
  const found = await workers.getRegistration(base);
  const known = found?.scope === base.href && found.active ? found : undefined;
  registration = known ?? (await workers.register(SCRIPT));
  registration.onupdatefound = () => follow(registration?.installing);
  follow(registration.installing ?? registration.waiting ?? registration.active);
  if (!known) return;
  stopWaiting();
  check();
}

/**
 * Store the site for offline use.
 * @returns {Promise<void>} settled once the engine should start: on a first visit it then reads the cache, so that
 * nothing large is downloaded twice
 */
export function keepOffline() {
  return new Promise((resolve) => {
    stopWaiting = () => {
      watchdog.stop();
      resolve();
    };
    watchdog.watch(PATIENCE, stopWaiting);
    update({ offline: { ...state.offline, reason: "" } });
    if (navigator.serviceWorker) register().catch((error) => notOffline(reasonOf(error)));
    else notOffline(isSecureContext ? "This browser has no service workers here." : "That needs an HTTPS address.");
    if (launch.early) stopWaiting();
  });
}

export function applyUpdate() {
  updating = "agreed";
  ask({ kind: "update" });
}

/** A browser may evict the stored site under an open page, with or without its service worker. */
async function checkAgain() {
  const firstDownload = !state.offline.ready && !state.offline.reason;
  if (!registration || firstDownload) return;
  const found = await navigator.serviceWorker.getRegistration(base);
  if (found === registration && found.active) return check();
  if (state.offline.ready) onEvicted();
  await register();
}

export function watchForUpdates() {
  const look = () => checkAgain().catch((error) => notOffline(reasonOf(error)));
  /** @type {unknown} */
  let shown;
  onChange(() => {
    reloadWhenIdle();
    // The page's own menu says whether it is ready for offline use.
    const menu = state.dialogs.find((dialog) => dialog.kind === "menu" && dialog.main);
    if (menu && menu !== shown) look();
    shown = menu;
  });
  addEventListener("online", look);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    look();
    // A browser looks for a new version only when a page loads, and one on the home screen can stay open for weeks.
    registration?.update().catch(() => {});
  });
}

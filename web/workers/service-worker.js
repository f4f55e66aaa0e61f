// Keeps the whole site for offline use. Files are cached under their hash, so an update downloads only what changed,
// and the old version stays whole until the new one takes over.

import { downloadError, readCounting } from "./download.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = new URL(worker.registration.scope);
// Sites of one owner share an origin on GitHub Pages, so the cache is named by path.
const CACHE = `ep2-melee:${scope.pathname}`;
const files = new Map(
  Object.entries(FILES).map(([name, file]) => [name, { ...file, name, url: `${scope}${name}?v=${file.hash}` }]),
);

/** @typedef {{ name: string, url: string, hash: string, size: number }} SiteFile */

/** @param {object} message */
async function tell(message) {
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) {
    client.postMessage({ scope: scope.href, ...message });
  }
}

/** @param {Blob} blob */
async function hashOf(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Cache} cache
 * @param {SiteFile} file
 * @param {(bytes: number) => void} onBytes
 */
async function store(cache, file, onBytes) {
  try {
    const blob = await readCounting(await fetch(file.url, { cache: "no-cache" }), file.name, onBytes);
    // Some hosts add to HTML as they serve it, so the page is known by the script that it names.
    const intact =
      file.name === "index.html"
        ? (await blob.text()).includes(`app.js?v=${FILES["app.js"]?.hash}`)
        : (await hashOf(blob)).startsWith(file.hash);
    if (!intact) throw new Error(`${file.name} arrived damaged, or from another version of the site.`);
    await cache.put(file.url, new Response(blob));
  } catch (error) {
    throw downloadError(error, file.name);
  }
}

/** Download whatever the cache lacks. */
async function fill() {
  try {
    const cache = await caches.open(CACHE);
    const kept = new Set((await cache.keys()).map((request) => request.url));
    const missing = [...files.values()].filter((file) => !kept.has(file.url));
    const total = missing.reduce((sum, file) => sum + file.size, 0);
    let loaded = 0;
    let toldAt = 0;
    /** @param {number} bytes */
    const onBytes = (bytes) => {
      loaded += bytes;
      if (Date.now() - toldAt < 100 && loaded < total) return;
      toldAt = Date.now();
      tell({ loaded, total });
    };
    await Promise.all(missing.map((file) => store(cache, file, onBytes)));
  } catch (error) {
    await tell({ failed: error instanceof Error ? error.message : String(error) });
    throw error;
  }
}

async function takeOver() {
  const cache = await caches.open(CACHE);
  const wanted = new Set([...files.values()].map((file) => file.url));
  // A newer version may be filling the same cache right now.
  const stale = worker.registration.installing ? [] : (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data === "update") worker.skipWaiting();
  // A browser can evict a cache and keep the worker, so every start asks.
  if (event.data === "check") event.waitUntil(fill().then(() => tell({ complete: true })));
});

worker.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (event.request.method !== "GET" || !url.href.startsWith(scope.href)) return;
  const file = files.get(url.pathname.slice(scope.pathname.length) || "index.html");
  if (file)
    event.respondWith(caches.match(file.url, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});

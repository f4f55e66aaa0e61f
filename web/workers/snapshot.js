// Keeps Python's memory as it is once the engine has loaded, so that later starts skip the loading.
// It is only a cache: whatever goes wrong here, the engine starts the plain way.

import { digest } from "./digest.js";

// Copies of the site can share an origin, so each names its storage by its path.
const CACHE = `ep2-melee:${new URL(".", location.href).pathname}:snapshot`;
const MEMORY = "memory";
/** Stands while a snapshot is being tried. If the next start finds it, that one took the whole tab down. */
const ON_TRIAL = "on-trial";

/**
 * What a snapshot depends on: the Python code, this script, and the browser, whose features Pyodide notes in its
 * memory. Pyodide checks its own build.
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 */
async function keyOf(library) {
  return encodeURI([await digest(await library), location.search, navigator.userAgent].join());
}

/** @param {Promise<Uint8Array<ArrayBuffer>>} library */
async function read(library) {
  const cache = await caches.open(CACHE);
  const [kept, onTrial] = await Promise.all([cache.match(MEMORY), cache.match(ON_TRIAL)]);
  if (!kept || onTrial) return undefined;
  const memory = new Uint8Array(await kept.arrayBuffer());
  const [sum, key] = await Promise.all([digest(memory), keyOf(library)]);
  if (kept.headers.get("Digest") !== sum || kept.headers.get("Key") !== key) return undefined;
  // A full disk is no reason to pass over a good snapshot.
  await cache.put(ON_TRIAL, new Response()).catch(() => {});
  return memory;
}

/**
 * The kept snapshot, if it is whole and was made by this very code. Call passTrial once it has started.
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 */
export function findSnapshot(library) {
  return read(library).catch(() => undefined);
}

export async function passTrial() {
  try {
    await (await caches.open(CACHE)).delete(ON_TRIAL);
  } catch {
    // Then the next start is a plain one.
  }
}

/**
 * Copy the memory now, and store it while the engine gets on with its work.
 * @param {import("pyodide").PyodideInterface} pyodide
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 */
export async function keepSnapshot(pyodide, library) {
  try {
    const memory = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
    await caches.delete(CACHE);
    const headers = { Digest: await digest(memory), Key: await keyOf(library) };
    await (await caches.open(CACHE)).put(MEMORY, new Response(memory, { headers }));
  } catch {
    // Then the next start is a plain one too.
  }
}

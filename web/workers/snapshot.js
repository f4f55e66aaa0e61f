// Keeps Python's memory as it is once the engine has loaded, so that later starts skip the loading.
// It is only a cache: whatever goes wrong here, the engine starts the plain way.

import { digest, join } from "./bytes.js";

/** @import { Bytes, EngineFiles } from "./messages" */

// Copies of the site can share an origin, so each names its storage by its path.
const cacheName = `ep2-melee:${new URL(".", location.href).pathname}:snapshot`;
const MEMORY = "memory";
/** Present while a snapshot is being tried. If the next start finds it, the snapshot crashed the whole tab. */
const ON_TRIAL = "on-trial";
const PAGE = 65_536;
const NEWLINE = 10;

/**
 * What a snapshot depends on. The browser is part of that, because Pyodide notes its features in memory.
 * @param {EngineFiles} files
 */
function keyOf({ libraryHash, wasm, glue, worker }) {
  const browser = [navigator.userAgent, Reflect.get(navigator, "maxTouchPoints")];
  return encodeURI([libraryHash, wasm, glue, worker, ...browser].join());
}

/** @param {Bytes} page */
function isBlank(page) {
  const words = new Int32Array(page.buffer, page.byteOffset, page.length / 4);
  // Several times quicker than every(), and a tap may be waiting.
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}

/**
 * The snapshot's record: a line of JSON, the library, and the pages of memory that are not blank, about a third. The
 * library is included because the memory refers to its file, and one record is quicker to read than its pieces.
 * @param {Bytes} library
 * @param {Bytes} memory
 */
function pack(library, memory) {
  /** @param {number} at */
  const pageAt = (at) => memory.subarray(at, at + PAGE);
  const starts = Array.from({ length: Math.ceil(memory.length / PAGE) }, (_, index) => index * PAGE);
  const used = starts.filter((at) => !isBlank(pageAt(at)));
  const layout = JSON.stringify({ libraryBytes: library.length, memoryBytes: memory.length, used });
  return join([new TextEncoder().encode(`${layout}\n`), library, ...used.map(pageAt)]);
}

/** @param {Bytes} record */
function unpack(record) {
  const start = record.indexOf(NEWLINE) + 1;
  /** @type {{ libraryBytes: number, memoryBytes: number, used: number[] }} */
  const { libraryBytes, memoryBytes, used } = JSON.parse(new TextDecoder().decode(record.subarray(0, start)));
  const pages = record.subarray(start + libraryBytes);
  const memory = new Uint8Array(memoryBytes);
  for (const [index, at] of used.entries()) memory.set(pages.subarray(index * PAGE, (index + 1) * PAGE), at);
  return { library: record.slice(start, start + libraryBytes), memory };
}

/**
 * The kept snapshot, if this very code made it.
 * @param {EngineFiles} files
 */
export async function findSnapshot(files) {
  try {
    const [kept, onTrial] = await Promise.all([MEMORY, ON_TRIAL].map((name) => caches.match(name, { cacheName })));
    return !onTrial && kept?.headers.get("Key") === keyOf(files) ? kept : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Read a snapshot and put it on trial. This fails if it is damaged.
 * @param {Response} kept
 */
export async function readSnapshot(kept) {
  const marked = caches.open(cacheName).then((cache) => cache.put(ON_TRIAL, new Response()));
  // A full disk is no reason to pass over a good snapshot.
  const [record] = await Promise.all([kept.arrayBuffer(), marked.catch(() => {})]);
  if ((await digest(record)) !== kept.headers.get("Digest")) throw new Error("The snapshot is damaged.");
  return unpack(new Uint8Array(record));
}

export async function passTrial() {
  try {
    await (await caches.open(cacheName)).delete(ON_TRIAL);
  } catch {
    // Then the next start is a plain one.
  }
}

/**
 * Copy the memory now, and store it while the engine gets on with its work.
 * @param {EngineFiles} files
 * @param {import("pyodide").PyodideInterface} pyodide
 * @param {Bytes} library
 */
export async function keepSnapshot(files, pyodide, library) {
  try {
    const memory = /** @type {Bytes} */ (pyodide.makeMemorySnapshot());
    await caches.delete(cacheName);
    // A host that has moved on to another version serves that one's files under these addresses.
    if (!(await digest(library)).startsWith(files.libraryHash)) return;
    const record = pack(library, memory);
    const headers = { Key: keyOf(files), Digest: await digest(record) };
    await (await caches.open(cacheName)).put(MEMORY, new Response(record, { headers }));
  } catch {
    // Then the next start is a plain one too.
  }
}

// The service worker's cache. Each file is kept under its hash, so versions of the site share what they have in common
// and never overwrite each other. One more record says which version is in use.

import { digest } from "./bytes.js";
import { downloadError, readCounting } from "./download.js";
import { asWasm, PACKED_WASM } from "./unpack.js";

/** @import { Release } from "./messages" */

export const scope = new URL(".", location.href);
// Sites of one owner share an origin on GitHub Pages, so the cache is named by path.
const CACHE = `ep2-melee:${scope.pathname}`;
const IN_USE = `${scope}release-in-use`;

/**
 * @param {Release} release
 * @param {string} name
 */
export function addressIn(release, name) {
  return `${scope}${name}?v=${release.files[name]?.hash}`;
}

/**
 * The files that are fetched later, as a release of their own.
 * @param {Release} release
 * @returns {Release}
 */
export const laterPart = ({ version, later = {} }) => ({ version, files: later });

/** @param {string} address */
export function stored(address) {
  return caches.match(address, { cacheName: CACHE }).catch(() => undefined);
}

/** @returns {Promise<Release | undefined>} */
export function releaseInUse() {
  return stored(IN_USE)
    .then((record) => record?.json())
    .catch(() => undefined);
}

/** @param {Release} release */
export async function use(release) {
  await (await caches.open(CACHE)).put(IN_USE, new Response(JSON.stringify(release)));
}

/**
 * The names of the files that the cache lacks.
 * @param {Release} release
 */
export async function missingFrom(release) {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return Object.keys(release.files).filter((name) => !kept.has(addressIn(release, name)));
}

/**
 * @param {Release} release
 * @param {string} name
 * @param {Blob} content
 */
async function isIntact(release, name, content) {
  if (name !== "index.html")
    return (await digest(await content.arrayBuffer())).startsWith(`${release.files[name]?.hash}`);
  // Some hosts add to HTML as they serve it, so the page is known by the version that it names, and by its end.
  const page = await content.text();
  return page.includes(release.version) && page.includes("</html>");
}

/**
 * @param {Release} release
 * @param {string} name
 * @param {(bytes: number) => void} onBytes
 */
export async function fetchAndStore(release, name, onBytes) {
  const address = addressIn(release, name);
  try {
    const content = await readCounting(await fetch(address, { cache: "no-cache" }), name, onBytes);
    if (!(await isIntact(release, name, content))) {
      throw new Error(`${name} arrived damaged, or from another version of the site.`);
    }
    // Unpacked here, once, so that no start has to. A host's word on its type does not count.
    const kept = name.endsWith(PACKED_WASM) ? await asWasm(new Response(content.stream())) : new Response(content);
    await (await caches.open(CACHE)).put(address, kept);
  } catch (error) {
    throw downloadError(error, name);
  }
}

/** @param {Release[]} releases */
export async function keepOnly(releases) {
  const parts = [...releases, ...releases.map(laterPart)];
  const wanted = parts.flatMap((release) => Object.keys(release.files).map((name) => addressIn(release, name)));
  const cache = await caches.open(CACHE);
  const unwanted = (await cache.keys()).filter(({ url }) => url !== IN_USE && !wanted.includes(url));
  await Promise.all(unwanted.map((request) => cache.delete(request)));
}

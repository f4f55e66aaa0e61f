// Opening a PDF or an .xlsx. A worker turns it into text, which the engine then reads.

import { base, site } from "../base/site.js";
import { Watchdog } from "../base/watchdog.js";

/** @import { ReaderNews, ReaderRequest } from "../../workers/messages" */

const { limits } = site;
/** Seconds. They include downloading the reader, if the service worker has yet to store it. */
const PATIENCE = 60;
const READERS = [
  { opening: /^\s*%PDF-/, name: "PDFs", address: site.readers.pdf },
  { opening: /^PK\W\W/, name: "workbooks", address: site.readers.workbook },
];
const HOW_TO_WRITE = "Write pages like this: 12-14, 20.";

/**
 * @param {string} opening a file's first characters
 * @returns {(typeof READERS)[number] | undefined}
 */
export const readerFor = (opening) => READERS.find((reader) => reader.opening.test(opening));

/**
 * The pages that `12-14, 20` names, in order and once each.
 * @param {string} typed
 * @param {number} count how many the file has
 */
export function pagesIn(typed, count) {
  const ranges = typed.replace(/\s*(?:[-–—]|to)\s*/g, "-").match(/[^\s,;]+/g);
  if (!ranges) throw new Error(`Say which pages to read. ${HOW_TO_WRITE}`);
  /** @type {Set<number>} */
  const pages = new Set();
  for (const range of ranges) {
    if (!/^\d+(?:-\d+)?$/.test(range)) throw new Error(`“${range}” is not a page or a range. ${HOW_TO_WRITE}`);
    const [first = 0, last = first] = range.split("-").map(Number);
    const outside = [first, last].find((page) => page < 1 || page > count);
    if (outside !== undefined) throw new Error(`There is no page ${outside}. The pages go from 1 to ${count}.`);
    if (last < first) throw new Error(`“${range}” runs backwards. Write ${last}-${first}.`);
    for (let page = first; page <= last; page++) pages.add(page);
  }
  if (pages.size > limits.mostPages) {
    throw new Error(`That is ${pages.size} pages. At most ${limits.mostPages} are read at a time.`);
  }
  return [...pages].sort((one, other) => one - other);
}

/**
 * @param {(typeof READERS)[number]} reader
 * @param {File} file
 * @param {number[]} [pages]
 * @returns {Promise<Exclude<ReaderNews, { kind: "failed" }>>}
 */
export async function openDocument({ name, address }, file, pages) {
  if (file.size > limits.largestDocument) throw new Error(`That is larger than ${limits.largestDocument / 1e6} MB.`);
  const worker = new Worker(new URL(address, base), { type: "module" });
  const [watchdog, { port1, port2 }] = [new Watchdog(), new MessageChannel()];
  /** @type {ReaderNews} */
  const news = await new Promise((resolve) => {
    /** @param {string} reason */
    const fail = (reason) => resolve({ kind: "failed", reason: `${reason} Or copy the text out, and paste that.` });
    port1.onmessage = ({ data }) => resolve(data);
    // An error without a message means that the script did not arrive.
    worker.onerror = (event) => {
      event.preventDefault();
      if (event.message) fail(`The reader for ${name} failed: ${event.message}. Try another browser.`);
      else fail(`The reader for ${name} is not on this device yet, and could not be downloaded. Go online once.`);
    };
    watchdog.watch(PATIENCE, () => fail(`The file had not opened after ${PATIENCE} seconds. Try again.`));
    worker.postMessage(/** @satisfies {ReaderRequest} */ ({ file, pages, limits }), [port2]);
  });
  watchdog.stop();
  worker.terminate();
  if (news.kind === "failed") throw new Error(news.reason);
  return news;
}

// Fetches Pyodide and the library, and starts Python on them.

import { join } from "./bytes.js";
import { downloadError, readCounting } from "./download.js";
import { asWasm, unpack } from "./unpack.js";

/** @import { PyodideInterface } from "pyodide" */
/** @import { Bytes, EngineFiles } from "./messages" */
/** @typedef {{ library: Bytes, memory?: Bytes }} Contents */
/** @typedef {((bytes: number) => void) | undefined} OnBytes To follow a download over the network. */
/**
 * @typedef {object} EmscriptenModule
 * @property {Int8Array} HEAP8
 * @property {(size: number) => void} growMemory
 * @property {{ restoreSnapshot: (memory: Bytes) => unknown }} API
 */

const LIBRARY = "library.zip";

/** @param {string} address */
const nameOf = (address) => address.replace(/^.*\/|\?.*$/g, "");

/**
 * @param {string} address
 * @param {OnBytes} onBytes
 */
async function download(address, onBytes) {
  try {
    const response = await fetch(address);
    // The browser keeps compiled WebAssembly only for a response that it is handed untouched.
    if (response.ok && !onBytes) return response;
    return new Response(await readCounting(response, nameOf(address), onBytes ?? (() => {})));
  } catch (error) {
    throw downloadError(error, nameOf(address));
  }
}

/** @param {string} address */
function script(address) {
  return import(new URL(address, location.href).href).catch((error) => {
    throw downloadError(error, nameOf(address));
  });
}

/** @param {Response} response */
function compile(response) {
  return WebAssembly.compileStreaming(response).catch((error) => {
    throw new Error(`This browser could not load the Python runtime, and may be too old (${error}).`);
  });
}

/**
 * @param {EngineFiles} files
 * @param {OnBytes} onBytes
 */
export function fetchPyodide(files, onBytes) {
  const compiled = download(files.wasm, onBytes).then(asWasm).then(compile);
  return Promise.all([compiled, script(files.glue), script(files.loader)]);
}

/**
 * @param {EngineFiles} files
 * @param {OnBytes} onBytes
 */
export function fetchLibrary(files, onBytes) {
  return Promise.all(files.library.map((piece) => download(piece, onBytes).then(unpack))).then(join);
}

/**
 * Settings that restore a snapshot. Left to itself, Pyodide would wait for the snapshot before doing anything else, and
 * would not make room for a large one.
 * @param {(settings: object) => Promise<EmscriptenModule>} create
 * @param {Promise<Contents>} snapshot
 */
function restoring(create, snapshot) {
  /** @param {object} settings */
  const createPyodideModule = async (settings) => {
    const [made, { memory = new Uint8Array() }] = await Promise.all([create(settings), snapshot]);
    if (memory.length > made.HEAP8.length) made.growMemory(memory.length);
    made.API.restoreSnapshot = made.API.restoreSnapshot.bind(made.API, memory);
    return made;
  };
  return { createPyodideModule, _loadSnapshot: new Uint8Array() };
}

/**
 * @param {EngineFiles} files
 * @param {Awaited<ReturnType<typeof fetchPyodide>>} pyodide
 * @param {Promise<Contents>} contents which may still be on their way
 * @param {boolean} restores whether they hold a memory
 * @returns {Promise<PyodideInterface>}
 */
export function startPython({ info }, [module, glue, loader], contents, restores) {
  // Pyodide only takes files that it fetches itself, so `fetch` is replaced. It swallows their errors and then hangs,
  // so they are caught here.
  return new Promise((resolve, reject) => {
    /** @param {unknown} error */
    const stop = (error) => new Promise(() => reject(error));
    const library = contents.then((arrived) => arrived.library, stop);
    self.fetch = async (address) => new Response(String(address).endsWith(LIBRARY) ? await library : null);
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), stop);
    const how = restores
      ? restoring(glue.default, contents)
      : { createPyodideModule: glue.default, _makeSnapshot: true };
    const settings = { indexURL: ".", stdLibURL: LIBRARY, lockFileContents: { info, packages: {} }, ...how };
    loader.loadPyodide(settings).then(resolve, reject);
  });
}

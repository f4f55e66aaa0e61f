// Fetches Pyodide and the library, all at once, and starts Python on them.

import { downloadError, readCounting } from "./download.js";

/** @import { PyodideInterface } from "pyodide" */
/** @import { EngineFiles } from "./messages" */
/** @typedef {ReturnType<typeof fetchRuntime>} Runtime */

const LIBRARY = "library.zip";

/** @param {string} address */
const nameOf = (address) => address.replace(/^.*\/|\?.*$/g, "");

/**
 * @param {string} address
 * @param {((bytes: number) => void) | undefined} onBytes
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

/** @param {Response} piece */
function unpack(piece) {
  return new Response(piece.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {ArrayBuffer[]} pieces */
function join(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.byteLength, 0));
  let end = 0;
  for (const piece of pieces) {
    whole.set(new Uint8Array(piece), end);
    end += piece.byteLength;
  }
  return whole;
}

/**
 * @param {EngineFiles} files
 * @param {(bytes: number) => void} [onBytes] to follow a download over the network
 */
export function fetchRuntime(files, onBytes) {
  const wasm = download(files.wasm, onBytes).then(compile);
  const code = Promise.all([wasm, script(files.glue), script(files.loader)]);
  const library = Promise.all(files.library.map((piece) => download(piece, onBytes).then(unpack))).then(join);
  return { info: files.info, library, all: Promise.all([code, library]) };
}

/**
 * @param {Runtime} runtime
 * @param {Uint8Array | undefined} snapshot
 * @returns {Promise<PyodideInterface>}
 */
export async function startPython({ info, all }, snapshot) {
  const [[module, glue, loader], library] = await all;
  // Pyodide takes no files but those that it fetches, one after another. It swallows their errors and waits for ever.
  self.fetch = async (address) => new Response(String(address).endsWith(LIBRARY) ? library : null);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiated = WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }));
      instantiated.catch(reject);
      return instantiated;
    };
    /** @param {object} settings */
    const createPyodideModule = async (settings) => {
      const made = await glue.default(settings);
      // Pyodide does not make room for a snapshot of a memory that had grown.
      if (snapshot && snapshot.length > made.HEAP8.length) made.growMemory(snapshot.length);
      return made;
    };
    const files = { indexURL: ".", stdLibURL: LIBRARY, lockFileContents: { info, packages: {} }, createPyodideModule };
    loader.loadPyodide({ ...files, _loadSnapshot: snapshot, _makeSnapshot: !snapshot }).then(resolve, reject);
  });
}

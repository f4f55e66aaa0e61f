// Runs the engine in Pyodide. The first message says where its files are, and each later one is a request.

import { downloadError, readCounting } from "./download.js";

/** @typedef {{ runtime: string, engine: string, stdlib: string }} Addresses */

/** @type {(request: string) => string} */
let handle;

/** @param {unknown} error */
function fail(error) {
  const text = error instanceof Error ? error.message : String(error);
  postMessage({ failed: text.trim().split("\n").pop() });
}

// Pyodide fetches its own files, and swallows their errors and waits for ever. This sees both bytes and errors.
const plainFetch = self.fetch.bind(self);
self.fetch = async (input, options) => {
  const name = new URL(input instanceof Request ? input.url : input, location.href).pathname.split("/").pop() ?? "";
  try {
    return new Response(await readCounting(await plainFetch(input, options), name, (bytes) => postMessage({ bytes })));
  } catch (error) {
    fail(downloadError(error, name));
    throw error;
  }
};
const plainInstantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (source, imports) =>
  plainInstantiate(source, imports).catch((error) => {
    fail(new Error(`This browser could not load the Python runtime (${error}).`));
    throw error;
  });

/** @param {Addresses} addresses */
async function start({ runtime, engine, stdlib }) {
  /** @param {string} name */
  const script = (name) =>
    import(runtime + name).catch((error) => {
      throw downloadError(error, name);
    });
  const zip = fetch(engine).then((response) => response.arrayBuffer());
  const [loader, asm] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  /** @type {import("pyodide").PyodideInterface} */
  const pyodide = await loader.loadPyodide({ indexURL: runtime, stdLibURL: stdlib, createPyodideModule: asm.default });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(await zip));
  handle = pyodide.runPython(`
import sys
sys.path.insert(0, "/engine.zip")
from pyengine.api import handle
handle`);
  postMessage({ ready: true });
}

self.onmessage = ({ data }) => {
  if (data.start) {
    start(data.start).catch(fail);
    return;
  }
  try {
    postMessage({ id: data.id, answer: handle(data.request) });
  } catch (error) {
    console.error(error);
    const fault = String(error).trim().split("\n").pop();
    postMessage({
      id: data.id,
      answer: JSON.stringify({ error: `The engine hit a fault, and changed nothing: ${fault}` }),
    });
  }
};

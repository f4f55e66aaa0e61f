// Runs the engine in Pyodide. The first message says where its files are, and brings the port for requests.

import { fetchLibrary, fetchPyodide, startPython } from "./runtime.js";
import { findSnapshot, keepSnapshot, passTrial, readSnapshot } from "./snapshot.js";

/** @import { EngineFiles, EngineNews, EngineRequest, EngineStart } from "./messages" */
/** @import { OnBytes } from "./runtime.js" */
/** @typedef {ReturnType<typeof fetchPyodide>} Code */
/** @typedef {(news: EngineNews) => void} Tell */

// The first request fills the engine's caches, so one is made before the snapshot is.
const LOAD_ENGINE = `
from pyengine.api import handle
handle('{"ask": "view"}')`;

/** @param {unknown} error */
function lastLine(error) {
  return (error instanceof Error ? error.message : String(error)).trim().split("\n").pop() ?? "";
}

/** @returns {Promise<string | undefined>} the name of a lock that the browser lets go when this worker ends */
async function holdLock() {
  if (!navigator.locks) return undefined;
  const name = `ep2-melee:engine:${crypto.randomUUID()}`;
  return new Promise((held) => {
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(() => held(undefined));
  });
}

/**
 * A damaged snapshot makes this fail, and the page then starts a worker that does not trust it.
 * @param {EngineFiles} files
 * @param {Code} code
 * @param {Response} kept
 * @param {Tell} tell
 */
async function restore(files, code, kept, tell) {
  const snapshot = readSnapshot(kept);
  const started = code.then((fetched) => {
    tell({ kind: "restoring" });
    return startPython(files, fetched, snapshot, true);
  });
  const [pyodide] = await Promise.all([started, snapshot]);
  passTrial();
  return pyodide;
}

/**
 * @param {EngineFiles} files
 * @param {Code} code
 * @param {OnBytes} onBytes
 */
async function load(files, code, onBytes) {
  const [fetched, library] = await Promise.all([code, fetchLibrary(files, onBytes)]);
  const pyodide = await startPython(files, fetched, Promise.resolve({ library }), false);
  pyodide.runPython(LOAD_ENGINE);
  keepSnapshot(files, pyodide, library);
  return pyodide;
}

/**
 * @param {EngineStart} start
 * @param {Tell} tell
 */
async function startEngine({ files, stored, trustSnapshot, device }, tell) {
  // Pyodide avoids WebAssembly GC on iOS, where it can crash the tab. It recognizes an iPad as a "MacIntel" with touch
  // points. Only the page's navigator says so, so its values are copied here.
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
  /** @type {OnBytes} */
  const onBytes = stored ? undefined : (bytes) => tell({ kind: "bytes", bytes });
  const code = fetchPyodide(files, onBytes);
  const kept = trustSnapshot ? await findSnapshot(files) : undefined;
  const pyodide = await (kept ? restore(files, code, kept, tell) : load(files, code, onBytes));
  return { handle: pyodide.globals.get("handle"), restored: Boolean(kept) };
}

/**
 * @param {(request: string) => string} handle
 * @param {EngineRequest} request
 * @returns {EngineNews}
 */
function answer(handle, { id, request }) {
  try {
    return { kind: "answer", id, answer: handle(request) };
  } catch (error) {
    // Python can go on after a Python exception. Any other error is fatal to it.
    if (!(error instanceof Error && error.name === "PythonError")) return { kind: "failed", reason: lastLine(error) };
    console.error(error);
    const fault = `The engine hit a fault, and changed nothing: ${lastLine(error)}`;
    return { kind: "answer", id, answer: JSON.stringify({ fault }) };
  }
}

self.onmessage = async ({ data, ports: [port] }) => {
  if (!port) return;
  /** @type {Tell} */
  const tell = (news) => port.postMessage(news);
  try {
    const [{ handle, restored }, lock] = await Promise.all([startEngine(data, tell), holdLock()]);
    tell({ kind: "ready", restored, lock });
    port.onmessage = (event) => tell(answer(handle, event.data));
  } catch (error) {
    tell({ kind: "failed", reason: lastLine(error) });
  }
};

// Runs the engine in Pyodide. The first message says where its files are, and brings the port for requests.

import { fetchRuntime, startPython } from "./runtime.js";
import { findSnapshot, keepSnapshot, passTrial } from "./snapshot.js";

/** @import { EngineNews, EngineRequest, EngineStart } from "./messages" */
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
 * @param {EngineStart} start
 * @param {Tell} tell
 * @returns {Promise<{ handle: (request: string) => string, restored: boolean }>}
 */
async function startEngine({ files, stored, trustSnapshot }, tell) {
  const runtime = fetchRuntime(files, stored ? undefined : (bytes) => tell({ kind: "bytes", bytes }));
  const [snapshot] = await Promise.all([trustSnapshot ? findSnapshot(runtime.library) : undefined, runtime.all]);
  if (snapshot) tell({ kind: "restoring" });
  const pyodide = await startPython(runtime, snapshot);
  if (snapshot) {
    passTrial();
  } else {
    pyodide.runPython(LOAD_ENGINE);
    keepSnapshot(pyodide, runtime.library);
  }
  return { handle: pyodide.globals.get("handle"), restored: Boolean(snapshot) };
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
    // Python goes on after an exception of its own, but after no other.
    if (!(error instanceof Error && error.name === "PythonError")) return { kind: "failed", reason: lastLine(error) };
    console.error(error);
    const fault = `The engine hit a fault, and changed nothing: ${lastLine(error)}`;
    return { kind: "answer", id, answer: JSON.stringify({ error: fault }) };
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

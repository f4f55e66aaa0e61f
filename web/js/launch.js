// The first script of the page. It starts the engine's worker while the rest loads, or says why the page cannot run.
// It is written in ES5 and imports nothing, so that a browser too old for the rest still runs it.

/** @import { EngineStart } from "../workers/messages" */

var TOO_OLD = "This browser is too old. It takes Chrome 112, Firefox 114, Safari 16.4 or later, with WebAssembly on.";
var FROM_A_FILE =
  "Browsers run no workers from a file. Serve the folder, with “python3 build.py serve” or any static server.";
var NOT_LOADED =
  "Its script did not load. Check the connection and reload. If that does not help, the browser is too old.";
// (module (func (param externref) try catch_all end)): Pyodide needs reference types and exceptions.
var WASM_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11];

function hasModuleWorkers() {
  var asked = false;
  // A browser that knows the option reads it, and then refuses the address.
  var options = Object.defineProperty({}, "type", {
    get: function () {
      asked = true;
      return "module";
    },
  });
  try {
    new Worker("http://[", options);
  } catch (_) {
    // As intended.
  }
  return asked;
}

function obstacle() {
  if (location.protocol === "file:") return FROM_A_FILE;
  var modern = "WebAssembly" in window && "DecompressionStream" in window && "HTMLDialogElement" in window;
  return modern && hasModuleWorkers() && WebAssembly.validate(new Uint8Array(WASM_PROBE)) ? "" : TOO_OLD;
}

function ourServiceWorker() {
  var controller = navigator.serviceWorker && navigator.serviceWorker.controller;
  // A worker for a parent path is another site's.
  return controller && controller.scriptURL === new URL("service-worker.js", location.href).href ? controller : null;
}

/** @param {boolean} trustSnapshot */
function startWorker(trustSnapshot) {
  var files = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("site")).innerHTML).engine;
  /** @type {EngineStart} */
  var start = { files: files, stored: Boolean(ourServiceWorker()), trustSnapshot: trustSnapshot };
  // A port keeps its messages until somebody listens.
  var channel = new MessageChannel();
  var worker = new Worker(files.worker, { type: "module" });
  worker.postMessage(start, [channel.port2]);
  /** @type {Promise<string>} */
  var crashed = new Promise(function (resolve) {
    worker.onerror = function (event) {
      resolve(event.message || "Its script could not be loaded. Check the connection.");
    };
  });
  return { worker: worker, port: channel.port1, crashed: crashed };
}

/**
 * @param {string} tag
 * @param {string} text
 */
function textElement(tag, text) {
  var made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function explainUnlessAppRuns() {
  if (launch.appRuns) return;
  var notice = textElement("div", "");
  notice.className = "failure";
  notice.setAttribute("role", "alert");
  notice.appendChild(textElement("h2", "EP2 Melee cannot run here"));
  notice.appendChild(textElement("p", launch.obstacle || NOT_LOADED));
  /** @type {HTMLElement} */ (document.getElementById("fight")).appendChild(notice);
  // A version that cannot run cannot offer its Update button either.
  if (launch.obstacle || !ourServiceWorker()) return;
  navigator.serviceWorker.ready.then(function (registration) {
    var newest = registration.waiting || registration.active;
    if (newest) newest.postMessage({ kind: "update" });
  });
}

window.launch = { obstacle: obstacle(), appRuns: false, startWorker: startWorker, ourServiceWorker: ourServiceWorker };
// On a first visit the engine waits for the service worker instead, so that nothing large is downloaded twice.
if (!launch.obstacle && ourServiceWorker()) launch.early = startWorker(true);
document.addEventListener("DOMContentLoaded", explainUnlessAppRuns);

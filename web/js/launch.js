// The first script of the page. It shows the last fight at once, then starts the engine's worker and the page's own
// script, or says why the page cannot run.
// It is written in ES5 and imports nothing, so that a browser too old for the rest still runs it.

/** @import { EngineStart } from "../workers/messages" */

var TOO_OLD = "This browser is too old. It takes Chrome 112, Firefox 114, Safari 16.4 or later, with WebAssembly on.";
var FROM_A_FILE =
  "Browsers run no workers from a file. Serve the folder, with “python3 build.py serve” or any static server.";
var NOT_LOADED =
  "Its script did not load. Check the connection and reload. If that does not help, the browser is too old.";
// (module (func (param externref) try catch_all end)): Pyodide needs reference types and exceptions.
var WASM_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11];

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

var site = JSON.parse(byId("site").textContent || "");

function hasModuleWorkers() {
  var asked = false;
  // A browser that supports module workers reads this option, and then rejects the address.
  var options = Object.defineProperty({}, "type", {
    get: function () {
      asked = true;
      return "module";
    },
  });
  try {
    new Worker("http://[", options);
  } catch (_) {
    // The error is expected.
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
  /** @type {EngineStart} */
  var start = {
    files: site.engine,
    stored: Boolean(ourServiceWorker()),
    trustSnapshot: trustSnapshot,
    device: { platform: navigator.platform, maxTouchPoints: navigator.maxTouchPoints },
  };
  // A port keeps its messages until somebody listens.
  var channel = new MessageChannel();
  var worker = new Worker(site.engine.worker, { type: "module" });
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
  byId("fight").textContent = "";
  byId("fight").appendChild(notice);
  // Update without asking: a version that cannot run cannot show its Update button either.
  if (launch.obstacle || !ourServiceWorker()) return;
  navigator.serviceWorker.ready.then(function (registration) {
    var newest = registration.waiting || registration.active;
    if (newest) newest.postMessage({ kind: "update" });
  });
}

/**
 * @param {Element} parent
 * @param {StillNode[]} children
 */
function build(parent, children) {
  children.forEach(function (node) {
    if (typeof node === "string") {
      parent.append(node);
      return;
    }
    var made = node.svg
      ? document.createElementNS("http://www.w3.org/2000/svg", node.tag)
      : document.createElement(node.tag);
    node.attributes.forEach(function (pair) {
      made.setAttribute(pair[0], pair[1]);
    });
    build(made, node.children);
    parent.append(made);
  });
}

/** @param {string} name as storage/notes.js keeps it */
function note(name) {
  return localStorage.getItem(["ep2-melee", new URL(".", location.href).pathname, name].join(":"));
}

/** Show the fight as it was last painted. See screen/still.js. */
function showStill() {
  document.documentElement.dataset.theme = note("theme") || "auto";
  /** @type {Still} */
  var still = JSON.parse(note("still") || "{}");
  if (still.site !== site.version || (location.hash && location.hash !== "#fight")) return;
  launch.still = still;
  document.body.setAttribute("data-waiting", "");
  addEventListener("click", function (event) {
    still.tapped = /** @type {Element} */ (event.target).closest("button");
  });
  still.parts.forEach(function (part) {
    build(byId(part.id), part.children);
  });
}

function startTheRest() {
  // On a first visit the engine waits for the service worker instead, so that nothing large is downloaded twice.
  if (!launch.obstacle && ourServiceWorker()) launch.early = startWorker(true);
  var script = document.createElement("script");
  script.onload = script.onerror = explainUnlessAppRuns;
  script.src = site.app;
  document.head.appendChild(script);
}

window.launch = { obstacle: obstacle(), appRuns: false, startWorker: startWorker, ourServiceWorker: ourServiceWorker };
try {
  if (!launch.obstacle && !document.hidden) showStill();
} catch (_) {
  // The still is only a cache, and storage may be unavailable.
}
// Start the rest after the still's first frame, so as not to delay it. A tab that is hidden meanwhile gets no frame.
var begun = false;
function begin() {
  if (!begun) startTheRest();
  begun = true;
}
if (launch.still) {
  requestAnimationFrame(function () {
    setTimeout(begin);
  });
  setTimeout(begin, 250);
} else {
  begin();
}

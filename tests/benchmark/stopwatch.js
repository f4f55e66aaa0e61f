// Runs before the page's own scripts, and times what a GM would see.

/** A message posted from a frame's callback arrives once that frame has been painted. */
async function painted() {
  await new Promise(requestAnimationFrame);
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  return performance.now();
}

function until(condition) {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => condition() && resolve(watcher.disconnect()));
    watcher.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    if (condition()) resolve(watcher.disconnect());
  });
}

const answered = () => until(() => !document.body.hasAttribute("data-waiting"));

window.stopwatch = {
  until,
  answered,
  painted,
  fightOnScreen: until(() => document.querySelector(".fighter")).then(painted),
  marked: (name) =>
    new Promise((resolve) => {
      const look = (marks) => marks.getEntriesByName(name).map((mark) => resolve(mark.startTime));
      new PerformanceObserver(look).observe({ type: "mark", buffered: true });
    }),
};

let saved = [];
let saveMs = 0;
const { put } = IDBObjectStore.prototype;
const { transaction } = IDBDatabase.prototype;
IDBObjectStore.prototype.put = function (value, key) {
  saved.push(value);
  return put.call(this, value, key);
};
IDBDatabase.prototype.transaction = function (stores, mode, options) {
  const [start, begun] = [performance.now(), transaction.call(this, stores, mode, options)];
  begun.addEventListener("complete", () => {
    if (mode === "readwrite") saveMs += performance.now() - start;
  });
  return begun;
};

let arrived = 0;

async function timeFrom({ timeStamp }) {
  [saved, saveMs] = [[], 0];
  const ms = (await answered().then(painted)) - arrived;
  return { ms, deliveryMs: arrived - timeStamp, saveMs, savedBytes: new Blob([JSON.stringify(saved)]).size };
}

for (const kind of ["click", "paste"]) {
  const arrive = () => {
    arrived = performance.now();
  };
  addEventListener(kind, arrive, { capture: true });
  // This comes on the event's way back up, when the page has taken it.
  addEventListener(kind, (event) => Object.assign(stopwatch, { lastTap: timeFrom(event) }));
}

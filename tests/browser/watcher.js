// Runs in every page that a test's GM opens, before the page's own scripts. See gm.py.

(() => {
  // A touch is over for Playwright before the browser has made a click of it, and the page paints a frame after that.
  let clickDue = false;
  let framesDue = 0;
  const awaitFrame = () => {
    framesDue++;
    requestAnimationFrame(() => framesDue--);
  };
  const on = (type, listener) => addEventListener(type, listener, { capture: true, passive: true });
  // A finger that has moved makes no click.
  let moved = false;
  on("touchstart", () => (moved = false));
  on("touchmove", () => (moved = true));
  on("touchend", () => (clickDue = !moved));
  on("click", () => (clickDue = false));
  for (const type of ["click", "keydown", "input", "change", "paste", "popstate", "pointerup"]) on(type, awaitFrame);

  // The page steps back in history when a dialog closes. A reload or a Back during that step would be lost.
  let travelling = false;
  const { go } = History.prototype;
  History.prototype.go = function (steps) {
    travelling = true;
    go.call(this, steps);
  };
  on("popstate", () => (travelling = false));

  // The page ignores a second tap that comes too soon, so each real tap is stamped a second after the one before.
  let pausedMs = 0;
  on("click", (event) => {
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp + pausedMs });
    if (event.isTrusted) pausedMs += 1000;
  });

  // Playwright's own clock would also replace the performance marks that tests wait for.
  const intervals = new Map();
  const { setInterval, clearInterval } = window;
  window.setInterval = (tick, ms) => {
    const id = setInterval(tick, ms);
    intervals.set(id, { tick, ms });
    return id;
  };
  window.clearInterval = (id) => {
    intervals.delete(id);
    clearInterval(id);
  };

  window.watcher = {
    delivered: () => !clickDue && !framesDue,
    settled: () => watcher.delivered() && !travelling && !document.querySelector("body[data-waiting]"),
    skip(seconds) {
      for (const [id, { tick, ms }] of [...intervals]) {
        for (let passed = ms; passed <= seconds * 1000 && intervals.has(id); passed += ms) tick();
      }
    },
  };
})();

// What the page asks of the phone itself: its theme, storage that lasts, a question before unsaved work is left, a
// screen that stays on, and one tap counting as one.

import { inOrder } from "../base/queue.js";
import { onChange, state, update } from "../base/state.js";
import { hasUnsaved, write } from "../storage/database.js";
import { notes } from "../storage/notes.js";
import { roster } from "../storage/roster.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

/** @param {string} theme "dark", "light", or "auto" to follow the system */
export function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  const color = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", color);
  notes.set("theme", theme);
  update();
}

/** Safari on an iPhone or an iPad. It clears a site's storage after a week away, unless it is on the home screen. */
export const inSafariTab = () => "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

/** Ask for persistent storage, but only once there is something to keep, since Firefox prompts the user. */
function askToKeepStorage() {
  let asked = false;
  onChange(() => {
    if (asked || !hasWork()) return;
    asked = true;
    navigator.storage?.persist?.().catch(() => {});
  });
}

export const hasWork = () => Boolean(state.view?.rows.length || roster.fighters.length || roster.weapons.length);

function guardUnsavedWork() {
  /** @param {Event} event */
  const askFirst = (event) => {
    if (!hasUnsaved()) return;
    event.preventDefault();
    // Chrome before 119 prompts only if this is set.
    Object.assign(event, { returnValue: true });
  };
  // This listener keeps a page out of some browsers' back-forward cache, so it is there only while it is needed.
  onChange(() => (state.saveFailure ? addEventListener : removeEventListener)("beforeunload", askFirst));
  // A phone may discard a hidden page without asking, and storage often works again when the page comes back.
  document.addEventListener("visibilitychange", () => state.saveFailure && inOrder(() => write([])));
}

function keepScreenAwake() {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  let lost = false;
  const ask = async () => {
    // Safari refuses without a tap, and any browser may refuse, or take the lock back, on a low battery.
    const held = await navigator.wakeLock?.request("screen").catch(() => undefined);
    lost = !held;
    held?.addEventListener("release", () => {
      lost = true;
    });
    return held;
  };
  const match = () => {
    const wanted = !document.hidden && Boolean(state.view?.rows.length);
    if (wanted && !lock) {
      lost = false;
      lock = ask();
    }
    if (wanted || !lock) return;
    lock.then((held) => held?.release());
    lock = undefined;
  };
  const askAgain = () => {
    if (lost) lock = undefined;
    match();
  };
  onChange(match);
  document.addEventListener("visibilitychange", match);
  addEventListener("click", askAgain, { capture: true });
}

/**
 * The second tap of a double tap lands on whatever the first one brought up, and must not press it.
 * A control that is meant to be tapped in a row, such as a key or a stepper, names its kind in data-repeats.
 */
function ignoreDoubleTaps() {
  let last = { time: -DOUBLE_TAP_MS, x: 0, y: 0, repeats: "" };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // A detail of 0 is the keyboard.
    if (!event.detail || !(event.target instanceof Element)) return;
    const repeats = event.target.closest("[data-repeats]")?.getAttribute("data-repeats") ?? "";
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX;
    if (near && event.timeStamp - last.time < DOUBLE_TAP_MS && !(repeats && repeats === last.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats };
    }
  };
  addEventListener("click", onClick, { capture: true });
}

export function startDevice() {
  setTheme(notes.get("theme") ?? "auto");
  askToKeepStorage();
  guardUnsavedWork();
  keepScreenAwake();
  ignoreDoubleTaps();
}

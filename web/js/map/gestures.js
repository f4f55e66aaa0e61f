// Fingers and the mouse on a map: a tap, a drag, a pan, a pinch and the wheel.

import { distance } from "./camera.js";

/** @import { Pixel } from "./types" */

/**
 * @typedef {object} Gestures
 * @property {(pixel: Pixel, target: Element) => void} tap
 * @property {(pixel: Pixel, target: Element) => Drag | undefined} grab whatever can be dragged from there
 * @property {(from: Pixel, to: Pixel, times: number) => void} slide pan, and zoom by `times`
 *
 * @typedef {object} Drag
 * @property {(to: Pixel) => void} move
 * @property {() => void} drop
 * @property {() => void} cancel
 */

/** A finger that strays by fewer pixels than this is still tapping. */
const SLOP = 8;
/** How far the wheel turns to double the scale, in pixels. A pinch on a touchpad comes as a slow wheel with Ctrl. */
const [WHEEL, TOUCHPAD] = [300, 70];
const LINE_PX = 30;

/** @type {(one: Pixel, other: Pixel) => Pixel} */
const between = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];

/**
 * @param {HTMLElement} surface
 * @param {Gestures} on
 * @param {boolean} slides whether it pans and zooms. If not, a swipe or the wheel scrolls whatever it is in
 */
export function watchGestures(surface, on, slides) {
  /** @type {Map<number, Pixel>} */
  const fingers = new Map();
  /** @type {Drag | undefined} */
  let drag;
  let strayed = false;

  /** @type {(event: MouseEvent) => Pixel} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @param {Event} event */
  const groundOf = ({ target }) => (target instanceof Element && !target.closest("button") ? target : undefined);
  /** @param {PointerEvent} event */
  const lift = ({ pointerId, type }) => {
    if (fingers.delete(pointerId) && strayed) drag?.[type === "pointerup" ? "drop" : "cancel"]();
    drag = undefined;
  };

  surface.addEventListener("pointerdown", (event) => {
    const target = groundOf(event);
    if (event.button || !target) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, pixelOf(event));
    // A second finger makes a pinch of what began as a drag.
    strayed = fingers.size > 1;
    if (strayed) drag?.cancel();
    drag = strayed ? undefined : on.grab(pixelOf(event), target);
  });
  surface.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const now = pixelOf(event);
    if (!strayed && distance(last, now) < SLOP) return;
    strayed = true;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, now);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (drag) drag.move(now);
    else if (slides && !other) on.slide(last, now, 1);
    else if (slides && other)
      on.slide(between(last, other), between(now, other), distance(now, other) / Math.max(1, distance(last, other)));
  });
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);
  surface.addEventListener("click", (event) => {
    const target = groundOf(event);
    if (target && !strayed) on.tap(pixelOf(event), target);
    strayed = false;
  });
  // Safari ignores touch-action on a part of a drawing, so this is what keeps a drag from scrolling the dialog.
  surface.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
  if (!slides) return;
  /** @param {WheelEvent} event */
  const zoom = (event) => {
    event.preventDefault();
    const turned = event.deltaY * (event.deltaMode ? LINE_PX : 1);
    on.slide(pixelOf(event), pixelOf(event), 2 ** (-turned / (event.ctrlKey ? TOUCHPAD : WHEEL)));
  };
  surface.addEventListener("wheel", zoom, { passive: false });
}

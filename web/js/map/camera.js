// Which part of the ground a map shows, and the way between meters and pixels.

/** @import { Camera, Pixel, Point, Size } from "./types" */

const [SMALLEST_SCALE, LARGEST_SCALE] = [0.005, 120];
/** Fitting goes no closer, so that a brawl has some ground around it. */
const CLOSEST_FIT = 36;
/** Someone is left out of the fit if they are this far off, and this many times further than the rest. */
const [OUTLYING_METERS, OUTLYING_TIMES] = [30, 4];

/**
 * @param {Point} from
 * @param {Point} to
 */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {Camera} camera
 * @param {Size} size
 * @param {Point} point
 * @returns {Pixel}
 */
export function toPixel({ center, scale }, { width, height }, [x, y]) {
  return [width / 2 + (x - center[0]) * scale, height / 2 - (y - center[1]) * scale];
}

/**
 * @param {Camera} camera
 * @param {Size} size
 * @param {Pixel} pixel
 * @returns {Point}
 */
export function toPoint({ center, scale }, { width, height }, [x, y]) {
  return [center[0] + (x - width / 2) / scale, center[1] - (y - height / 2) / scale];
}

/**
 * The nearest pixel that is at least `margin` inside the picture.
 * @param {Pixel} pixel
 * @param {Size} size
 * @param {number} margin
 * @returns {Pixel}
 */
export function within([x, y], { width, height }, margin) {
  return [clamp(x, margin, width - margin), clamp(y, margin, height - margin)];
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/**
 * The points without the few that lie far from the rest, such as a sniper's.
 * @param {Point[]} points
 */
export function mainCluster(points) {
  /** @type {Point} */
  const middle = [median(points.map(([x]) => x)), median(points.map(([, y]) => y))];
  const reaches = points.map((point) => distance(middle, point)).sort((a, b) => a - b);
  const fewest = Math.max(2, points.length - Math.max(1, points.length >> 2));
  const cut = reaches.find(
    (reach, index) => index >= fewest && reach > Math.max(OUTLYING_METERS, OUTLYING_TIMES * (reaches[index - 1] ?? 0)),
  );
  return points.filter((point) => distance(middle, point) < (cut ?? Infinity));
}

/**
 * @param {Point[]} points
 * @param {Size} size
 * @param {Pixel} margins the room to leave at the sides, and at the top and bottom
 * @returns {Camera}
 */
export function fit(points, { width, height }, margins) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const across = Math.max(1, width - 2 * margins[0]) / (right - left);
  const down = Math.max(1, height - 2 * margins[1]) / (top - bottom);
  return { center: [(left + right) / 2, (bottom + top) / 2], scale: Math.min(across, down, CLOSEST_FIT) };
}

/**
 * Zoom, and slide the ground that was at one pixel to another.
 * @param {Camera} camera
 * @param {Size} size
 * @param {Pixel} from
 * @param {Pixel} to
 * @param {number} times
 * @returns {Camera}
 */
export function moved(camera, size, from, to, times) {
  const scale = clamp(camera.scale * times, SMALLEST_SCALE, LARGEST_SCALE);
  const held = toPoint(camera, size, from);
  return { center: toPoint({ center: held, scale }, size, [size.width - to[0], size.height - to[1]]), scale };
}

/**
 * The longest round length that fits in so many pixels, in meters.
 * @param {number} scale
 * @param {number} pixels
 */
export function roundLength(scale, pixels) {
  const power = 10 ** Math.floor(Math.log10(pixels / scale));
  return power * ([5, 2].find((times) => times * power * scale <= pixels) ?? 1);
}

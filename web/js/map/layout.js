// Where each token is drawn. Tokens do not shrink with the ground, so those that would overlap are nudged apart, and
// those out of view are pinned to the edge.

import { clamp, distance, fit, mainCluster, toPixel, within } from "./camera.js";

/** @import { Camera, Pixel, Point, Scene, Size, Spot } from "./types" */

/** A token's radius, and the room that a fit leaves for tokens, labels and buttons, in pixels. */
const KINDS = {
  strip: { radius: 8.5, margins: /** @type {Pixel} */ ([44, 13]) },
  inset: { radius: 9, margins: /** @type {Pixel} */ ([40, 18]) },
  board: { radius: 13, margins: /** @type {Pixel} */ ([44, 64]) },
};
/** The most of the picture that tokens may cover. A greater crowd gets smaller tokens. */
const COVERED = 0.16;
/** From one token's middle to the next, in radii. */
const APART = 2.3;
const ROUNDS = 60;
const GOLDEN_ANGLE = 2.4;

/**
 * @param {Pick<Scene, "kind" | "tokens">} scene
 * @param {Size} size
 */
export function tokenRadius({ kind, tokens }, { width, height }) {
  return Math.min(KINDS[kind].radius, Math.sqrt((COVERED * width * height) / tokens.length / Math.PI));
}

/**
 * The camera that suits a scene. One with a subject shows the rest of the fight too, if that costs little.
 * @param {Pick<Scene, "kind" | "tokens" | "areas" | "subject">} scene
 * @param {Size} size
 * @param {Camera} [last] kept while it shows the subject well, so that the ground holds still between taps
 */
export function framing({ kind, tokens, areas, subject }, size, last) {
  const { margins } = KINDS[kind];
  const grenades = areas.filter((area) => area.kind === "grenade");
  const fight = mainCluster([...tokens, ...grenades].map(({ at }) => at));
  const wide = fit([...fight, ...(subject ?? [])], size, margins);
  if (!subject || subject.length < 2) return wide;
  const close = fit(subject, size, margins);
  const best = wide.scale > close.scale / 2 ? wide : close;
  if (!last || last.scale < best.scale / 2) return best;
  const pixels = subject.map((point) => toPixel(last, size, point));
  return pixels.every((pixel) => distance(pixel, within(pixel, size, margins[1] - 1)) === 0) ? last : best;
}

/**
 * @param {Pixel} pixel
 * @param {Size} size
 * @param {number} margin
 * @returns {Spot}
 */
function pinned([x, y], { width, height }, margin) {
  if (x === clamp(x, 0, width) && y === clamp(y, 0, height)) return { pixel: [x, y] };
  const [dx, dy] = [x - width / 2, y - height / 2];
  const share = Math.min((width / 2 - margin) / Math.abs(dx), (height / 2 - margin) / Math.abs(dy));
  return { pixel: [width / 2 + dx * share, height / 2 + dy * share], beyond: (Math.atan2(dy, dx) * 180) / Math.PI };
}

/**
 * Push apart, once, each two that are too close.
 * @param {Spot[]} spots
 * @param {number} gap
 * @returns {boolean} whether any were
 */
function pushApart(spots, gap) {
  let crowded = false;
  spots.forEach(({ pixel: one }, index) => {
    for (const { pixel: other } of spots.slice(0, index)) {
      const [dx, dy] = [one[0] - other[0], one[1] - other[1]];
      if (dx * dx + dy * dy > (gap - 0.5) ** 2) continue;
      crowded = true;
      // Each swerves a little, or a tight line could only grow longer, and two on one spot could not part.
      const way = dx || dy ? Math.atan2(dy, dx) + (index % 2 ? 0.05 : -0.05) : index * GOLDEN_ANGLE;
      const push = (gap - Math.hypot(dx, dy)) * 0.6;
      one[0] += push * Math.cos(way);
      one[1] += push * Math.sin(way);
      other[0] -= push * Math.cos(way);
      other[1] -= push * Math.sin(way);
    }
  });
  return crowded;
}

/**
 * @param {Point[]} points
 * @param {Camera} camera
 * @param {Size} size
 * @param {number} radius
 * @returns {Spot[]} in the order of the points
 */
export function spotsOf(points, camera, size, radius) {
  // A pinned token leaves room for the arrowhead that points on from it.
  const [margin, pinMargin] = [radius + 3, 1.4 * radius + 9];
  const spots = points.map((point) => pinned(toPixel(camera, size, point), size, pinMargin));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const spot of spots) spot.pixel = within(spot.pixel, size, spot.beyond === undefined ? margin : pinMargin);
    if (round === ROUNDS || !pushApart(spots, APART * radius)) break;
  }
  return spots;
}

/**
 * Whether most fighters stand somewhere new, as in another fight. The GM's pan and zoom are then of no use.
 * @param {Scene["tokens"]} before
 * @param {Scene["tokens"]} after
 */
export function isRearranged(before, after) {
  const places = new Map(before.map(({ name, at }) => [name, String(at)]));
  return after.filter(({ name, at }) => places.get(name) !== String(at)).length > Math.max(1, after.length / 2);
}

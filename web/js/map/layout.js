// What a map shows, and where each token is drawn. Those who are out of view are pinned in a gutter at the side, off
// the ground, so that they never seem to stand in an area or a brawl.

import { clamp, distance, fit, mainCluster, toPixel } from "./camera.js";
import { bearing, spread, stepped } from "./spread.js";

/** @import { Area, Token } from "../types" */
/** @import { Body } from "./spread.js" */
/** @import { Box, Camera, Outline, Picture, Pixel, Point, Scene, Size } from "./types" */

/** A token's radius, and the room that a fit leaves for tokens, labels and buttons, in pixels. */
const KINDS = {
  strip: { radius: 8.5, margins: /** @type {Pixel} */ ([44, 13]) },
  inset: { radius: 9, margins: /** @type {Pixel} */ ([40, 18]) },
  replay: { radius: 10.5, margins: /** @type {Pixel} */ ([26, 26]) },
  board: { radius: 13, margins: /** @type {Pixel} */ ([44, 64]) },
};
/** The most of the picture that tokens may cover. A greater crowd gets smaller tokens. */
const COVERED = 0.16;
const GUTTER = 56;
/** The height of the two lines under a pinned token. */
const PIN_LINES = 26;
/** Kept free at the foot of a board's gutters, for its buttons. */
const BUTTONS = 54;

/** @type {(box: Box, pixel: Pixel, margin?: number) => boolean} */
export const isIn = ([left, top, right, bottom], [x, y], margin = 0) =>
  Math.min(x - left, y - top, right - x, bottom - y) >= margin;

/**
 * What is left of the picture by a gutter on each side where someone is out of view.
 * @param {Token[]} tokens
 * @param {Camera} camera
 * @param {Size} size
 * @returns {Box}
 */
function groundOf(tokens, camera, size) {
  const { width, height } = size;
  const beyond = tokens.map(({ at }) => toPixel(camera, size, at)).filter((each) => !isIn([0, 0, width, height], each));
  const [left, right] = [beyond.some(([x]) => x < width / 2), beyond.some(([x]) => x >= width / 2)];
  return [left ? GUTTER : 0, 0, right ? width - GUTTER : width, height];
}

/**
 * The camera that suits a scene. One with a subject shows the rest of the fight too, if that costs little.
 * @param {Pick<Scene, "kind" | "tokens" | "areas" | "subject">} scene
 * @param {Size} size
 * @param {Camera} [last] kept while it shows the subject well, so that the ground holds still between taps
 */
export function framing({ kind, tokens, areas, subject }, size, last) {
  const { margins } = KINDS[kind];
  /** @type {(points: Point[]) => Camera} */
  const fitBesideGutters = (points) => {
    let camera = fit(points, size, margins);
    let [left, right] = [0, size.width];
    // To make room for one gutter can put someone out of view on the other side.
    for (let pass = 0; pass < 2; pass++) {
      const ground = groundOf(tokens, camera, size);
      [left, right] = [Math.max(left, ground[0]), Math.min(right, ground[2])];
      const { center, scale } = fit(points, { ...size, width: right - left }, margins);
      camera = { center: [center[0] + (size.width - left - right) / 2 / scale, center[1]], scale };
    }
    return camera;
  };
  const grenades = areas.filter((area) => area.kind === "grenade");
  const fight = mainCluster([...tokens, ...grenades].map(({ at }) => at));
  const wide = fitBesideGutters([...fight, ...(subject ?? [])]);
  if (!subject || subject.length < 2) return wide;
  const close = fitBesideGutters(subject);
  const best = wide.scale > close.scale / 2 ? wide : close;
  if (!last || last.scale < best.scale / 2) return best;
  const ground = groundOf(tokens, last, size);
  return subject.every((point) => isIn(ground, toPixel(last, size, point), margins[1] - 1)) ? last : best;
}

/**
 * An area's edge, and then that of its fringe if it has one.
 * @param {Area} area
 * @param {Camera} camera
 * @param {Size} size
 * @returns {Outline[]}
 */
export function outlinesOf({ at, radius, fringe, apex }, camera, size) {
  const middle = toPixel(camera, size, at);
  if (!apex) return (fringe ? [radius, fringe] : [radius]).map((meters) => ({ middle, reach: meters * camera.scale }));
  const tip = toPixel(camera, size, apex);
  const across = bearing(tip, middle) + Math.PI / 2;
  return [[tip, ...[radius, -radius].map((meters) => stepped(middle, across, meters * camera.scale))]];
}

/**
 * Fill one gutter. If it is too short for all, the selected and the nearest have places, and the rest share one.
 * @param {Picture} picture whose spots and pins are added to
 * @param {number} x
 * @param {Token[]} away
 * @param {Token[]} shown
 */
function pin({ scene, camera, size, radius, spots, pins }, x, away, shown) {
  const selected = shown.find(({ name }) => name === scene.selected);
  const far = away.map((token) => {
    const from = selected ?? [...shown].sort((a, b) => distance(a.at, token.at) - distance(b.at, token.at))[0];
    const start = from?.at ?? camera.center;
    const way = bearing(toPixel(camera, size, start), toPixel(camera, size, token.at));
    return { token, way, meters: Math.round(distance(start, token.at)), from: from?.badge, count: 1 };
  });
  /** @param {(typeof far)[number]} each */
  const rank = ({ token, meters }) => (token.name === scene.selected ? -1 : meters);
  const [tall, height] = [2.8 * radius + PIN_LINES, size.height - (scene.kind === "board" ? BUTTONS : 0)];
  const room = Math.max(1, Math.floor(height / tall));
  const placed = far.sort((a, b) => rank(a) - rank(b)).slice(0, room);
  const last = placed.at(-1);
  if (last) last.count += far.length - placed.length;
  placed.sort((a, b) => b.token.at[1] - a.token.at[1]);
  let top = 0;
  placed.forEach(({ token, ...rest }, index) => {
    // As nearly in line with its fighter as those above and below it allow.
    const level = (height - tall) / 2 + (Math.sin(rest.way) * height) / 2;
    top = clamp(level, top, height - (placed.length - index) * tall);
    /** @type {Pixel} */
    const pixel = [x, top + 1.4 * radius + 2];
    top += tall;
    pins.push({ pixel, ...rest });
    if (rest.count === 1) spots[scene.tokens.indexOf(token)] = { pixel, pinned: true };
  });
}

/**
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Size} size
 * @returns {Picture}
 */
export function layOut(scene, camera, size) {
  const { kind, tokens, areas, selected } = scene;
  const radius = Math.min(
    KINDS[kind].radius,
    Math.sqrt((COVERED * size.width * size.height) / tokens.length / Math.PI),
  );
  const ground = groundOf(tokens, camera, size);
  const shown = tokens.filter(({ at }) => isIn(ground, toPixel(camera, size, at)));
  // In a replay the selection moves with each go, and would shake a crowd.
  const fixed = kind === "replay" ? null : selected;
  /** @type {Map<string | null, Body>} */
  const bodies = new Map(
    shown.map(({ name, at }) => [name, { pixel: toPixel(camera, size, at), fixed: name === fixed }]),
  );
  for (const { name, holding } of shown) {
    const body = bodies.get(name);
    if (body) body.holds = bodies.get(holding);
  }
  const outlines = areas.flatMap((area) => outlinesOf(area, camera, size));
  spread([...bodies.values()], outlines, ground, radius, camera.scale);
  /** @type {Picture} */
  const picture = { scene, camera, size, radius, ground, spots: tokens.map(({ name }) => bodies.get(name)), pins: [] };
  const away = tokens.filter(({ name }) => !bodies.has(name));
  const left = away.filter(({ at }) => toPixel(camera, size, at)[0] < size.width / 2);
  const right = away.filter((token) => !left.includes(token));
  pin(picture, GUTTER / 2, left, shown);
  pin(picture, size.width - GUTTER / 2, right, shown);
  return picture;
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

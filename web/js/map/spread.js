// Tokens do not shrink with the ground, so those that would overlap are nudged apart. A nudge must not change what the
// map says: who is in which area, who holds whom, and where the selected fighter's rings are centered.

import { clamp, distance } from "./camera.js";

/** @import { Box, Outline, Pixel } from "./types" */

/**
 * A token, which starts at its true place and whose `pixel` is moved.
 * @typedef {{ pixel: Pixel, fixed: boolean, holds?: Body }} Body
 */

/** From one token's middle to the next, in radii: with room to breathe, and with both badges still legible. */
const [APART, LEGIBLE] = [2.2, 1.7];
const ROUNDS = 60;
const GOLDEN_ANGLE = 2.4;
/** A token whose way is barred slides along the bar, by the least of these turns. */
const TURNS = [0, 0.8, -0.8, 1.5, -1.5];

/** @type {(from: Pixel, to: Pixel) => number} */
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** @type {(from: Pixel, way: number, length: number) => Pixel} */
export const stepped = ([x, y], way, length) => [x + length * Math.cos(way), y + length * Math.sin(way)];

/**
 * How far inside an outline a pixel is. Outside, it is negative.
 * @param {Outline} outline
 * @param {Pixel} pixel
 */
export function depth(outline, pixel) {
  if ("reach" in outline) return outline.reach - distance(outline.middle, pixel);
  const sides = outline.map((from, index) => {
    const to = outline.at(index - 1) ?? from;
    return distance(from, pixel) * Math.sin(bearing(from, pixel) - bearing(from, to));
  });
  return Math.min(...sides);
}

/**
 * @param {Body[]} bodies
 * @param {Outline[]} outlines
 * @param {Box} ground
 * @param {number} radius
 * @param {number} scale
 */
export function spread(bodies, outlines, [left, top, right, bottom], radius, scale) {
  const margin = radius + 3;
  const depths = new Map(bodies.map((body) => [body, outlines.map((outline) => depth(outline, body.pixel))]));
  let mayLeave = false;

  /** @type {(body: Body, to: Pixel) => boolean} */
  const staysTrue = (body, to) =>
    outlines.every((outline, index) => {
      const [truly, now] = [depths.get(body)?.[index] ?? 0, depth(outline, to)];
      // The rules round a distance, so a circle takes in those who are up to half a meter outside it.
      const outside = truly <= ("reach" in outline ? -scale / 2 : 0);
      return outside ? now <= Math.max(truly, -radius / 2) : mayLeave || now >= Math.min(truly, radius / 2);
    });

  /** @type {(body: Body, way: number, length: number) => void} */
  const nudge = (body, way, length) => {
    for (const turn of TURNS) {
      const [x, y] = stepped(body.pixel, way + turn, length);
      /** @type {Pixel} */
      const to = [clamp(x, left + margin, right - margin), clamp(y, top + margin, bottom - margin)];
      if (!staysTrue(body, to)) continue;
      body.pixel = to;
      return;
    }
  };

  /** @type {(one: Body, other: Body, way: number, length: number) => void} */
  const part = (one, other, way, length) => {
    if (!one.fixed) nudge(one, way, other.fixed ? length : length / 2);
    if (!other.fixed) nudge(other, way, one.fixed ? -length : -length / 2);
  };

  const holds = bodies.flatMap((one) =>
    one.holds ? [{ one, other: one.holds, most: Math.max(APART * radius, distance(one.pixel, one.holds.pixel)) }] : [],
  );

  /** @param {number} gap */
  const settle = (gap) => {
    for (let round = 0, crowded = true; crowded && round < ROUNDS; round++) {
      crowded = false;
      for (const { one, other, most } of holds) {
        const slack = distance(one.pixel, other.pixel) - most;
        if (slack < 1) continue;
        crowded = true;
        part(one, other, bearing(one.pixel, other.pixel), slack);
      }
      bodies.forEach((one, index) => {
        for (const other of bodies.slice(0, index)) {
          const apart = distance(one.pixel, other.pixel);
          if (apart > gap - 0.5) continue;
          crowded = true;
          // Each swerves a little, or a tight line could only grow longer, and two on one spot could not part.
          const way = apart ? bearing(other.pixel, one.pixel) + (index % 2 ? 0.05 : -0.05) : index * GOLDEN_ANGLE;
          // Short steps keep a brawl's order, where long ones would leap over the neighbors.
          part(one, other, way, Math.min(1.1 * (gap - apart), radius));
        }
      });
    }
  };

  for (const body of bodies) nudge(body, 0, 0);
  settle(APART * radius);
  // An area that is too small for all who are in it lets some out, rather than have them hide each other.
  mayLeave = true;
  settle(LEGIBLE * radius);
}

// Where a map's labels go, so that each is in view and covers no token and no other label.

import { clamp, distance } from "./camera.js";
import { stepped } from "./spread.js";

/** @import { Box, Pixel } from "./types" */

/** About half of a letter's width, and of a line's height. */
const [HALF_LETTER, HALF_LINE] = [3.1, 7];
/** The ways to try from a circle's middle: up first, then down, and then more and more to the sides. */
const WAYS = [0, 1, -1, 2, -2, 3].flatMap((step) => [-3 + step, 3 + step]).map((step) => (step * Math.PI) / 6);
/** How far outside a circle to try. Past the first, a line leads back to it. */
const GAPS = [2, 14, 28, 44, 64];

/** @type {(pixel: Pixel, across: number, down?: number) => Box} */
export const boxAround = ([x, y], across, down = across) => [x - across, y - down, x + across, y + down];

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];

/** @param {string} text */
const halfOf = (text) => text.length * HALF_LETTER + 2;

/** The room that is left for labels in one picture. Whoever asks first has the first choice. */
export class Room {
  #ground;
  #taken;

  /**
   * @param {Box} ground
   * @param {Box[]} taken
   */
  constructor(ground, taken) {
    this.#ground = ground;
    this.#taken = taken;
  }

  /**
   * Take the first of these places that is free.
   * @param {string} text
   * @param {Pixel[]} places
   */
  take(text, places) {
    const half = halfOf(text);
    const place = places.find((each) => {
      const box = boxAround(each, half, HALF_LINE);
      return !distance(each, this.#inView(each, half)) && !this.#taken.some((other) => overlap(box, other));
    });
    if (place) this.#taken.push(boxAround(place, half, HALF_LINE));
    return place;
  }

  /**
   * Take a place for a circle's label: just inside its rim if it fits there, or else as near outside as can be.
   * @param {string} text
   * @param {Pixel} middle
   * @param {number} reach
   * @returns {{ place: Pixel, leader?: [Pixel, Pixel] } | undefined}
   */
  takeBy(text, middle, reach) {
    const half = halfOf(text);
    /** @type {(way: number, length: number, side: number) => Pixel} */
    const beside = (way, length, side) => {
      const [x, y] = stepped(middle, way, length);
      return [x + side * half * clamp(2 * Math.cos(way), -1, 1), y + side * HALF_LINE * Math.sin(way)];
    };
    const inside = [6, 22, 38]
      .flatMap((gap) => WAYS.map((way) => this.#inView(beside(way, reach - gap, -1), half)))
      .filter(([x, y]) => distance(middle, [x - half, y]) < reach && distance(middle, [x + half, y]) < reach);
    const place = this.take(text, inside);
    if (place) return { place };
    for (const gap of GAPS) {
      for (const way of WAYS) {
        const [rim, place] = [stepped(middle, way, reach), beside(way, reach + gap, 1)];
        if (distance(rim, this.#inView(rim, 0)) || !this.take(text, [place])) continue;
        return { place, leader: gap === GAPS[0] ? undefined : [rim, stepped(rim, way, gap)] };
      }
    }
    return undefined;
  }

  /**
   * @param {Pixel} place
   * @param {number} half
   * @returns {Pixel}
   */
  #inView([x, y], half) {
    const [left, top, right, bottom] = this.#ground;
    return [clamp(x, left + half + 2, right - half - 2), clamp(y, top + 9, bottom - 9)];
  }
}

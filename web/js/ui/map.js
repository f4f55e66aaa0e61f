// The large map: opening and closing it, and what it does to put a token somewhere else.

import { onChange, stack, state, update } from "../base/state.js";
import { take } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { distance } from "../map/camera.js";

/** @import { MapDialog, Token } from "../types" */
/** @import { Movable } from "../map/types" */

/**
 * @param {Token} token
 * @returns {Movable}
 */
export function movable({ at, drops }) {
  /** @param {number} far */
  const dropFor = (far) => drops.find(({ meters }) => meters === null || far <= meters);
  return {
    at,
    words: (meters) => dropFor(meters)?.words ?? "",
    put: (to) => take({ ...dropFor(Math.round(distance(at, to)))?.step, to }),
  };
}

export const openMap = () => stack({ kind: "map", opened: openFight.now });

/**
 * What has just been done on the large map, since it covers the line where the list says so.
 * @param {MapDialog} dialog
 */
export function mapNews({ opened }) {
  return state.toast?.text ?? (opened === openFight.now ? "" : state.log[0]?.headline);
}

/** The large map closes when the fight no longer has one, as after an Undo. */
export function closeEmptyMap() {
  onChange(() => {
    const others = state.dialogs.filter(({ kind }) => kind !== "map");
    if (!state.view?.map && others.length < state.dialogs.length) update({ dialogs: others });
  });
}

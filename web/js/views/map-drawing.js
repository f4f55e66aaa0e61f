// The parts of a map, as SVG. Everything is drawn in pixels, so that lines and letters keep their size at any zoom.

import { nothing, svg } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { repeat } from "lit-html/directives/repeat.js";
import { distance, roundLength, toPixel, within } from "../map/camera.js";
import { boxAround, Room } from "../map/labels.js";
import { isIn, outlinesOf } from "../map/layout.js";
import { bearing, stepped } from "../map/spread.js";

/** @import { Area, Token } from "../types" */
/** @import { Aim, Box, Picture, Pin, Pixel, Point } from "../map/types" */

/** Each side has a shape as well as a color. They are drawn with a radius of 10. */
const SHAPES = new Map([
  ["blue", "M10 0A10 10 0 01-10 0 10 10 0 0110 0"],
  ["orange", "M-6-9H6q3 0 3 3V6q0 3-3 3H-6q-3 0-3-3V-6q0-3 3-3"],
  ["green", "M-11 0l5.5-9.5h11L11 0 5.5 9.5h-11z"],
  ["violet", "M0-12L12 0 0 12-12 0z"],
  ["pink", "M0-11l11 8-4 12.5H-7L-11-3z"],
  ["yellow", "M-10-9h20V4L0 11-10 4z"],
]);
const SIDELESS = "M-6-9H6l5 18h-22z";
/** A token with a smaller radius has no room for its badge. */
const LETTERED = 6;
const SCALE_BAR_PX = 64;
/** The places to try around a ring or a token, in radians. */
const TURNS = [-0.5, 0.5, -1, 1, -1.5, 1.5];
/** The radius of a live grenade's marker. */
const CHARGE = 7;
/** The corner that a board's buttons cover. */
const [BUTTONS_WIDE, BUTTONS_HIGH] = [150, 52];

/** @param {string | null} color */
export const shapeOf = (color) => svg`<path class="shape" d=${SHAPES.get(color ?? "") ?? SIDELESS}/>`;

/** @type {(picture: Picture, point: Point) => Pixel} */
const pixelOf = ({ camera, size }, point) => toPixel(camera, size, point);

/** @param {Pixel} pixel */
const xy = (pixel) => pixel.map((each) => each.toFixed(1)).join(" ");

/** @type {(kind: string, pixel: Pixel, radius: number) => unknown} */
const circle = (kind, [x, y], radius) => svg`<circle class=${kind} cx=${x} cy=${y} r=${radius}/>`;

/** @type {(kind: string, pixel: Pixel, text: string) => unknown} */
const caption = (kind, [x, y], text) => svg`<text class="caption ${kind}" x=${x} y=${y}>${text}</text>`;

/** @type {(ends: Pixel[]) => unknown} */
const leaderView = (ends) => svg`<path class="leader" d="M${ends.map(xy).join("L")}"/>`;

/**
 * A grid, and a bar as long as one of its squares.
 * @param {Picture} picture
 */
function grid(picture) {
  const { camera, size, ground } = picture;
  const meters = roundLength(camera.scale, SCALE_BAR_PX);
  const step = meters * camera.scale;
  const [left, top] = pixelOf(picture, [0, 0]);
  let lines = "";
  for (let x = left % step; x < size.width; x += step) lines += `M${Math.round(x) + 0.5} 0V${size.height}`;
  for (let y = top % step; y < size.height; y += step) lines += `M0 ${Math.round(y) + 0.5}H${size.width}`;
  return svg`<path class="grid" d=${lines}/> <path class="scale" d="M${ground[0] + 8} ${size.height - 11}v4h${step}v-4"/>
    ${caption("length", [ground[0] + 11, size.height - 16], `${meters} m`)}`;
}

/**
 * @param {Picture} picture
 * @param {Area} area
 */
function areaView({ camera, size }, area) {
  const shapes = outlinesOf(area, camera, size).map((outline, index) =>
    "reach" in outline
      ? circle(index ? "fringe" : "core", outline.middle, outline.reach)
      : svg`<path class="core" d="M${outline.map(xy).join("L")}z"/>`,
  );
  return svg`<g class="area ${area.kind}">${shapes}</g>`;
}

/**
 * Where a live grenade is marked. It moves to the rim of a token that stands on it, to leave the badge legible.
 * @param {Picture} picture
 * @param {Point} at
 */
function chargePixel(picture, at) {
  const [pixel, rim] = [pixelOf(picture, at), picture.radius + 3];
  /** @param {Pixel} place */
  const tokenAt = (place) =>
    picture.spots.find((spot) => spot && !spot.pinned && distance(spot.pixel, place) < rim - 1);
  const under = tokenAt(pixel)?.pixel;
  if (!under) return pixel;
  const way = distance(under, pixel) < 1 ? Math.PI / 4 : bearing(under, pixel);
  return (
    [0, ...TURNS].map((turn) => stepped(under, way + turn, rim)).find((place) => !tokenAt(place)) ??
    stepped(under, way, rim)
  );
}

/** @type {(pixel: Pixel) => unknown} */
const chargeView = (pixel) =>
  svg`<path class="charge" transform="translate(${xy(pixel)})" d="M0-7l1.7 3.5 3.8-1.2-1.2 3.8L7 1.8l-4 .8-.3 4L0 4l-2.7 2.6-.3-4-4-.8L-4.3-.9l-1.2-3.8 3.8 1.2z"/>`;

/**
 * What labels must keep off: the tokens, the grenades, the scale bar and the buttons.
 * @param {Picture} picture
 * @param {Pixel[]} charges
 */
function roomIn({ scene, size: { width, height }, ground, spots, radius }, charges) {
  /** @type {Box[]} */
  const taken = [
    ...spots.flatMap((spot) => (spot ? [boxAround(spot.pixel, radius + 1)] : [])),
    ...charges.map((pixel) => boxAround(pixel, CHARGE - 2)),
    [ground[0], height - 22, ground[0] + SCALE_BAR_PX, height],
  ];
  if (scene.kind === "board") taken.push([width - BUTTONS_WIDE, height - BUTTONS_HIGH, width, height]);
  return new Room(ground, taken);
}

/**
 * The areas' labels. The smallest choose first, having the fewest places to choose from.
 * @param {Picture} picture
 * @param {Room} room
 */
function names(picture, room) {
  /** @param {Area} area */
  const reachOf = ({ kind, radius }) => (kind === "grenade" ? CHARGE : radius * picture.camera.scale);
  const named = picture.scene.areas.filter(({ kind, apex }) => kind !== "blast" && !apex);
  return named
    .sort((a, b) => reachOf(a) - reachOf(b))
    .map((area) => {
      const { kind, label, at } = area;
      const middle = kind === "grenade" ? chargePixel(picture, at) : pixelOf(picture, at);
      // Only a board has the room to say how long a cloud lasts.
      const text = picture.scene.kind === "board" ? label : label.replace(/,.*/, "");
      const { place, leader } = room.takeBy(text, middle, reachOf(area)) ?? {};
      return place
        ? svg`<g class="area-name ${kind}">${leader ? leaderView(leader) : nothing} ${caption("", place, text)}</g>`
        : nothing;
    });
}

/**
 * How far a fighter can still go, at no cost and at most.
 * @param {Picture} picture
 * @param {Token} token
 * @param {Room} room
 */
function rings(picture, { at, base, full }, room) {
  const { camera, size, scene } = picture;
  const [x, y] = pixelOf(picture, at);
  // The labels lie toward the middle of the picture, where the rings are likeliest to be in view.
  const way = Math.atan2(size.height / 2 - y, size.width / 2 - x);
  /** @type {(kind: string, meters: number) => unknown} */
  const ring = (kind, meters) => {
    const reach = meters * camera.scale;
    const text = `${meters} m`;
    const places = TURNS.map((turn) => stepped([x, y], way + turn, reach));
    const place = scene.kind === "board" && room.take(text, places);
    return svg`${circle(`ring ${kind}`, [x, y], reach)} ${place ? caption("reach", place, text) : nothing}`;
  };
  return svg`${full > base ? ring("full", full) : nothing} ${base ? ring("base", base) : nothing}`;
}

/**
 * @param {Pixel} from
 * @param {Pixel} to
 * @param {number} short how far before `to` its head stops
 */
function arrow(from, to, short) {
  const length = distance(from, to) - short;
  const degrees = (bearing(from, to) * 180) / Math.PI;
  if (length < 8) return nothing;
  return svg`<path class="arrow" transform="translate(${xy(from)}) rotate(${degrees})" d="M0 0H${length}m-6-4l6 4-6 4"/>`;
}

/**
 * @param {Token} token
 * @param {number} radius
 */
function face({ color, badge, out, hurt, in_cover, current }, radius, marked = false) {
  return svg`<g transform="scale(${radius / 10})" aria-hidden="true">
    <circle class="halo" r="13.5"/> ${marked ? svg`<g class="outline">${shapeOf(color)}</g>` : nothing} ${shapeOf(color)}
    ${out ? svg`<path class="struck" d="M-8 8L8-8"/>` : nothing}
    ${radius < LETTERED ? nothing : svg`<text class="letters-${[...badge].length}">${badge}</text>`}
    ${hurt && !out ? svg`<path class="unharmed" d="M-7 9.5H7"/><path class="harmed" d="M-7 9.5h${14 * hurt}"/>` : nothing}
    ${in_cover ? svg`<path class="cover" d="M9-13.5l4 1.5v3q0 3-4 5-4-2-4-5v-3z"/>` : nothing}
    ${current ? svg`<path class="up" d="M-17-6l9 6-9 6z"/>` : nothing}
  </g>`;
}

/**
 * @param {Picture} picture
 * @param {Token} token
 * @param {number} index
 */
function tokenView({ scene, spots, radius }, token, index) {
  const { pixel, pinned = false } = spots[index] ?? {};
  if (!pixel) return nothing;
  const { name, color, out } = token;
  const selected = name === scene.selected;
  const pressable = scene.press?.(token);
  const marked = Boolean(scene.marked?.includes(name));
  return svg`<g class=${classMap({ token: true, selected, marked, fallen: out, pinned })}
    transform="translate(${xy(pixel)})" data-color=${color ?? nothing} data-index=${index}
    role=${pressable ? "button" : nothing} tabindex=${pressable ? 0 : nothing}
    aria-label=${(pressable && scene.describe?.(token)) || nothing} aria-pressed=${pressable ? (scene.marked ? marked : selected) : nothing}>
    ${face(token, radius, marked)}
  </g>`;
}

/**
 * A band around each of two who are in a hold, and a link between them. It takes in nobody else.
 * @param {Picture} picture
 */
function holds({ scene: { tokens }, spots, radius }) {
  return tokens.map(({ holding }, index) => {
    const [one, other] = [spots[index], holding && spots[tokens.findIndex(({ name }) => name === holding)]];
    if (!one || !other || one.pinned || other.pinned) return nothing;
    const [from, to] = [xy(one.pixel), xy(other.pixel)];
    /** @type {(kind: string, edge: number) => unknown} */
    const band = (
      kind,
      edge,
    ) => svg`<path class=${kind} d="M${from}h0M${to}h0" stroke-width=${2.5 * radius + 2 + edge}/>
      <path class=${kind} d="M${from}L${to}" stroke-width=${1.5 * radius + edge}/>`;
    return [band("hold", 3), band("hold inside", 0)];
  });
}

/**
 * A line from each token that has been nudged clean off its true place, to a dot there.
 * @param {Picture} picture
 */
function leaders(picture) {
  return picture.scene.tokens.map(({ at }, index) => {
    const [spot, place] = [picture.spots[index], pixelOf(picture, at)];
    if (!spot || spot.pinned || distance(spot.pixel, place) <= picture.radius) return nothing;
    return svg`${leaderView([spot.pixel, place])} ${circle("place", place, 1.75)}`;
  });
}

/**
 * In a replay: the way that the selected fighter has come, and an arrow to each target, unless there is one to a blast.
 * @param {Picture} picture
 */
function deeds(picture) {
  const { scene, spots, radius } = picture;
  /** @param {string | null} [who] */
  const drawnAt = (who) => spots[scene.tokens.findIndex(({ name }) => name === who)]?.pixel;
  const actor = scene.kind === "replay" && drawnAt(scene.selected);
  if (!actor) return nothing;
  const from = scene.trail && pixelOf(picture, scene.trail);
  const targets = scene.arrow ? [] : (scene.marked ?? []).map(drawnAt);
  return svg`${from ? svg`<path class="trail" d="M${xy(from)}L${xy(actor)}"/> ${circle("trail", from, 3)}` : nothing}
    ${targets.map((to) => (to ? arrow(actor, to, radius + 5) : nothing))}`;
}

/**
 * The gutters, and in them which way and how far it is to those who are out of view.
 * @param {Picture} picture
 */
function gutters({ ground: [left, , right], size: { width, height }, pins, radius }) {
  /** @param {Pin} pin */
  const pinView = ({ pixel, count, way, meters, from }) => {
    const [text, y] = [`${meters} m`, 1.4 * radius + 6];
    return svg`<g transform="translate(${xy(pixel)})">
      ${count > 1 ? caption("more", [0, 4], `${count} more`) : nothing}
      <path class="beyond" transform="translate(${-3.2 * text.length - 2} ${y}) rotate(${(way * 180) / Math.PI})" d="M-4 0H4M1-3l3 3-3 3"/>
      ${caption("far", [6, y], text)} ${from ? caption("from", [0, y + 11], `from ${from}`) : nothing}
    </g>`;
  };
  return svg`<g class="gutter">
    <path class="band" d="M-1-1H${left || -1}V${height + 1}H-1zM${width + 1}-1H${right < width ? right : width + 1}V${height + 1}H${width + 1}z"/>
    ${pins.map(pinView)}
  </g>`;
}

/** @type {(pixel: Pixel) => unknown} */
const crosshair = (pixel) =>
  svg`<path class="crosshair" transform="translate(${xy(pixel)})" d="M6 0A6 6 0 01-6 0 6 6 0 016 0M3 0h7M-3 0h-7M0 3v7M0-3v-7"/>`;

/** @param {Picture} picture */
export function pictureView(picture) {
  const { scene, radius, size } = picture;
  const { tokens, mark, pointer } = scene;
  const mover = scene.rings && tokens.find(({ name, out }) => name === scene.selected && !out);
  const [from, to] = scene.arrow?.map((point) => pixelOf(picture, point)) ?? [];
  // The arrow stops short of a token at its end, which needs no crosshair.
  const gap = to ? Math.min(...picture.spots.map((spot) => (spot ? distance(spot.pixel, to) : Infinity))) : 0;
  const onToken = gap < radius + 10;
  const charges = scene.areas.filter(({ kind }) => kind === "grenade").map(({ at }) => chargePixel(picture, at));
  const room = roomIn(picture, charges);
  const named = names(picture, room);
  return svg`<g aria-hidden="true">
      ${grid(picture)} ${scene.areas.map((area) => areaView(picture, area))} ${mover ? rings(picture, mover, room) : nothing}
      ${holds(picture)} ${leaders(picture)} ${deeds(picture)} ${named}
      ${from && to ? arrow(from, to, onToken ? Math.max(0, radius + 5 - gap) : 11) : nothing}
      ${mark ? svg`<path class="mark" transform="translate(${xy(pixelOf(picture, mark))})" d="M-5-5L5 5M5-5L-5 5"/>` : nothing}
      ${gutters(picture)}
    </g>
    ${repeat(
      tokens,
      (token) => token.name,
      (token, index) => tokenView(picture, token, index),
    )}
    <g aria-hidden="true">
      ${charges.filter((pixel) => isIn(picture.ground, pixel)).map(chargeView)}
      ${pointer?.draggable ? circle("handle", within(pixelOf(picture, pointer.at), size, 0), 14) : nothing}
      ${to && (!onToken || pointer?.draggable) ? crosshair(to) : nothing}
    </g>`;
}

/**
 * A token or a blast where it would be put, with the way there.
 * @param {Picture} picture
 * @param {Aim} aim
 */
export function aimView(picture, { movable, token, to }) {
  const { radius, camera } = picture;
  const pixel = pixelOf(picture, to);
  return svg`<g class="aim" aria-hidden="true">
    ${movable.radius ? circle("ring full", pixel, movable.radius * camera.scale) : nothing}
    ${arrow(pixelOf(picture, movable.at), pixel, token ? radius + 6 : 11)}
    ${token ? svg`<g class="token selected" transform="translate(${xy(pixel)})" data-color=${token.color ?? nothing}>${face(token, radius)}</g>` : crosshair(pixel)}
  </g>`;
}

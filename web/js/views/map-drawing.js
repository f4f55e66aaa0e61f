// The parts of a map, as SVG. Everything is drawn in pixels, so that lines and letters keep their size at any zoom.

import { nothing, svg } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { repeat } from "lit-html/directives/repeat.js";
import { clamp, distance, roundLength, toPixel, within } from "../map/camera.js";

/** @import { Area, Token } from "../types" */
/** @import { Aim, Camera, Pixel, Point, Scene, Size, Spot } from "../map/types" */

/**
 * A scene as it is laid out.
 * @typedef {{ scene: Scene, camera: Camera, size: Size, radius: number, spots: Spot[] }} Picture
 */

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
/** The places to try for a ring's label, in radians around it. */
const LABEL_TURNS = [-0.5, 0.5, -1, 1, -1.5, 1.5];
/** About how wide a letter of a caption is. */
const LETTER_PX = 6.4;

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

/**
 * A grid, and a bar as long as one of its squares.
 * @param {Picture} picture
 */
function ground(picture) {
  const { camera, size } = picture;
  const meters = roundLength(camera.scale, SCALE_BAR_PX);
  const step = meters * camera.scale;
  const [left, top] = pixelOf(picture, [0, 0]);
  let lines = "";
  for (let x = left % step; x < size.width; x += step) lines += `M${Math.round(x) + 0.5} 0V${size.height}`;
  for (let y = top % step; y < size.height; y += step) lines += `M0 ${Math.round(y) + 0.5}H${size.width}`;
  return svg`<path class="grid" d=${lines}/> <path class="scale" d="M8 ${size.height - 11}v4h${step}v-4"/>
    ${caption("length", [11, size.height - 16], `${meters} m`)}`;
}

/**
 * Whether a caption there would be in view, and clear of the tokens.
 * @param {Picture} picture
 * @param {Pixel} place
 * @param {string} text
 */
function hasRoom({ size, spots, radius }, [x, y], text) {
  const half = (text.length * LETTER_PX) / 2;
  const clear = spots.every(
    ({ pixel }) => Math.abs(pixel[0] - x) > radius + half || Math.abs(pixel[1] - y) > radius + 5,
  );
  return clear && x === clamp(x, half, size.width - half) && y === clamp(y, 7, size.height - 7);
}

/**
 * Where a circle's label goes: inside it, as near to its top as is in view. A small circle has it above or below.
 * @param {Picture} picture
 * @param {Pixel} middle
 * @param {number} reach
 * @param {string} label
 */
function labelPlace(picture, [x, y], reach, label) {
  const { width, height } = picture.size;
  const [half, roomy] = [(label.length * LETTER_PX) / 2, reach > 36];
  const rise = roomy ? reach - 15 : Math.max(reach, 8) + 8;
  const places = [0, -1, 1].flatMap((aside) =>
    [-rise, rise].map(
      (down) =>
        /** @type {Pixel} */ ([
          clamp(x + aside * (half + 24), half + 4, width - half - 4),
          clamp(y + down, 10, height - 10),
        ]),
    ),
  );
  return places.find((place) => distance(place, [x, y]) <= rise + 5 && hasRoom(picture, place, label));
}

/**
 * @param {Picture} picture
 * @param {Area} area
 */
function areaView(picture, { kind, label, at, radius, fringe, apex }) {
  const [x, y] = pixelOf(picture, at);
  const reach = radius * picture.camera.scale;
  if (apex) {
    const from = pixelOf(picture, apex);
    const spread = reach / (distance(from, [x, y]) || 1);
    const [dx, dy] = [(from[1] - y) * spread, (x - from[0]) * spread];
    return svg`<path class="area ${kind}" d="M${xy(from)}L${xy([x + dx, y + dy])} ${xy([x - dx, y - dy])}z"/>`;
  }
  const named = kind !== "blast" && labelPlace(picture, [x, y], reach, label);
  return svg`<g class="area ${kind}">
    ${fringe ? circle("fringe", [x, y], fringe * picture.camera.scale) : nothing} ${circle("core", [x, y], reach)}
    ${kind === "grenade" ? svg`<path class="charge" transform="translate(${xy([x, y])})" d="M0-8l2 4 4.5-1.5L5-1l3 3-4.5 1L3 7.5 0 4.5l-3 3L-3.5 3-8 2l3-3-1.5-4.5L-2-4z"/>` : nothing}
    ${named ? caption("", named, label) : nothing}
  </g>`;
}

/**
 * How far a fighter can still go, at no cost and at most.
 * @param {Picture} picture
 * @param {Token} token
 */
function rings(picture, { at, base, full }) {
  const { camera, size, scene } = picture;
  const [x, y] = pixelOf(picture, at);
  // The labels lie toward the middle of the picture, where the rings are likeliest to be in view.
  const way = Math.atan2(size.height / 2 - y, size.width / 2 - x);
  /** @type {(kind: string, meters: number) => unknown} */
  const ring = (kind, meters) => {
    const reach = meters * camera.scale;
    const text = `${meters} m`;
    const place = LABEL_TURNS.map(
      (turn) => /** @type {Pixel} */ ([x + reach * Math.cos(way + turn), y + reach * Math.sin(way + turn)]),
    ).find((each) => scene.kind === "board" && hasRoom(picture, each, text));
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
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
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
  const { pixel, beyond } = spots[index] ?? { pixel: [0, 0] };
  const { name, color, out } = token;
  const selected = name === scene.selected;
  const pressable = scene.press?.(token);
  const marked = Boolean(scene.marked?.includes(name));
  return svg`<g class=${classMap({ token: true, selected, marked, fallen: out, pinned: beyond !== undefined })}
    transform="translate(${xy(pixel)})" data-color=${color ?? nothing} data-index=${index}
    role=${pressable ? "button" : nothing} tabindex=${pressable ? 0 : nothing}
    aria-label=${(pressable && scene.describe?.(token)) || nothing} aria-pressed=${pressable ? (scene.marked ? marked : selected) : nothing}>
    ${beyond === undefined ? nothing : svg`<path class="beyond" transform="rotate(${beyond})" d="M${1.4 * radius + 2}-4l4 4-4 4"/>`}
    ${face(token, radius, marked)}
  </g>`;
}

/**
 * A band around each two who are in a hold. They stand too close for a line between them to show.
 * @param {Picture} picture
 */
function holds({ scene: { tokens }, spots, radius }) {
  return tokens.map(({ holding }, index) => {
    const [one, other] = [spots[index], holding && spots[tokens.findIndex(({ name }) => name === holding)]];
    if (!one || !other) return nothing;
    const line = `M${xy(one.pixel)}L${xy(other.pixel)}`;
    return svg`<path class="hold" d=${line} stroke-width=${2.5 * radius + 5}/>
      <path class="hold inside" d=${line} stroke-width=${2.5 * radius + 2}/>`;
  });
}

/**
 * How far each pinned token is: from the selected fighter if they are in view, or else from the middle.
 * @param {Picture} picture
 */
function distances(picture) {
  const { scene, camera, size, spots, radius } = picture;
  const { tokens, selected } = scene;
  const from = tokens.find(({ name }, index) => name === selected && spots[index]?.beyond === undefined);
  const taken = [...spots];
  return tokens.map(({ at }, index) => {
    const { pixel: [x, y] = [0, 0], beyond } = spots[index] ?? {};
    if (beyond === undefined) return nothing;
    const [column, aside] = [clamp(x, 22, size.width - 22), (x < size.width / 2 ? 1 : -1) * (radius + 23)];
    /** @type {Pixel[]} */
    const places = [
      [column, y + radius + 10],
      [x + aside, y],
      [column, y - radius - 10],
    ];
    const text = `${Math.round(distance(from?.at ?? camera.center, at))} m`;
    const place = places.find((each) => hasRoom({ ...picture, spots: taken }, each, text));
    if (!place) return nothing;
    taken.push({ pixel: place });
    return caption("far", place, text);
  });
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
  const gap = to ? Math.min(...picture.spots.map(({ pixel }) => distance(pixel, to))) : 0;
  const onToken = gap < radius + 10;
  return svg`<g aria-hidden="true">
      ${ground(picture)} ${mover ? rings(picture, mover) : nothing} ${scene.areas.map((area) => areaView(picture, area))}
      ${holds(picture)} ${from && to ? arrow(from, to, onToken ? Math.max(0, radius + 5 - gap) : 11) : nothing}
      ${mark ? svg`<path class="mark" transform="translate(${xy(pixelOf(picture, mark))})" d="M-5-5L5 5M5-5L-5 5"/>` : nothing}
    </g>
    ${repeat(
      tokens,
      (token) => token.name,
      (token, index) => tokenView(picture, token, index),
    )}
    <g aria-hidden="true">
      ${distances(picture)}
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

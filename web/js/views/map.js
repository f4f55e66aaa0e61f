// The map in each of its places: small above the list, large in a dialog or beside the list, in a form, and in a result.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { state, update } from "../base/state.js";
import { replayWith } from "../fight/play.js";
import { openFight } from "../fight/timeline.js";
import { distance } from "../map/camera.js";
import { openForm } from "../ui/forms.js";
import { mapNews, movable, openMap } from "../ui/map.js";
import { follow } from "../ui/menus.js";
import { shapeOf } from "./map-drawing.js";
import "./map-element.js";
import { travelButton } from "./page.js";
import { iconButton } from "./parts.js";

/** @import { Area, Editing, Landing, MapControl, MapDialog, MapView, Token } from "../types" */
/** @import { Point, Scene } from "../map/types" */
/** @import { Layout } from "./parts.js" */

const HINT = "Drag a fighter to move them. Or tap them, and then the ground.";
/** A form for a move shows whoever is this near to the mover, however short the move is. */
const NEAR_METERS = 15;

/** @param {string | null} name */
const rowOf = (name) => state.view?.rows.find((row) => row.name === name);

/**
 * All that a token shows, in words.
 * @param {Token} token
 */
function describe({ name, badge, at, current, out, hurt, holding, in_cover }) {
  const condition = out ? "out of the fight" : hurt && "hurt";
  const facts = [rowOf(name)?.side, current && "up now", condition, holding && `holding ${holding}`];
  return [name, badge, ...facts, in_cover && "in cover", `at ${at.map(Math.round).join(", ")}`]
    .filter(Boolean)
    .join(", ");
}

/**
 * A circle's left and right ends. To fit its whole height into so low a map would crowd everyone into the middle.
 * @param {Area} area
 * @returns {Point[]}
 */
const endsOf = ({ at: [x, y], radius }) => [
  [x - radius, y],
  [x + radius, y],
];

/** @type {(map: MapView, names: (string | null)[]) => Point[]} */
const placesOf = (map, names) => map.tokens.filter(({ name }) => names.includes(name)).map(({ at }) => at);

/**
 * @param {MapView} map
 * @param {unknown[]} given whatever else the scene is made from
 * @param {Pick<Scene, "kind" | "label"> & Partial<Scene>} scene
 */
export const mapView = (map, given, scene) =>
  html`<fight-map class=${scene.kind} .scene=${guard([map, ...given], () => ({ ...map, describe, ...scene }))}></fight-map>`;

/** @param {MapView} map */
export function mapStrip(map) {
  const { selected } = state;
  return html`<div class="map-strip">
    ${mapView(map, [selected], { kind: "strip", label: "Where everyone stands", selected, rings: true })}
    ${iconButton("enlarge", "Map", openMap)}
  </div>`;
}

/** @param {MapView} map */
function board(map) {
  const { selected } = state;
  const { left } = openFight.head;
  return mapView(map, [selected, left], {
    kind: "board",
    label: "Where everyone stands",
    selected,
    rings: true,
    press: (token) => () => update({ selected: token.name }),
    movable: left ? undefined : movable,
  });
}

/** Which shape is which side. */
function sides() {
  const colors = new Map(state.view?.rows.flatMap(({ side, color }) => (side ? [[side, color]] : [])));
  /** @param {[string, string | null]} entry */
  const item = ([side, color]) =>
    html`<span data-color=${color ?? nothing}><svg viewBox="-12 -12 24 24" aria-hidden="true">${shapeOf(color)}</svg>${side}</span> `;
  return html`<span class="map-key">${[...colors].map(item)}</span>`;
}

const place = () => openForm({ do: "place", targets: [state.selected] });
const startAgain = () =>
  html`<button type="button" class="link" @click=${() => openForm({ do: "face-off" })}>Start again…</button>`;

/**
 * @param {MapDialog} dialog
 * @param {MapView} map
 * @returns {Layout}
 */
export function mapDialog(dialog, map) {
  const { left } = openFight.head;
  const { name, move } = rowOf(state.selected) ?? {};
  const buttons = html`<p class="map-news">${mapNews(dialog) || HINT}</p>
    <div class="buttons">
      ${travelButton("Undo", -1)} <button type="button" class="button" @click=${place}>Place…</button>
      ${move ? html`<button type="button" class="button primary stacked" aria-keyshortcuts="V" ?disabled=${Boolean(move.refusal)} @click=${() => follow(move)}>${move.label} <small>as ${name}</small></button>` : nothing}
    </div>`;
  return {
    title: "Map",
    subtitle: sides(),
    action: left ? nothing : startAgain(),
    tall: true,
    body: board(map),
    footer: left ? nothing : buttons,
  };
}

/** On a laptop, where the list's own buttons and Undo are in view too. */
export function mapPane() {
  const map = state.view?.map;
  if (!map) return nothing;
  const links = html`<button type="button" class="link" @click=${place}>Place…</button> ${startAgain()}`;
  return html`<div class="pane-head">${sides()} ${openFight.head.left ? nothing : links}</div> ${board(map)}`;
}

/**
 * @param {Editing} form
 * @param {MapControl} control
 */
export function mapControl(form, control) {
  const map = state.view?.map;
  if (!map) return nothing;
  const { label, path, also, on_token, by, point, areas, marked } = control;
  const [from] = placesOf(map, [by]);
  const near =
    from && !areas.length ? map.tokens.map(({ at }) => at).filter((at) => distance(from, at) <= NEAR_METERS) : [];
  const subject = [...placesOf(map, [by, ...marked]), ...near, ...(point ? [point] : []), ...areas.flatMap(endsOf)];
  return html`<div class="field span-6"><span>${label}</span>
    ${mapView(map, [control], {
      kind: "inset",
      label,
      areas: [...map.areas, ...areas],
      subject,
      selected: by,
      rings: !areas.length,
      marked,
      arrow: point ? [from ?? point, point] : undefined,
      pointer: { at: point ?? subject[0] ?? [0, 0], put: (to) => form.edit([[path, to], ...also]) },
      press: ({ name }) => (Object.hasOwn(on_token, name) ? () => form.edit(on_token[name] ?? []) : undefined),
    })}
  </div>`;
}

/**
 * Where the last action's blast came down.
 * @param {Landing} landing
 * @param {string[]} caught
 */
export function landingMap(landing, caught) {
  const map = state.view?.map;
  if (!map) return nothing;
  const { area, mark, key } = landing;
  // A grenade that has yet to go off, or a cloud, is on the fight's map already.
  const lies = map.areas.some(({ at, radius }) => String(at) === String(area.at) && radius === area.radius);
  return html`<div class="landing">
    ${mapView(map, [landing], {
      kind: "inset",
      label: "Where it fell",
      areas: lies ? map.areas : [...map.areas, area],
      subject: [mark, ...endsOf(area), ...placesOf(map, caught)],
      marked: caught,
      mark,
      arrow: [mark, area.at],
      pointer: key
        ? { at: area.at, radius: area.radius, draggable: true, put: (at) => replayWith({ key, answer: { at } }) }
        : undefined,
    })}
    ${key ? html`<small>Drag it, or tap where it should fall.</small>` : nothing}
  </div>`;
}

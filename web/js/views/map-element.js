// <fight-map>, which shows its `scene`. It knows its own size, pan and zoom and what is being dragged, so a gesture
// draws only the map again, and not the page.

import { html, nothing, render } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { inOrder } from "../base/queue.js";
import { distance, moved, toPixel, toPoint, within } from "../map/camera.js";
import { watchGestures } from "../map/gestures.js";
import { framing, isRearranged, layOut } from "../map/layout.js";
import { aimView, pictureView } from "./map-drawing.js";
import { icon } from "./marks.js";

/** @import { Token } from "../types" */
/** @import { Drag } from "../map/gestures.js" */
/** @import { Aim, Camera, Picture, Pixel, Point, Scene, Size } from "../map/types" */

/** Half of a touch target, in pixels. */
const REACH = 22;
const ZOOM = 1.6;
const SHIFTED_METERS = 5;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEYS = "The arrow keys move by a meter, or by five with Shift, and Enter confirms.";

/** @type {(point: Point) => Point} */
const toTenths = ([x, y]) => [Math.round(10 * x) / 10, Math.round(10 * y) / 10];

/** @param {Aim} aim */
const metersOf = ({ movable, to }) => Math.round(distance(movable.at, toTenths(to)));

/** @param {Aim} aim */
const wordsOf = (aim) => [`${metersOf(aim)} m`, aim.movable.words?.(metersOf(aim))].filter(Boolean).join(": ");

let made = 0;

class FightMap extends HTMLElement {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Size | undefined} */
  #size;
  /** @type {Camera | undefined} The GM's own. Without one, the map fits itself. */
  #camera;
  /** @type {Picture | undefined} */
  #picture;
  /** @type {Aim | undefined} */
  #aim;
  #id = `map-${made++}`;
  #resizing = new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    // The picture is laid out smaller by this much, and stretched to fit.
    const times = Number(getComputedStyle(this).getPropertyValue("--magnified")) || 1;
    this.#size = width && height ? { width: width / times, height: height / times } : undefined;
    this.#layOut();
  });

  connectedCallback() {
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  /** @param {Scene} scene */
  set scene(scene) {
    const last = this.#scene;
    if (!last && ["inset", "board"].includes(scene.kind)) this.#listen(scene.kind === "board");
    if (last && isRearranged(last.tokens, scene.tokens)) this.#camera = undefined;
    if (last?.tokens !== scene.tokens || (this.#aim?.awaitsConfirming && this.#aim.token?.name !== scene.selected))
      this.#aim = undefined;
    this.#scene = scene;
    this.#layOut(this.#picture?.camera);
  }

  /** @param {boolean} slides */
  #listen(slides) {
    const [tap, grab, slide] = [this.#tap.bind(this), this.#grab.bind(this), this.#slide.bind(this)];
    watchGestures(this, { tap, grab, slide }, slides);
    this.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  /** @param {Camera} [last] */
  #layOut(last) {
    const [scene, size] = [this.#scene, this.#size];
    if (!scene || !size) return;
    this.#picture = layOut(scene, this.#camera ?? framing(scene, size, last), size);
    this.#draw();
  }

  /** @param {Aim} [aim] */
  #show(aim) {
    this.#aim = aim;
    // Once the GM moves someone, the ground holds still.
    if (aim?.token) this.#camera = this.#picture?.camera;
    this.#draw();
  }

  #confirm() {
    const aim = this.#aim;
    if (!aim || !metersOf(aim)) return this.#show();
    const placed = { ...aim, awaitsConfirming: false };
    this.#show(placed);
    aim.movable.put(toTenths(aim.to));
    // It stays where it was put until the engine has answered.
    inOrder(() => requestAnimationFrame(() => this.#aim === placed && this.#show()));
  }

  /**
   * The token that was hit, or else the nearest within reach.
   * @param {Element} target
   * @param {Pixel} [pixel]
   */
  #tokenAt(target, pixel) {
    if (!this.#picture) return undefined;
    const { scene, spots, radius } = this.#picture;
    const hit = target.closest("[data-index]")?.getAttribute("data-index");
    if (hit || !pixel) return hit ? scene.tokens[Number(hit)] : undefined;
    const gaps = spots.map((spot) => (spot ? distance(spot.pixel, pixel) : Infinity));
    const least = Math.min(...gaps);
    return least < (scene.kind === "board" ? REACH : radius + 4) ? scene.tokens[gaps.indexOf(least)] : undefined;
  }

  /**
   * @param {Pixel} pixel
   * @param {Element} target
   */
  #tap(pixel, target) {
    if (!this.#picture) return;
    const { scene, camera, size } = this.#picture;
    const tapped = this.#tokenAt(target, pixel);
    const press = tapped && scene.press?.(tapped);
    if (!press && target.closest(".gutter, .pinned")) return;
    const to = toTenths(toPoint(camera, size, pixel));
    const token = scene.tokens.find(({ name }) => name === scene.selected);
    const movable = token && scene.movable?.(token);
    this.#show(movable && !press ? { movable, token, to, awaitsConfirming: true } : undefined);
    if (press) press();
    else scene.pointer?.put(to);
  }

  /**
   * @param {Pixel} pixel
   * @param {Element} target
   * @returns {Drag | undefined}
   */
  #grab(pixel, target) {
    if (!this.#picture) return undefined;
    const { scene, camera, size, spots } = this.#picture;
    const token = scene.movable && this.#tokenAt(target, pixel);
    const movable = token ? scene.movable?.(token) : scene.pointer?.draggable && scene.pointer;
    if (!movable) return undefined;
    const start = (token && spots[scene.tokens.indexOf(token)]?.pixel) || toPixel(camera, size, movable.at);
    if (distance(start, pixel) > REACH) return undefined;
    return {
      move: ([x, y]) => {
        const held = within([x + start[0] - pixel[0], y + start[1] - pixel[1]], size, 0);
        this.#lineUp({ movable, token, to: toPoint(this.#picture?.camera ?? camera, size, held) });
      },
      drop: () => this.#confirm(),
      cancel: () => this.#show(),
    };
  }

  /** @param {Aim} aim */
  #lineUp(aim) {
    if (aim.token && aim.token.name !== this.#scene?.selected) this.#scene?.press?.(aim.token)?.();
    this.#show(aim);
  }

  /**
   * @param {Pixel} from
   * @param {Pixel} to
   * @param {number} times
   */
  #slide(from, to, times) {
    if (this.#picture) this.#camera = moved(this.#picture.camera, this.#picture.size, from, to, times);
    this.#layOut();
  }

  /** @param {number} times */
  #zoom(times) {
    const { width = 0, height = 0 } = this.#size ?? {};
    this.#slide([width / 2, height / 2], [width / 2, height / 2], times);
  }

  #fit() {
    this.#camera = undefined;
    this.#layOut();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the map took the key
   */
  #key({ key, shiftKey, altKey, ctrlKey, metaKey, target }) {
    const scene = this.#scene;
    if (!scene || !(target instanceof SVGElement) || altKey || ctrlKey || metaKey) return false;
    const focused = this.#tokenAt(target);
    const token = scene.movable && focused;
    const movable = token ? scene.movable?.(token) : scene.pointer;
    const aim = this.#aim?.awaitsConfirming && this.#aim.token === token ? this.#aim : undefined;
    const way = ARROWS[key];
    if (way && movable) {
      const [[x, y], meters] = [aim?.to ?? movable.at, shiftKey ? SHIFTED_METERS : 1];
      const to = toTenths([x + way[0] * meters, y + way[1] * meters]);
      this.#lineUp({ movable, token, to, awaitsConfirming: true });
      this.#keepInView(to);
    } else if (key === "Escape" && aim) this.#show();
    else if (key !== "Enter" && key !== " ") return false;
    else if (aim) this.#confirm();
    else if (focused) scene.press?.(focused)?.();
    return true;
  }

  /** @param {Point} point */
  #keepInView(point) {
    if (this.#picture?.scene.kind !== "board") return;
    const pixel = toPixel(this.#picture.camera, this.#picture.size, point);
    this.#slide(pixel, within(pixel, this.#picture.size, REACH), 1);
  }

  #buttons() {
    /** @type {(name: string, label: string, run: () => void) => unknown} */
    const button = (name, label, run) =>
      html`<button type="button" class="icon-button" data-repeats="zoom" aria-label=${label} title=${label} @click=${run}>${icon(name)}</button>`;
    const moveHere = () => {
      // The button is about to go, and the focus with it.
      /** @type {SVGElement | null} */ (this.querySelector(".selected"))?.focus();
      this.#confirm();
    };
    return html`<div class="map-buttons">
      ${this.#aim?.awaitsConfirming ? html`<button type="button" class="button primary" @click=${moveHere}>Move here</button>` : nothing}
      ${button("minus", "Zoom out", () => this.#zoom(1 / ZOOM))} ${button("plus", "Zoom in", () => this.#zoom(ZOOM))}
      ${button("fit", "Fit to the fight", () => this.#fit())}
    </div>`;
  }

  #draw() {
    const [picture, aim] = [this.#picture, this.#aim];
    if (!picture) return;
    const { scene, size } = picture;
    const worked = scene.movable ?? scene.pointer;
    render(
      html`<svg viewBox="0 0 ${size.width} ${size.height}" role=${worked || scene.press ? "group" : "img"} aria-label=${scene.label}
          aria-describedby=${this.#id} tabindex=${scene.pointer ? 0 : nothing}>
          ${guard([picture], () => pictureView(picture))} ${aim ? aimView(picture, aim) : nothing}
        </svg>
        <span id=${this.#id} hidden>${scene.summary} ${worked ? KEYS : nothing}</span>
        ${worked ? html`<p class="map-readout" role="status">${aim ? html`<span>${wordsOf(aim)}</span>` : nothing}</p>` : nothing}
        ${scene.kind === "board" ? this.#buttons() : nothing}`,
      this,
    );
  }
}

customElements.define("fight-map", FightMap);

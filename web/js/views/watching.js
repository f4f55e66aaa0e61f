// Watch a fight: the map, how hurt everyone is, and one go in the log's words.

import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { showBeat, stepBy } from "../odds/watching.js";
import { mapView } from "./map.js";
import { shapeOf } from "./map-drawing.js";
import { icon, tagList } from "./parts.js";
import { rollLine } from "./result.js";

/** @import { Beat, Chapter, LogLine, Player, Replay, Standing } from "../types" */
/** @import { WatchDialog } from "../odds/types" */
/** @import { Layout } from "./parts.js" */
/** @typedef {Map<string, Standing>} Everyone */

/** More fighters than this go by their badges alone. */
const MOST_NAMED = 12;

/**
 * How everyone is once so many of a chapter's beats are over.
 * @type {(chapter: Chapter, count: number) => Everyone}
 */
const everyoneAfter = ({ standing, beats }, count) =>
  new Map([...standing, ...beats.slice(0, count).flatMap(({ changed }) => changed)].map((each) => [each.name, each]));

/**
 * @param {Replay} replay
 * @param {Beat} beat
 * @param {Everyone} before
 * @param {Everyone} now
 */
function battlefield({ frame }, beat, before, now) {
  if (!frame.length) return nothing;
  const { by, targets, landing } = beat;
  const tokens = [...now.values()].flatMap(({ token }) => token ?? []);
  const [came, from] = [before, now].map((everyone) => everyone.get(by ?? "")?.token?.at);
  const blast = landing && !beat.areas.some(({ at }) => String(at) === String(landing.area.at)) ? [landing.area] : [];
  return mapView({ tokens, areas: [...beat.areas, ...blast], summary: "" }, [], {
    kind: "replay",
    label: "Where everyone stands",
    subject: frame,
    selected: by,
    marked: targets,
    trail: String(came) === String(from) ? undefined : came,
    arrow: from && landing && [from, landing.area.at],
  });
}

/**
 * Each bar is the damage taken, and its bright end is what this beat added.
 * @param {Player[]} players
 * @param {Beat} beat
 * @param {Everyone} before
 * @param {Everyone} now
 */
function health(players, { by, targets }, before, now) {
  const crowd = players.length > MOST_NAMED;
  /** @param {Player} player */
  const item = ({ name, badge, color, durability }) => {
    const { damage = 0, wounds = 0, fate = "" } = now.get(name) ?? {};
    const width = (amount = 0) => `${100 * Math.min(1, amount / durability)}%`;
    return html`<li data-color=${color ?? nothing} class=${classMap({ acts: name === by, struck: targets.includes(name), gone: fate })}>
      <svg class=${fate ? "token fallen" : "token"} viewBox="-12 -12 24 24" aria-hidden="true">${shapeOf(color)}<text class="letters-${[...badge].length}">${badge}</text></svg>
      <span class=${crowd ? "unseen" : "called"}>${name}</span>
      <span class=${crowd ? "unseen" : "how"}>${fate || html`${wounds ? html`<span class="wounds">${icon("wound")}${wounds}<span class="unseen"> wounds,</span></span>` : nothing} ${damage}/${durability}`}</span>
      <svg class="harm" aria-hidden="true"><rect class="fresh" width=${width(damage)} height="100%"/><rect width=${width(Math.min(damage, before.get(name)?.damage ?? 0))} height="100%"/></svg>
    </li>`;
  };
  return html`<ul class=${classMap({ everyone: true, crowd })} aria-label="How hurt everyone is">${players.map(item)}</ul>`;
}

/**
 * Beside a contest, the other steps of a go are minor.
 * @param {LogLine} line
 * @param {boolean} contested
 */
function logLine({ title, why, text, rolls, asides }, contested) {
  const said = html`<p class="said">${text}</p>`;
  const reason = why ? html`<p class="why"><b>Why</b> ${why}</p>` : nothing;
  return html`<div class=${classMap({ told: true, minor: contested && !title })}>
    ${title ? html`<small>${title}</small> ${reason} ${said}` : html`${said} ${reason}`}
    ${rolls.length ? html`<ul class="checks">${rolls.map(rollLine)}</ul>` : nothing}
    ${asides.map((aside) => html`<p class="aside">${aside}</p>`)}
  </div>`;
}

/**
 * @param {Beat} beat
 * @param {Player[]} players
 */
function beatView({ heading, by, targets, tags, lines }, players) {
  /** @type {(name: string | null | undefined, text?: string) => unknown} */
  const named = (name, text) =>
    html`<span data-color=${players.find((each) => each.name === name)?.color ?? nothing}>${text ?? name}</span>`;
  const whom = targets.length > 1 ? `${targets.length} fighters` : named(targets[0]);
  const contested = Boolean(by) && lines.some(({ title }) => title);
  const workings = lines.flatMap((line) => line.workings);
  return html`<section class="beat">
    <h3>${named(by, heading)} ${tagList(tags)} ${targets.length ? html`${icon("forward")}<span class="unseen">on</span> ${whom}` : nothing}</h3>
    ${lines.map((line) => logLine(line, contested))}
    ${workings.length ? html`<details><summary>How this was worked out ${icon("down")}</summary>${workings.map((each) => html`<p class="small-print">${each}</p>`)}</details>` : nothing}
  </section>`;
}

/**
 * The turn so far, newest first, as in the log.
 * @param {WatchDialog} dialog
 * @param {Chapter} chapter
 */
function earlier({ chapter, beat }, { beats }) {
  if (!beat || !chapter) return nothing;
  const items = beats.slice(0, beat).map(({ lines }) => html`<li>${lines.map(({ text }) => text).join(" ")}</li>`);
  return html`<section class="so-far-in-turn"><h3>Before that</h3><ul>${items.reverse()}</ul></section>`;
}

/**
 * The way on from the end: the other fight, or word that none was seen.
 * @param {WatchDialog} dialog
 */
function otherFight(dialog) {
  const other = dialog.wins.watch.find(({ which }) => which !== dialog.which);
  if (!other) return nothing;
  if (!other.seen) return html`<p class="small-print">${other.hint}.</p>`;
  return html`<button type="button" class="button stacked" @click=${() => showBeat(dialog, 0, 0, other.which)}>${other.label} <small>${other.hint}</small></button>`;
}

/**
 * The buttons are never disabled outright, since one that has the focus would lose it.
 * @param {WatchDialog} dialog
 * @param {Replay} replay
 */
function controls(dialog, { chapters }) {
  const { chapter, beat, loading } = dialog;
  const { label, length = 0 } = chapters[chapter] ?? {};
  /** @param {Event} event */
  const jump = ({ target }) => showBeat(dialog, /** @type {HTMLSelectElement} */ (target).selectedIndex);
  return html`<div class="buttons">
    <button type="button" class="button" data-repeats="step" aria-disabled=${!chapter && !beat} @click=${() => stepBy(dialog, -1)}>Back</button>
    <div class="turn-picker">
      <select aria-label="Go to" @change=${jump}>${chapters.map((each, index) => html`<option .selected=${live(index === chapter)}>${each.label}</option>`)}</select>
      <span class="chosen" aria-hidden="true"><span><b>${label}</b> <small>${loading ? "…" : length > 1 ? `${beat + 1} of ${length}` : ""}</small></span> ${icon("down")}</span>
    </div>
    <button type="button" class="button primary" data-repeats="step" data-tab-first aria-disabled=${chapter === chapters.length - 1} @click=${() => stepBy(dialog, 1)}>Next</button>
  </div>`;
}

/**
 * @param {WatchDialog} dialog
 * @returns {Layout | undefined}
 */
export function watchDialog(dialog) {
  const { replay } = dialog;
  const chapter = replay?.chapters[dialog.chapter];
  const beat = chapter?.beats[dialog.beat];
  if (!replay || !chapter || !beat) return undefined;
  const [before, now] = [everyoneAfter(chapter, dialog.beat), everyoneAfter(chapter, dialog.beat + 1)];
  const over = chapter === replay.chapters.at(-1);
  return {
    title: replay.title,
    subtitle: replay.subtitle,
    tall: true,
    body: html`<div class="stage">${keyed(dialog.which, battlefield(replay, beat, before, now))} ${health(replay.players, beat, before, now)}</div>
      <div class=${classMap({ story: true, over })}>${beatView(beat, replay.players)} ${over ? otherFight(dialog) : earlier(dialog, chapter)}</div>`,
    footer: controls(dialog, replay),
  };
}

// The Odds tab's charts. Each is inline SVG, with its figures in a table for screen readers.

import { html, nothing, svg } from "lit-html";

/** @import { DamageChart, Outlook, Share } from "../types" */

const WIDTH = 320;
const LEFT = 34;
const RIGHT = WIDTH - 8;
const HEIGHT = 176;
const BOTTOM = HEIGHT - 34;
const MARK_ROW = 15;

/**
 * A round step that divides the range into a few parts.
 * @param {number} range
 * @param {number} parts at most
 */
function roundStep(range, parts) {
  const power = 10 ** Math.floor(Math.log10(range / parts));
  return power * ([1, 2, 5].find((factor) => range / (factor * power) <= parts) ?? 10);
}

/**
 * @param {number} step
 * @param {number} most
 */
const multiples = (step, most) =>
  Array.from({ length: Math.floor(most / step + 1e-9) + 1 }, (_, index) => index * step);

/**
 * @param {{ y: number, label: string }[]} rows
 * @param {{ x: number, label: number | string }[]} columns
 * @param {string} caption
 */
function axes(rows, columns, caption) {
  return svg`
    ${rows.map(({ y, label }) => svg`<path class="grid" d="M${LEFT} ${y}H${RIGHT}"/><text x=${LEFT - 5} y=${y + 4} text-anchor="end">${label}</text>`)}
    ${columns.map(({ x, label }) => svg`<text x=${x} y=${BOTTOM + 15} text-anchor="middle">${label}</text>`)}
    <text x=${(LEFT + RIGHT) / 2} y=${HEIGHT - 3} text-anchor="middle">${caption}</text>`;
}

/**
 * @param {string} caption
 * @param {string[]} columns
 * @param {unknown[][]} rows
 */
function dataTable(caption, columns, rows) {
  return html`<div class="unseen"><table>
    <caption>${caption}</caption>
    <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>${rows.map(([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

/** @param {DamageChart} chart */
export function damageChart({ nothing: unhurt, bars, marks }) {
  const top = marks.length * MARK_ROW + 8;
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  // A long, thin tail of criticals would squeeze the part that matters, and so would a far-off mark.
  const visible = bars.filter((bar) => bar.chance > tallest / 200);
  const reach = Math.max(visible.at(-1)?.at ?? 1, Math.min(...marks.map((mark) => mark.at), 20));
  const most = Math.max(reach, ...marks.map((mark) => mark.at).filter((at) => at <= 2 * reach)) + 1;
  const rise = roundStep(tallest, 3);
  const ceiling = Math.ceil(tallest / rise) * rise;
  const x = (/** @type {number} */ at) => LEFT + (at / most) * (RIGHT - LEFT);
  const y = (/** @type {number} */ chance) => BOTTOM - (chance / ceiling) * (BOTTOM - top);
  const slot = (RIGHT - LEFT) / most;
  const width = Math.min(slot * 0.8, 24);

  const rows = multiples(rise, ceiling).map((chance) => ({
    y: y(chance),
    label: `${Number((chance * 100).toPrecision(2))}%`,
  }));
  const columns = multiples(Math.max(1, roundStep(most, 8)), most).map((at) => ({ x: x(at), label: at }));
  /** @type {(mark: DamageChart["marks"][number], row: number) => unknown} */
  const markLine = ({ at, label }, row) => {
    const line = row * MARK_ROW + 11;
    if (at > most) return svg`<text class="mark" x=${RIGHT} y=${line} text-anchor="end">${label}, off the chart</text>`;
    // A blow equal to the mark counts, so the line runs just left of that bar.
    const edge = Math.max(LEFT, x(at) - slot / 2);
    const flip = edge > WIDTH * 0.6;
    return svg`<path class="mark" d="M${edge} ${line - 9}V${BOTTOM}"/>
      <text class="mark" x=${edge + (flip ? -4 : 4)} y=${line} text-anchor=${flip ? "end" : "start"}>${label}</text>`;
  };
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
      ${axes(rows, columns, `Damage past armor. None at all: ${unhurt}`)}
      ${bars
        .filter((bar) => bar.at < most)
        .map(
          ({ at, chance }) =>
            svg`<rect x=${x(at) - width / 2} y=${y(chance)} width=${width} height=${BOTTOM - y(chance)}/>`,
        )}
      ${marks.map(markLine)}
    </svg>
    ${dataTable(`Damage past armor. ${marks.map((mark) => mark.label).join(". ")}`, ["Damage", "Chance"], [[0, unhurt], ...bars.map((bar) => [bar.at, bar.text])])}`;
}

/** @param {Outlook["curves"]} curves */
export function blowsChart(curves) {
  const blows = curves[0]?.points.map((point) => point.at) ?? [];
  const x = (/** @type {number} */ at) => LEFT + 8 + ((at - 1) / (blows.length - 1)) * (RIGHT - LEFT - 12);
  const y = (/** @type {number} */ chance) => BOTTOM - chance * (BOTTOM - 10);
  const rows = multiples(0.25, 1).map((chance) => ({ y: y(chance), label: `${chance * 100}%` }));
  const lines = curves.map(
    ({ points }, index) => svg`<g class="curve-${index}">
      <polyline points=${points.map(({ at, chance }) => `${x(at)},${y(chance)}`).join(" ")}/>
      ${points.map(({ at, chance }) => svg`<circle cx=${x(at)} cy=${y(chance)} r="3"/>`)}
    </g>`,
  );
  const key = curves.map(
    ({ label, points }, index) => html`<li>
      <svg class="curve-${index}" viewBox="0 0 28 10" aria-hidden="true"><polyline points="0,5 28,5"/><circle cx="14" cy="5" r="3"/></svg>
      <span>${label}</span> <small>in 3: <b>${points[2]?.text}</b> in ${points.length}: <b>${points.at(-1)?.text}</b></small>
    </li>`,
  );
  const table = blows.map((at, index) => [at, ...curves.map((curve) => curve.points[index]?.text)]);
  return html`<ul class="key">${key}</ul>
    <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
      ${axes(
        rows,
        blows.map((at) => ({ x: x(at), label: at })),
        "Attacks",
      )} ${lines}
    </svg>
    ${dataTable("The chance of being down after each number of attacks", ["Attacks", ...curves.map((curve) => curve.label)], table)}`;
}

/**
 * The distances are evenly spaced, and a button lies over each.
 * @param {{ meters: number, label: string, wins?: Share }[]} starts
 * @param {{ meters: number, wins?: Share }} now
 * @param {(meters: number) => void} choose
 */
export function distanceChart(starts, now, choose) {
  const slot = (RIGHT - LEFT) / starts.length;
  const x = (/** @type {number} */ place) => LEFT + (place + 0.5) * slot;
  const y = (/** @type {number} */ chance) => BOTTOM - chance * (BOTTOM - 18);
  const rows = multiples(0.25, 1).map((chance) => ({ y: y(chance), label: `${chance * 100}%` }));
  const columns = starts.map(({ label }, place) => ({ x: x(place), label }));
  /** @type {(place: number, wins: Share | undefined, isNow: boolean) => unknown} */
  const point = (place, wins, isNow) =>
    wins
      ? svg`<g class=${isNow ? "point now" : "point"}>
          <path d="M${x(place)} ${y(wins.low)}V${y(wins.high)}m-4 0h8M${x(place) - 4} ${y(wins.low)}h8"/>
          <circle cx=${x(place)} cy=${y(wins.share)} r=${isNow ? 4.5 : 3}/>
        </g>`
      : nothing;
  const figures = starts.map(({ wins }, place) =>
    wins
      ? svg`<text class="figure" x=${x(place)} y=${y(wins.high) - 5} text-anchor="middle">${wins.brief}</text>`
      : nothing,
  );
  const line = starts.flatMap(({ wins }, place) => (wins ? [`${x(place)},${y(wins.share)}`] : []));

  // A typed distance lies between two of the chart's, or just past the last.
  const last = starts.filter(({ meters }) => meters <= now.meters).length - 1;
  const [before, after] = [starts[last]?.meters, starts[last + 1]?.meters];
  const between = before && before < now.meters && last + (after ? (now.meters - before) / (after - before) : 0.45);
  const mark = between
    ? svg`<path class="mark" d="M${x(between)} ${y(1)}V${BOTTOM}"/>${point(between, now.wins, true)}`
    : nothing;

  const buttons = starts.map(
    ({ meters, label }) =>
      html`<button type="button" aria-label="Start: ${label}" aria-pressed=${meters === now.meters} @click=${() => choose(meters)}></button>`,
  );
  const table = starts.map(({ label, wins }) => [
    label,
    wins ? `${wins.word} ${wins.figure} ${wins.margin}` : "not yet known",
  ]);
  return html`<div class="tappable">
      <div class="columns">${buttons}</div>
      <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
        ${axes(rows, columns, "Tap a distance to start from it")}
        <polyline points=${line.join(" ")}/> ${mark}
        ${starts.map(({ meters, wins }, place) => point(place, wins, meters === now.meters))} ${figures}
      </svg>
    </div>
    ${dataTable("The team’s chance to win, by how far apart the sides start", ["Distance", "Chance"], table)}`;
}

// The map's geometry: what it fits itself to, and where its tokens are drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, mainCluster, moved, roundLength, toPixel, toPoint } from "../../web/js/map/camera.js";
import { framing, isRearranged, spotsOf, tokenRadius } from "../../web/js/map/layout.js";

const SIZES = {
  strip: { width: 304, height: 104 },
  inset: { width: 292, height: 132 },
  board: { width: 304, height: 420 },
};
const SNIPER = [200, 30];

const some = (count, place) => Array.from({ length: count }, (_, index) => place(index));
const line = (count, x) => some(count, (index) => [x, 2 * index - count]);
const brawl = some(9, (index) => [index % 3, Math.floor(index / 3)]);
const tokensAt = (points) => points.map((at, index) => ({ name: `Fighter ${index}`, at }));

function laidOut(kind, points, more = {}) {
  const [scene, size] = [{ kind, tokens: tokensAt(points), areas: [], ...more }, SIZES[kind]];
  const [camera, radius] = [framing(scene, size), tokenRadius(scene, size)];
  return { scene, size, camera, radius, spots: spotsOf(points, camera, size, radius) };
}

test("y points up, and a pixel leads back to its point", () => {
  const [camera, size] = [
    { center: [10, 5], scale: 4 },
    { width: 200, height: 100 },
  ];
  assert.deepEqual(toPixel(camera, size, [15, 10]), [120, 30]);
  assert.deepEqual(toPoint(camera, size, [120, 30]), [15, 10]);
});

test("a zoom keeps the ground under the fingers", () => {
  const [camera, size] = [
    { center: [10, 5], scale: 4 },
    { width: 200, height: 100 },
  ];
  const zoomed = moved(camera, size, [120, 30], [60, 80], 2);
  assert.equal(zoomed.scale, 8);
  assert.deepEqual(toPixel(zoomed, size, [15, 10]), [60, 80]);
});

test("the scale bar is a round number of meters", () => {
  assert.deepEqual(
    [36, 20, 9, 0.3].map((scale) => roundLength(scale, 64)),
    [1, 2, 5, 200],
  );
});

test("a sniper is left out of the fit, but a whole side or one of two never is", () => {
  assert.deepEqual(mainCluster([...brawl, SNIPER]), brawl);
  for (const points of [
    [...line(4, 0), ...line(5, 200)],
    [[0, 0], SNIPER],
    [...brawl, [20, 0]],
  ])
    assert.deepEqual(mainCluster(points), points);
});

test("a sniper is pinned to the edge that they lie beyond, and the brawl stays large", () => {
  const { spots, camera, size, radius } = laidOut("strip", [...brawl, SNIPER]);
  assert.deepEqual(
    spots.map(({ beyond }) => beyond !== undefined),
    [...brawl.map(() => false), true],
  );
  assert.ok(spots[9].pixel[0] > size.width - 4 * radius && spots[9].pixel[1] < size.height / 2);
  assert.ok(camera.scale > 2 * radius);
});

test("a live grenade is part of the fit", () => {
  const { camera, size } = laidOut("strip", brawl, { areas: [{ kind: "grenade", at: [25, 1] }] });
  assert.ok(toPixel(camera, size, [25, 1])[0] < size.width);
});

const CROWDS = {
  "one alone": [[3, 4]],
  "nine on one spot": some(9, () => [0, 0]),
  "two brawls far apart": [...brawl, ...brawl.map(([x, y]) => [x + 300, y])],
  "two lines of ten": [...line(10, 0), ...line(10, 50)],
  "two lines of forty-five": [...line(45, 0), ...line(45, 20)],
};
for (const [name, points] of Object.entries(CROWDS)) {
  for (const kind of Object.keys(SIZES)) {
    test(`${name}, on the ${kind}: every token is in view, and none covers another`, () => {
      const { spots, size, radius } = laidOut(kind, points);
      spots.forEach(({ pixel }, index) => {
        const [x, y] = pixel;
        assert.ok(Math.min(x, y, size.width - x, size.height - y) >= radius);
        for (const other of spots.slice(0, index)) assert.ok(distance(pixel, other.pixel) >= 1.9 * radius);
      });
    });
  }
}

test("tokens with room are drawn exactly where they stand", () => {
  const points = [...line(4, 0), ...line(5, 10)];
  const { spots, camera, size } = laidOut("board", points);
  assert.deepEqual(
    spots.map(({ pixel }) => pixel),
    points.map((point) => toPixel(camera, size, point)),
  );
});

test("a form's map holds still while its subject is in view, and widens when it is not", () => {
  const { scene, size, camera } = laidOut(
    "inset",
    [
      [0, 0],
      [20, 0],
    ],
    { subject: [[0, 0]] },
  );
  assert.equal(
    framing(
      {
        ...scene,
        subject: [
          [0, 0],
          [16, 2],
        ],
      },
      size,
      camera,
    ),
    camera,
  );
  assert.ok(
    framing(
      {
        ...scene,
        subject: [
          [0, 0],
          [40, 0],
        ],
      },
      size,
      camera,
    ).scale < camera.scale,
  );
});

test("one fighter's move is no new arrangement, but a new start is", () => {
  assert.equal(isRearranged(tokensAt(brawl), tokensAt([SNIPER, ...brawl.slice(1)])), false);
  assert.equal(isRearranged(tokensAt(brawl), tokensAt(line(9, 20))), true);
});

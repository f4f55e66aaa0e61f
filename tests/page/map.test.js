// The map's geometry: what it fits itself to, and where its tokens are drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, mainCluster, moved, roundLength, toPixel, toPoint } from "../../web/js/map/camera.js";
import { Room } from "../../web/js/map/labels.js";
import { framing, isRearranged, layOut, outlinesOf } from "../../web/js/map/layout.js";
import { depth } from "../../web/js/map/spread.js";

const SIZES = {
  strip: { width: 304, height: 104 },
  inset: { width: 292, height: 132 },
  board: { width: 304, height: 420 },
};
const SNIPER = [200, 30];

const some = (count, place) => Array.from({ length: count }, (_, index) => place(index));
const line = (count, x) => some(count, (index) => [x, 2 * index - count]);
const brawl = some(9, (index) => [index % 3, Math.floor(index / 3)]);
const tokensAt = (points) => points.map((at, index) => ({ name: `Fighter ${index}`, badge: `F${index}`, at }));

function laidOut(kind, points, more = {}) {
  const [scene, size] = [{ kind, tokens: tokensAt(points), areas: [], ...more }, SIZES[kind]];
  return layOut(scene, framing(scene, size), size);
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

for (const kind of Object.keys(SIZES)) {
  test(`on the ${kind}, a sniper has a gutter on their side, and the brawl stays large and clear of it`, () => {
    for (const x of [-200, 202]) {
      const { spots, pins, ground, camera, radius } = laidOut(kind, [...brawl, [x, 0]]);
      const [left, , right] = ground;
      const { pixel, pinned } = spots.pop();
      assert.ok(pinned && (x < 0 ? pixel[0] + radius < left : pixel[0] - radius > right));
      assert.ok(spots.every((spot) => spot.pixel[0] - radius > left && spot.pixel[0] + radius < right));
      assert.deepEqual([pins[0].meters, pins[0].from], [200, x < 0 ? "F0" : "F2"]);
      assert.ok(camera.scale > 2 * radius);
    }
  });
}

test("a pinned token's distance is from the selected fighter, unless they are out of view too", () => {
  const pinOf = (selected) => laidOut("board", [...brawl, [-200, 0]], { selected }).pins[0];
  assert.deepEqual([pinOf("Fighter 2").meters, pinOf("Fighter 2").from], [202, "F2"]);
  assert.deepEqual([pinOf("Fighter 9").meters, pinOf("Fighter 9").from], [200, "F0"]);
});

test("those for whom a gutter has no room are counted, and the selected one keeps a place", () => {
  const subject = [
    [52, 0],
    [68, 0],
  ];
  const { spots, pins } = laidOut("inset", [...brawl, [60, 0]], { subject, selected: "Fighter 0" });
  assert.deepEqual(
    spots.flatMap((spot, index) => (spot ? [index] : [])),
    [0, 9],
  );
  assert.deepEqual(pins.map(({ count, meters }) => [count, meters]).sort(), [
    [1, 60],
    [8, 58],
  ]);
});

/** A brawl that is drawn small, because of those who stand 40 m off. */
const tight = [...brawl, ...line(4, 40)];

test("nobody is nudged into an area that they are not in", () => {
  for (const kind of Object.keys(SIZES)) {
    for (const at of some(40, (index) => [(index % 8) - 3, Math.floor(index / 8) * 2 - 3])) {
      const areas = [
        { at, radius: 2, fringe: 4 },
        { at: [30, at[1]], radius: 10, apex: at },
      ];
      const { spots, camera, size } = laidOut(kind, tight, { areas });
      for (const outline of areas.flatMap((area) => outlinesOf(area, camera, size))) {
        const outside = (index) => depth(outline, toPixel(camera, size, tight[index])) < -camera.scale / 2;
        assert.ok(spots.every(({ pixel }, index) => !outside(index) || depth(outline, pixel) < 0));
      }
    }
  }
});

test("a triangle of fire has an inside and an outside", () => {
  const [camera, size] = [{ center: [0, 0], scale: 4 }, SIZES.board];
  const [outline] = outlinesOf({ at: [20, 0], radius: 10, apex: [0, 0] }, camera, size);
  const inside = (point) => depth(outline, toPixel(camera, size, point)) > 0;
  assert.deepEqual(
    [
      [10, 4],
      [10, -4],
      [10, 6],
      [10, -6],
      [21, 0],
      [-1, 0],
    ].map(inside),
    [true, true, false, false, false, false],
  );
});

test("those in a small cloud at the edge of a brawl are drawn in it", () => {
  const at = [4, 3];
  const { spots, camera, size } = laidOut("board", tight, { areas: [{ at, radius: 3 }] });
  const drawnIn = ({ pixel }) => Math.round(distance(toPoint(camera, size, pixel), at)) <= 3;
  assert.deepEqual(
    spots.map(drawnIn),
    tight.map((point) => Math.round(distance(point, at)) <= 3),
  );
});

test("in a tight brawl a holder stays beside the held, and the selected fighter stays put", () => {
  for (const kind of Object.keys(SIZES)) {
    brawl.forEach((_, holder) => {
      const [tokens, held] = [tokensAt(tight), (holder + 4) % 9];
      tokens[holder].holding = tokens[held].name;
      const { spots, camera, size, radius } = laidOut(kind, tight, { tokens, selected: "Fighter 4" });
      assert.ok(distance(spots[holder].pixel, spots[held].pixel) < 2.8 * radius);
      assert.deepEqual(spots[4].pixel, toPixel(camera, size, tight[4]));
    });
  }
});

test("the label of a circle that tokens hide goes beyond them, with a line back", () => {
  const { place, leader } = new Room([0, 0, 300, 300], [[110, 110, 190, 190]]).takeBy("Gas", [150, 150], 10);
  assert.ok(place[1] < 110);
  assert.equal(Math.round(distance(leader[0], [150, 150])), 10);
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

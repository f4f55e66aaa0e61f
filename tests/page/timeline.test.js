import assert from "node:assert/strict";
import { test } from "node:test";
import { gmWithTheSample } from "./gm.js";
import { ADA, Phone } from "./phone.js";

test("a fight and its log are there after a reload", async () => {
  const phone = new Phone();
  const first = await phone.withFight(3, 4);
  const second = await phone.openTab();
  assert.equal(second.damage, 7);
  assert.equal(second.state.log.length, 3);
  assert.deepEqual(second.state.log, first.state.log);
});

test("an action is saved before it is shown", async () => {
  const tab = await new Phone().withFight();
  let stored;
  tab.page.onChange(() => {
    if (tab.damage === 5) stored ??= !tab.page.hasUnsaved() && tab.page.openFight.head.cursor;
  });
  await tab.harm(5);
  assert.equal(stored, 2);
});

test("undo and redo move through the fight, across reloads, and stop at its ends", async () => {
  const phone = new Phone();
  await (await phone.withFight(3, 4)).undo();
  const tab = await phone.openTab();
  assert.deepEqual([tab.damage, tab.state.log.length], [3, 2]);
  for (let taps = 0; taps < 4; taps++) await tab.undo();
  assert.deepEqual([tab.state.view.rows, tab.state.log], [[], []]);
  for (let taps = 0; taps < 5; taps++) await tab.redo();
  assert.deepEqual([tab.damage, tab.state.log.length], [7, 3]);
});

test("an action after an undo deletes what was undone", async () => {
  const tab = await new Phone().withFight(1, 2, 4);
  await tab.undo();
  await tab.undo();
  await tab.harm(8);
  assert.equal(tab.damage, 9);
  assert.equal(tab.page.canTravel(1), false);
  for (const kind of ["state", "entry", "run"]) assert.deepEqual(await tab.numbers(kind), [1, 2, 3]);
});

test("only the last 500 actions can be undone, and the whole log is kept", async () => {
  const tab = await new Phone().withFight(...Array(504).fill(1));
  const states = await tab.numbers("state");
  assert.deepEqual([states[0], states.length], [5, 501]);
  assert.equal((await tab.numbers("run")).length, 500);
  assert.equal((await tab.numbers("entry")).length, 505);
  while (tab.page.canTravel(-1)) await tab.undo();
  assert.deepEqual([tab.damage, tab.state.log.length], [4, 5]);
});

test("a reload in mid-action returns to its question, with nothing applied", async () => {
  const phone = new Phone();
  const first = await phone.withFight();
  await first.page.begin({ do: "harm", targets: ["Ada"], damage: "2d10" }, "all");
  const second = await phone.openTab();
  assert.equal(second.state.dialogs[0].asked.question.dice, "2d10");
  assert.equal(second.damage, 0);
});

test("each fight has its own history", async () => {
  const tab = await new Phone().withFight(3);
  await tab.page.newFight("Second");
  assert.deepEqual([tab.state.view.rows, tab.page.canTravel(-1)], [[], false]);
  await tab.page.switchTo("");
  await tab.undo();
  assert.equal(tab.damage, 0);
});

test("an older save's memory moves into the fight once, and what is unusable in it is dropped", async () => {
  const phone = new Phone();
  const first = await phone.withFight();
  await first.take({ do: "join", fighters: [{ ...ADA, name: "Bo", ranged: ["holdout"] }] });
  const memory = [
    ["attack/Ada", { target: "Bo", weapon: 7 }],
    ["shoot/Bo", { target: "Ada", weapon: "holdout" }],
    ["attack/Bo", { target: [] }],
    ["attack/Gone", { target: "Ada" }],
  ];
  await first.page.write([["head", { ...first.page.openFight.head, format: 1, memory }]]);
  await phone.openTab();
  const { head, now } = (await phone.openTab()).page.openFight;
  assert.equal(head.memory, undefined);
  assert.deepEqual(now.last_attacks, {
    Ada: { step: { targets: ["Bo"] }, usual: {} },
    Bo: { step: { targets: ["Ada"] }, usual: { do: "shoot", weapon: "holdout" } },
  });
});

test("two hundred quick taps on Undo, and on Redo, all count after a reload", async () => {
  const gm = await gmWithTheSample();
  const advance = () => gm.tap(() => gm.page.follow(gm.state.view.advance));
  await advance();
  await gm.submit();
  const before = gm.state.view.rows;
  for (let turn = 0; turn < 200; turn++) await advance();
  assert.equal(gm.state.view.turn, 51);
  await gm.reload();
  const manyTimes = (steps) => () => {
    for (let taps = 0; taps < 200; taps++) gm.page.arrow(steps).run();
  };
  await gm.tap(manyTimes(-1));
  assert.match(gm.state.log[0].headline, /Initiative\./);
  assert.deepEqual(gm.state.view.rows, before);
  await gm.tap(manyTimes(1));
  assert.equal(gm.state.view.turn, 51);
});

// The frozen sample of each format opens whole. A sample is never edited: a new format adds a new one.
// One of each kind is opened on the page instead, in tests/browser/test_formats.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gmWith } from "./gm.js";

const text = (name) => readFileSync(new URL(`../saves/${name}`, import.meta.url), "utf8");
const frozen = (name) => JSON.parse(text(name));
const link = (name) => `https://example.test/melee/${text(name).trim()}`;
const repaired = (name) => text(name).replaceAll('"turn": "x"', '"turn": 1');

/** Without what the upgrade adds: last attacks, and that the guard is a pattern whose copy is someone else. */
function upgraded(backup) {
  for (const { fight } of backup.fights) fight.last_attacks = undefined;
  const added = /(?<="Dock guard"),("identity":"\w+"|"pattern":true)/g;
  const whole = JSON.stringify(backup);
  assert.equal(whole.match(added).length, 2);
  return JSON.parse(whole.replaceAll(added, ""));
}

test("a saved roster and several fights of format 1", async () => {
  const gm = await gmWith(frozen("library-1.json"));
  assert.equal(gm.health("Whipper 2"), "0/35");
  assert.deepEqual(upgraded(await gm.backUp()), { ...frozen("backup-1.json"), format: 3 });
  await gm.openFight("Fight 1");
  await gm.undo();
  assert.equal(gm.health("Dock guard"), "0/30");
  assert.deepEqual(gm.alerts, []);
});

test("a character of format 1 stays tied to their copies through a rename", async () => {
  const gm = await gmWith(frozen("library-1.json"));
  await gm.edit("Moth", { Name: "Mothra" });
  await gm.edit("Mothra", { Durability: 77 });
  await gm.openFight("Fight 1");
  assert.equal(gm.health("Mothra"), "0/77");
});

test("a backup of format 1", async () => {
  const gm = await gmWith();
  assert.equal(await gm.restore(text("backup-1.json")), 5);
  assert.deepEqual(upgraded(await gm.backUp()), { ...frozen("backup-1.json"), format: 3 });
  assert.match((await gm.listing("Dock guard")).hurt, /11 damage, 1 wound/);
});

test("a link of format 1", async () => {
  const gm = await gmWith();
  await gm.paste(link("link-1.txt"));
  assert.match(JSON.stringify(gm.controls.map(({ label, hint }) => [label, hint])), /Knife \(Twitch\)/);
  await gm.choose("This fight");
  await gm.submit();
  const { fighters } = await gm.backUp();
  assert.deepEqual(fighters, [
    { ...frozen("backup-1.json").fighters[1], own_dice: true, identity: fighters[0].identity },
  ]);
});

test("a library of format 2 still undoes a tap whole, and has its deleted", async () => {
  const gm = await gmWith(frozen("library-2.json"));
  assert.deepEqual(await gm.backUp(), { ...frozen("backup-2.json"), format: 3 });
  await gm.undo();
  const { fighters, fights } = await gm.backUp();
  const names = [fighters[0].name, ...fights.map(({ fight }) => fight.fighters[0].name)];
  assert.deepEqual(names, ["Guard", "Guard", "Guard"]);
  await gm.bringBack("Hook");
  assert.match((await gm.listing("Hook")).hint, /2d10\+1/);
});

test("a backup of format 2", async () => {
  const gm = await gmWith();
  assert.equal(await gm.restore(text("backup-2.json")), 3);
  assert.deepEqual(await gm.backUp(), { ...frozen("backup-2.json"), format: 3 });
  assert.match((await gm.listing("Berk")).hint, /16\/26/);
});

test("a link of format 2", async () => {
  const gm = await gmWith();
  await gm.paste(link("link-2.txt"));
  await gm.choose("This fight");
  await gm.submit();
  const [berk] = frozen("backup-2.json").fighters;
  assert.deepEqual((await gm.backUp()).fighters, [{ ...berk, own_dice: true }]);
});

for (const [format, name] of [
  [2, "Berk"],
  [3, "Guard"],
]) {
  test(`a damaged save of format ${format}, once it is repaired`, async () => {
    const gm = await gmWith();
    await gm.restore(repaired(`damaged-${format}.json`));
    assert.equal(gm.health(name), "0/35");
  });
}

test("a library of format 3 has its record, its Redo and its Undo", async () => {
  const gm = await gmWith(frozen("library-3.json"));
  assert.deepEqual(await gm.backUp(), frozen("backup-3.json"));
  await gm.redo();
  assert.equal(gm.health("Tallow"), "7/55");
  await gm.undo(2);
  assert.deepEqual([gm.health("Guard"), gm.health("Tallow")], ["6/35", "4/55"]);
  assert.ok(!gm.page.openFight.head.left);
});

// Two actions, the second of them 11 damage to the dock guard.
const FIGHT = frozen("fight-1.json");
const HEAD = { ...FIGHT.head, format: 3, pending: null, name: "Docks" };
const DAMAGE = {
  "a state that is no object": [{ "state/2": "\0\0\0" }, "0/30"],
  "a state that is refused": [{ "state/2": { ...FIGHT["state/2"], turn: "x" } }, "0/30"],
  "a head that is junk": [{ head: [1, 2] }, "11/30"],
  "a state that is missing": [{ head: { ...HEAD, cursor: 9, newest: 9 } }, "11/30"],
  "a bad action under way": [{ head: { ...HEAD, pending: { ...FIGHT.head.pending, step: {} } } }, "11/30"],
};

for (const [what, [damage, shown]] of Object.entries(DAMAGE)) {
  test(`a save with ${what} is set aside whole, and the last good one opens`, async () => {
    const records = { ...FIGHT, head: HEAD, ...damage };
    const gm = await gmWith(records);
    assert.match(gm.alerts.join(), /was damaged, and is set aside\. Its last good state is open\./);
    assert.equal(gm.health("Dock guard"), shown);
    await gm.more("Ada", "Full defense");
    await gm.reload();
    assert.ok(gm.row("Ada").tags.some(({ text }) => text.includes("full defense")));
    const [aside] = await gm.page.asides();
    await gm.tap(() => gm.page.openAsideMenu(aside));
    assert.deepEqual((await gm.download(() => gm.choose("Download"))).records, records);
  });
}

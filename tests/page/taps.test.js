// One tap is one transaction, and one Undo takes back all of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { campaign } from "./campaign.js";
import { ADA, Phone } from "./phone.js";

test("an edit is in every fight after one write, and the arrows take it back and forth", async (context) => {
  const { tab, page, melees, edit } = await campaign();
  const opened = context.mock.method(IDBDatabase.prototype, "transaction");
  await edit(80);
  assert.equal(opened.mock.calls.filter((call) => call.arguments[1] === "readwrite").length, 1);
  assert.deepEqual(await melees(), [80, 80, 80]);
  assert.match(page.arrow(-1).label, /^Undo in Fight 1 and the roster: /);
  await tab.undo();
  assert.deepEqual([await melees(), tab.damage], [[60, 60, 60], 5]);
  await tab.redo();
  assert.deepEqual(await melees(), [80, 80, 80]);
});

test("a blow and its undo each reach the character in one write", async (context) => {
  const { tab, page } = await campaign();
  const opened = context.mock.method(IDBDatabase.prototype, "transaction");
  const writes = () => opened.mock.calls.filter((call) => call.arguments[1] === "readwrite").length;
  await tab.harm(2);
  assert.deepEqual([page.roster.fighters[0].damage, writes()], [7, 1]);
  await tab.undo();
  assert.deepEqual([page.roster.fighters[0].damage, writes()], [5, 2]);
});

test("the toast undoes the same, and so does the arrow after a restart", async () => {
  const phone = new Phone();
  const { tab, page, melees, edit } = await campaign(phone);
  await edit(80);
  tab.state.toast.action.run();
  await tab.settle();
  assert.deepEqual(await melees(), [60, 60, 60]);
  await edit(70);
  await (await phone.openTab()).undo();
  await page.openRoster();
  assert.deepEqual(await melees(), [60, 60, 60]);
});

test("undo leaves what another fight has since done to the character, and names it", async () => {
  const { tab, page, docks, melees, edit } = await campaign();
  await edit(80);
  await page.switchTo(docks);
  await tab.harm(7);
  await page.switchTo("");
  await tab.undo();
  assert.deepEqual([await melees(), tab.damage], [[60, 60, 60], 12]);
  await tab.undo();
  assert.equal(tab.damage, 12);
  assert.match(tab.state.toast.text, /left as it is: Ada’s damage and wounds\.$/);
});

test("a result cannot be changed once someone in it has been changed elsewhere", async () => {
  const { tab, page, docks } = await campaign();
  await page.switchTo(docks);
  await tab.harm(7);
  await page.switchTo("");
  page.nudge("0", 10);
  await tab.settle();
  assert.match(tab.state.toast.text, /this result stands/);
  assert.equal(tab.damage, 12);
});

test("Next fight leaves a record, which cannot be played until it is undone or taken up again", async () => {
  const { tab, page, docks, stateOf, submit } = await campaign();
  const hurt = async () => [page.roster.fighters[0].damage, (await stateOf("")).fighters[0].damage];
  await submit({ do: "next-fight", into: docks, healed: true });
  assert.deepEqual([page.openFight.id, await hurt()], [docks, [undefined, 5]]);
  await tab.undo();
  assert.deepEqual([page.openFight.id, page.openFight.head.left, await hurt()], ["", false, [5, 5]]);
  await submit({ do: "next-fight", into: docks });
  await tab.harm(3);
  await page.switchTo("");
  await tab.harm(1);
  assert.match(tab.state.toast.text, /Fight 1 has been left behind/);
  assert.deepEqual([await hurt(), page.arrow(-1)], [[8, 5], undefined]);
  await page.takeUpAgain();
  await tab.harm(1);
  assert.deepEqual(await hurt(), [9, 9]);
});

test("a tab sees what another has done to its characters in another fight, and does not write over it", async () => {
  const phone = new Phone();
  const { tab, page, docks } = await campaign(phone);
  const other = await phone.openTab();
  await other.page.switchTo(docks);
  await other.harm(7);
  await tab.harm(1);
  assert.deepEqual([tab.damage, page.roster.fighters[0].damage], [12, 12]);
  assert.match(tab.state.toast.text, /changed in another tab/);
});

test("keeping someone does not take over a fight that has another version of them", async () => {
  const tab = await new Phone().withFight();
  const add = (melee) => tab.addFight({ name: `Melee ${melee}`, fight: { fighters: [{ ...ADA, melee }] }, log: [] });
  const fights = [await add(60), await add(20)];
  await tab.page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada", value: ADA }] }, 0);
  await tab.harm(4);
  const adas = await Promise.all(fights.map(async (id) => (await tab.presentOf(id)).fighters[0]));
  assert.deepEqual(
    adas.flatMap(({ melee, damage }) => [melee, damage]),
    [60, 4, 20, undefined],
  );
});

test("a weapon of one's own is edited for a deleted holder, and for a prepared fight's own", async () => {
  const { tab, page, submit, stateOf } = await campaign();
  await submit({ do: "weapon", weapon: { name: "Hook", damage: "1d10" } });
  const [hook] = page.roster.weapons;
  await tab.choose({ gear: "own", id: hook.identity }, "Ada");
  const fighters = [{ ...ADA, name: "Bo", weapons: [{ ...hook, coating: "twitch" }] }];
  const pit = await tab.addFight({ name: "Pit", fight: { fighters }, log: [] });
  await tab.choose({ kept: "Ada" }, "Delete");
  await submit({ do: "weapon", kept: hook.identity, weapon: { ...hook, damage: "3d10" } });
  assert.equal(page.roster.fighters.length, 0);
  await page.bringBack(...page.deletedKept()[0]);
  assert.equal(page.roster.fighters[0].wielding[0].damage, "3d10");
  assert.deepEqual((await stateOf(pit)).fighters[0].weapons, [{ ...hook, damage: "3d10", coating: "twitch" }]);
});

test("a character who is made a pattern leaves their fights as they are, and Undo makes them one again", async () => {
  const { tab, page } = await campaign();
  await tab.choose({ kept: "Ada" }, "Make a pattern");
  assert.deepEqual([page.roster.fighters.map(({ pattern }) => pattern), tab.damage], [[true], 5]);
  tab.state.toast.action.run();
  await tab.harm(1);
  assert.deepEqual(page.roster.fighters, [{ ...ADA, damage: 6 }]);
});

test("every fight keeps a character as they last were once their record is gone", async () => {
  for (const isErased of [true, false]) {
    const { tab, page, docks } = await campaign();
    await tab.harm(4);
    await tab.choose({ kept: "Ada" }, isErased ? "Delete" : "Make a pattern");
    if (isErased) await page.eraseKept(["fighter/Ada"]);
    assert.deepEqual([tab.damage, (await tab.presentOf(docks)).fighters[0].damage], [9, 9]);
  }
});

test("Redo brings back only what Undo took away", async () => {
  const { tab, page, submit } = await campaign();
  await submit({ do: "next-fight", name: "Airlock", healed: true });
  await page.switchTo("");
  await page.takeUpAgain();
  await tab.undo();
  await page.switchTo("");
  await tab.redo();
  assert.equal(page.roster.fighters[0].damage, undefined);
});

test("undoing Next fight leads back even if more was played and undone there, and Redo has it all", async () => {
  const { tab, page, submit } = await campaign();
  await submit({ do: "next-fight", name: "Airlock" });
  await tab.harm(2);
  for (const steps of [-1, -1]) await tab.arrow(steps);
  assert.deepEqual([page.openFight.head.name, (await page.liveFights()).length], ["Fight 1", 2]);
  for (const steps of [1, 1]) await tab.arrow(steps);
  assert.deepEqual([page.openFight.head.name, tab.damage], ["Airlock", 7]);
});

test("undoing Next fight into a new fight leaves nothing of that fight by the next start", async () => {
  const phone = new Phone();
  const { tab, page, submit } = await campaign(phone);
  await submit({ do: "next-fight", name: "Airlock" });
  const { id } = page.openFight;
  assert.equal(tab.damage, 5);
  await tab.undo();
  await phone.openTab();
  assert.deepEqual([page.openFight.id, await page.recordsOf(id)], ["", []]);
});

test("Next fight does not go on to a fight that is in the middle of an action", async () => {
  const { page, docks, submit } = await campaign();
  await page.changeFight(docks, { pending: { step: {}, typed: "all", answers: {}, trail: [], revises: false } });
  await assert.rejects(submit({ do: "next-fight", into: docks }), /Docks is in the middle of an action/);
});

test("an action under way that its character no longer fits is cancelled, and the save is not called damaged", async () => {
  const { tab, page, docks } = await campaign();
  const step = { do: "draw", by: "Ada", weapon: "knife" };
  await page.changeFight(docks, { pending: { step, typed: "all", answers: {}, trail: [], revises: false } });
  await page.switchTo(docks);
  assert.deepEqual([page.openFight.head.pending, await page.asides(), tab.damage], [null, [], 5]);
  assert.match(tab.state.toast.text, /is cancelled/);
});

test("a step that waits for dice keeps the roster waiting too", async () => {
  const { tab, page, submit } = await campaign();
  await tab.take({ do: "initiative" });
  await submit({ do: "edit", fighter: { name: "Bo", durability: 30, own_dice: true } });
  assert.equal(page.roster.fighters.length, 1);
  page.rollTheRest();
  await tab.settle();
  assert.deepEqual([page.roster.fighters.length, tab.state.view.rows.length], [2, 2]);
  await tab.undo();
  assert.deepEqual([page.roster.fighters.length, tab.state.view.rows.length], [1, 1]);
});

test("a deleted fighter is kept for thirty days, and no longer", async (context) => {
  const phone = new Phone();
  const { page } = await campaign(phone);
  await page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada", value: null }] }, page.rosterMark());
  const now = Date.now();
  for (const [days, kept] of [
    [29, 1],
    [31, 0],
  ]) {
    context.mock.method(Date, "now", () => now + days * 24 * 3600 * 1000);
    const later = (await phone.openTab()).page;
    assert.deepEqual([later.roster.fighters.length, later.deletedKept().length], [0, kept]);
  }
});

test("undoing Next fight stays put if the fight before is gone, and brings it back if it is only deleted", async () => {
  for (const isGone of [true, false]) {
    const { tab, page, submit } = await campaign();
    await submit({ do: "next-fight", name: "Airlock" });
    const { id } = page.openFight;
    await (isGone ? page.eraseFight("") : page.changeFight("", { deleted: Date.now() }));
    await tab.undo();
    if (isGone) await tab.redo();
    assert.deepEqual([page.openFight.id, page.openFight.head.deleted, tab.damage], [isGone ? id : "", 0, 5]);
  }
});

test("undoing a new character puts them on the shelf, and the arrow says that it touches the roster", async () => {
  const { tab, page, submit } = await campaign();
  await submit({ do: "edit", fighter: { name: "Bo", durability: 30 } });
  assert.match(page.arrow(-1).label, /^Undo in Fight 1 and the roster: /);
  await tab.undo();
  assert.deepEqual([page.roster.fighters.length, page.deletedKept().length], [1, 1]);
  await tab.redo();
  assert.deepEqual([page.roster.fighters.length, page.deletedKept().length], [2, 0]);
});

test("the arrow calls a fight by the name that it has now", async () => {
  const { page, docks } = await campaign();
  page.update({ tab: "roster" });
  await page.deleteFight({ id: docks, head: await page.headOf(docks) });
  await page.changeFight(docks, { name: "Vault" });
  assert.match(page.arrow(-1).label, /^Undo in Vault: /);
});

test("Next fight says so if it ends the Redo of the fight that it leads to", async () => {
  const { tab, page, docks, submit } = await campaign();
  await page.switchTo(docks);
  await tab.harm(1);
  await tab.undo();
  await page.switchTo("");
  await submit({ do: "next-fight", into: docks });
  assert.match(tab.state.toast.text, /can no longer be redone in Docks\.$/);
});

test("Redo goes on to the next fight again, new or prepared, even after an undo too many", async () => {
  for (const isNew of [true, false]) {
    const phone = new Phone();
    const { tab, page, docks, submit } = await campaign(phone);
    await submit({ do: "next-fight", ...(isNew ? { name: "Airlock" } : { into: docks }) });
    const { id } = page.openFight;
    for (const steps of [-1, -1, 1]) await tab.arrow(steps);
    assert.match(page.arrow(1).label, /^Redo in (Airlock|Docks): /);
    await tab.arrow(1);
    const reloaded = await phone.openTab();
    for (const each of [tab, reloaded])
      assert.deepEqual([each.page.openFight.id, each.damage, each.page.roster.fighters[0].damage], [id, 5, 5]);
    await tab.arrow(-1);
    assert.deepEqual([page.openFight.id, page.roster.fighters[0].damage], ["", 5]);
    await tab.harm(1);
    assert.equal(page.arrow(1), undefined);
  }
});

test("the Roster tab's arrows take a deleted fighter or fight back and forth", async () => {
  const { tab, page } = await campaign();
  page.update({ tab: "roster" });
  const counts = async () => [page.roster.fighters.length, (await page.liveFights()).length, page.openFight.head.name];
  const deletions = [
    [
      () => page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada" }] }, page.rosterMark()),
      [0, 2, "Fight 1"],
    ],
    [() => page.deleteFight(page.openFight), [1, 1, "Docks"]],
  ];
  for (const [remove, without] of deletions) {
    await remove();
    for (const steps of [-1, 1, -1]) {
      await tab.arrow(steps);
      assert.deepEqual(await counts(), steps < 0 ? [1, 2, "Fight 1"] : without);
    }
  }
});

test("a link to a deleted character leaves the deleted version on its shelf", async () => {
  const { tab, page, submit } = await campaign();
  const bo = { name: "Bo", identity: "b", durability: 30, melee: 40 };
  for (const value of [bo, null])
    await page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "b", value }] }, page.rosterMark());
  const { fragment } = await page.askEngine("link", { fighter: { ...bo, melee: 70 } });
  await submit((await page.askEngine("import", { text: `https://example.test/melee/${fragment}` })).draft);
  const melees = () => [page.twinOf("fighter", bo)?.melee, ...page.deletedKept().map(([, { value }]) => value.melee)];
  assert.deepEqual(melees(), [70, 40]);
  await tab.undo();
  assert.deepEqual(melees(), [undefined, 40]);
  await tab.redo();
  await page.bringBack(...page.deletedKept()[0]);
  assert.deepEqual(
    page.roster.fighters.map(({ melee }) => melee),
    [60, 70, 40],
  );
});

// One tap is one transaction, and one Undo takes back all of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { campaign } from "./campaign.js";
import { Phone } from "./phone.js";

test("an edit reaches every fight in one write, and the arrows take all of it back and forth", async (context) => {
  const { tab, page, melees, edit } = await campaign();
  const opened = context.mock.method(IDBDatabase.prototype, "transaction");
  await edit(80);
  assert.equal(opened.mock.calls.filter((call) => call.arguments[1] === "readwrite").length, 1);
  assert.deepEqual(await melees(), [80, 80, 80]);
  assert.match(page.arrow(-1).label, /^Undo in Fight 1, Docks and the roster: /);
  await tab.undo();
  assert.deepEqual([await melees(), tab.damage], [[60, 60, 60], 5]);
  await tab.redo();
  assert.deepEqual(await melees(), [80, 80, 80]);
});

test("the toast undoes the same, and so does the other fight's arrow after a restart", async () => {
  const phone = new Phone();
  const { tab, page, docks, melees, edit } = await campaign(phone);
  await edit(80);
  tab.state.toast.action.run();
  await tab.settle();
  assert.deepEqual(await melees(), [60, 60, 60]);
  await edit(70);
  await page.switchTo(docks);
  const restarted = await phone.openTab();
  await restarted.undo();
  await page.openRoster();
  assert.deepEqual(await melees(), [60, 60, 60]);
  assert.equal(restarted.page.openFight.id, docks);
});

test("a fight that has been played since takes the edit back as a new action", async () => {
  const { tab, page, docks, stateOf, melees, edit } = await campaign();
  await edit(80);
  await page.switchTo(docks);
  await tab.harm(7);
  await page.switchTo("");
  await tab.undo();
  assert.deepEqual([await melees(), (await stateOf(docks)).fighters[0].damage], [[60, 60, 60], 7]);
});

test("undoing Next fight puts the roster and the prepared fight back, and returns", async () => {
  const { tab, page, docks, stateOf, submit } = await campaign();
  const hurt = async () => [page.roster.fighters[0].damage, (await stateOf(docks)).fighters[0].damage];
  await submit({ do: "next-fight", into: docks });
  assert.deepEqual([page.openFight.id, await hurt()], [docks, [5, 5]]);
  await tab.undo();
  assert.deepEqual([page.openFight.id, await hurt(), tab.damage], ["", [undefined, undefined], 5]);
});

test("undoing Next fight into a new fight leaves nothing of that fight", async () => {
  const { tab, page, submit } = await campaign();
  await submit({ do: "next-fight", name: "Airlock" });
  const { id } = page.openFight;
  assert.equal(tab.damage, 5);
  await tab.undo();
  assert.deepEqual([page.openFight.id, await page.recordsOf(id)], ["", []]);
});

test("a fight in the middle of an action is left as it is, and that is said", async () => {
  const { tab, page, docks, submit, melees, edit } = await campaign();
  const pending = { step: {}, typed: "all", answers: {}, trail: [], revises: false };
  await page.changeFight(docks, { pending });
  await edit(80);
  assert.deepEqual(await melees(), [80, 80, 60]);
  assert.match(tab.state.toast.text, /could not be changed in Docks/);
  await assert.rejects(submit({ do: "next-fight", into: docks }), /Docks is in the middle of an action/);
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

test("undoing an edit in a fight that has been played since keeps that fight's own figures", async () => {
  for (const [before, after, expected] of [
    [45, undefined, 45],
    [undefined, 95, 95],
    [undefined, undefined, 60],
  ]) {
    const { tab, page, docks, melees, edit } = await campaign();
    const inDocks = async (melee) => {
      await page.switchTo(docks);
      await (melee ? tab.take({ do: "correct", by: "Ada", set: { melee } }) : tab.harm(1));
      await page.switchTo("");
    };
    await inDocks(before);
    await edit(80);
    await inDocks(after);
    await tab.undo();
    assert.deepEqual(await melees(), [60, 60, expected]);
    assert.equal(/left as it is: part of Ada in Docks/.test(tab.state.toast.text), Boolean(after));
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
  const phone = new Phone();
  const { page, docks, edit } = await campaign(phone);
  await edit(80);
  await page.changeFight(docks, { name: "Vault" });
  for (const each of [page, (await phone.openTab()).page]) assert.match(each.arrow(-1).label, /Fight 1, Vault and/);
});

test("a tap that ends the Redo of a fight out of sight says so", async () => {
  const { tab, page, docks, submit, edit } = await campaign();
  const leaveRedoInDocks = async () => {
    await page.switchTo(docks);
    for (const amount of [1, 2]) await tab.harm(amount);
    await tab.undo();
    await page.switchTo("");
  };
  const lost = () => tab.state.toast.text.match(/can no longer be redone in (.*)\.$/)?.[1];
  await edit(70);
  await tab.undo();
  await edit(75);
  assert.equal(lost(), undefined);
  await leaveRedoInDocks();
  await edit(80);
  assert.equal(lost(), "Docks");
  await leaveRedoInDocks();
  await tab.undo();
  assert.equal(lost(), "Docks");
  await leaveRedoInDocks();
  await submit({ do: "next-fight", into: docks });
  assert.equal(lost(), "Docks");
});

test("Redo goes on to the next fight again, new or prepared, even after an undo too many", async () => {
  for (const isNew of [true, false]) {
    const phone = new Phone();
    const { tab, page, docks, submit } = await campaign(phone);
    await submit({ do: "next-fight", ...(isNew ? { name: "Airlock" } : { into: docks }) });
    const { id } = page.openFight;
    for (const steps of [-1, -1, 1]) await tab.arrow(steps);
    assert.match(page.arrow(1).label, /^Redo in the roster and (Airlock|Docks): /);
    await tab.arrow(1);
    const reloaded = await phone.openTab();
    for (const each of [tab, reloaded])
      assert.deepEqual([each.page.openFight.id, each.damage, each.page.roster.fighters[0].damage], [id, 5, 5]);
    await tab.arrow(-1);
    assert.deepEqual([page.openFight.id, page.roster.fighters[0].damage], ["", undefined]);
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

// A backup meets a roster that has its own versions of the same fighters, weapons and fights.

import assert from "node:assert/strict";
import { test } from "node:test";
import { campaign } from "./campaign.js";
import { gmWith } from "./gm.js";
import { ADA } from "./phone.js";

const HOOK = { name: "Hook", damage: "1d10" };
const fightOf = (name, ...fighters) => ({ name, fight: { fighters }, log: [] });

async function restoring() {
  const made = await campaign();
  const { tab, page, stateOf } = made;
  const restore = async (contents, replaces) => {
    const dialog = await page.previewBackup({ "ep2-melee": "backup", format: 2, ...contents });
    for (const each of dialog.arriving) each.replaces = replaces && each.clash === "differs";
    page.update({ dialogs: [dialog] });
    page.restore(dialog);
    await tab.settle();
    assert.match(tab.state.toast.text, /^Imported/, tab.state.notice?.text);
    return dialog.arriving.map(({ clash }) => clash);
  };
  const firstIn = async (name) =>
    (await stateOf((await page.liveFights()).find(({ head }) => head.name === name).id)).fighters[0];
  const keep = (kind, value) =>
    page.carryOutSetUp({ changes: [{ kind, identity: page.identityOf(value), value }] }, page.rosterMark());
  const kept = () => page.roster.fighters.map(({ name, melee }) => [name, melee]);
  return { ...made, restore, firstIn, keep, kept };
}

test("a fight follows its own character when both are kept", async () => {
  const { page, restore, firstIn, edit } = await restoring();
  const theirs = { ...ADA, melee: 30 };
  await restore({ fighters: [theirs], fights: [fightOf("Theirs", theirs)] }, false);
  await edit(80);
  const { melee, identity } = await firstIn("Theirs");
  assert.deepEqual([melee, identity], [30, page.roster.fighters[1].identity]);
});

test("a fight follows the namesake that its character replaced or was the same as", async () => {
  for (const melee of [30, 60]) {
    const { restore, firstIn, edit } = await restoring();
    const theirs = { ...ADA, melee, identity: "x1" };
    await restore({ fighters: [theirs], fights: [fightOf("Theirs", theirs)] }, true);
    await edit(80);
    assert.equal((await firstIn("Theirs")).melee, 80);
  }
});

test("a weapon that is kept beside its twin stays tied to those who came with it", async () => {
  const { page, restore, firstIn, keep } = await restoring();
  await keep("weapon", HOOK);
  const heavy = { ...HOOK, damage: "3d10" };
  const bo = { ...ADA, name: "Bo", wielding: [heavy] };
  await restore({ fighters: [bo], weapons: [heavy], fights: [fightOf("Theirs", bo)] }, false);
  const { identity } = page.roster.weapons[1];
  assert.ok(identity);
  for (const each of [page.roster.fighters[1], await firstIn("Theirs")])
    assert.equal(each.wielding[0].identity, identity);
});

test("a replaced weapon reaches its owners in the roster", async () => {
  const { page, restore, keep } = await restoring();
  await keep("weapon", HOOK);
  await keep("fighter", { ...ADA, name: "Bo", wielding: [HOOK] });
  await restore({ weapons: [{ ...HOOK, damage: "3d10" }] }, true);
  assert.equal(page.roster.fighters[1].wielding[0].damage, "3d10");
});

test("a deleted character is not overwritten unasked", async () => {
  const { page, restore, kept } = await restoring();
  await page.carryOutSetUp({ changes: [{ kind: "fighter", identity: "Ada", value: null }] }, page.rosterMark());
  assert.deepEqual(await restore({ fighters: [{ ...ADA, melee: 20 }] }, false), [""]);
  assert.deepEqual([kept(), page.deletedKept()[0][1].value.melee], [[["Ada", 20]], ADA.melee]);
});

test("a twin is replaced once, by the one who has their identity", async () => {
  const { restore, kept } = await restoring();
  const fighters = [
    { ...ADA, name: "Ava", identity: "Ada", melee: 70 },
    { ...ADA, identity: "b", melee: 20 },
  ];
  assert.deepEqual(await restore({ fighters }, true), ["differs", ""]);
  assert.deepEqual(kept().flat(), ["Ada (2)", 20, "Ava", 70]);
});

test("a replacement whose name someone else now has gets a free one", async () => {
  const { restore, keep, kept } = await restoring();
  await keep("fighter", { ...ADA, name: "Ava", identity: "Ada" });
  await keep("fighter", { ...ADA, identity: "b", melee: 20 });
  await restore({ fighters: [ADA] }, true);
  assert.deepEqual(kept().flat(), ["Ada", 20, "Ada (2)", 60]);
});

test("after Keep both, the same backup again is known", async () => {
  const { page, restore } = await restoring();
  const theirs = { ...ADA, melee: 30, wielding: [HOOK] };
  const contents = { fighters: [theirs], weapons: [HOOK], fights: [fightOf("Docks", theirs)] };
  assert.deepEqual(await restore(contents, false), ["differs", "", "differs"]);
  const { arriving } = await page.previewBackup({ "ep2-melee": "backup", format: 2, ...contents });
  assert.deepEqual(
    arriving.map(({ clash }) => clash),
    ["same", "same", "same"],
  );
});

test("a fight that comes without its characters keeps its own version of one who differs here", async () => {
  const { restore, firstIn, edit, kept } = await restoring();
  const fights = [fightOf("Alike", { ...ADA, damage: 5 }), fightOf("Other", { ...ADA, melee: 30 })];
  await restore({ format: 3, fights }, false);
  await edit(80);
  assert.deepEqual([(await firstIn("Alike")).melee, (await firstIn("Other")).melee, kept()], [80, 30, [["Ada", 80]]]);
});

test("Redo brings back the fights that Undo took away", async () => {
  const { tab, page, restore, firstIn } = await restoring();
  const theirs = { ...ADA, melee: 30 };
  await restore({ fighters: [theirs], fights: [fightOf("Docks", theirs), fightOf("New", theirs)] }, true);
  const listed = async () => [(await page.liveFights()).length, (await firstIn("Docks")).melee];
  await tab.undo();
  assert.deepEqual(await listed(), [2, 60]);
  await tab.redo();
  assert.deepEqual(await listed(), [3, 30]);
});

test("a restore keeps the order of the fights", async () => {
  const gm = await gmWith();
  const names = ["Docks", "Airlock", "Pit", "Bridge"];
  const backup = { "ep2-melee": "backup", format: 1, fights: names.map((name) => ({ name, fight: {} })) };
  assert.equal(await gm.restore(JSON.stringify(backup)), 4);
  const listed = (await gm.page.savedFights()).filter(({ head }) => head.deleted !== gm.page.LONG_AGO);
  assert.deepEqual(
    listed.map(({ head }) => head.name),
    names,
  );
});

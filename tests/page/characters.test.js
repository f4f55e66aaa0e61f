// Several fights in a row. Every character is always as the GM left them, and one Undo takes back all that a tap did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gmWith, gmWithTheSample } from "./gm.js";

const BLOCK =
  "Guard\nInitiative: 6 • Fray: 40 • AV: 4/10\nWT: 7 • DUR: 35 • DR: 53\nMaul: 50, DV 2d10\nSkills: Melee 50";

const names = (all) => all.map(({ name }) => name);
const kept = async (gm, name) => (await gm.backUp()).fighters.find((each) => each.name === name);
const newFight = (gm, name) => gm.tap(() => gm.page.inOrder(() => gm.page.newFight(name)));

test("three prepared fights, with shopping between them", async () => {
  const gm = await gmWith();
  await gm.add("Ada", { weapon: "Knife", Durability: 100 });
  await gm.add("Guard", { "Another side": "Enemy" });
  await gm.give("Gas/Smoke Grenade", "Ada");
  await gm.give("Gas/Smoke Grenade", "Ada");
  for (const name of ["Docks", "Airlock"]) {
    await newFight(gm, name);
    const [ada, guard] = gm.page.roster.fighters;
    await gm.tab.take({ do: "join", fighters: [ada] });
    await gm.tap(() => gm.page.addCopy(gm.page.identityOf(guard)));
  }
  await gm.openFight("Fight 1");
  await gm.give("Monofilament Sword", "Ada");
  await gm.more("Ada", "Throw a grenade");
  await gm.submit();
  await gm.harm("Ada", 6);
  await gm.harm("Guard", 99);
  await gm.give("Assault Rifle", "Ada");

  await gm.goOn("Docks");
  assert.equal(gm.health("Guard"), "0/35");
  await gm.harm("Ada", 5);
  await gm.give("Armor Vest (Light)", "Ada");
  await gm.goOn("Airlock");
  await gm.reload();
  assert.equal(gm.health("Ada"), "11/100");
  await gm.tap(() => gm.page.openFighterMenu("Ada"));
  assert.equal(gm.dialog.menu.facts.find(({ label }) => label === "Armor").value, "4/10");
  const ada = await kept(gm, "Ada");
  const carried = [ada.wielding, ada.weapons, ada.ranged].flatMap((each) => each ?? []).sort();
  assert.deepEqual([carried, ada.grenades], [["assault-rifle", "knife", "monofilament-sword"], { "gas-smoke": 1 }]);
  assert.ok(!("damage" in (await kept(gm, "Guard"))));

  await gm.openFight("Fight 1");
  assert.deepEqual([gm.health("Ada"), gm.page.openFight.head.left], ["6/100", true]);
  await gm.goOn();
  assert.equal(gm.health("Ada"), "11/100");
  assert.deepEqual(await kept(gm, "Ada"), ada);
});

test("someone who is pasted into two fights, but not the roster, is one person", async () => {
  const gm = await gmWith();
  for (const name of ["Docks", "Airlock"]) {
    await newFight(gm, name);
    await gm.paste("Killjoy: DUR 40, Melee 55, Fray 50");
    await gm.choose("The roster");
    await gm.submit();
  }
  await gm.harm("Killjoy", 5);
  await gm.goOn("Docks");
  assert.deepEqual([gm.names, gm.health("Killjoy")], [["Killjoy"], "5/40"]);
});

test("a drug wears off between fights only if the GM says so", async () => {
  const gm = await gmWith();
  await gm.add("Ada");
  await gm.give("MRDR", "Ada");
  await gm.goOn();
  assert.deepEqual((await kept(gm, "Ada")).ware, ["mrdr"]);
  await gm.goOn("Worn off");
  assert.ok(!("ware" in (await kept(gm, "Ada"))));
});

test("Redo goes on to the new fight again", async () => {
  const gm = await gmWithTheSample();
  await gm.harm("Ada", 4);
  const hurt = gm.health("Ada");
  await gm.goOn();
  await gm.undo();
  assert.ok(gm.row("Dock guard"));
  await gm.redo();
  await gm.reload();
  assert.deepEqual([gm.row("Dock guard"), gm.health("Ada")], [undefined, hurt]);
});

test("a rename and an import are each undone whole", async () => {
  const gm = await gmWith();
  await gm.add("Berk");
  await gm.edit("Berk", { Name: "Bjorn" });
  await gm.paste(BLOCK);
  await gm.submit();
  await gm.reload();
  assert.deepEqual(gm.names, ["Bjorn", "Guard"]);
  await gm.undo(2);
  assert.deepEqual([gm.names, names(gm.page.roster.fighters)], [["Berk"], ["Berk"]]);
  // What an undone tap added can still be brought back.
  assert.deepEqual(names(gm.page.deletedKept().map(([, { value }]) => value)), ["Guard"]);
});

test("two deleted fighters come back after a restart", async () => {
  const gm = await gmWithTheSample();
  for (const name of ["Ada", "Moth"]) {
    await gm.more(name, "Keep in the roster");
    await gm.yours(name, "Delete");
  }
  await gm.reload();
  assert.deepEqual((await gm.backUp()).fighters, []);
  for (const name of ["Ada", "Moth"]) await gm.bringBack(name);
  assert.deepEqual(names((await gm.backUp()).fighters), ["Ada", "Moth"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { ADA, Phone } from "./phone.js";

/** Reload a fight of three actions, which leave Ada at 0, 3 and 7 damage, after overwriting some records. */
async function reloadedWith(records) {
  const phone = new Phone();
  await (await phone.withFight(3, 4)).page.write(Object.entries(records));
  return phone.openTab();
}

async function setAside({ page }) {
  return (await page.readAll("aside")).map(([, copy]) => copy.records);
}

const BAD_STATES = { missing: undefined, "not an object": "junk", "refused by the engine": { fighters: 7 } };
for (const [how, state] of Object.entries(BAD_STATES)) {
  test(`a state that is ${how} gives way to the one before, and the save is set aside`, async () => {
    const tab = await reloadedWith({ "state/3": state });
    assert.equal(tab.damage, 3);
    assert.match(tab.state.notice.text, /Fight 1 was damaged.*last good state/);
    const [records] = await setAside(tab);
    assert.deepEqual([records["state/3"], records.head.cursor], [state, 3]);
  });
}

test("a damaged head is made again from the states, and keeps its name", async () => {
  const tab = await reloadedWith({ head: { name: "Ambush", cursor: "?" } });
  assert.deepEqual([tab.damage, tab.page.openFight.head.name], [7, "Ambush"]);
  await tab.undo();
  assert.equal(tab.damage, 3);
});

test("a damaged log entry says so, and costs nothing else", async () => {
  const tab = await reloadedWith({ "entry/2": { title: 5 } });
  const damaged = tab.state.log.map((entry) => /damaged/.test(entry.headline));
  assert.deepEqual([tab.damage, damaged], [7, [false, true, false]]);
  assert.deepEqual(await setAside(tab), []);
});

test("a fight from a newer version is left untouched", async () => {
  const head = { format: 99, revision: 5 };
  const tab = await reloadedWith({ head });
  assert.match(tab.state.unopened.title, /newer version/);
  await tab.take({ do: "join", fighters: [ADA] });
  assert.deepEqual(await tab.page.read(["head"]), [head]);
});

test("a damaged roster record is set aside, and the others open", async () => {
  const tab = await reloadedWith({ "fighter/Ada": { format: 1, revision: 1, value: ADA }, "fighter/Bo": "junk" });
  assert.deepEqual(tab.page.roster.fighters, [ADA]);
  assert.deepEqual(await setAside(tab), [{ "fighter/Bo": "junk" }]);
});

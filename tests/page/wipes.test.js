import assert from "node:assert/strict";
import { test } from "node:test";
import { promisifyRequest } from "idb-keyval";
import { ADA, Phone } from "./phone.js";

async function wipe({ indexedDB }) {
  for (const { name } of await indexedDB.databases()) await promisifyRequest(indexedDB.deleteDatabase(name));
}

/** The first wait is for the work that a write-back puts in the queue. */
const mended = (tab) => tab.settle().then(() => tab.settle());
const look = (tab) => tab.page.read(["open"]).then(() => mended(tab));
const note = (tab, key, revision, was = 0) =>
  tab.page.write([[key, revision ? { revision } : undefined]], [[key, was]]);

test("a connection that has died in silence is opened again, and nothing stays unsaved", async ({ mock }) => {
  const phone = new Phone();
  const tab = await phone.withFight();
  const { mock: transactions } = mock.method(IDBDatabase.prototype, "transaction");
  for (const amount of [1, 2, 4]) {
    await tab.page.read(["open"]);
    transactions.calls.at(-1).this.close();
    await tab.harm(amount);
    assert.equal(tab.state.saveFailure, "");
  }
  transactions.calls.at(-1).this.close();
  assert.deepEqual(await tab.numbers("entry"), [1, 2, 3, 4]);
  assert.equal((await phone.openTab()).damage, 7);
});

test("a tap after a wipe counts, and the fight, its log and its undo are saved again", async () => {
  const phone = new Phone();
  const tab = await phone.withFight(1, 2);
  await note(tab, "any/kind", 5);
  await wipe(phone);
  await tab.harm(4);
  await mended(tab);
  assert.match(tab.state.notice.text, /erased .* saved again\.$/);
  const reloaded = await phone.openTab();
  assert.deepEqual([reloaded.damage, reloaded.state.log.length, reloaded.state.notice], [7, 4, null]);
  assert.deepEqual(await reloaded.page.read(["any/kind"]), [{ revision: 5 }]);
  for (const damage of [3, 1, 0]) {
    await reloaded.undo();
    assert.equal(reloaded.damage, damage);
  }
});

test("a page that has only read saves every fight again, and says how much history is lost", async () => {
  const phone = new Phone();
  const first = await phone.withFight(...Array(59).fill(1));
  const prepared = await first.addFight({ name: "Docks", fight: { fighters: [ADA] }, log: [] });
  const tab = await phone.openTab();
  tab.page.update({ engine: "ready" });
  await tab.page.savedFights();
  await look(tab);
  await wipe(phone);
  await look(tab);
  assert.match(tab.state.notice.text, /Lost: 10 log entries and 59 undo steps of Fight 1\.$/);
  const reloaded = await phone.openTab();
  await reloaded.undo();
  assert.deepEqual([reloaded.damage, reloaded.page.canTravel(-1)], [58, false]);
  await reloaded.page.switchTo(prepared);
  assert.deepEqual([reloaded.damage, reloaded.state.notice], [0, null]);
});

test("a fight of which the page knows only the name is called lost, and is not left damaged", async () => {
  const phone = new Phone();
  const tab = await phone.withFight();
  await (await phone.openTab()).addFight({ name: "Docks", fight: { fighters: [ADA] }, log: [] });
  await tab.page.savedFights();
  await wipe(phone);
  await look(tab);
  assert.match(tab.state.notice.text, /Lost: all of Docks\.$/);
  assert.equal((await tab.page.savedFights()).length, 1);
});

test("what another tab has deleted is not taken for a wipe, and does not come back after one", async () => {
  const phone = new Phone();
  const [tab, other] = [await phone.openTab(), await phone.openTab()];
  await note(tab, "note/a", 5);
  await note(other, "note/a", 0, 5);
  await assert.rejects(note(tab, "note/a", 6, 5), tab.page.ChangedElsewhere);
  assert.deepEqual([await tab.page.readAll("note"), tab.state.notice], [[], null]);
  await note(tab, "note/b", 7);
  await wipe(phone);
  assert.deepEqual(await tab.page.readAll("note"), [["note/b", { revision: 7 }]]);
});

test("of two tabs that outlast a wipe, the later copy wins, whichever is written back first", async () => {
  for (const staleFirst of [true, false]) {
    const phone = new Phone();
    const stale = await phone.withFight(1);
    const fresh = await phone.openTab();
    await fresh.harm(2);
    await wipe(phone);
    for (const tab of staleFirst ? [stale, fresh] : [fresh, stale]) await look(tab);
    await stale.harm(40);
    assert.match(stale.state.toast.text, /changed in another tab/);
    assert.deepEqual([stale.damage, (await phone.openTab()).damage], [3, 3]);
  }
});

test("a fight begun in a new tab after a wipe is not overwritten, and nor is the old one dropped", async () => {
  const phone = new Phone();
  const tab = await phone.withFight(1);
  await wipe(phone);
  await phone.withFight(20);
  await tab.harm(2);
  assert.match(tab.state.saveFailure, /storage was erased.*Download a backup/);
  assert.deepEqual([tab.damage, await tab.numbers("entry"), (await phone.openTab()).damage], [3, [1, 2, 3], 20]);
});

test("undo after a wipe does not go back to states that another tab had replaced", async () => {
  const phone = new Phone();
  const tab = await phone.withFight(1, 1);
  const other = await phone.openTab();
  await other.undo();
  await other.undo();
  for (const amount of [10, 10]) await other.harm(amount);
  await tab.harm(1);
  await wipe(phone);
  await look(tab);
  await tab.undo();
  assert.equal(tab.damage, 10);
});

test("a write-back that finds storage full goes out once there is room", async ({ mock }) => {
  const phone = new Phone();
  const tab = await phone.withFight(1);
  await wipe(phone);
  const full = mock.method(IDBObjectStore.prototype, "put", () => {
    throw new DOMException("No room", "QuotaExceededError");
  });
  await tab.harm(2);
  assert.match(tab.state.saveFailure, /storage is full/);
  full.mock.restore();
  await tab.harm(4);
  const reloaded = await phone.openTab();
  assert.deepEqual([reloaded.damage, reloaded.state.log.length], [7, 4]);
});

test("after 2,000 actions the page holds 8 MB: the latest of each series, and all of a short one", async () => {
  const phone = new Phone();
  const { page } = await phone.openTab();
  await page.write(Object.entries({ place: { revision: 1 }, "short/1": "kept" }));
  const text = "x".repeat(10_000);
  for (let at = 1; at <= 2000; at++) await page.write(["long", "wide"].map((kind) => [`${kind}/${at}`, text]));
  await wipe(phone);
  assert.deepEqual(await page.read(["short/1", "long/2000", "wide/2000", "long/1"]), ["kept", text, text, undefined]);
  assert.equal((await page.readAll("long")).length + (await page.readAll("wide")).length, 799);
});

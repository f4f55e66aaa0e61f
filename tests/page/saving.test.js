import assert from "node:assert/strict";
import { test } from "node:test";
import { ADA, Phone } from "./phone.js";

/** Until the mock is restored, storage refuses every write. */
const fillStorage = ({ mock }) =>
  mock.method(IDBObjectStore.prototype, "put", () => {
    throw new DOMException("No room", "QuotaExceededError");
  }).mock;

test("a tab that another has overtaken writes nothing, and catches up", async () => {
  const phone = new Phone();
  const first = await phone.withFight();
  const second = await phone.openTab();
  await first.harm(3);
  await second.harm(40);
  assert.match(second.state.toast.text, /changed in another tab/);
  assert.equal(second.damage, 3);
  await second.harm(4);
  assert.equal((await phone.openTab()).damage, 7);
});

test("one stale guard stops the whole write", async () => {
  const { page } = await new Phone().openTab();
  await page.write([["a", { revision: 2 }]]);
  const records = Object.entries({ a: { revision: 3 }, b: { revision: 3 } });
  await assert.rejects(page.write(records, Object.entries({ b: 0, a: 1 })), page.ChangedElsewhere);
  assert.deepEqual(await page.read(["a", "b"]), [{ revision: 2 }, undefined]);
});

test("a roster fighter is not replaced by a tab that has not seen their change", async () => {
  const phone = new Phone();
  const change = ({ page }, melee) =>
    page.carryOutSetUp(
      { changes: [{ kind: "fighter", identity: "Ada", value: { ...ADA, melee } }] },
      page.rosterMark(),
    );
  const first = await phone.openTab();
  await change(first, 60);
  const second = await phone.openTab();
  await change(first, 70);
  await assert.rejects(change(second, 10), second.page.ChangedElsewhere);
  assert.equal(second.page.twinOf("fighter", ADA).melee, 70);
});

test("while storage is full the fight goes on, and it is all saved once there is room", async (context) => {
  const phone = new Phone();
  const tab = await phone.withFight();
  const full = fillStorage(context);
  for (const amount of [1, 2, 4]) await tab.harm(amount);
  await tab.undo();
  await tab.undo();
  assert.match(tab.state.saveFailure, /storage is full/);
  assert.deepEqual([tab.damage, (await phone.openTab()).damage], [1, 0]);
  full.restore();
  await tab.redo();
  assert.equal(tab.state.saveFailure, "");
  const reloaded = await phone.openTab();
  await reloaded.redo();
  assert.equal(reloaded.damage, 7);
});

test("unsaved work neither overwrites another tab's nor is dropped", async (context) => {
  const phone = new Phone();
  const first = await phone.withFight();
  const full = fillStorage(context);
  await first.harm(1);
  full.restore();
  await (await phone.openTab()).harm(20);
  await first.harm(2);
  assert.match(first.state.saveFailure, /changed elsewhere/);
  assert.deepEqual([first.damage, (await phone.openTab()).damage], [3, 20]);
});

/** Until the mock is restored, each write goes to `fail`, with its object store and the real `put`. */
function failWrites({ mock }, fail) {
  const { put } = IDBObjectStore.prototype;
  return mock.method(IDBObjectStore.prototype, "put", function (value, key) {
    return fail(this, () => put.call(this, value, key));
  }).mock;
}

// The public API cannot make a request fail with a chosen error, so these two reach into fake-indexeddb.
const asTheRequests = (error) => (objects) =>
  objects.transaction._execRequestAsync({
    source: objects,
    operation() {
      throw error;
    },
  });
const asTheTransactions = (name) => (objects, put) =>
  put().addEventListener("success", () => objects.transaction.error || objects.transaction._abort(name));

const FAILURES = {
  "a request that finds no room": [asTheRequests(new DOMException("", "QuotaExceededError")), "storage is full"],
  "a transaction that finds no room": [asTheTransactions("QuotaExceededError"), "storage is full"],
  "a request that fails": [asTheRequests(new DOMException("Disk I/O error.", "UnknownError")), "Disk I/O error"],
  "a transaction that is dropped with no reason": [
    (objects, put) => put().addEventListener("success", () => objects.transaction._abort(null)),
    "storage broke off, and gave no reason",
  ],
};

for (const [name, [fail, cause]] of Object.entries(FAILURES)) {
  test(`${name} is reported by its cause, and nothing is lost`, async (context) => {
    const phone = new Phone();
    const tab = await phone.withFight();
    const failing = failWrites(context, fail);
    const opened = context.mock.method(phone.indexedDB, "open").mock;
    await tab.harm(3);
    assert.equal(tab.state.saveFailure, `${cause}. Keep the page open.`);
    // A new connection cannot help a full store.
    assert.equal(opened.callCount() === 0, cause === "storage is full");
    failing.restore();
    await tab.harm(4);
    assert.deepEqual([tab.state.saveFailure, (await phone.openTab()).damage], ["", 7]);
  });
}

test("a read that falls with its transaction is reported by the transaction's cause", async (context) => {
  const { page, state } = await new Phone().withFight();
  const { get } = IDBObjectStore.prototype;
  context.mock.method(IDBObjectStore.prototype, "get", function (key) {
    const request = get.call(this, key);
    if (key === "a") this.transaction._abort("QuotaExceededError");
    return request;
  });
  await page.read(["a"]);
  assert.match(state.saveFailure, /^storage is full/);
});

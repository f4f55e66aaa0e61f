// A GM who works the page's menus and forms by their labels, as the one in tests/browser/gm.py does by touch.

import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { Phone } from "./phone.js";

/** The last whose label is `name`, with or without more words after it. */
function labelled(all, name) {
  const found = all.findLast(({ label }) => `${label} `.startsWith(`${name} `));
  assert.ok(found, `${name} is not among: ${all.map(({ label }) => label).join(", ")}`);
  assert.ok(!found.refusal, found.refusal);
  return found;
}

const controlsIn = ({ controls = [] }) => controls.flatMap((each) => [each, ...controlsIn(each)]);

/** A GM who has opened the page, on a phone that holds these records. */
export async function gmWith(records = {}) {
  const gm = new GM();
  await gm.phone.plant(records);
  await gm.reload();
  return gm;
}

export async function gmWithTheSample() {
  const gm = await gmWith();
  await gm.tap(() => gm.page.inOrder(gm.page.startSample));
  return gm;
}

/** Each method that acts settles once the page has answered. An error in a dialog fails the test. */
class GM {
  phone = new Phone();

  async reload() {
    this.tab = await this.phone.openTab();
    this.page = this.tab.page;
    this.state = this.tab.state;
    // A backup that is made before the engine is up shows the characters as each fight last saved them.
    this.page.update({ engine: "ready" });
  }

  async tap(run) {
    run();
    // A tap's work may queue more.
    while (this.page.isBusy()) await this.tab.settle().then(setImmediate);
    assert.ok(!this.dialog?.error, this.dialog?.error);
  }

  get dialog() {
    return this.state.dialogs.at(-1);
  }

  get controls() {
    return this.dialog.form.sections.flatMap(controlsIn);
  }

  /** Tap items of the open menu, or chips of the open form. */
  async choose(...names) {
    for (const name of names) {
      const { dialog, page } = this;
      const items = dialog.menu?.groups.flatMap((group) => group.items);
      const chips = () => this.controls.flatMap(({ kind, options = [] }) => (kind === "picker" ? [] : options));
      await this.tap(() =>
        items ? page.follow(labelled(items, name)) : page.edit(dialog, labelled(chips(), name).edits),
      );
    }
  }

  async fill(fields) {
    for (const [label, value] of Object.entries(fields)) {
      const { path } = this.controls.find((each) => each.label === label && each.path);
      await this.tap(() => this.page.edit(this.dialog, [[path, String(value)]]));
    }
  }

  /** Choose from a list that opens with a search. */
  lookUp(label, name) {
    return this.tap(() => this.page.edit(this.dialog, labelled(labelled(this.controls, label).options, name).edits));
  }

  /** Tap the open form's main button, and close any result. */
  async submit() {
    assert.deepEqual(this.dialog.form.errors, []);
    await this.tap(() => this.page.submit(this.dialog, "own"));
    assert.deepEqual(
      this.state.dialogs.filter(({ kind }) => kind !== "result"),
      [],
    );
    this.page.update({ dialogs: [] });
  }

  async menu(item) {
    await this.tap(this.page.openMainMenu);
    await this.choose(item);
  }

  async more(name, item) {
    await this.tap(() => this.page.openFighterMenu(name));
    await this.choose(item);
  }

  /** Tap one of the roster's own fighters, and an item of their menu. */
  async yours(name, item) {
    const row = await this.listing(name);
    await this.tap(() => this.page.follow(row));
    await this.choose(item);
  }

  async edit(name, fields) {
    await this.yours(name, "Edit");
    await this.fill(fields);
    await this.submit();
  }

  /** Tap a row of the Deleted shelf, and Bring back. */
  async bringBack(name) {
    const deleted = this.page.deletedKept().find(([, { value }]) => value.name === name);
    await this.tap(() => this.page.openDeletedKeptMenu(...deleted));
    await this.choose("Bring back");
  }

  async give(gear, name) {
    const book = await this.page.askEngine("book", {});
    await this.tap(() => this.page.follow(book.gear.find(({ label }) => label === gear)));
    await this.choose(name);
  }

  async add(name, { weapon, ...fields } = {}) {
    await this.tap(() => this.page.openForm({ do: "edit" }));
    await this.fill({ Name: name, Melee: 60, Fray: 50, Durability: 35, ...fields });
    if (weapon) await this.lookUp("Add a weapon", weapon);
    await this.choose("Either way");
    await this.submit();
  }

  async harm(name, amount) {
    await this.more(name, "Harm");
    await this.fill({ Damage: amount });
    await this.submit();
  }

  async goOn(...choices) {
    await this.menu("Next fight");
    await this.choose(...choices);
    await this.submit();
  }

  async openFight(name) {
    const { id } = (await this.page.liveFights()).find(({ head }) => head.name === name);
    await this.tap(() => this.page.goToFight(id));
  }

  async undo(times = 1) {
    for (let taps = 0; taps < times; taps++) await this.tap(this.page.arrow(-1).run);
  }

  redo() {
    return this.tap(this.page.arrow(1).run);
  }

  /** Paste into the import box, which leads to a preview. */
  async paste(text) {
    await this.tap(this.page.openImport);
    await this.tap(() => this.page.importText(this.dialog, text));
  }

  /** Import a backup, and return how many things its preview offered. */
  async restore(text) {
    await this.paste(text);
    const offered = this.dialog.arriving.filter(this.page.isWanted).length;
    await this.tap(() => this.page.restore(this.dialog));
    return offered;
  }

  /** The JSON in the file that `tap` hands over. */
  async download(tap) {
    const [file] = await Promise.all([new Promise((resolve) => (this.phone.onShared = resolve)), tap()]);
    return JSON.parse(await file.text());
  }

  backUp() {
    return this.download(() => this.menu("Back up"));
  }

  /** A row of the roster's own shelf. */
  async listing(name) {
    const { fighters, weapons } = this.page.roster;
    const rows = await this.page.askEngine("roster", { roster: { fighters, weapons } });
    return labelled([...rows.fighters, ...rows.weapons], name);
  }

  /** What the page would show as alerts. */
  get alerts() {
    const { notice, saveFailure, failure, unopened } = this.state;
    return [notice?.text, saveFailure, failure?.title, unopened?.title].filter(Boolean);
  }

  /** Who is in the list. */
  get names() {
    return this.state.view.rows.map(({ name }) => name);
  }

  row(name) {
    return this.state.view.rows.find((row) => row.name === name);
  }

  /** Damage and Durability, as the list shows them. */
  health(name) {
    const { damage, durability } = this.row(name);
    return `${damage}/${durability}`;
  }
}

// Seeded random campaigns, against a plain model in which nothing is gained, lost or healed unless a tap said so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Phone } from "./phone.js";

const SEEDS = Number(process.env.EP2_SEEDS ?? 6);
const TAPS = 70;
const NAMES = ["Ada", "Berk", "Cleo"];
const WEAPONS = ["knife", "club", "monofilament-sword"];
const SMOKE = "gas-smoke";
// Nobody is ever wounded, so no dice decide what happens to them.
const BODY = { durability: 5000, melee: 50, fray: 40, side: "Team", grenades: { [SMOKE]: 2 } };

/** Park and Miller's generator. */
function randomFrom(seed) {
  let last = seed * 48271;
  return (items) => {
    last = (last * 48271) % 2147483647;
    return items[last % items.length];
  };
}

/** What the model knows of a fighter. */
function figures({ melee, damage = 0, grenades = {}, wielding = [], weapons = [] }) {
  return { melee, damage, grenades: grenades[SMOKE] ?? 0, weapons: [...wielding, ...weapons].sort().join() };
}

class Campaign {
  /** Each character's figures, by name. */
  people = new Map();
  /** By id: `seats` has a character's name for each of them, and figures for each fighter of the fight's own. */
  fights = new Map();

  constructor(seed) {
    this.pick = randomFrom(seed);
    this.phone = new Phone();
  }

  get page() {
    return this.tab.page;
  }

  get fight() {
    const { id } = this.page.openFight;
    if (!this.fights.has(id)) this.fights.set(id, { seats: new Map(), done: [], undone: [] });
    return this.fights.get(id);
  }

  async start() {
    this.tab = await this.phone.openTab();
    for (const name of [...NAMES, "Guard"]) {
      const fighter = { ...BODY, name, side: name === "Guard" ? "Enemy" : "Team" };
      await this.tab.submit({ do: "edit", fighter, joins: false, dice_chosen: true });
      this.people.set(name, figures(fighter));
    }
    await this.prepare();
  }

  identity(name) {
    return [...this.page.roster.fighters, ...this.page.roster.deleted].find((each) => each.name === name).identity;
  }

  kept(names = NAMES) {
    return names.filter((name) => this.page.roster.fighters.some((each) => each.name === name));
  }

  /** Those who can be played in the open fight. */
  playing() {
    return this.fight.record ? [] : [...this.fight.seats.keys()];
  }

  figuresOf(name, fight = this.fight) {
    return fight.seats.get(name)?.melee ? fight.seats.get(name) : this.people.get(name);
  }

  /** One figure is changed. If they are in the open fight, its arrows take that back and forth. */
  changes(name, key, change, inRoster = false) {
    const of = this.playing().includes(name) ? this.figuresOf(name) : this.people.get(name);
    const [was, now] = [of[key], change(of[key])];
    of[key] = now;
    let isTakenBack = false;
    const undo = () => {
      isTakenBack = of[key] === now;
      if (isTakenBack) of[key] = was;
    };
    const redo = () => {
      if ((isTakenBack || inRoster) && of[key] === was) of[key] = now;
    };
    if (this.playing().includes(name) && was !== now) this.acted(undo, redo);
  }

  acted(undo, redo) {
    this.fight.done.push({ undo, redo });
    this.fight.undone = [];
  }

  async edit() {
    const [name, melee] = [this.pick(this.kept()), this.pick([30, 55, 70, 85])];
    if (!name) return;
    const { draft } = await this.page.setUpForm({ do: "edit", kept: this.identity(name) });
    await this.tab.submit({ ...draft, fighter: { ...draft.fighter, melee } });
    this.changes(name, "melee", () => melee, true);
  }

  async give() {
    const [name, id] = [this.pick([...this.kept(), ...this.playing()]), this.pick([...WEAPONS, SMOKE])];
    if (!name) return;
    await this.tab.choose({ gear: id === SMOKE ? "grenade" : "weapon", id }, name);
    if (id === SMOKE) this.changes(name, "grenades", (count) => count + 1);
    else this.changes(name, "weapons", (had) => [...had.split(",").filter(Boolean), id].sort().join());
  }

  async throw() {
    const by = this.pick(this.playing().filter((name) => this.figuresOf(name).grenades));
    if (!by) return;
    await this.tab.take({ do: "blast", by, grenade: SMOKE, targets: [by] });
    this.changes(by, "grenades", (count) => count - 1);
  }

  async wound() {
    const [name, damage] = [this.pick(this.playing()), this.pick([1, 4, 9])];
    if (!name) return;
    await this.tab.take({ do: "harm", targets: [name], damage });
    this.changes(name, "damage", (had) => had + damage);
  }

  async heal() {
    const name = this.pick(this.kept().filter((each) => this.people.get(each).damage));
    if (!name) return;
    await this.tab.choose({ kept: this.identity(name) }, "Heal");
    this.changes(name, "damage", () => 0, true);
  }

  async add() {
    const name = this.pick(this.kept([...NAMES, "Guard"]).filter((each) => !this.fight.seats.has(each)));
    if (!name || this.fight.record) return;
    await this.tab.choose({ kept: this.identity(name) }, "Add to the fight");
    const [{ seats }, seat] = [this.fight, name === "Guard" ? { ...this.people.get(name) } : name];
    seats.set(name, seat);
    this.acted(
      () => seats.delete(name),
      () => seats.set(name, seat),
    );
  }

  async prepare() {
    await this.page.newFight(`Fight ${this.fights.size + 1}`);
    for (let count = 0; count < 3; count++) await this.add();
  }

  async open() {
    await this.page.switchTo(this.pick([...this.fights.keys()]));
  }

  async takeUp() {
    if (!this.fight.record) return;
    await this.page.takeUpAgain();
    this.fight.record = undefined;
  }

  present(fight) {
    return Object.fromEntries([...fight.seats.keys()].map((name) => [name, { ...this.figuresOf(name, fight) }]));
  }

  async nextFight() {
    const from = this.fight;
    const along = NAMES.filter((name) => from.seats.has(name));
    const [into] = this.pick([[], ...(await this.page.preparedFights())]);
    const healed = this.pick([undefined, undefined, true]);
    await this.tab.submit({ do: "next-fight", name: `After ${this.fights.size}`, into, along, healed });
    if (this.pick([true, false, false])) return this.tab.undo();
    from.record ??= this.present(from);
    for (const name of along) {
      this.fight.seats.set(name, name);
      if (healed) this.people.get(name).damage = 0;
    }
    // Undoing it later, from further on, is the business of taps.test.js.
    Object.assign(this.fight, { done: [], undone: [] });
  }

  async lineUp() {
    const [name, tried] = [this.pick(this.kept()), this.pick([true, undefined])];
    if (!name) return;
    const pick = { side: "Team", kept: this.identity(name), count: 1, weapon: "club", melee: "99" };
    const picks = [pick, { side: "Enemy", kept: this.identity("Guard"), count: 1 }];
    const stand_ins = { [pick.kept]: tried };
    const { prepared } = await this.page.setUpForm({ do: "make-fight", line_up: { picks }, stand_ins });
    const standIn = [`${name} (what-if)`, { melee: 99, damage: 0, grenades: 0, weapons: "club" }];
    const seats = new Map([tried ? standIn : [name, name], ["Guard", { ...this.people.get("Guard") }]]);
    this.fights.set(await this.tab.addFight({ ...prepared, log: [] }), { seats, done: [], undone: [] });
  }

  /** A link to someone as they are is known, and changes nothing. */
  async share() {
    const name = this.pick(this.kept());
    if (!name) return;
    const { share } = await this.tab.item({ kept: this.identity(name) }, "Share");
    const { fragment } = await this.page.askEngine("link", { fighter: share });
    const { draft } = await this.page.askEngine("import", { text: fragment });
    const { errors } = await this.page.setUpForm({ ...draft, joins: false });
    assert.match(errors[0].message, /already here/);
  }

  async delete() {
    const name = this.pick(NAMES);
    const [gone] = this.page.deletedKept().filter(([, { value }]) => value.name === name);
    await (gone ? this.page.bringBack(...gone) : this.tab.choose({ kept: this.identity(name) }, "Delete"));
    if (this.pick([true, false])) this.tab.state.toast.action.run();
  }

  async undo() {
    const last = !this.fight.record && this.fight.done.pop();
    if (!last) return;
    await this.tab.undo();
    last.undo();
    this.fight.undone.push(last);
  }

  async redo() {
    const next = !this.fight.record && this.fight.undone.pop();
    if (!next) return;
    await this.tab.redo();
    next.redo();
    this.fight.done.push(next);
  }

  async reload() {
    this.tab = await this.phone.openTab();
  }

  async check(story) {
    await this.tab.settle();
    const byName = (fighters = []) => Object.fromEntries(fighters.map((each) => [each.name, figures(each)]));
    const { roster, openFight } = this.page;
    assert.deepEqual(byName([...roster.fighters, ...roster.deleted]), Object.fromEntries(this.people), story);
    assert.deepEqual(byName(openFight.now.fighters), this.fight.record ?? this.present(this.fight), story);
    for (const [id, fight] of this.fights) {
      const { fighters } = await this.tab.presentOf(id);
      assert.deepEqual(byName(fighters), fight.record ?? this.present(fight), story);
    }
  }
}

const WEIGHTED = [
  ..."edit give give throw wound wound wound heal add prepare open open open takeUp".split(" "),
  ..."nextFight nextFight lineUp share delete undo undo undo undo redo redo reload".split(" "),
];

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`campaign ${seed} keeps every character as the taps left them`, async () => {
    const campaign = new Campaign(seed);
    await campaign.start();
    const story = [];
    for (let count = 0; count < TAPS; count++) {
      story.push(campaign.pick(WEIGHTED));
      await campaign[story.at(-1)]();
      await campaign.check(story.join(" "));
    }
  });
}

// A phone for tests: one IndexedDB, and tabs that each run their own copy of the page's modules, without any painting.
// The engine is the real one, in native Python.

import "fake-indexeddb/auto";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { buildSync } from "esbuild";
import { IDBFactory } from "fake-indexeddb";

const MODULES = [
  ...["base/state", "base/queue", "storage/database", "storage/fights", "storage/asides", "engine/client"],
  ...[
    "fight/timeline",
    "fight/characters",
    "fight/library",
    "fight/play",
    "fight/undo",
    "fight/taps",
    "storage/roster",
    "roster/roster",
    "roster/set-up",
    "roster/backups",
    "roster/importing",
    "ui/menus",
    "ui/fight-menus",
    "ui/forms",
    "boot/start",
  ],
];
const contents = MODULES.map((name) => `export * from "./web/js/${name}.js";`).join("\n");
const [bundle] = buildSync({
  stdin: { contents, resolveDir: "." },
  bundle: true,
  globalName: "page",
  write: false,
}).outputFiles;

const python = spawn(process.env.EP2_PYTHON ?? ".venv/bin/python", ["-m", "tests.page.engine"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
const facts = JSON.parse((await replies.next()).value);
after(() => python.stdin.end());

function startWorker() {
  const port = {
    async postMessage({ id, request }) {
      python.stdin.write(`${request}\n`);
      const { value: answer } = await replies.next();
      port.onmessage({ data: { kind: "answer", id, answer } });
    },
  };
  return { port, crashed: new Promise(() => {}) };
}

export const ADA = { name: "Ada", melee: 60, fray: 50, durability: 1000 };

export class Phone {
  indexedDB = new IDBFactory();
  /** Takes each file that the page hands to the share sheet. */
  onShared = () => {};

  /** Put records in storage, as an earlier version of the page left them. */
  plant(records) {
    return new Promise((resolve, reject) => {
      const open = this.indexedDB.open("ep2-melee:/melee/");
      open.onupgradeneeded = () => {
        const store = open.result.createObjectStore("fight");
        for (const [key, value] of Object.entries(records)) store.put(value, key);
      };
      open.onsuccess = () => resolve(open.result.close());
      open.onerror = () => reject(open.error);
    });
  }

  /** Open the page, as a new tab or a reload does. */
  async openTab() {
    const globals = {
      indexedDB: this.indexedDB,
      document: {
        getElementById: () => ({ textContent: JSON.stringify({ version: "test", readers: {}, ...facts }) }),
        addEventListener() {},
      },
      addEventListener() {},
      matchMedia: () => ({ matches: true }),
      navigator: { canShare: () => true, share: async ({ files }) => this.onShared(files[0]) },
      location: new URL("https://example.test/melee/"),
      launch: { obstacle: "", startWorker, ourServiceWorker: () => null },
      // Toasts and watchdogs must not keep Node waiting.
      setTimeout: (...all) => setTimeout(...all).unref(),
      setInterval: (...all) => setInterval(...all).unref(),
    };
    const page = new Function(...Object.keys(globals), `${bundle.text}; return page;`)(...Object.values(globals));
    const tab = new Tab(page);
    page.startEngine();
    page.openSaves();
    await tab.settle();
    return tab;
  }

  /** A tab with Ada in its fight, and one action for each amount of harm to her. */
  async withFight(...harms) {
    const tab = await this.openTab();
    await tab.take({ do: "join", fighters: [ADA] });
    for (const amount of harms) await tab.harm(amount);
    return tab;
  }
}

class Tab {
  constructor(page) {
    this.page = page;
    this.state = page.state;
  }

  settle() {
    return new Promise((done) => this.page.inOrder(done));
  }

  take(step) {
    this.page.update({ dialogs: [] });
    this.page.take(step);
    return this.settle();
  }

  /** Save another fight, and return its id. */
  async addFight(file) {
    return (await this.page.carryOutTap({ adding: [file] })).fights[0].id;
  }

  /** A fight as it stands. */
  async presentOf(id) {
    return this.page.presentOf({ id, head: await this.page.headOf(id) });
  }

  /** Submit a set-up form. */
  async submit(draft) {
    const form = await this.page.setUpForm(draft);
    if (form.errors.length) throw new Error(form.errors[0].message);
    await this.page.carryOutSetUp(form, this.page.rosterMark());
    await this.settle();
  }

  /** An item of a menu of the Roster tab. */
  async item(about, label) {
    const { askEngine, fightInPlay, roster } = this.page;
    const { groups } = await askEngine("roster-menu", { fight: fightInPlay(), roster, about });
    return groups.flatMap(({ items }) => items).find((each) => each.label === label);
  }

  async choose(about, label) {
    this.page.update({ dialogs: [{ kind: "menu", mark: this.page.rosterMark() }] });
    this.page.follow(await this.item(about, label));
    await this.settle();
  }

  harm(amount) {
    return this.take({ do: "harm", targets: ["Ada"], damage: amount });
  }

  undo() {
    this.page.undoOrRedo(-1);
    return this.settle();
  }

  redo() {
    this.page.undoOrRedo(1);
    return this.settle();
  }

  /** Tap an arrow of the top bar, which may reach beyond the open fight's own history. */
  arrow(steps) {
    this.page.arrow(steps).run();
    return this.settle();
  }

  /** Ada's damage, as the list shows it. */
  get damage() {
    return this.state.view.rows[0].damage;
  }

  /** The numbers of the first fight's stored records of one kind. */
  async numbers(kind) {
    return (await this.page.readAll(kind)).map(([key]) => Number(key.split("/")[1])).sort((a, b) => a - b);
  }
}

// Keeps the Roster tab's lists in step with what is saved, while it is on show.

import { inOrder } from "../base/queue.js";
import { onChange, state, update } from "../base/state.js";
import { askEngine } from "../engine/client.js";
import { characterOf } from "../fight/characters.js";
import { openFight } from "../fight/timeline.js";
import { asides } from "../storage/asides.js";
import { LONG_AGO, savedFights, stateAt } from "../storage/fights.js";
import { fightersOf } from "../storage/records.js";
import { identityOf, roster } from "../storage/roster.js";
import { deletedKept, setKeptAside } from "./roster.js";

/** @import { Kind, SavedFight, Shelves } from "../types" */

/** @param {Partial<Shelves>} changes */
export const showShelves = (changes) => update({ shelves: { ...state.shelves, ...changes } });

async function listRoster() {
  const asked = roster;
  const own = await askEngine("roster", { roster: { fighters: asked.fighters, weapons: asked.weapons } });
  const fighters = asked.fighters.flatMap((value, index) =>
    own.fighters.slice(index, index + 1).map((row) => ({ ...row, value })),
  );
  showShelves({ own: { ...own, fighters, deleted: deletedKept() } });
  for (const kind of /** @type {Kind[]} */ (["fighter", "weapon"])) {
    for (const [index, value] of asked[`${kind}s`].entries()) {
      const fault = own[`${kind}s`][index]?.fault;
      if (fault) await setKeptAside(`${kind}/${identityOf(value)}`, fault);
    }
  }
}

async function listFights() {
  /** @param {SavedFight} saved */
  const withFighters = async (saved) => {
    const fighters = fightersOf(await stateAt(saved.id, saved.head.cursor).catch(() => ({})));
    return { ...saved, fighters: fighters.map((it) => String((saved.head.left ? it : (characterOf(it) ?? it)).name)) };
  };
  const listed = (await savedFights()).filter(({ head }) => head.deleted !== LONG_AGO);
  showShelves({ fights: await Promise.all(listed.map(withFighters)), asides: await asides() });
}

async function listBook() {
  showShelves({ book: await askEngine("book", {}) });
}

/**
 * Run `list` whenever it is wanted and what it depends on has changed.
 * @param {() => boolean} wanted
 * @param {() => unknown[]} sources
 * @param {() => Promise<void>} list
 */
function keepListed(wanted, sources, list) {
  /** @type {unknown[] | undefined} */
  let listed;
  onChange(() => {
    if (state.tab !== "roster" || !state.opened || !wanted()) return;
    const now = sources();
    if (listed?.every((each, index) => each === now[index])) return;
    listed = now;
    inOrder(list);
  });
}

export function startShelves() {
  /** @param {string[]} shelves */
  const showing = (...shelves) => shelves.includes(state.shelves.shelf) || Boolean(state.shelves.query);
  keepListed(
    () => showing("own"),
    () => [roster],
    listRoster,
  );
  keepListed(
    () => showing("fights"),
    () => [openFight.head, state.fightsChanged, state.notice],
    listFights,
  );
  keepListed(
    () => showing("threats", "morphs", "gear"),
    () => [],
    listBook,
  );
}

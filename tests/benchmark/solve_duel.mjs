// Value iteration over the duel that best_reply.py writes to stdin. It knows no rule but that damage adds up to a
// knockout. It is JavaScript because a duel has millions of states, which is too many for plain Python.
import { readFileSync } from "node:fs";

const SETTLED = 1e-7;
const UNDECIDED = 0.5;
// States that are met less often than this are left out of the account.
const RARE = 1e-7;
const { durability, moments, results, leads, followed } = JSON.parse(readFileSync(0, "utf8"));

/** Each pair of damages, from the lowest. A go leads to a later pair, or else stays in its own. */
const layers = Array.from({ length: durability ** 2 }, (_, at) => [Math.floor(at / durability), at % durability]);

/** A position's goes, each with the places in the table of values that it leads to, counted from its own layer. */
function linked({ moment, next }, width) {
  const { ours, least, goes, policies } = moments[moment];
  const stride = ours ? width : width * durability;
  const choices = goes.map(([go, result]) => {
    const [knockout, others] = results[result];
    const [stays, hurts] = [others.filter(([, blow]) => !blow), others.filter(([, blow]) => blow)];
    return {
      go,
      knockout,
      stayAt: Int32Array.from(stays, ([bodies]) => next[bodies]),
      stayChance: Float64Array.from(stays, (each) => each[2]),
      blow: Int32Array.from(hurts, (each) => each[1]),
      hurtAt: Int32Array.from(hurts, ([bodies, blow]) => next[bodies] + blow * stride),
      hurtChance: Float64Array.from(hurts, (each) => each[2]),
      leaving: 0.5,
    };
  });
  return { moment, ours, least, choices, policies, open: choices };
}

/** What a go is worth by the ways in which it deals damage. `room` is the blow that ends the duel. */
function byLeaving({ knockout, blow, hurtAt, hurtChance }, ours, room, values, layer) {
  let [worth, ending] = [0, knockout];
  for (let n = 0; n < blow.length; n++) {
    if (blow[n] < room) worth += hurtChance[n] * values[layer + hurtAt[n]];
    else ending += hurtChance[n];
  }
  return ours ? worth + ending : worth;
}

function byStaying({ stayAt, stayChance }, values, layer) {
  let worth = 0;
  for (let n = 0; n < stayAt.length; n++) worth += stayChance[n] * values[layer + stayAt[n]];
  return worth;
}

/** The choices that the tactics leave open: one, or all for "optimal". None where they never get to. */
function choicesOf({ ours, least, choices, policies }, tactics, a, b) {
  if (a < least[0] || b < least[1]) return [];
  if (!ours || tactics === "optimal") return choices;
  const policy = policies[tactics];
  if (policy === undefined) return [];
  return [choices[policy[(a - least[0]) * (durability - least[1]) + b - least[1]] ?? policy]];
}

/** Our chance of winning from each state. */
function solve(positions, tactics) {
  const values = new Float64Array(layers.length * positions.length);
  for (const [at, [a, b]] of [...layers.entries()].reverse()) {
    const [layer, live] = [at * positions.length, []];
    positions.forEach((position, n) => {
      position.open = choicesOf(position, tactics, a, b);
      if (!position.open.length) return;
      const room = durability - (position.ours ? b : a);
      for (const choice of position.open) choice.leaving = byLeaving(choice, position.ours, room, values, layer);
      values[layer + n] = UNDECIDED;
      live.push(n);
    });
    // A blow that deals no damage leaves the wounds as they are, so each set of wounds settles by itself.
    for (const group of groupedBy(live, (n) => positions[n].least[0] * durability + positions[n].least[1])) {
      for (let change = 1; change > SETTLED; ) {
        change = 0;
        for (const n of group) {
          let most = 0;
          for (const choice of positions[n].open)
            most = Math.max(most, choice.leaving + byStaying(choice, values, layer));
          change = Math.max(change, Math.abs(most - values[layer + n]));
          values[layer + n] = most;
        }
      }
    }
  }
  return values;
}

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups.values();
}

/** Follows the tactics from the opening, and adds how often they make each choice, and what it loses, to `account`. */
function follow(positions, tactics, optimal, chance, account) {
  const arriving = new Float64Array(optimal.length);
  arriving[0] = chance;
  for (const [at, [a, b]] of layers.entries()) {
    const [layer, met] = [at * positions.length, new Map()];
    const meet = (n) => {
      const { ours, choices } = positions[n];
      const room = durability - (ours ? b : a);
      const worth = (it) => byLeaving(it, ours, room, optimal, layer) + byStaying(it, optimal, layer);
      const better = choices.reduce((one, other) => (worth(other) > worth(one) + SETTLED ? other : one));
      const choice = tactics === "optimal" ? better : choicesOf(positions[n], tactics, a, b)[0];
      return met.set(n, { choice, better, room, regret: worth(better) - worth(choice), visits: 0 }).get(n);
    };
    // The limit is for a duel that never ends.
    for (let round = 0, moving = true; moving && round < 1000; round++) {
      moving = false;
      for (let n = 0; n < positions.length; n++) {
        const share = arriving[layer + n];
        if (share < RARE / 1000) continue;
        const state = met.get(n) ?? meet(n);
        [arriving[layer + n], moving] = [0, true];
        state.visits += share;
        for (const [k, to] of state.choice.stayAt.entries()) arriving[layer + to] += share * state.choice.stayChance[k];
      }
    }
    for (const [n, { choice, better, room, regret, visits }] of met) {
      for (const [k, to] of choice.hurtAt.entries())
        if (choice.blow[k] < room) arriving[layer + to] += visits * choice.hurtChance[k];
      if (!positions[n].ours || visits < RARE) continue;
      const key = [positions[n].moment, a, b, choice.go, better.go].join();
      const [visitsSoFar, lossSoFar] = account.get(key) ?? [0, 0];
      account.set(key, [visitsSoFar + visits, lossSoFar + visits * regret]);
    }
  }
}

const wins = { optimal: 0, best: 0, plain: 0 };
const accounts = followed.map(() => new Map());
for (const { chance, positions } of leads) {
  const all = positions.map((each) => linked(each, positions.length));
  for (const tactics of Object.keys(wins)) {
    const values = solve(all, tactics);
    wins[tactics] += chance * values[0];
    if (tactics === "optimal")
      for (const [n, each] of followed.entries()) follow(all, each, values, chance, accounts[n]);
  }
}
const rows = (account) => [...account].map(([key, sums]) => [...key.split(",").map(Number), ...sums]);
console.log(JSON.stringify({ wins, accounts: accounts.map(rows) }));

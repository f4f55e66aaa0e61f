// Value iteration over the duel that best_reply.py writes to stdin. It knows no rule but that damage adds up to a
// knockout. It is JavaScript because a duel has millions of states, which is too many for plain Python.
import { readFileSync } from "node:fs";

const SETTLED = 1e-7;
const UNDECIDED = 0.5;
// States that are met less often than this are left out of the account.
const RARE = 1e-7;
const { durability, moments, results, graph, openings, followed } = JSON.parse(readFileSync(0, "utf8"));

/** Each pair of damages, from the lowest. A go leads to a later pair, or else stays in its own. */
const layers = Array.from({ length: durability ** 2 }, (_, at) => [Math.floor(at / durability), at % durability]);

/** A position's goes, each with the places in the table of values that it leads to, counted from its own layer. */
function linked({ moment, next }) {
  const { ours, least, goes, policies } = moments[moment];
  const stride = ours ? graph.length : graph.length * durability;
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
  return { moment, ours, least, choices, policies, open: choices, taken: choices[0] };
}

const positions = graph.map(linked);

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

/** The choices that the tactics leave open: one, or all for "optimal". */
function choicesOf({ ours, least, choices, policies }, tactics, a, b) {
  if (!ours || tactics === "optimal") return choices;
  const policy = policies[tactics];
  return [choices[policy[(a - least[0]) * (durability - least[1]) + b - least[1]] ?? policy]];
}

/** The positions that the tactics can get to, by their wounds, which only a blow that deals damage can change. */
function groupsFor(tactics) {
  const [found, groups] = [new Set(openings.map(([n]) => n)), new Map()];
  for (const n of found) {
    const { ours, least, choices, policies } = positions[n];
    const used = ours && tactics !== "optimal" ? [...new Set([policies[tactics]].flat())] : choices.keys();
    for (const k of used) for (const to of [...choices[k].stayAt, ...choices[k].hurtAt]) found.add(to % graph.length);
    groups.set(least.join(), [...(groups.get(least.join()) ?? []), n]);
  }
  return [...groups.values()];
}

/** Updates a group's values in one layer, and returns the largest change. Unless it `chooses`, each go stays as it is. */
function sweep(group, values, layer, chooses) {
  let change = 0;
  for (const n of group) {
    const position = positions[n];
    let most = position.taken.leaving + byStaying(position.taken, values, layer);
    for (let k = 0; chooses && k < position.open.length; k++) {
      const worth = position.open[k].leaving + byStaying(position.open[k], values, layer);
      if (worth <= most) continue;
      most = worth;
      position.taken = position.open[k];
    }
    change = Math.max(change, Math.abs(most - values[layer + n]));
    values[layer + n] = most;
  }
  return change;
}

/** Our chance of winning from each state. */
function solve(tactics) {
  const [values, groups] = [new Float64Array(layers.length * graph.length), groupsFor(tactics)];
  for (const [at, [a, b]] of [...layers.entries()].reverse()) {
    const layer = at * graph.length;
    for (const group of groups) {
      const { least } = positions[group[0]];
      if (a < least[0] || b < least[1]) continue;
      for (const n of group) {
        const position = positions[n];
        const room = durability - (position.ours ? b : a);
        position.open = choicesOf(position, tactics, a, b);
        position.taken = position.open[0];
        for (const choice of position.open) choice.leaving = byLeaving(choice, position.ours, room, values, layer);
        // The same position with a point more of damage is a good first guess.
        values[layer + n] = b + 1 < durability ? values[layer + graph.length + n] : UNDECIDED;
      }
      while (sweep(group, values, layer, true) > SETTLED) while (sweep(group, values, layer, false) > SETTLED);
    }
  }
  return values;
}

/** Follows the tactics from the opening. Returns how often they make each choice in each state, and what it loses. */
function follow(tactics, optimal) {
  const [arriving, account] = [new Float64Array(optimal.length), new Map()];
  for (const [n, chance] of openings) arriving[n] += chance;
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
  return [...account].map(([key, sums]) => [...key.split(",").map(Number), ...sums]);
}

const chanceBy = (values) => openings.reduce((sum, [n, chance]) => sum + chance * values[n], 0);
const optimal = solve("optimal");
const wins = { optimal: chanceBy(optimal), best: chanceBy(solve("best")), plain: chanceBy(solve("plain")) };
console.log(JSON.stringify({ wins, accounts: followed.map((tactics) => follow(tactics, optimal)) }));

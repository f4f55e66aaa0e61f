// Finding rules by their words, whatever the ending: "swords" finds a sword, and "grapple" finds grappling. A part
// of a word will do: "spray" finds the sprayer, and "filament" a monofilament sword.

import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { folded, hasAll } from "./search.js";

/**
 * @typedef {object} IndexedRule
 * @property {string} title
 * @property {string} topic its chapter, and other words that a GM may know it by
 * @property {string} text
 * @property {boolean} prose whether it explains a rule, as against being a row of a table
 */

export const WORD = /[\p{L}\p{N}]+/gu;

/** @param {string} text */
const wordsOf = (text) => folded(text).match(WORD) ?? [];
/** @param {string} text */
const stemsOf = (text) => wordsOf(text).map(stemmer).join(" ");
/**
 * A word and its stem. Both are kept, since neither need be a prefix of the other: "spray" has the stem "sprai".
 * @param {string} word
 */
const formsOf = (word) => [...new Set([word, stemmer(word)])];
/** @param {string} word */
const eitherForm = (word) => ({ combineWith: /** @type {const} */ ("OR"), queries: [word] });

/**
 * Lower ranks come first: the rule with exactly that name, then rules named for the subject, then rules that only
 * mention it. Explanations come before rows of tables.
 * @param {IndexedRule} rule
 * @param {string} query
 * @param {boolean} named whether its title and topic have all of the query
 */
function rank(rule, query, named) {
  if (wordsOf(rule.title).join(" ") === wordsOf(query).join(" ")) return 0;
  if (stemsOf(rule.title) === stemsOf(query)) return 1;
  return (named ? 2 : 4) + (rule.prose ? 0 : 1);
}

/**
 * @template {IndexedRule} T
 * @param {T[]} rules
 * @returns {(query: string) => { rule: T, isMatch: (word: string) => boolean }[]} a search, which gives the best first,
 * and last the rules that have the query only inside a word
 */
export function indexRules(rules) {
  const index = new MiniSearch({
    fields: ["title", "topic", "text"],
    tokenize: wordsOf,
    processTerm: formsOf,
    searchOptions: { prefix: true, boost: { title: 8, topic: 3 } },
  });
  index.addAll(rules.map((rule, id) => ({ ...rule, id })));
  return (query) => {
    const words = wordsOf(query);
    const asked = { combineWith: /** @type {const} */ ("AND"), queries: words.map(eitherForm) };
    const named = new Set(index.search(asked, { fields: ["title", "topic"] }).map(({ id }) => id));
    const found = index.search(asked).map(({ id, terms }) => {
      const rule = /** @type {T} */ (rules[id]);
      const isMatch = (/** @type {string} */ word) => formsOf(folded(word)).some((form) => terms.includes(form));
      return { rule, isMatch, rank: rank(rule, query, named.has(id)) };
    });
    const indexed = new Set(found.map(({ rule }) => rule));
    const isInside = (/** @type {string} */ word) => words.some((part) => hasAll(word, [part]));
    const inside = rules.filter(
      (rule) => words.length && !indexed.has(rule) && hasAll(`${rule.title} ${rule.text}`, words),
    );
    return [...found.sort((a, b) => a.rank - b.rank), ...inside.map((rule) => ({ rule, isMatch: isInside }))];
  };
}

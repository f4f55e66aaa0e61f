// Finding rules by their words, whatever the ending: "swords" finds a sword, and "grapple" finds grappling.

import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { folded } from "./search.js";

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
 * The word itself is kept beside its stem, so that half of it, such as "grappli", still finds it.
 * @param {string} word
 */
const formsOf = (word) => [...new Set([word, stemmer(word)])];

/**
 * Lower comes first: the rule of that very name, then those named for the subject, then those that only mention it.
 * Explanations come before rows of tables.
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
 * @returns {(query: string) => { rule: T, isMatch: (word: string) => boolean }[]} a search, which gives the best first
 */
export function indexRules(rules) {
  const index = new MiniSearch({
    fields: ["title", "topic", "text"],
    tokenize: wordsOf,
    processTerm: formsOf,
    searchOptions: { processTerm: stemmer, prefix: true, combineWith: "AND", boost: { title: 8, topic: 3 } },
  });
  index.addAll(rules.map((rule, id) => ({ ...rule, id })));
  return (query) => {
    const named = new Set(index.search(query, { fields: ["title", "topic"] }).map(({ id }) => id));
    const found = index.search(query).map(({ id, terms }) => {
      const rule = /** @type {T} */ (rules[id]);
      const isMatch = (/** @type {string} */ word) => formsOf(folded(word)).some((form) => terms.includes(form));
      return { rule, isMatch, rank: rank(rule, query, named.has(id)) };
    });
    return found.sort((a, b) => a.rank - b.rank);
  };
}

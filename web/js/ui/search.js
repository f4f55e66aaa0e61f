// Narrowing a list of names as the GM types. The Rules tab has a search of its own, in rule-index.js.

import { stemmer } from "stemmer";

/** @param {string} text */
export const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[−-]/g, " ").replaceAll("’", "'");

/**
 * Whether a text contains all of the parts, ignoring case and accents.
 * @param {string} text
 * @param {string[]} parts which are folded already
 */
export const hasAll = (text, parts) => parts.every((part) => folded(text).includes(part));

/**
 * The rows that match by name or group. If none does, those that match by their hint. Failing both, the query's words
 * lose their endings, so that "swords" finds a sword.
 * @template {{ label: string, group?: string, hint?: string }} T
 * @param {T[]} rows
 * @param {string} query
 */
export function found(rows, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  // The stem of "sprays" is "sprai", which is no part of any spray.
  const stems = words.map((word) => stemmer(word).replace(/i$/, ""));
  for (const parts of [words, stems]) {
    for (const key of /** @type {const} */ (["group", "hint"])) {
      const matches = rows.filter((row) => hasAll(`${row.label} ${row[key] ?? ""}`, parts));
      if (matches.length) return matches;
    }
  }
  return [];
}

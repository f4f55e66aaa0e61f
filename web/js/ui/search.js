// Narrowing a list of names as the GM types. The Rules tab has a search of its own, in rule-index.js.

/** @param {string} text */
export const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[−-]/g, " ").replaceAll("’", "'");

/**
 * A test for whether a text has every word of the query, whatever their case and accents.
 * @param {string} query
 */
function matching(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => !words.length || words.every((word) => folded(text).includes(word));
}

/**
 * The rows that match by name or group. If none does, those that match by their hint.
 * @template {{ label: string, group?: string, hint?: string }} T
 * @param {T[]} rows
 * @param {string} query
 */
export function found(rows, query) {
  const matches = matching(query);
  const named = rows.filter((row) => matches(`${row.label} ${row.group ?? ""}`));
  return named.length ? named : rows.filter((row) => matches(`${row.label} ${row.hint ?? ""}`));
}

// The search of the Rules tab. The rules that it finds are moved into a list of results, not copied, so that their
// links and switches still work. They go back to their places before the next search.

import { element } from "../base/site.js";
import { indexRules, WORD } from "./rule-index.js";

const reference = element("reference");
const results = element("rule-results");

/** @type {((query: string) => { rule: ReturnType<typeof described>, isMatch: (word: string) => boolean }[]) | undefined} */
let find;
/** @type {{ shown: Element, place: Comment }[]} */
let moved = [];

/**
 * @param {Node} node
 * @returns {Text[]}
 */
const textsIn = (node) => (node instanceof Text ? [node] : [...node.childNodes].flatMap(textsIn));

/** @param {Element} shown */
function described(shown) {
  const chapter = shown.closest(".chapter")?.querySelector("h3")?.textContent ?? "";
  return {
    shown,
    chapter,
    title: shown.querySelector("h4, b")?.textContent ?? "",
    topic: `${chapter} ${shown.getAttribute("data-words") ?? ""}`,
    text: textsIn(shown)
      .map((text) => text.data)
      .join(" "),
    prose: shown.querySelector("h4") !== null,
  };
}

/**
 * @param {Element} within
 * @param {(word: string) => boolean} isMatch
 */
function markWords(within, isMatch) {
  for (const text of textsIn(within)) {
    // From the last word back, so that the places of the others stay right.
    for (const { 0: word, index } of [...text.data.matchAll(WORD)].reverse()) {
      if (!isMatch(word)) continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      range.surroundContents(document.createElement("mark"));
    }
  }
}

/** @param {Element} within */
export function unmark(within) {
  for (const mark of within.querySelectorAll("mark")) mark.replaceWith(...mark.childNodes);
  within.normalize();
}

/**
 * A rule that is a row needs a table around it, wherever it is shown.
 * @param {Element} shown
 */
export function standingAlone(shown) {
  if (!(shown instanceof HTMLTableRowElement)) return shown;
  const table = document.createElement("table");
  table.append(shown);
  return table;
}

/** @param {string} query a blank one shows the whole reference again */
export function searchRules(query) {
  unmark(results);
  for (const { shown, place } of moved) place.replaceWith(shown);
  moved = [];
  results.replaceChildren();
  const searching = query.trim() !== "";
  // The index is made on first use, so that it costs the page's start nothing.
  if (searching) find ??= indexRules([...reference.querySelectorAll(".rule")].map(described));
  let lastChapter = "";
  for (const { rule, isMatch } of (searching && find?.(query)) || []) {
    const { shown, chapter } = rule;
    const place = new Comment();
    shown.replaceWith(place);
    moved.push({ shown, place });
    const heading = Object.assign(document.createElement("h3"), { textContent: chapter });
    for (const part of chapter === lastChapter ? [shown] : [heading, shown]) {
      markWords(part, isMatch);
      results.append(standingAlone(part));
    }
    lastChapter = chapter;
  }
  element("all-rules").hidden = searching;
  element("no-rule").hidden = !searching || moved.length > 0;
  reference.scrollTop = 0;
}

// A PDF's page as lines of text, in the order that the page draws them.

/** @typedef {import("pdfjs-dist/types/src/display/api").TextItem} TextItem */

/**
 * Where a piece of text starts, from the start of another: along that one's line, and above it. In heights of a letter.
 * @param {TextItem} from
 * @param {TextItem} to
 */
function offset({ transform: [a, b, c, d, x, y] }, { transform: [, , toC, toD, toX, toY] }) {
  const unit = Math.hypot(a, b) * Math.max(Math.hypot(c, d), Math.hypot(toC, toD));
  return { along: (a * (toX - x) + b * (toY - y)) / unit, above: (a * (toY - y) - b * (toX - x)) / unit };
}

/**
 * pdf.js runs a piece into the one before it when the page jumps back, and repeats a piece that is drawn twice for an
 * outline. Here the first starts a line, and the second is left out.
 * @param {TextItem[]} pieces
 */
export function pageText(pieces) {
  let text = "";
  /** @type {TextItem | undefined} The last piece of the line so far. */
  let last;
  for (const piece of pieces) {
    const { along, above } = last && piece.str.trim() ? offset(last, piece) : { along: 1, above: 0 };
    if (along < -1 || Math.abs(above) > 1) text += "\n";
    if (piece.str !== last?.str || Math.hypot(along, above) > 0.1) text += piece.str;
    if (piece.str.trim()) last = piece;
    if (piece.hasEOL) [text, last] = [`${text}\n`, undefined];
  }
  return text;
}

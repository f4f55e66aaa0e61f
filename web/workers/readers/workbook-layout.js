// What read-excel-file does not tell of a sheet: each cell's number format, its merged cells, and failed formulas.

import { strFromU8 } from "fflate";
import { Parser } from "saxen";

/** @typedef {Record<string, Uint8Array>} Files */
/** @typedef {{ name: string, attributes: Record<string, string>, text: string, children: Element[] }} Element */
/** @typedef {{ row: number, column: number }} Place */
/** @typedef {Place & { format: string, failed: boolean }} Cell */
/** @typedef {{ cells: Cell[], merged: Place[][] }} Layout */

/** A workbook gives only the number of a built-in format. Of those, only percentages matter here. */
const BUILT_IN = { 9: "0%", 10: "0.00%" };

/** @param {string} name */
const unprefixed = (name) => name.slice(name.indexOf(":") + 1);

/**
 * A worker has no DOMParser. Names lose their prefixes, which differ from one program to the next.
 * @param {string} xml
 */
function parsed(xml) {
  /** @type {Element} */
  const root = { name: "", attributes: {}, text: "", children: [] };
  const [parser, open] = [new Parser(), [root]];
  parser.on("openTag", (name, attributes, decoded) => {
    const named = Object.entries(attributes()).map(([key, value]) => [unprefixed(key), decoded(value)]);
    const element = { name: unprefixed(name), attributes: Object.fromEntries(named), text: "", children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("closeTag", () => open.pop());
  parser.on("text", (text) => Object.assign(open.at(-1) ?? root, { text }));
  if (xml) parser.parse(xml);
  return root;
}

/**
 * Each element of this name, at any depth.
 * @param {Element | undefined} within
 * @param {string} name
 * @returns {Element[]}
 */
const elements = (within, name) =>
  within?.children.flatMap((child) => (child.name === name ? [child] : elements(child, name))) ?? [];

/**
 * `B3` is row 2 and column 1, counted from 0.
 * @param {string} address
 * @returns {Place}
 */
function placeOf(address) {
  const letters = [...address.replace(/\d/g, "")];
  const column = letters.reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
  return { row: Number(address.slice(letters.length)) - 1, column: column - 1 };
}

/**
 * The number format of each style.
 * @param {Element} styles
 */
function formatsIn(styles) {
  const own = elements(styles, "numFmt").map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]);
  /** @type {Record<string, string>} */
  const codes = { ...BUILT_IN, ...Object.fromEntries(own) };
  return elements(elements(styles, "cellXfs")[0], "xf").map(({ attributes }) => codes[attributes.numFmtId ?? ""] ?? "");
}

/**
 * @param {Element} sheet
 * @param {string[]} formats
 * @returns {Layout}
 */
function layoutOf(sheet, formats) {
  const cells = elements(sheet, "c")
    .filter(({ children }) => children.length)
    .map((cell) => {
      const { r: address = "", s: style, t: type } = cell.attributes;
      const unworked = type !== "str" && elements(cell, "f").length > 0 && !elements(cell, "v")[0]?.text;
      return { ...placeOf(address), format: formats[Number(style)] ?? "", failed: type === "e" || unworked };
    });
  const merged = elements(sheet, "mergeCell").map(({ attributes }) => (attributes.ref ?? "").split(":").map(placeOf));
  return { cells, merged };
}

/**
 * The layout of each sheet, in the workbook's order.
 * @param {Files} files
 */
export function layoutsIn(files) {
  /** @param {string} path from `xl/`, unless it starts with a slash */
  const xml = (path) =>
    parsed(strFromU8(files[path.startsWith("/") ? path.slice(1) : `xl/${path}`] ?? new Uint8Array()));
  const links = elements(xml("_rels/workbook.xml.rels"), "Relationship");
  const formats = formatsIn(xml("styles.xml"));
  return elements(xml("workbook.xml"), "sheet").map((sheet) => {
    const link = links.find(({ attributes }) => attributes.Id === sheet.attributes.id);
    return layoutOf(xml(link?.attributes.Target ?? ""), formats);
  });
}

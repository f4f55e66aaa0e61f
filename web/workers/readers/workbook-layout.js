// What read-excel-file does not tell of a sheet: each cell's number format, its merged cells, and failed formulas.

import { strFromU8 } from "fflate";

/** @typedef {Record<string, Uint8Array>} Files */
/** @typedef {{ row: number, column: number }} Place */
/** @typedef {Place & { format: string, failed: boolean }} Cell */
/** @typedef {{ cells: Cell[], merged: Place[][] }} Layout */

/** A workbook gives only the number of a built-in format. Of those, only percentages matter here. */
const BUILT_IN = { 9: "0%", 10: "0.00%" };

/**
 * Each element of this name, with a way to read its attributes.
 * @param {string} xml
 * @param {string} name
 */
function elements(xml, name) {
  const pattern = new RegExp(`<((?:\\w+:)?${name})(\\s[^<>]*?)?(?:/>|>(.*?)</\\1>)`, "gs");
  return Array.from(xml.matchAll(pattern), ([, , attributes = "", content = ""]) => ({
    content,
    /** @param {string} key */
    get: (key) => attributes.match(`[\\s:]${key}=(["'])(.*?)\\1`)?.[2] ?? "",
  }));
}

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
 * @param {string} styles
 */
function formatsIn(styles) {
  const own = elements(styles, "numFmt").map(({ get }) => [get("numFmtId"), get("formatCode")]);
  /** @type {Record<string, string>} */
  const codes = { ...BUILT_IN, ...Object.fromEntries(own) };
  return elements(elements(styles, "cellXfs")[0]?.content ?? "", "xf").map(({ get }) => codes[get("numFmtId")] ?? "");
}

/**
 * @param {string} sheet
 * @param {string[]} formats
 * @returns {Layout}
 */
function layoutOf(sheet, formats) {
  const cells = elements(sheet, "c")
    .filter(({ content }) => content)
    .map(({ get, content }) => {
      const unworked = get("t") !== "str" && elements(content, "f").length > 0 && !elements(content, "v")[0]?.content;
      return { ...placeOf(get("r")), format: formats[Number(get("s"))] ?? "", failed: get("t") === "e" || unworked };
    });
  return { cells, merged: elements(sheet, "mergeCell").map(({ get }) => get("ref").split(":").map(placeOf)) };
}

/**
 * The layout of each sheet, in the workbook's order.
 * @param {Files} files
 */
export function layoutsIn(files) {
  /** @param {string} path from `xl/`, unless it starts with a slash */
  const xml = (path) => strFromU8(files[path.startsWith("/") ? path.slice(1) : `xl/${path}`] ?? new Uint8Array());
  const links = elements(xml("_rels/workbook.xml.rels"), "Relationship");
  const formats = formatsIn(xml("styles.xml"));
  return elements(xml("workbook.xml"), "sheet").map((sheet) => {
    const link = links.find(({ get }) => get("Id") === sheet.get("id"));
    return layoutOf(xml(link?.get("Target") ?? ""), formats);
  });
}

// Turns an .xlsx into the text of its sheets, with tabs between the cells, as a spreadsheet copies them.

import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { answerWith, Refusal } from "./answering.js";
import { layoutsIn } from "./workbook-layout.js";

/** @import { Layout } from "./workbook-layout.js" */

const ADVICE = "Copy the fighters’ rows, and paste those.";
/** A spreadsheet shows no more digits than this, which hides the error in a sum of fractions. */
const DIGITS = 15;
/** A spreadsheet takes `4/10` for a date. With one of these formats, it goes on showing what was typed. */
const DAY_AND_MONTH = /^(?:m+\/d+|d+\/m+)$/;

/**
 * @param {Uint8Array} bytes
 * @param {number} most bytes once unpacked
 */
function xmlFiles(bytes, most) {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/^xl\/.*\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > most) throw new Refusal(`This workbook’s sheets unpack to more than ${most / 1e6} MB. ${ADVICE}`);
      return true;
    },
  });
}

/**
 * @param {unknown} value
 * @param {string} format
 */
function shown(value, format) {
  if (typeof value === "number") {
    const [scale, sign] = /[0#]%$/.test(format) ? [100, "%"] : [1, ""];
    return Number((value * scale).toPrecision(DIGITS)) + sign;
  }
  if (!(value instanceof Date)) return String(value ?? "");
  const code = format.replace(/["\\]|;@$/g, "").toLowerCase();
  if (!DAY_AND_MONTH.test(code)) return value.toJSON()?.replace(/T00:00.*|:\d\d\.\d+Z/, "") ?? "";
  return code.replace(/m+/, String(value.getUTCMonth() + 1)).replace(/d+/, String(value.getUTCDate()));
}

/**
 * A cell that is merged downwards stands for each of its rows that has a cell of its own further left.
 * @param {string[][]} rows
 * @param {Layout["merged"]} merged
 */
function fillDown(rows, merged) {
  const starts = rows.map((cells) => cells.findIndex(Boolean));
  for (const [first, last] of merged) {
    if (!first || !last) continue;
    for (let row = first.row + 1; row <= last.row && row < rows.length; row++) {
      const [cells = [], start = -1] = [rows[row], starts[row]];
      if (start >= 0 && start < first.column) cells[first.column] = rows[first.row]?.[first.column] ?? "";
    }
  }
}

/**
 * @param {unknown[][]} values
 * @param {Layout} layout
 */
function sheetText(values, { cells, merged }) {
  const rows = values.map((row) => row.map(() => ""));
  for (const { row, column, format } of cells) {
    if (rows[row]?.[column] === "") rows[row][column] = shown(values[row]?.[column], format);
  }
  fillDown(rows, merged);
  // Empty columns are margins, spacers, or the rest of merged cells.
  const used = (rows[0] ?? []).map((_, column) => rows.some((row) => row[column]));
  /** @param {string} cell */
  const quoted = (cell) => (/^"|[\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  /** @param {string[]} row */
  const line = (row) => (row.some(Boolean) ? row.filter((_, column) => used[column]) : []).map(quoted).join("\t");
  return rows.map(line).join("\n");
}

/**
 * How many cells lie between a sheet's corner and its last row and column. The library keeps a value for each.
 * @param {Layout} layout
 */
function area({ cells }) {
  /** @param {"row" | "column"} way */
  const extent = (way) => cells.reduce((most, cell) => Math.max(most, cell[way] + 1), 0);
  return extent("row") * extent("column");
}

answerWith("workbook", async ({ limits }, bytes) => {
  const files = xmlFiles(bytes, limits.largestWorkbook);
  if (!files["xl/workbook.xml"]) return { kind: "other" };
  const layouts = layoutsIn(files);
  if (layouts.reduce((sum, layout) => sum + area(layout), 0) > limits.mostCells) {
    throw new Refusal(`This workbook spans more than ${limits.mostCells.toLocaleString("en")} cells. ${ADVICE}`);
  }
  // Handed a compressed file, the library would unpack it without a limit, in workers that a host's policy may forbid.
  const sheets = await readWorkbook(new Blob([zipSync(files, { level: 0 })]));
  const read = sheets.map(({ sheet, data = [] }, place) => {
    const layout = layouts[place] ?? { cells: [], merged: [] };
    const failed = layout.cells.filter((cell) => cell.failed).length;
    return { name: sheet, text: sheetText(data, layout), failed_formulas: failed };
  });
  return { kind: "read", document: { sheets: read } };
});

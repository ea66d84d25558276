import { loadScript } from "../core/libraries.js";
import { isNumeric } from "../widgets/table.js";

/** A spreadsheet would run a cell that starts so, even after spaces. */
const FORMULA = /^(\s*[=+\-@]|[\t\r\n])/;

/** Without it, Excel takes UTF-8 for the local encoding. */
const BYTE_ORDER_MARK = "\ufeff";

/** @param {Cell} text */
const asText = (text) => (text !== null && FORMULA.test(text) ? `'${text}` : text);

/** @param {import("../core/statements.js").Result} result */
export async function downloadCsv(result) {
  const [rows] = await Promise.all([result.rows(), loadScript("papaparse/papaparse.min.js")]);
  // A negative number is to stay a number.
  const numeric = result.columns.map(isNumeric);
  const cells = rows.map((row) => row.map((cell, i) => (numeric[i] ? cell : asText(cell))));
  // Quoting all text keeps a cell whole where a spreadsheet splits at semicolons or tabs.
  const csv = Papa.unparse([result.columns.map((column) => asText(column.name)), ...cells], { quotes: true });
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, csv, "\r\n"], { type: "text/csv" }));
  anchor.download = "result.csv";
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

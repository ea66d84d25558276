/** @typedef {string | number | undefined} Amount as a cell or a reply gives it; empty if unknown */

const UNKNOWN = "–";
const UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/**
 * @param {(value: number) => string} format
 * @returns {(amount: Amount) => string}
 */
const known = (format) => (amount) => (amount === undefined || amount === "" ? UNKNOWN : format(Number(amount)));

export const number = known((value) => value.toLocaleString("en-US"));

export const bytes = known((value) => {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, Math.abs(value))) / 10));
  const scaled = value / 1024 ** power;
  return `${Number(scaled.toFixed(power && Math.abs(scaled) < 100 ? 1 : 0))} ${UNITS[power]}`;
});

/** Of a share from 0 to 1. */
export const percent = known((value) => `${Number((value * 100).toFixed(1))}%`);

export const dollars = known((value) =>
  value > 0 && value < 0.01 ? "under $0.01" : value.toLocaleString("en-US", { style: "currency", currency: "USD" }),
);

export const millis = known((value) =>
  Math.abs(value) < 1000 ? `${Math.round(value)} ms` : `${(value / 1000).toFixed(1)} s`,
);

/**
 * @param {Amount} amount
 * @param {string} noun
 */
export const count = (amount, noun, plural = `${noun}s`) => `${number(amount)} ${Number(amount) === 1 ? noun : plural}`;

/**
 * In UTC, like the statements that the console runs.
 * @param {Amount} time ISO text, or milliseconds since 1970
 */
export const timestamp = (time) => (time ? new Date(time).toISOString().replace(/T(.{8}).*/, " $1 UTC") : UNKNOWN);

const RELATIVE = new Intl.RelativeTimeFormat("en");
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SPANS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {string | number} time */
export function relativeTime(time) {
  const seconds = (new Date(time).getTime() - Date.now()) / 1000;
  const span = SPANS.find(([, length]) => Math.abs(seconds) >= length);
  return span ? RELATIVE.format(Math.round(seconds / span[1]), span[0]) : "just now";
}

/**
 * `SMALL_FILES` becomes "Small files".
 * @param {string} code
 */
export const words = (code) => code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");

/**
 * The elements of an array cell.
 * @param {string} cell
 * @returns {string[]}
 */
export const listOf = (cell) => JSON.parse(cell || "[]");

/**
 * The entries of a map or struct cell.
 * @param {string} cell
 * @returns {Row}
 */
export const mapOf = (cell) => JSON.parse(cell || "{}");

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Amount} amount
 */
export const sum = (items, amount) => items.reduce((total, item) => total + Number(amount(item) ?? 0), 0);

/**
 * The table that a row of a system table is about.
 * @param {OfTable | Row} row
 */
export const tableOf = (row) => `${row.catalog_name}.${row.schema_name}.${row.table_name}`;

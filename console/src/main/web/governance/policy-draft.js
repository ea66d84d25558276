import { identifier, literal, readable, readableName, securable } from "../core/sql-text.js";

/** What the policy form holds before anything is typed. */
export const BLANK_POLICY = {
  name: "",
  comment: "",
  on: "main",
  kind: "DELETE ROWS",
  amount: "90",
  unit: "DAYS",
  tag: "",
  value: "",
  columnTag: "",
  columnValue: "",
  function: "",
  to: "account users",
  except: "",
};

/** @typedef {typeof BLANK_POLICY} Draft */

/** @type {[string, string][]} */
export const KINDS = [
  ["DELETE ROWS", "Delete old rows (TTL)"],
  ["ARCHIVE ROWS", "Archive old rows"],
  ["RETAIN ROWS", "Retain rows for a minimum time"],
  ["HOLD ROWS", "Place a legal hold"],
  ["ROW FILTER", "Filter rows"],
  ["COLUMN MASK", "Mask a column"],
];

export const UNITS = ["DAYS", "MONTHS", "YEARS"];

/** @param {Draft} draft */
export const isGuard = ({ kind }) => kind === "ROW FILTER" || kind === "COLUMN MASK";

/** @param {Draft} draft */
export const hasAge = (draft) => !isGuard(draft) && draft.kind !== "HOLD ROWS";

/**
 * @param {string} key
 * @param {string} value
 */
const condition = (key, value) =>
  value ? `has_tag_value(${literal(key)}, ${literal(value)})` : `has_tag(${literal(key)})`;

/** @param {string} names with commas between */
const principals = (names) =>
  names
    .split(",")
    .map((name) => identifier(name.trim()))
    .join(", ");

/**
 * A draft can come from a link, so even its keywords are taken only from the lists above.
 * @param {Draft} draft
 */
export function statementOf(draft) {
  const kind = KINDS.find(([keywords]) => keywords === draft.kind)?.[0] ?? "?";
  const unit = UNITS.find((known) => known === draft.unit) ?? "?";
  const amount = /^\d+$/.test(draft.amount) ? draft.amount : "?";
  const matches = kind !== "HOLD ROWS" && draft.columnTag;
  const audience = `TO ${principals(draft.to)}${draft.except && ` EXCEPT ${principals(draft.except)}`}`;
  return [
    `CREATE POLICY ${readable(draft.name)} ON ${securable(draft.on)}`,
    draft.comment && `COMMENT ${literal(draft.comment)}`,
    isGuard(draft)
      ? `${kind} ${readableName(draft.function)} ${audience}`
      : hasAge(draft)
        ? `${kind} ${amount} ${unit} AFTER tagged`
        : kind,
    `FOR TABLES${draft.tag && ` WHEN ${condition(draft.tag, draft.value)}`}`,
    matches && `MATCH COLUMNS ${condition(draft.columnTag, draft.columnValue)} AS tagged`,
    kind === "COLUMN MASK" && "ON COLUMN tagged",
    kind === "ROW FILTER" && matches && "USING COLUMNS (tagged)",
  ]
    .filter(Boolean)
    .join("\n");
}

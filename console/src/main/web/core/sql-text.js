// Whatever a person types reaches a statement only through these.

/** @param {string} name */
export const identifier = (name) => `\`${name.replaceAll("`", "``")}\``;

/**
 * A catalog, schema or table. No part of such a name holds a period.
 * @param {string} fullName
 */
export const qualified = (fullName) => fullName.split(".").map(identifier).join(".");

/** @param {string} text */
export const literal = (text) => `'${text.replace(/['\\]/g, "\\$&")}'`;

/**
 * For text that a person will edit: backticks only where they are needed.
 * @param {string} name
 */
export const readable = (name) => (/^[a-z_]\w*$/i.test(name) ? name : identifier(name));

/** @param {string} fullName */
export const readableName = (fullName) => fullName.split(".").map(readable).join(".");

/**
 * As in `ON SCHEMA x`.
 * @param {string} fullName
 */
export const securable = (fullName) => `${kindOf(fullName)} ${readableName(fullName)}`;

/** @param {string} fullName */
export const kindOf = (fullName) => ["CATALOG", "SCHEMA"][fullName.split(".").length - 1] ?? "TABLE";

/**
 * Picks one table's rows from a system table.
 * @param {string} fullName
 */
export function isTable(fullName) {
  const [catalog, schema, table] = fullName.split(".").map(literal);
  return `catalog_name = ${catalog} AND schema_name = ${schema} AND table_name = ${table}`;
}

/**
 * A condition that some column holds the text, in any case.
 * @param {string[]} columns
 * @param {string} text
 */
export const mentions = (columns, text) =>
  `(${columns.map((column) => `contains(lower(${column}), lower(${literal(text)}))`).join(" OR ")})`;

/**
 * Joins the conditions that are present.
 * @param {(string | false)[]} conditions
 */
export const allOf = (conditions) => conditions.filter(Boolean).join(" AND ") || "true";

const COMMENT = /--.*|\/\*[^]*?\*\//;
const QUOTED = /\br'[^']*'|\br"[^"]*"|'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|`[^`]*`/;
const PIECE = new RegExp(`(${COMMENT.source})|${QUOTED.source}|\\S`, "gi");

/**
 * Cuts a script at the semicolons outside its strings and comments.
 * @param {string} script
 */
export function statementsOf(script) {
  const statements = [];
  let start = 0;
  let hasCode = false;
  for (const piece of script.matchAll(PIECE)) {
    if (piece[0] === ";") {
      if (hasCode) {
        statements.push(script.slice(start, piece.index).trim());
      }
      start = piece.index + 1;
      hasCode = false;
    } else {
      hasCode ||= piece[1] === undefined;
    }
  }
  return hasCode ? [...statements, script.slice(start).trim()] : statements;
}

const SESSION_CHANGE =
  /^\s*(use|reset|set(?!\s+tag\s+on\b)(?=\s+(time\s+zone|catalog|[^=]+=))|create\s+(or\s+replace\s+)?temp(orary)?)\b/i;

/**
 * Whether all that a statement does is change its session.
 * @param {string} statement
 */
export const changesSession = (statement) => SESSION_CHANGE.test(statement.replace(new RegExp(COMMENT, "g"), " "));

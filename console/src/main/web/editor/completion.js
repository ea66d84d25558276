import { get, UC } from "../core/api.js";
import { ownName, parentName, search } from "../core/search.js";
import { readable, readableName } from "../core/sql-text.js";
import { query } from "../core/statements.js";

/** @typedef {import("ace-builds").Ace.ValueCompletion} Completion */

const KEYWORDS =
  `SELECT,FROM,WHERE,GROUP BY,ORDER BY,HAVING,LIMIT,JOIN,LEFT JOIN,USING,WITH,UNION ALL,DISTINCT,BETWEEN,CASE,WHEN,THEN,ELSE,
  INSERT INTO,VALUES,UPDATE,DELETE FROM,MERGE INTO,CREATE TABLE,CREATE VIEW,CREATE SCHEMA,ALTER TABLE,DROP TABLE,CLUSTER BY,PARTITION BY,
  OPTIMIZE,VACUUM,ANALYZE TABLE,EXPLAIN,DESCRIBE DETAIL,DESCRIBE HISTORY,DESCRIBE EXTENDED,SHOW TABLES,SHOW GRANTS,GRANT,REVOKE,
  VERSION AS OF,TIMESTAMP AS OF,SHOW CLUSTERING RECOMMENDATIONS FOR,RUN PREDICTIVE OPTIMIZATION`.split(/,\s*/);

const NAME = /(?:\w+|`[^`]+`)/.source;
const TABLE_WORD = /\b(?:from|join|into|update|table|optimize|vacuum|describe|detail|history|extended|for)\s+/.source;
const MENTIONED_TABLE = new RegExp(`${TABLE_WORD}(${NAME}(?:\\.${NAME})*)(?=\\s+(?:as\\s+)?(\\w+)|)`, "gi");
const QUALIFIER = new RegExp(`(${NAME}(?:\\.${NAME})*)\\.$`);
const EXPECTS_TABLE = new RegExp(`${TABLE_WORD}$`, "i");

/** @param {string} written */
const unquoted = (written) => written.replaceAll("`", "").toLowerCase();

/**
 * Offers the columns of the tables that the text names, other names in the catalog, functions and keywords.
 * @param {() => string} currentSchema
 * @returns {import("ace-builds").Ace.Completer}
 */
export function completer(currentSchema) {
  /** @type {Map<string, Promise<Completion[]>>} */
  const known = new Map();

  /**
   * What does not exist, or may not be seen, offers nothing.
   * @param {string} key
   * @param {() => Promise<Completion[]>} fetch
   */
  function remembered(key, fetch) {
    const offers = known.get(key) ?? fetch().catch(() => []);
    known.set(key, offers);
    return offers;
  }

  /** @param {string} name of one to three parts */
  const completed = (name) =>
    [
      ...currentSchema()
        .split(".")
        .slice(0, 3 - name.split(".").length),
      name,
    ].join(".");

  /** @param {string} table */
  const columns = (table) =>
    remembered(`columns ${table}`, async () => {
      /** @type {TableInfo} */
      const info = await get(`${UC}/tables/${encodeURIComponent(table)}`);
      return info.columns.map((column) => ({ value: readable(column.name), meta: column.type_text, score: 400 }));
    });

  const functions = () =>
    remembered("functions", async () =>
      (await query("SHOW FUNCTIONS")).map((row) => ({ value: row.function, meta: "function", score: 100 })),
    );

  /**
   * @param {{query: string, parent?: string}} criteria
   * @returns {Promise<Completion[]>}
   */
  async function objects(criteria) {
    const { objects: matches } = await search(criteria).catch(() => ({ objects: [] }));
    return matches.map(({ type, full_name: name }) => ({
      value: criteria.parent || parentName(name) === currentSchema() ? readable(ownName(name)) : readableName(name),
      meta: type.toLowerCase(),
      score: 300,
    }));
  }

  /**
   * @param {string} text
   * @param {string} before the text up to the word that is being typed
   * @param {string} prefix
   * @returns {Promise<Completion[]>[]}
   */
  function offersFor(text, before, prefix) {
    const tables = [...text.matchAll(MENTIONED_TABLE)].map(([, name, alias]) => ({
      name: completed(unquoted(name)),
      alias: alias?.toLowerCase(),
    }));
    const qualifier = unquoted(QUALIFIER.exec(before)?.[1] ?? "");
    if (qualifier) {
      const table = tables.find(({ name, alias }) => alias === qualifier || name === completed(qualifier));
      const parents = qualifier.includes(".")
        ? [qualifier]
        : [qualifier, `${parentName(currentSchema())}.${qualifier}`];
      const inside = EXPECTS_TABLE.test(before.replace(QUALIFIER, "")) || !table;
      return inside ? parents.map((parent) => objects({ parent, query: prefix })) : [columns(table.name)];
    }
    if (EXPECTS_TABLE.test(before)) {
      return [objects({ query: prefix })];
    }
    const keywords = KEYWORDS.map((value) => ({ value, meta: "keyword", score: 200 }));
    return [...tables.map(({ name }) => columns(name)), functions(), Promise.resolve(keywords)];
  }

  return {
    triggerCharacters: ["."],
    async getCompletions(_editor, session, position, prefix, callback) {
      const inText = /string|comment/.test(session.getTokenAt(position.row, position.column)?.type ?? "");
      const text = session.getValue();
      const before = text.slice(0, session.doc.positionToIndex(position) - prefix.length).slice(-300);
      const offers = inText || /^\d/.test(prefix) ? [] : (await Promise.all(offersFor(text, before, prefix))).flat();
      callback(null, offers);
    },
  };
}

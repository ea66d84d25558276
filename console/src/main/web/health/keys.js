import { bytes, count, listOf, number, sum } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { isTable, qualified } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { statementDialog } from "../widgets/dialog.js";
import { badge, card, columnNames, meter } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

/**
 * What queries filter on, and the keys that would serve them best.
 * @param {string} name
 * @param {Promise<unknown>} turn settles when the dry run may start
 * @param {() => Promise<unknown>} afterChange
 */
export function workload(name, turn, afterChange) {
  const filters = new Remote(() =>
    query(`SELECT filter_columns, sum(scans) AS scans, sum(pruning_rate * scans) / sum(scans) AS pruning_rate
      FROM system.storage.table_filter_history WHERE ${isTable(name)} AND day >= date_sub(current_date(), 30)
      GROUP BY filter_columns ORDER BY 2 DESC`),
  );
  const ranking = new Remote(() => turn.then(() => query(`SHOW CLUSTERING RECOMMENDATIONS FOR ${qualified(name)}`)));
  const noQueries = (/** @type {string} */ advice) => empty("No filtered queries yet", advice, "search");

  /**
   * @param {string} cell
   * @param {string} whenNone
   */
  const columns = (cell, whenNone) =>
    listOf(cell).length ? columnNames(listOf(cell)) : html`<span class="muted">${whenNone}</span>`;

  /** @param {string} statement */
  const useKeys = (statement) =>
    statementDialog({
      title: "Use these keys?",
      verb: "Use keys",
      done: "The keys are set.",
      after: afterChange,
      statement: () => statement,
      body: () =>
        html`<p>
          Tarn never changes keys that a person has set. Files are rewritten by later maintenance or OPTIMIZE.
        </p>`,
    });

  /** @param {Row} row */
  const choice = (row) =>
    row.is_current === "true"
      ? badge("Current", "good")
      : row.statement
        ? html`<button @click=${() => useKeys(row.statement)}>Use…</button>`
        : nothing;

  return {
    reload: () => Promise.all([filters.reload(), ranking.reload()]),
    view: () => html`
      ${card(
        {
          title: "Dominant filters",
          hint: "The columns that scans filtered on in the last 30 days, and how much those scans skipped.",
        },
        filters.show((rows) =>
          table(rows.slice(0, 8), noQueries("Each scan's filter is recorded here."), [
            ["Columns", (row) => columns(row.filter_columns, "No filter")],
            ["Scans", (row) => number(row.scans), "number"],
            ["Share of scans", (row) => meter(Number(row.scans) / sum(rows, (other) => other.scans)), "tight"],
            ["Pruning rate", (row) => meter(row.pruning_rate), "tight"],
          ]),
        ),
      )}
      ${card(
        { title: "Ranked keys", hint: "A dry run: recent queries, replayed on a sample under each choice of keys." },
        ranking.show((rows) =>
          table(
            rows.filter((row) => row.pruning_rate),
            noQueries("Keys are ranked once queries have filtered this table."),
            [
              ["Rank", (row) => row.rank, "tight"],
              ["Keys", (row) => columns(row.clustering_columns, "As the files lie now")],
              ["Pruning rate", (row) => meter(row.pruning_rate), "tight"],
              ["Rewrites", (row) => bytes(row.estimated_rewrite_bytes), "number"],
              [
                "Pays off after",
                (row) => (Number(row.break_even_queries) ? count(row.break_even_queries, "query", "queries") : "–"),
                "number",
              ],
              ["", choice, "tight"],
            ],
          ),
        ),
      )}
    `,
  };
}

import { get } from "../core/api.js";
import { bytes, count, dollars, number, sum, tableOf, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { query } from "../core/statements.js";
import { ACTION_COLUMNS, MAINTENANCE, recommendationList } from "../health/maintenance.js";
import { badge, card, objectAnchor, pageHeader, stats, twoLines } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { Pager } from "../widgets/table.js";
import { largestTables, storageCard } from "./storage.js";
import { DAYS, savingsCard, workDone } from "./savings.js";

/** @typedef {{table: string, tab: string, what: string, tone: "warn" | "bad"}} Concern */

export function overviewPage() {
  const storage = new Remote(largestTables);
  const work = new Remote(workDone);
  /** @type {Remote<{operations: Operation[]}>} */
  const recent = new Remote(() => get(`${MAINTENANCE}/operations`));
  /** @type {Remote<{recommendations: Recommendation[]}>} */
  const advice = new Remote(() => get(`${MAINTENANCE}/recommendations`));
  const faults = new Remote(() =>
    query(`SELECT catalog_name, schema_name, table_name, 'policies' AS tab, 'Not compliant' AS what FROM system.storage.lifecycle WHERE NOT is_compliant
      UNION SELECT catalog_name, schema_name, table_name, 'health', 'Maintenance failed' FROM system.storage.predictive_optimization_evaluations
      WHERE decision = 'FAILED'`),
  );
  const [concernPages, advicePages, actionPages] = [new Pager(6), new Pager(5), new Pager(5)];
  const refresh = () => Promise.all([storage, work, recent, advice, faults].map((remote) => remote.reload()));

  /** @returns {[string, Concern[]][]} by table, faults first */
  function concerns() {
    /** @type {Concern[]} */
    const all = [];
    faults.value?.forEach((row) => all.push({ table: tableOf(row), tab: row.tab, what: row.what, tone: "bad" }));
    advice.value?.recommendations.forEach((row) =>
      all.push({ table: tableOf(row), tab: "health", what: words(row.recommendation_type), tone: "warn" }),
    );
    return [...Map.groupBy(all, (concern) => concern.table)];
  }

  function figures() {
    const totals = storage.value && (storage.value.at(0) ?? { all_hot: 0, all_archive: 0, tables: 0 });
    const { value: kinds } = work;
    const attention = faults.value && advice.value && concerns().length;
    return stats([
      {
        label: "Stored",
        value: bytes(totals && Number(totals.all_hot) + Number(totals.all_archive)),
        note: totals && `in ${count(totals.tables, "table")}, for ${dollars(storage.value?.at(0)?.cost || 0)} a month`,
      },
      {
        label: "Maintenance actions",
        value: number(kinds && sum(kinds, (row) => row.actions)),
        note: `in the last ${DAYS} days`,
      },
      {
        label: "Reading saved",
        value: bytes(kinds && sum(kinds, (row) => row.saved)),
        note: "measured on the queries since",
      },
      {
        label: "Need attention",
        value: number(attention),
        tone: attention ? "warn" : "",
        note: attention === 1 ? "table" : "tables",
      },
    ]);
  }

  /** @param {Recommendation[]} all */
  function recommendations(all) {
    if (!all.length) {
      return empty(
        "Nothing to recommend",
        "Advice appears here, with the statement that follows it, as tables are loaded and queried.",
        "checked",
      );
    }
    return html`${recommendationList(advicePages.slice(all), { named: true, after: refresh })}${advicePages.controls(all.length)}`;
  }

  return () => html`
    <div class="page">
      ${pageHeader("Overview", "What is stored, what Tarn did to keep it fast, and what needs you.")}
      ${
        storage.value?.length === 0
          ? html`<div class="card">
              ${empty("No tables yet", html`<a href="#/upload">Upload a file</a>, or run <code>./tarn demo</code> for some to look at. Tables that you have no privilege on are not shown.`)}
            </div>`
          : nothing
      }
      ${figures()}
      <div class="columns">${storageCard(storage)}${savingsCard(work)}</div>
      <div class="columns">
        ${card(
          { title: "Tables that need attention" },
          faults.show(() =>
            advice.show(() =>
              concernPages.table(
                concerns(),
                empty("All is well", "No table has a fault or a recommendation.", "checked"),
                [
                  [
                    "",
                    ([name, found]) =>
                      twoLines(
                        objectAnchor(name, found[0].tab),
                        html`<span class="chips">${found.map(({ what, tone }) => badge(what, tone))}</span>`,
                      ),
                  ],
                ],
              ),
            ),
          ),
        )}
        ${card(
          { title: "Recommendations" },
          advice.show((reply) => recommendations(reply.recommendations)),
        )}
      </div>
      ${card(
        { title: "Latest maintenance" },
        recent.show(({ operations }) =>
          actionPages.table(
            operations,
            empty(
              "Nothing has run yet",
              "Tarn compacts, clusters and cleans managed tables by itself when that pays.",
              "history",
            ),
            [["Table", (action) => objectAnchor(tableOf(action), "health")], ...ACTION_COLUMNS],
          ),
        ),
      )}
    </div>
  `;
}

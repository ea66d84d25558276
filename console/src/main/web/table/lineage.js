import { objectLink } from "../core/address.js";
import { count } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { ownName, parentName } from "../core/search.js";
import { literal } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { icon } from "../widgets/icons.js";
import { card, when } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

/** @param {string} name */
export function lineagePanel(name) {
  /**
   * @param {"source" | "target"} here which end of a flow this table is
   * @param {"source" | "target"} there
   */
  const neighbours = (here, there) =>
    query(`SELECT ${there}_table_full_name AS name, ${there}_path AS path, count(*) AS statements, max(event_time) AS latest
      FROM system.access.table_lineage WHERE ${here}_table_full_name = ${literal(name)} AND ${there}_type IS NOT NULL
      GROUP BY ALL ORDER BY latest DESC LIMIT 50`);
  const flows = new Remote(() => Promise.all([neighbours("target", "source"), neighbours("source", "target")]));
  const readers = new Remote(() =>
    query(`SELECT created_by, count(*) AS queries, max(event_time) AS latest FROM system.access.table_lineage
      WHERE source_table_full_name = ${literal(name)} AND target_type IS NULL GROUP BY ALL ORDER BY queries DESC LIMIT 50`),
  );

  /**
   * @param {string} title
   * @param {Row[]} rows
   */
  const side = (title, rows) => html`
    <div class="side" role="group" aria-label=${title}>
      <h3>${title}</h3>
      ${rows.map(
        (row) => html`
          <a class="flow" href=${row.name ? objectLink(row.name, "lineage") : nothing}>
            <small>${row.name ? parentName(row.name) : "Files"}</small
            ><strong>${row.name ? ownName(row.name) : row.path}</strong>
            <small>${count(row.statements, "statement")}, last ${when(row.latest)}</small>
          </a>
        `,
      )}
      ${rows.length ? nothing : html`<div class="flow none">None</div>`}
    </div>
  `;

  return () => html`
    ${card(
      { title: "Lineage", hint: "From the statements that ran here. Choose a table to follow the flow." },
      flows.show(([upstream, downstream]) =>
        upstream.length + downstream.length
          ? html`<div class="lineage">
              ${side("Upstream", upstream)}${icon("arrow")}
              <div class="flow this"><small>${parentName(name)}</small><strong>${ownName(name)}</strong></div>
              ${icon("arrow")}${side("Downstream", downstream)}
            </div>`
          : empty(
              "No lineage yet",
              "It appears when a statement fills this table from another, or another from this.",
              "arrow",
            ),
      ),
    )}
    ${card(
      { title: "Read by" },
      readers.show((rows) =>
        table(rows, empty("No queries yet", undefined, "person"), [
          ["User", (row) => row.created_by],
          ["Queries", (row) => row.queries, "number"],
          ["Last", (row) => when(row.latest), "tight"],
        ]),
      ),
    )}
  `;
}

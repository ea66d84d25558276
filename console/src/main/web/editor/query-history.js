import { addressState, editorLink } from "../core/address.js";
import { bytes, millis, number, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { session } from "../core/session.js";
import { allOf, literal, mentions } from "../core/sql-text.js";
import { OWN_MARK } from "../core/statements.js";
import { Fields } from "../widgets/fields.js";
import { badge, pageHeader, twoLines, when } from "../widgets/layout.js";
import { LogTable } from "../widgets/log-table.js";
import { empty } from "../widgets/states.js";

/** @type {Record<string, "good" | "bad">} */
const TONES = { FINISHED: "good", FAILED: "bad" };

export function queryHistoryPage() {
  const state = addressState({ text: "", status: "", order: "", mine: "", own: "" });
  const log = new LogTable(() => {
    const condition = allOf([
      state.text && mentions(["statement_text", "executed_by"], state.text),
      state.status && `execution_status = ${literal(state.status)}`,
      state.mine && `executed_by = ${literal(session.user)}`,
      !state.own && `NOT startswith(statement_text, ${literal(OWN_MARK)})`,
    ]);
    const order = { slowest: "total_duration_ms", largest: "read_bytes" }[state.order] ?? "start_time";
    return `FROM system.query.history WHERE ${condition} ORDER BY ${order} DESC`;
  });
  const fields = new Fields(state, log.search);

  /** @param {Row} row */
  const statement = (row) => html`
    <a class="statement" href=${editorLink(row.statement_text)} title="Open in the editor"
      ><code>${row.statement_text.slice(0, 600)}</code></a
    >
    ${row.error_message ? html`<div class="statement muted">${row.error_message}</div>` : nothing}
  `;

  return () => html`
    <div class="page">
      ${pageHeader("Query history", "What ran, how long it took, and the files that it read and skipped.")}
      <div class="toolbar">
        ${fields.input("text", "Search", { type: "search", compact: true, placeholder: "Search statements and users" })}
        ${fields.select(
          "status",
          "Status",
          [
            ["", "Any status"],
            ["FINISHED", "Finished"],
            ["FAILED", "Failed"],
            ["CANCELED", "Cancelled"],
          ],
          { compact: true },
        )}
        ${fields.select(
          "order",
          "Order",
          [
            ["", "Newest first"],
            ["slowest", "Slowest first"],
            ["largest", "Most bytes first"],
          ],
          { compact: true },
        )}
        ${fields.checkbox("mine", "Only mine")} ${fields.checkbox("own", "With the console's own")}
      </div>
      <section class="card" aria-label="Statements">
        ${log.view(
          empty(
            "No statements match",
            html`Loosen the filters, or run one in the <a href="#/sql">SQL editor</a>.`,
            "history",
          ),
          [
            ["Statement", statement, "wide"],
            ["Status", (row) => badge(words(row.execution_status), TONES[row.execution_status]), "tight"],
            ["Started", (row) => twoLines(when(row.start_time), row.executed_by), "tight"],
            ["Time", (row) => millis(row.total_duration_ms), "number"],
            [
              "Files read",
              (row) => twoLines(number(row.read_files), Number(row.read_bytes) ? bytes(row.read_bytes) : ""),
              "number",
            ],
            ["Skipped", (row) => number(row.pruned_files), "number"],
            ["Rows", (row) => number(row.produced_rows), "number"],
          ],
        )}
      </section>
    </div>
  `;
}

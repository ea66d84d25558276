import { addressState } from "../core/address.js";
import { bytes, count, number, tableOf, timestamp, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { allOf, literal, mentions } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { Fields } from "../widgets/fields.js";
import { objectAnchor, pageHeader, stats, twoLines, when } from "../widgets/layout.js";
import { LogTable } from "../widgets/log-table.js";
import { empty } from "../widgets/states.js";
import { enforceNow, STATUS_TONES, statusBadge } from "./lifecycle.js";

/** The most pressing first. */
const STATUSES = Object.keys(STATUS_TONES);

export function compliancePage() {
  const state = addressState({ text: "", status: "" });
  const totals = new Remote(() =>
    query("SELECT status, count(*) AS tables FROM system.storage.lifecycle GROUP BY status"),
  );
  const tables = new LogTable(() => {
    const condition = allOf([
      state.text && mentions(["concat_ws('.', catalog_name, schema_name, table_name)", "policy_name"], state.text),
      state.status && `status = ${literal(state.status)}`,
    ]);
    return `FROM system.storage.lifecycle WHERE ${condition}
      ORDER BY array_position(array(${STATUSES.map(literal).join(", ")}), status), catalog_name, schema_name, table_name`;
  });
  const fields = new Fields(state, tables.search);
  const refresh = () => Promise.all([totals.reload(), tables.reload()]);

  /** @param {string} status */
  function figure(status) {
    const amount = totals.value && Number(totals.value.find((row) => row.status === status)?.tables ?? 0);
    return { label: words(status), value: number(amount), tone: amount ? STATUS_TONES[status] : "" };
  }

  /** @param {Row} row */
  const rule = (row) => html`
    ${row.effective_policy ? html`<code>${row.effective_policy}</code>` : nothing}
    ${[row.effective_policy && row.policy_name && `Policy ${row.policy_name} on ${row.policy_source}`, row.legal_holds, row.problems, row.conflicts, row.clones_holding_rows].map((note) => html`<div class="muted">${note}</div>`)}
  `;

  /** @param {string} time */
  const day = (time) => timestamp(time).slice(0, 10);

  return () => html`
    <div class="page">
      ${pageHeader("Compliance", "Every table's life cycle, the uncovered and external ones too.")}
      ${stats(STATUSES.map(figure))}
      <div class="toolbar">
        ${fields.input("text", "Search", { type: "search", compact: true, placeholder: "Search tables and policies" })}
        ${fields.select("status", "Status", [["", "Any status"], ...STATUSES.map((status) => /** @type {[string, string]} */ ([status, words(status)]))], { compact: true })}
      </div>
      <section class="card" aria-label="Tables">
        ${tables.view(empty("No tables match", "Loosen the filters.", "checked"), [
          ["Table", (row) => objectAnchor(tableOf(row), "policies")],
          [
            "Status",
            (row) =>
              twoLines(
                statusBadge(row.status),
                row.grace_period_ends_at && html`ends ${when(row.grace_period_ends_at)}`,
              ),
            "tight",
          ],
          ["Rule", rule, "wide"],
          ["Oldest row", (row) => day(row.oldest_row_on_disk), "tight"],
          [
            "Bytes gone by",
            (row) =>
              twoLines(
                day(row.bytes_gone_by),
                Number(row.rows_awaiting_removal) ? `${count(row.rows_awaiting_removal, "row")} waiting` : "",
              ),
            "tight",
          ],
          [
            "Size",
            (row) =>
              twoLines(bytes(row.hot_bytes), Number(row.archive_bytes) ? `+ ${bytes(row.archive_bytes)} archived` : ""),
            "number",
          ],
          [
            "",
            (row) =>
              row.status === "GRACE_PERIOD"
                ? html`<button @click=${() => enforceNow(tableOf(row), refresh)}>Enforce now…</button>`
                : nothing,
            "tight",
          ],
        ])}
      </section>
    </div>
  `;
}

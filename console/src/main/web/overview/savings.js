import { bytes, number } from "../core/format.js";
import { query } from "../core/statements.js";
import { workName } from "../health/maintenance.js";
import { card } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

export const DAYS = 30;

/**
 * Totals for each kind of maintenance. The actions of one pass are measured on the same queries, so
 * their saving counts once, for the largest rewrite. Only VACUUM's deletions free the disk.
 */
export const workDone = () =>
  query(`SELECT operation_type, count(*) AS actions, sum(measured_cost_bytes) AS cost,
      sum((bytes_per_query_before - measured_bytes_per_query_after) * queries_after)
        FILTER (WHERE place = 1 AND operation_type IN ('COMPACTION', 'CLUSTERING')) AS saved,
      sum(try_cast(operation_metrics['amount_of_data_deleted_bytes'] AS BIGINT)) FILTER (WHERE operation_type = 'VACUUM') AS freed
    FROM (
      SELECT *, row_number() OVER (PARTITION BY table_id, queries_after, measured_bytes_per_query_after
        ORDER BY operation_type IN ('COMPACTION', 'CLUSTERING') DESC, measured_cost_bytes DESC) AS place
      FROM system.storage.predictive_optimization_operations_history
      WHERE operation_status = 'SUCCESSFUL' AND end_time > current_timestamp() - INTERVAL ${DAYS} DAYS)
    GROUP BY operation_type ORDER BY actions DESC, operation_type`);

/** @param {import("../core/remote.js").Remote<Row[]>} work */
export const savingsCard = (work) =>
  card(
    { title: "What maintenance did and saved", hint: `In the last ${DAYS} days.` },
    work.show((kinds) =>
      table(kinds, empty("Nothing yet", "Savings are measured on the queries that follow an action.", "spark"), [
        ["Work", (row) => workName(row.operation_type)],
        ["Actions", (row) => number(row.actions), "number"],
        ["Cost", (row) => bytes(row.cost), "number"],
        ["Reading saved", (row) => bytes(row.saved), "number"],
        ["Disk freed", (row) => bytes(row.freed), "number"],
      ]),
    ),
  );

import { bytes, tableOf } from "../core/format.js";
import { query } from "../core/statements.js";
import { axisStyle, chart, legend, tooltip } from "../widgets/chart.js";
import { card } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";

/** Each row also has the totals of all tables. */
export const largestTables = () =>
  query(`SELECT catalog_name, schema_name, table_name, hot_bytes, archive_bytes, count(*) OVER () AS tables,
      sum(hot_bytes) OVER () AS all_hot, sum(archive_bytes) OVER () AS all_archive,
      sum(hot_monthly_cost + archive_monthly_cost) OVER () AS cost
    FROM system.storage.lifecycle ORDER BY hot_bytes + archive_bytes DESC LIMIT 7`);

/** @param {import("../core/remote.js").Remote<Row[]>} storage */
export function storageCard(storage) {
  const totals = storage.value?.at(0);
  const [hot, archive] = [`Hot ${bytes(totals?.all_hot)}`, `Archive ${bytes(totals?.all_archive)}`];
  return card(
    {
      title: "Storage by tier",
      hint: "The largest tables.",
      actions: legend([
        [hot, "main"],
        [archive, "second"],
      ]),
    },
    storage.show((tables) => {
      const largest = Number(totals?.hot_bytes) + Number(totals?.archive_bytes);
      if (!largest) {
        return empty("Nothing is stored", undefined, "catalog");
      }
      /** @param {Row} row */
      const lines = (row) => [tableOf(row), `Hot: ${bytes(row.hot_bytes)}`, `Archive: ${bytes(row.archive_bytes)}`];
      // Steps of a power of two, which read well in binary units.
      const interval = 2 ** Math.ceil(Math.log2(largest / 5));
      return chart({ label: `${hot}. ${archive}` }, tables, (colours) => ({
        grid: { left: 4, right: 24, top: 4, bottom: 4 },
        xAxis: { type: "value", ...axisStyle(colours, bytes), interval, max: interval * Math.ceil(largest / interval) },
        yAxis: {
          type: "category",
          inverse: true,
          ...axisStyle(colours),
          axisLabel: { color: colours.text, width: 190, overflow: "truncate" },
          data: tables.map((row) => `${row.schema_name}.${row.table_name}`),
        },
        tooltip: tooltip(colours, (i) => lines(tables[i]), "axis"),
        series: [
          ["hot_bytes", colours.accent],
          ["archive_bytes", colours.second],
        ].map(([tier, color]) => ({
          type: "bar",
          stack: "tiers",
          barMaxWidth: 18,
          color,
          data: tables.map((row) => Number(row[tier])),
        })),
      }));
    }),
  );
}

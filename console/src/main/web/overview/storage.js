import { bytes, count, dollars, sum } from "../core/format.js";
import { axisStyle, chart, legend, tooltip } from "../widgets/chart.js";
import { card } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";

const LARGEST = 7;

/** @param {import("../core/remote.js").Remote<Row[]>} storage by schema, largest first */
export function storageCard(storage) {
  /** @param {string} column */
  const total = (column) => storage.value && sum(storage.value, (row) => row[column]);
  const [hot, archive] = [`Hot ${bytes(total("hot"))}`, `Archive ${bytes(total("archive"))}`];
  return card(
    {
      title: "Storage by tier",
      hint: `The largest schemas. All of it costs ${dollars(total("cost"))} a month.`,
      actions: legend([
        [hot, "main"],
        [archive, "second"],
      ]),
    },
    storage.show((all) => {
      const schemas = all.slice(0, LARGEST);
      if (!total("hot") && !total("archive")) {
        return empty("Nothing is stored", undefined, "catalog");
      }
      /** @param {Row} row */
      const lines = (row) => [
        row.name,
        count(row.tables, "table"),
        `Hot: ${bytes(row.hot)}`,
        `Archive: ${bytes(row.archive)}`,
      ];
      // Steps of a power of two, which read well in binary units.
      const interval = 2 ** Math.ceil(Math.log2(Math.max(4, Number(schemas[0].hot) + Number(schemas[0].archive)) / 5));
      return chart({ label: `${hot}. ${archive}` }, all, (colours) => ({
        grid: { left: 4, right: 24, top: 4, bottom: 4 },
        xAxis: { type: "value", ...axisStyle(colours, bytes), interval },
        yAxis: {
          type: "category",
          inverse: true,
          ...axisStyle(colours),
          axisLabel: { color: colours.text, width: 150, overflow: "truncate" },
          data: schemas.map((row) => row.name),
        },
        tooltip: tooltip(colours, (i) => lines(schemas[i])),
        series: [
          ["hot", colours.accent],
          ["archive", colours.second],
        ].map(([tier, color]) => ({
          type: "bar",
          stack: "tiers",
          barMaxWidth: 24,
          color,
          data: schemas.map((row) => Number(row[tier])),
        })),
      }));
    }),
  );
}

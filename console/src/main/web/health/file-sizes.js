import { bytes, count, number, timestamp } from "../core/format.js";
import { html } from "../core/libraries.js";
import { axisStyle, chart, legend, tooltip } from "../widgets/chart.js";
import { card } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";

/** @param {number} size */
const powerOf = (size) => Math.log2(Math.max(1, size));

const GRID = { left: 8, right: 24, top: 16, bottom: 8 };

/**
 * The present files, by when they were written.
 * @param {import("../core/remote.js").Remote<FileSizes>} sizes
 * @param {unknown} actions
 */
export const fileSizeChart = (sizes, actions) =>
  card(
    {
      title: "File sizes over time",
      hint: legend([
        ["Small file", "highlight"],
        ["Half the target or more", "main"],
      ]),
      actions,
    },
    sizes.show((now) => {
      const { points, target_bytes: target } = now;
      if (!points.length) {
        return empty("No files yet");
      }
      const powers = [target, ...points.map((point) => point.bytes)].map(powerOf);
      const [least, most] = [Math.min(...powers) - 0.5, Math.max(...powers) + 0.5];
      const times = points.map((point) => point.written_at);
      const [first, last] = [Math.min(...times), Math.max(...times)];
      const margin = Math.max(2000, (last - first) / 25);
      const step = Math.ceil((most - least) / 4);
      return chart(
        { label: `${count(now.files, "file")}, of which ${number(now.small_files)} are small` },
        now,
        (colours) => ({
          grid: { ...GRID, right: 48 },
          xAxis: {
            type: "time",
            ...axisStyle(colours),
            splitLine: { show: false },
            splitNumber: 4,
            min: first - margin,
            max: last + margin,
          },
          yAxis: {
            type: "value",
            ...axisStyle(colours, (power) => bytes(2 ** Number(power))),
            interval: step,
            min: step * Math.floor(least / step),
            max: step * Math.ceil(most / step),
          },
          tooltip: tooltip(colours, (i) => [
            `${count(points[i].files, points[i].small ? "small file" : "file")} of ${bytes(points[i].bytes)}`,
            timestamp(points[i].written_at),
          ]),
          series: {
            type: "scatter",
            data: points.map((point) => ({
              value: [point.written_at, powerOf(point.bytes)],
              symbol: point.small ? "triangle" : "circle",
              symbolSize: 9 + Math.min(8, Math.log2(point.files)),
              itemStyle: { color: point.small ? colours.highlight : colours.accent },
            })),
            markLine: {
              silent: true,
              symbol: "none",
              lineStyle: { color: colours.muted },
              label: { formatter: "Target", position: "end", color: colours.muted },
              data: [{ yAxis: powerOf(target) }],
            },
          },
        }),
      );
    }),
  );

/**
 * How many files the table had whenever maintenance looked at it.
 * @param {import("../core/remote.js").Remote<TableMaintenance>} upkeep
 */
export const fileCountChart = (upkeep) =>
  card(
    {
      title: "File count over time",
      hint: legend([
        ["Small files", "highlight"],
        ["Other files", "main"],
      ]),
    },
    upkeep.show(({ file_sizes: newestFirst }) => {
      const samples = newestFirst.slice(0, 60).toReversed();
      if (!samples.length) {
        return empty("No samples yet", "One is taken whenever maintenance looks at a changed table.", "history");
      }
      /** @param {FileSizeSample} sample */
      const lines = (sample) => [
        timestamp(sample.snapshot_time),
        `${count(sample.file_count, "file")}, ${number(sample.small_file_count)} small`,
        `Median size ${bytes(sample.median_file_bytes)}`,
      ];
      /**
       * @param {string} color
       * @param {(sample: FileSizeSample) => number} files
       * @returns {import("echarts").BarSeriesOption}
       */
      const bars = (color, files) => ({
        type: "bar",
        stack: "files",
        barMaxWidth: 36,
        color,
        data: samples.map(files),
      });
      return html`${chart({ label: lines(newestFirst[0]).join(". ") }, newestFirst, (colours) => ({
        grid: GRID,
        xAxis: {
          type: "category",
          ...axisStyle(colours),
          data: samples.map((sample) => timestamp(sample.snapshot_time).slice(5, 16)),
        },
        yAxis: { type: "value", ...axisStyle(colours, number), minInterval: 1, splitNumber: 4 },
        tooltip: tooltip(colours, (i) => lines(samples[i])),
        series: [
          bars(colours.accent, (sample) => sample.file_count - sample.small_file_count),
          bars(colours.highlight, (sample) => sample.small_file_count),
        ],
      }))}`;
    }),
  );

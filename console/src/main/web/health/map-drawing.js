import { bytes, count, number } from "../core/format.js";
import { axisStyle, tooltip } from "../widgets/chart.js";

const SMALLEST_SIDE = 2;

/**
 * @param {MapBox[]} boxes
 * @param {MapAxis} x
 * @param {MapAxis} y
 * @param {boolean} filtered
 * @returns {import("../widgets/chart.js").Drawing}
 */
export function boxDrawing(boxes, x, y, filtered) {
  /** @param {MapBox} box */
  const isLit = (box) => filtered && box.read_files > 0;
  /** @param {MapBox} box */
  const area = (box) => (box.x.to - box.x.from) * (box.y.to - box.y.from);
  // Lit boxes go on top, and small ones above large ones, where the pointer can reach them.
  const ordered = boxes.toSorted((a, b) => Number(isLit(a)) - Number(isLit(b)) || area(b) - area(a));
  const across = extent(boxes.map((box) => box.x));
  const up = extent(boxes.map((box) => box.y));
  // Where boxes pile up, each is fainter, so that the pile does not turn solid.
  const depth = boxes.reduce((total, box) => total + area(box), 0) / ((across.max - across.min) * (up.max - up.min));
  const fill = 1 / Math.max(1, depth);

  return (colours) => ({
    grid: { left: 44, right: 24, top: 8, bottom: 44 },
    xAxis: { ...axis(x, colours), ...across, nameGap: 28 },
    yAxis: { ...axis(y, colours), ...up, nameGap: 16 },
    dataZoom: [{ xAxisIndex: 0 }, { yAxisIndex: 0 }].map((which) => ({
      type: "inside",
      filterMode: "none",
      zoomOnMouseWheel: "ctrl",
      ...which,
    })),
    tooltip: tooltip(colours, (i) => describe(ordered[i], x, y, filtered)),
    series: {
      type: "custom",
      clip: true,
      progressive: 0,
      data: ordered.map((box) => [box.x.from, box.y.from]),
      renderItem: ({ dataIndex }, api) => {
        const box = ordered[dataIndex];
        const [left, bottom] = api.coord([box.x.from, box.y.from]);
        const [right, top] = api.coord([box.x.to, box.y.to]);
        const [width, height] = [right - left, bottom - top].map((side) => Math.max(SMALLEST_SIDE, side));
        // Where there is room, neighbours stand a little apart.
        const gap = Math.min(width, height) > 10 ? 1.5 : 0;
        const colour = isLit(box) ? colours.highlight : filtered ? colours.quiet : colours.accent;
        const opacity = Math.max(0.01, (isLit(box) ? 0.55 : 0.2) * fill);
        return {
          type: "rect",
          shape: { x: left + gap, y: top + gap, width: width - 2 * gap, height: height - 2 * gap, r: 2 * gap },
          style: {
            fill: colour,
            fillOpacity: opacity,
            stroke: colour,
            strokeOpacity: isLit(box) ? 1 : 0.7,
            lineWidth: 1,
          },
          emphasis: { style: { stroke: colours.text, strokeOpacity: 1, lineWidth: 1.5 } },
        };
      },
    },
  });
}

/** @param {MapSpan[]} spans */
function extent(spans) {
  const min = Math.min(...spans.map((span) => span.from));
  const max = Math.max(...spans.map((span) => span.to));
  return min < max ? { min, max } : { min: min - 1, max: max + 1 };
}

/**
 * @param {MapAxis} shown
 * @param {import("../widgets/chart.js").Palette} colours
 * @returns {object}
 */
function axis({ column, scale, labels, ranks }, colours) {
  /** @param {number | string} rank */
  function rankLabel(rank) {
    const label = labels[Math.round((Number(rank) * (labels.length - 1)) / Math.max(1, ranks - 1))] ?? "";
    return label.length > 18 ? `${label.slice(0, 17)}…` : label;
  }
  const formatter = { RANK: rankLabel, NUMBER: number, TIME: undefined }[scale];
  return {
    ...axisStyle(colours, formatter),
    type: scale === "TIME" ? "time" : "value",
    name: column,
    nameLocation: "middle",
    splitLine: { show: false },
    ...(scale !== "TIME" && { axisLabel: { ...axisStyle(colours, formatter).axisLabel, showMaxLabel: false } }),
    ...(scale === "RANK" && { minInterval: 1 }),
  };
}

/**
 * @param {MapBox} box
 * @param {MapAxis} x
 * @param {MapAxis} y
 * @param {boolean} filtered
 */
function describe(box, x, y, filtered) {
  /** @param {MapSpan} span */
  const range = ({ min, max }) =>
    min === undefined && max === undefined ? "no bounds known" : min === max ? min : `${min ?? "?"} to ${max ?? "?"}`;
  const fate = box.files === 1 ? (box.read_files ? "read" : "skipped") : `${number(box.read_files)} read`;
  return [
    `${count(box.files, "file")}, ${bytes(box.bytes)}${filtered ? `: ${fate}` : ""}`,
    `${x.column}: ${range(box.x)}`,
    `${y.column}: ${range(box.y)}`,
  ];
}

import { guard, html, loadScript } from "../core/libraries.js";
import { palette, theme } from "../core/theme.js";
import { messageOf } from "./states.js";

/** @typedef {ReturnType<typeof palette>} Palette */
/** @typedef {(colours: Palette) => import("echarts").EChartsOption} Drawing */

export const loadCharts = () => loadScript("echarts/echarts.min.js");

/** An ECharts chart that fills its box. It is `aria-busy` until it has drawn. */
class ChartElement extends HTMLElement {
  /** @type {import("echarts").ECharts | undefined} */
  #chart;
  #resizes = new ResizeObserver(() => {
    if (this.#chart && this.#chart.getWidth() !== this.clientWidth) {
      this.#chart.resize();
    }
  });

  /** @param {Drawing} drawing */
  set drawing(drawing) {
    this.ariaBusy = "true";
    loadCharts()
      .then(() => this.#draw(drawing))
      .catch((error) => (this.textContent = messageOf(error)));
  }

  connectedCallback() {
    this.#resizes.observe(this);
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#chart?.dispose();
    this.#chart = undefined;
  }

  /** @param {Drawing} drawing */
  #draw(drawing) {
    if (this.isConnected) {
      const colours = palette();
      this.#chart ??= echarts.init(this);
      const shared = { animation: false, useUTC: true, textStyle: { fontFamily: colours.font } };
      this.#chart.setOption({ ...shared, ...drawing(colours) }, true);
      this.ariaBusy = "false";
    }
  }
}

customElements.define("tarn-chart", ChartElement);

/**
 * @param {{label: string, size?: "tall"}} options the label says in words what the picture shows
 * @param {unknown} data the chart is drawn anew when this is another object
 * @param {Drawing} drawing
 */
export const chart = ({ label, size }, data, drawing) =>
  html`<tarn-chart
    role="img"
    aria-label=${label}
    class=${size ?? ""}
    .drawing=${guard([data, theme()], () => drawing)}
  ></tarn-chart>`;

/**
 * @param {Palette} colours
 * @param {(value: number | string) => string} [formatter]
 */
export const axisStyle = (colours, formatter) => ({
  axisLine: { show: false },
  axisTick: { show: false },
  axisLabel: { color: colours.muted, hideOverlap: true, ...(formatter && { formatter }) },
  splitLine: { lineStyle: { color: colours.line } },
  nameTextStyle: { color: colours.text, fontWeight: 600 },
});

/**
 * A tooltip of plain lines. It is built of text nodes, so that no value can be taken for markup.
 * @param {Palette} colours
 * @param {(dataIndex: number, seriesIndex: number) => string[]} lines
 * @param {"item" | "axis"} [trigger]
 * @returns {import("echarts").TooltipComponentOption}
 */
export const tooltip = (colours, lines, trigger = "item") => ({
  trigger,
  confine: true,
  axisPointer: { type: "none" },
  backgroundColor: colours.surface,
  borderColor: colours.line,
  textStyle: { color: colours.text, fontSize: 12 },
  formatter: (pointed) => {
    const { dataIndex, seriesIndex = 0 } = Array.isArray(pointed) ? pointed[0] : pointed;
    const text = document.createElement("div");
    text.className = "tooltip";
    text.textContent = lines(dataIndex, seriesIndex).join("\n");
    return text;
  },
});

/** @param {[string, "main" | "highlight" | "quiet" | "second"][]} entries */
export const legend = (entries) =>
  html`<span class="legend"
    >${entries.map(([text, colour]) => html`<span><i class=${colour}></i>${text}</span>`)}</span
  >`;

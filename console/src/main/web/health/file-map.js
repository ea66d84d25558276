import { addressState, editorLink } from "../core/address.js";
import { get, TARN } from "../core/api.js";
import { bytes, count, number, percent } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { debounced } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { literal, readableName } from "../core/sql-text.js";
import { chart, legend, loadCharts } from "../widgets/chart.js";
import { Fields } from "../widgets/fields.js";
import { card, columnNames } from "../widgets/layout.js";
import { empty, failure } from "../widgets/states.js";
import { boxDrawing } from "./map-drawing.js";

/**
 * A table's files as boxes over two columns. A filter lights up those that it would read.
 * @param {string} name
 */
export function fileMap(name) {
  void loadCharts().catch(() => {}); // The chart itself reports a failure.
  const state = addressState({ x: "", y: "", filter: "" });
  const remote = new Remote(async (signal) => {
    const filter = state.filter.trim();
    /** @type {FileMap} */
    const map = await get(`${TARN}/tables/${encodeURIComponent(name)}/file-map`, { ...state, filter }, signal);
    Object.assign(axes, { x: map.x?.column, y: map.y?.column });
    return { map, filter };
  });
  const filterField = new Fields(state, debounced(remote.reload));
  // The server chooses the axes until the person does.
  const axes = { x: "", y: "" };
  const axisFields = new Fields(axes, () => {
    Object.assign(state, axes);
    void remote.reload();
  });

  /** @param {{map: FileMap, filter: string}} shown */
  function picture(shown) {
    const { map, filter } = shown;
    const { x, y } = map;
    if (!map.files || !x || !y) {
      return map.files
        ? empty("No column can be an axis", "The map needs a number, time, text or boolean column.")
        : empty("No files yet", "The map appears once the table has rows.");
    }
    const verdict = filter
      ? `Reads ${number(map.read_files)} of ${count(map.files, "file")}, ${bytes(map.read_bytes)} of ${bytes(map.bytes)}, and skips ${percent(1 - map.read_bytes / map.bytes)}`
      : `${count(map.files, "file")}, ${bytes(map.bytes)}`;
    return html`
      <div class="body stack">
        <div class="toolbar">
          <div class="grow">${filterField.input("filter", "Filter", { code: true, placeholder: example(map, x) })}</div>
          ${axisFields.select("x", "Across", map.columns)} ${axisFields.select("y", "Up", map.columns)}
        </div>
        <div class="verdict">
          <strong role="status">${verdict}</strong>
          ${filter ? html`<a href=${editorLink(`SELECT *\nFROM ${readableName(name)}\nWHERE ${filter}\nLIMIT 100`)}>Open as a query</a>` : nothing}
          ${map.boxes.length < map.files ? html`<span class="muted">Files that lie alike share a box.</span>` : nothing}
          ${
            filter
              ? legend([
                  ["Read", "highlight"],
                  ["Skipped", "quiet"],
                ])
              : nothing
          }
        </div>
      </div>
      ${chart({ label: `Files over ${x.column} and ${y.column}. ${verdict}`, size: "tall" }, shown, boxDrawing(map.boxes, x, y, Boolean(filter)))}
    `;
  }

  function body() {
    if (remote.value) {
      // A filter is often wrong while it is being typed, and the last good picture stays.
      return html`${picture(remote.value)}${remote.error ? failure(remote.error) : nothing}`;
    }
    const reset = () => {
      Object.assign(state, { x: "", y: "", filter: "" });
      void remote.reload();
    };
    return remote.error ? failure(remote.error, reset) : remote.show(picture);
  }

  const keys = () => remote.value?.map.keys;
  return {
    first: remote.first,
    reload: remote.reload,
    view: () =>
      card(
        {
          title: "Layout map",
          hint: "Each box spans one file's least and greatest values. The fewer boxes a filter touches, the less it reads.",
          actions: keys()?.length ? html`<span class="muted">Keys</span>${columnNames(keys() ?? [])}` : nothing,
        },
        body(),
      ),
  };
}

/**
 * A filter that would work on this table.
 * @param {FileMap} map
 * @param {MapAxis} axis
 */
function example(map, axis) {
  const value = map.boxes[map.boxes.length >> 1].x.min ?? "0";
  return `Type a condition, such as ${axis.column} = ${axis.scale === "NUMBER" ? value : literal(value)}`;
}

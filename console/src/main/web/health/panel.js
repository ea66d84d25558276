import { get, post, TARN } from "../core/api.js";
import { bytes, count, number, percent, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { readableName } from "../core/sql-text.js";
import { execute } from "../core/statements.js";
import { actionButton } from "../widgets/actions.js";
import { icon } from "../widgets/icons.js";
import { badge, card, stats, twoLines, when } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { Pager, table } from "../widgets/table.js";
import { fileMap } from "./file-map.js";
import { fileCountChart, fileSizeChart } from "./file-sizes.js";
import { workload } from "./keys.js";
import { ACTION_COLUMNS, applyButton, MAINTENANCE, recommendationList, withoutCode, workName } from "./maintenance.js";

/** @type {Record<string, "good" | "warn" | "bad">} */
const TONES = { RUN: "good", DEFER: "warn", FAILED: "bad" };

/**
 * Why a table is fast or slow.
 * @param {string} name
 * @param {boolean} managed whether predictive optimization may look after it
 */
export function healthPanel(name, managed) {
  const path = encodeURIComponent(name);
  const map = fileMap(name);
  /** @type {Remote<FileSizes>} */
  const sizes = new Remote(() => get(`${TARN}/tables/${path}/file-sizes`));
  // These make the server study the table, so they let the map go first.
  /** @type {Remote<TableMaintenance>} */
  const upkeep = new Remote(() => map.first.then(() => get(`${MAINTENANCE}/tables/${path}`, { max_results: 500 })));
  const keys = workload(name, upkeep.first, refresh);
  const actions = new Pager(10);

  /** @returns {Promise<unknown>} */
  function refresh() {
    return Promise.all([map.reload(), sizes.reload(), upkeep.reload(), keys.reload()]);
  }

  async function runNow() {
    /** @type {{decisions: Decision[]}} */
    const { decisions } = await post(`${MAINTENANCE}/passes`, { securable_type: "TABLE", securable_name: name });
    await refresh();
    const ran = decisions.filter(({ decision }) => decision === "RUN").length;
    return `${count(ran, "action")} ran. The reason for each decision is listed.`;
  }

  /** @param {FileSizes} now */
  function summary(now) {
    const setting = upkeep.value?.setting;
    const on = setting?.effective_value === "ENABLE";
    const inherited = setting?.inherited_from_name ? `Set on ${setting.inherited_from_name}` : "By default";
    return stats([
      { label: "Size", value: bytes(now.bytes), note: `Target file size ${bytes(now.target_bytes)}` },
      { label: "Files", value: number(now.files), note: now.files ? `${bytes(now.bytes / now.files)} on average` : "" },
      {
        label: "Small files",
        value: number(now.small_files),
        tone: now.small_files > 4 ? "warn" : "",
        note: `${percent(now.small_files / (now.files || 1))} are below half the target`,
      },
      {
        label: "Predictive optimization",
        value: setting ? (on ? "On" : "Off") : "–",
        note: managed
          ? setting && (setting.value === "INHERIT" ? inherited : "Set on this table")
          : "Only for managed tables",
      },
    ]);
  }

  function upkeepButtons() {
    if (upkeep.value?.setting?.effective_value !== "DISABLE") {
      return managed
        ? actionButton(html`${icon("spark")}Run maintenance now`, { key: `pass ${name}` }, runNow)
        : nothing;
    }
    return actionButton("Switch optimization on", { key: `enable ${name}` }, async () => {
      await execute(`ALTER TABLE ${readableName(name)} ENABLE PREDICTIVE OPTIMIZATION`);
      await refresh();
    });
  }

  const advice = () => upkeep.value?.recommendations ?? [];
  return () => html`
    ${sizes.value ? summary(sizes.value) : nothing}
    ${advice().length ? card({ title: "Recommendations" }, recommendationList(advice(), { named: false, after: refresh })) : nothing}
    ${map.view()}
    <div class="columns">
      ${fileSizeChart(sizes, (sizes.value?.small_files ?? 0) > 1 ? applyButton("Optimize now", `OPTIMIZE ${readableName(name)}`, refresh) : nothing)}
      ${fileCountChart(upkeep)}
    </div>
    ${keys.view()}
    ${card(
      {
        title: "Latest decisions",
        hint: "What predictive optimization last decided for each kind of work, and why.",
        actions: upkeepButtons(),
      },
      upkeep.show(({ evaluations }) =>
        table(
          evaluations,
          empty(
            "Not yet evaluated",
            "The background loop looks at a managed table soon after it changes or is queried.",
            "spark",
          ),
          [
            ["Work", (row) => twoLines(workName(row.operation_type), when(row.evaluated_at)), "tight"],
            ["Decision", (row) => badge(words(row.decision), TONES[row.decision]), "tight"],
            ["Reason", (row) => twoLines(words(row.reason_code), withoutCode(row.reason)), "wide"],
          ],
        ),
      ),
    )}
    ${card(
      { title: "Maintenance actions", hint: "What ran, with its predicted and measured benefit." },
      upkeep.show(({ operations }) =>
        actions.table(operations, empty("Nothing has run yet", undefined, "history"), ACTION_COLUMNS),
      ),
    )}
  `;
}

import { objectPage } from "../catalog/object.js";
import { tagsPanel } from "../catalog/tags.js";
import { editorLink, link } from "../core/address.js";
import { get, UC } from "../core/api.js";
import { html, nothing } from "../core/libraries.js";
import { ownName, parentName } from "../core/search.js";
import { readableName } from "../core/sql-text.js";
import { grantsPanel } from "../governance/grants.js";
import { policiesPanel } from "../governance/policies.js";
import { healthPanel } from "../health/panel.js";
import { icon } from "../widgets/icons.js";
import { columnsPanel } from "./columns.js";
import { historyPanel } from "./history.js";
import { lineagePanel } from "./lineage.js";
import { samplePanel } from "./sample.js";

/** @typedef {import("../catalog/object.js").Tab<TableInfo>} Tab */

/** @param {TableInfo} info */
const isView = (info) => info.table_type === "VIEW";

/**
 * A table or a view.
 * @param {string} name
 * @param {string} tab
 */
export function tablePage(name, tab) {
  /** @type {Tab[]} */
  const tabs = [
    ["", "Columns", columnsPanel],
    ["sample", "Sample rows", () => samplePanel(name)],
    ["health", "Health", (info) => healthPanel(name, info.table_type === "MANAGED")],
    ["history", "History", () => historyPanel(name)],
    ["lineage", "Lineage", () => lineagePanel(name)],
    [
      "tags",
      "Tags",
      (info) =>
        tagsPanel(
          name,
          info.columns.map((column) => column.name),
        ),
    ],
    ["grants", "Grants", () => grantsPanel("TABLE", name)],
    ["policies", "Policies", () => policiesPanel(name)],
  ];
  return objectPage(name, tab, {
    fetch: () => /** @type {Promise<TableInfo>} */ (get(`${UC}/tables/${encodeURIComponent(name)}`)),
    kind: (info) => (isView(info) ? "view" : `${info.table_type} table`),
    tabs: (info) => tabs.filter(([path]) => !isView(info) || !["health", "history", "policies"].includes(path)),
    actions: (info) => html`
      ${isView(info) ? nothing : html`<a class="button" href=${link(["upload"], { schema: parentName(name), table: ownName(name) })}>${icon("upload")}Upload</a>`}
      <a class="button primary" href=${editorLink(`SELECT *\nFROM ${readableName(name)}\nLIMIT 100`)}
        >${icon("editor")}Query</a
      >
    `,
  });
}

import { tagChip, tagsOn } from "../catalog/tags.js";
import { bytes, listOf, number, timestamp } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { qualified, readable } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { badge, card, facts } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

/** @param {TableInfo} info */
export function columnsPanel(info) {
  const tags = new Remote(() => tagsOn(info.full_name));
  const details = new Remote(async () =>
    info.table_type === "VIEW" ? [] : query(`DESCRIBE DETAIL ${qualified(info.full_name)}`),
  );

  /** @param {TableInfo["columns"][number]} column */
  const roles = (column) => html`
    <span class="chips">
      ${listOf(details.value?.at(0)?.clusteringColumns ?? "").some((key) => [column.name, readable(column.name)].includes(key)) ? badge("Clustering key", "info") : nothing}
      ${column.partition_index === undefined ? nothing : badge("Partition", "info")}
      ${column.nullable ? nothing : badge("Not null")}
      ${tags.value?.filter((tag) => tag.column === column.name).map(({ key, value }) => tagChip({ key, value }))}
    </span>
  `;

  function about() {
    const detail = details.value?.at(0);
    return facts([
      ["Size", detail?.sizeInBytes && bytes(detail.sizeInBytes)],
      ["Files", detail?.numFiles && number(detail.numFiles)],
      ["Created", timestamp(info.created_at)],
      ["Last changed", detail && timestamp(detail.lastModified)],
      ["Location", info.storage_location],
      ["Id", info.table_id],
    ]);
  }

  const properties = Object.entries(info.properties ?? {});
  return () => html`
    <section class="card" aria-label="Columns">
      ${table(info.columns, empty("No columns", "The first load gives the table its columns."), [
        ["Column", (column) => html`<span class="name">${column.name}</span>`],
        ["Type", (column) => html`<code>${column.type_text}</code>`],
        ["Keys and tags", roles],
        ["Comment", (column) => column.comment],
      ])}
    </section>
    ${info.view_definition ? card({ title: "Definition" }, html`<pre class="sql">${info.view_definition}</pre>`) : nothing}
    <div class="columns">
      ${card({ title: "About" }, html`<div class="body">${about()}</div>`)}
      ${properties.length ? card({ title: "Properties" }, html`<div class="body">${facts(properties)}</div>`) : nothing}
    </div>
  `;
}

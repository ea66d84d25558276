import { post } from "../core/api.js";
import { bytes, count, number, sum, timestamp } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { parentName, search } from "../core/search.js";
import { identifier, qualified } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { badge, columnNames, objectAnchor, twoLines } from "../widgets/layout.js";
import { empty, messageOf, notice } from "../widgets/states.js";
import { Pager } from "../widgets/table.js";
import { LIFECYCLE } from "./lifecycle.js";
import { isGuard, statementOf } from "./policy-draft.js";

/** @typedef {import("./policy-draft.js").Draft} Draft */

/** Counting under a filter reads each table, so only the first are counted. */
const MAX_COUNTED = 20;

const noTables = () => empty("No table is reached today", "The policy will reach tables as they get its tags.", "tag");

/**
 * The server tries the statement and takes it back, so one that would fail fails here.
 * @param {Draft} draft
 * @returns {Promise<View>}
 */
export async function previewOf(draft) {
  const preview = await lifecyclePreview(statementOf(draft));
  return isGuard(draft) ? guardPreview(draft) : lifecycleView(preview, noTables());
}

/**
 * @param {string} statement one that changes tags or policies
 * @returns {Promise<LifecyclePreview>}
 */
export const lifecyclePreview = (statement) => post(`${LIFECYCLE}/previews`, { statement });

/**
 * @param {LifecyclePreview} preview
 * @param {unknown} whenNone
 * @returns {View}
 */
export function lifecycleView({ tables, hidden_tables: hidden }, whenNone) {
  const pager = new Pager(15);
  const deleted = sum(tables, (table) => table.deleted?.rows);
  const archived = sum(tables, (table) => table.archived?.rows);
  const uncounted = hidden + tables.filter((table) => !table.deleted).length;
  const summary = [
    `Reaches ${count(tables.length + hidden, "table")}.`,
    `${count(deleted, "row")} would be deleted${archived ? `, and ${number(archived)} archived` : ""}.`,
    uncounted ? `That leaves out ${count(uncounted, "table")} whose rows you may not read.` : "",
    deleted ? "The background loop first waits for the grace period." : "",
  ].join(" ");
  /** @param {LifecyclePreview["tables"][number]["deleted"]} amount */
  const rows = (amount) => twoLines(number(amount?.rows), amount?.rows ? bytes(amount.bytes) : "");
  /** @param {LifecyclePreview["tables"][number]} table */
  const described = (table) => html`
    ${objectAnchor(table.full_name, "policies")}
    ${table.held ? badge("Legal hold", "info") : table.compliant ? nothing : badge("Not compliant", "bad")}
    ${table.expiry_cutoff ? html`<div class="muted">Rows from before ${timestamp(table.expiry_cutoff)}</div>` : nothing}
    ${table.notes.map((note) => html`<div class="muted">${note.replace(/^Not compliant: /, "")}</div>`)}
  `;
  return () =>
    tables.length + hidden
      ? html`${notice(deleted || uncounted ? "warn" : "info", summary)}
        ${pager.table(tables, nothing, [
          ["Table", described, "wide"],
          ["Deleted", (table) => rows(table.deleted), "number"],
          ["Archived", (table) => rows(table.archived), "number"],
        ])}`
      : whenNone;
}

/**
 * @param {Draft} draft
 * @returns {Promise<View>}
 */
async function guardPreview(draft) {
  const tables = await reachedTables(draft);
  const filters = draft.kind === "ROW FILTER";
  for (const table of tables.slice(0, MAX_COUNTED)) {
    const kept = `${qualified(draft.function)}(${table.columns.map(identifier).join(", ")})`;
    try {
      [table.counts] = await query(
        `SELECT count(*) AS total${filters ? `, count_if(${kept} IS NOT TRUE) AS hidden` : ""} FROM ${qualified(table.name)}`,
      );
    } catch (error) {
      table.counts = { note: `Not counted: ${messageOf(error)}` };
    }
  }
  const pager = new Pager(MAX_COUNTED);
  const summary = `Reaches ${count(tables.length, "table")} that you may see. ${filters ? "Hidden rows are counted as if the filter applied to you." : "The mask applies to every row."}`;
  return () =>
    tables.length
      ? html`${notice("info", summary)}
        ${pager.table(tables, nothing, [
          ["Table", ({ name, counts }) => twoLines(objectAnchor(name, "policies"), counts.note), "wide"],
          ["Column", ({ columns }) => columnNames(columns)],
          ["Rows", ({ counts }) => number(counts.total), "number"],
          [filters ? "Hidden" : "Masked", ({ counts }) => number(filters ? counts.hidden : counts.total), "number"],
        ])}`
      : noTables();
}

/**
 * The tables in the draft's scope that have its tags, with the columns that match.
 * @param {Draft} draft
 */
async function reachedTables(draft) {
  const scope = draft.on.toLowerCase();
  /** @type {Map<string, Match>} */
  const objects = new Map();
  for (let offset = 0, total = 1; offset < total; offset += 10_000) {
    const page = await search({ query: scope.split(".")[0], offset, max_results: 10_000 });
    page.objects.forEach((object) => objects.set(object.full_name, object));
    total = page.total;
  }
  /**
   * @param {string} name
   * @returns {string | undefined} the value of the nearest holder of the table's tag
   */
  const inherited = (name) =>
    objects.get(name)?.tags.find((tag) => !tag.column && tag.key === draft.tag)?.value ??
    (name ? inherited(parentName(name)) : undefined);
  /**
   * @param {string | undefined} value
   * @param {string} wanted
   */
  const meets = (value, wanted) => value !== undefined && (!wanted || value === wanted);
  return [...objects.values()]
    .filter(
      ({ type, full_name: name }) =>
        type === "TABLE" && `${name}.`.startsWith(`${scope}.`) && (!draft.tag || meets(inherited(name), draft.value)),
    )
    .map(({ full_name: name, tags }) => ({
      name,
      columns: tags.flatMap((tag) =>
        tag.column && tag.key === draft.columnTag && meets(tag.value, draft.columnValue) ? [tag.column] : [],
      ),
      counts: /** @type {Row} */ ({}),
    }))
    .filter(({ columns }) => !draft.columnTag || columns.length);
}

import { link } from "../core/address.js";
import { listOf } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { debounced } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { isBuiltIn, parentName, search } from "../core/search.js";
import { literal, readable, securable } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { lifecyclePreview, lifecycleView } from "../governance/policy-preview.js";
import { confirmRemoval, statementDialog } from "../widgets/dialog.js";
import { Fields } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { card, objectAnchor } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

/** @typedef {Match["tags"][number]} Tag */

/** @param {Tag} tag */
const tagText = ({ key, value }) => (value ? `${key}=${value}` : key);

/**
 * Leads to everything that has the tag.
 * @param {Tag} tag
 */
export const tagChip = (tag) =>
  html`<a class="chip" href=${link(["catalog"], { tag: tagText(tag) })}
    >${icon("tag")}${tag.column ? html`<span class="muted">${tag.column}:</span> ` : nothing}${tagText(tag)}</a
  >`;

/**
 * An object's own tags, and those of its columns.
 * @param {string} name
 */
export async function tagsOn(name) {
  const { objects } = await search({ parent: parentName(name), query: name, max_results: 1 });
  return objects.find((match) => match.full_name === name)?.tags ?? [];
}

/** @returns {Promise<Map<string, string[]>>} the allowed values, by key */
export async function governedTags() {
  const rows = await query("SHOW GOVERNED TAGS");
  return new Map(rows.map((row) => [row["Tag Key"], listOf(row.Values)]));
}

/**
 * @param {string} name
 * @param {string[]} columns
 */
export function tagsPanel(name, columns) {
  const holders = [name, parentName(name), parentName(parentName(name))].filter(Boolean);
  const tags = new Remote(async () => {
    const lists = await Promise.all(holders.map(tagsOn));
    return lists.flatMap((list, i) => list.map((tag) => ({ ...tag, holder: holders[i] })));
  });

  /** @param {string | undefined} column */
  const alter = (column) => `ALTER ${securable(name)}${column ? ` ALTER COLUMN ${readable(column)}` : ""}`;

  function add() {
    const form = { key: "", value: "", column: "" };
    const statement = () => `${alter(form.column)} SET TAGS (${literal(form.key)} = ${literal(form.value)})`;
    // A tag that is half typed is refused, and has no effect to show.
    const effect = new Remote(async () =>
      form.key
        ? lifecyclePreview(statement()).then(
            (preview) => lifecycleView(preview, nothing),
            () => null,
          )
        : null,
    );
    const fields = new Fields(form, debounced(effect.reload));
    const governed = new Remote(governedTags);
    const allowed = () => governed.value?.get(form.key);
    statementDialog({
      title: "Add a tag",
      verb: "Add tag",
      done: "The tag is set.",
      after: tags.reload,
      statement,
      body: () => html`
        ${columns.length ? fields.select("column", "On", [["", "The table itself"], ...columns]) : nothing}
        <div class="fields">
          ${fields.input("key", "Key", { required: true, suggestions: [...(governed.value?.keys() ?? [])] })}
          ${fields.input("value", "Value", { suggestions: allowed() ?? [], hint: allowed()?.join(", ") })}
        </div>
        ${effect.value?.()}
      `,
    });
  }

  /** @param {Tag} tag */
  const remove = ({ key, column }) =>
    confirmRemoval({
      title: `Remove the tag ${key}?`,
      verb: "Remove tag",
      warning: "Policies that follow this tag will no longer reach this object.",
      statement: `${alter(column)} UNSET TAGS (${literal(key)})`,
      after: tags.reload,
    });

  return () =>
    card(
      {
        title: "Tags",
        hint: "For policies, a table also has the tags of its schema and catalog.",
        actions: isBuiltIn(name) ? nothing : html`<button @click=${add}>${icon("plus")}Add a tag</button>`,
      },
      tags.show((rows) =>
        table(rows, empty("No tags", "Tags make data findable, and governed tags drive policies.", "tag"), [
          ["Tag", ({ key, value }) => tagChip({ key, value })],
          [
            "On",
            ({ holder, column }) =>
              column
                ? html`Column <code>${column}</code>`
                : holder === name
                  ? "This object"
                  : html`Inherited from ${objectAnchor(holder, "tags")}`,
          ],
          [
            "",
            (tag) => (tag.holder === name ? html`<button @click=${() => remove(tag)}>Remove</button>` : nothing),
            "tight",
          ],
        ]),
      ),
    );
}

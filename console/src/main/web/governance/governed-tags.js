import { tagChip } from "../catalog/tags.js";
import { link } from "../core/address.js";
import { listOf } from "../core/format.js";
import { html } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { identifier, literal } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { confirmRemoval, statementDialog } from "../widgets/dialog.js";
import { Fields } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { pageHeader, when } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { Pager } from "../widgets/table.js";

export function governedTagsPage() {
  const tags = new Remote(() => query("SHOW GOVERNED TAGS"));
  const pager = new Pager(50);

  /** @param {Row} [existing] */
  function edit(existing) {
    const form = {
      key: existing?.["Tag Key"] ?? "",
      description: existing?.Description ?? "",
      values: listOf(existing?.Values ?? "").join("\n"),
    };
    const fields = new Fields(form);
    const values = () =>
      form.values
        .split("\n")
        .map((value) => value.trim())
        .filter(Boolean)
        .map(literal)
        .join(", ");
    const set = existing ? "SET " : "";
    statementDialog({
      title: existing ? `Edit ${form.key}` : "New governed tag",
      verb: existing ? "Save" : "Create tag",
      done: "The governed tag is saved.",
      after: tags.reload,
      statement: () =>
        `${existing ? "ALTER" : "CREATE"} GOVERNED TAG ${identifier(form.key.trim())} ${set}DESCRIPTION ${literal(form.description)} ${set}VALUES (${values()})`,
      body: () => html`
        ${existing ? undefined : fields.input("key", "Key", { required: true })}
        ${fields.input("description", "Description")}
        ${fields.lines("values", "Allowed values", { hint: "One on each line. With none, the key is used alone." })}
      `,
    });
  }

  /** @param {string} key */
  const drop = (key) =>
    confirmRemoval({
      title: `Drop the governed tag ${key}?`,
      verb: "Drop tag",
      warning:
        "Objects keep the tag, ungoverned. Queries under a row filter or mask that follows it will fail, and life cycle policies that follow it will stop.",
      statement: `DROP GOVERNED TAG ${identifier(key)}`,
      after: tags.reload,
    });

  /** @param {Row} row */
  const allowed = (row) =>
    listOf(row.Values).length
      ? html`<span class="chips">${listOf(row.Values).map((value) => tagChip({ key: row["Tag Key"], value }))}</span>`
      : html`<span class="muted">The key alone</span>`;

  /** @param {Row} row */
  const controls = (row) => html`
    <a class="button" href=${link(["grants"], { type: "GOVERNED TAG", name: row["Tag Key"] })}>Who may assign</a>
    <button @click=${() => edit(row)}>Edit</button> <button @click=${() => drop(row["Tag Key"])}>Drop</button>
  `;

  return () => html`
    <div class="page">
      ${pageHeader("Governed tags", "Tags with allowed values, which only chosen people may assign. Policies follow them.", html`<button class="primary" @click=${() => edit()}>${icon("plus")}New governed tag</button>`)}
      <section class="card" aria-label="Governed tags">
        ${tags.show((rows) =>
          pager.table(
            rows,
            empty(
              "No governed tags yet",
              "Create one such as retention, with the values short and long. Then write a policy that follows it.",
              "tag",
            ),
            [
              [
                "Key",
                (row) => html`<a class="name" href=${link(["catalog"], { tag: row["Tag Key"] })}>${row["Tag Key"]}</a>`,
              ],
              ["Description", (row) => row.Description],
              ["Allowed values", allowed],
              ["Changed", (row) => when(row["Update Time"]), "tight"],
              ["", controls, "tight"],
            ],
          ),
        )}
      </section>
    </div>
  `;
}

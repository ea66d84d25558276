import { addressState } from "../core/address.js";
import { TARN, upload } from "../core/api.js";
import { bytes, count, sum } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { debounced, redraw } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { names } from "../core/search.js";
import { identifier, qualified } from "../core/sql-text.js";
import { DEFAULT_SCHEMA } from "../core/statements.js";
import { Fields, submitting } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { badge, card, objectAnchor, pageHeader } from "../widgets/layout.js";
import { empty, failure, notice } from "../widgets/states.js";
import { grid } from "../widgets/table.js";
import { beginningOf } from "./beginning.js";

/** @typedef {{table_exists: boolean, columns: ResultColumn[], rows: Cell[][]}} Preview */

export function uploadPage() {
  const state = addressState({ schema: DEFAULT_SCHEMA, table: "", format: "", options: "" });
  const schemas = new Remote(() => names("SCHEMA"));
  /** @type {File[]} */
  let files = [];
  /** @type {Remote<Preview | null> | undefined} */
  let preview;
  /** @type {{sent: number, total: number, cancelling: AbortController} | undefined} */
  let transfer;
  /** @type {unknown} */
  let outcome;
  const fields = new Fields(
    state,
    debounced(() => void preview?.reload(), 400),
  );

  /** @param {File[]} parts */
  function formWith(parts) {
    const form = new FormData();
    form.append("table", `${qualified(state.schema)}.${identifier(state.table)}`);
    const options = [
      state.format && `format=${state.format}`,
      ...(state.options.match(/\w+=.*?(?=\s+\w+=|$)|\S+/g) ?? []),
    ];
    options.filter(Boolean).forEach((option) => form.append("option", option));
    parts.forEach((file) => form.append("file", file));
    return form;
  }

  /** @param {FileList | null | undefined} chosen */
  function choose(chosen) {
    if (chosen?.length && !transfer) {
      files = [...chosen];
      outcome = undefined;
      state.table ||= files[0].name
        .replace(/\..*/, "")
        .replace(/[^\p{L}\d]+/gu, "_")
        .toLowerCase();
      preview = new Remote(async (signal) => {
        const sample = await beginningOf(files[0]);
        return sample && state.table ? upload(`${TARN}/loads/preview`, formWith([sample]), signal) : null;
      });
    }
  }

  async function load() {
    const current = { sent: 0, total: sum(files, (file) => file.size), cancelling: new AbortController() };
    transfer = current;
    outcome = undefined;
    redraw();
    try {
      /** @type {{table: string, created: boolean, rows: number}} */
      const loaded = await upload(`${TARN}/loads`, formWith(files), current.cancelling.signal, (sent, total) => {
        Object.assign(current, { sent, total });
        redraw();
      });
      outcome = notice(
        "good",
        html`Loaded ${count(loaded.rows, "row")} into ${loaded.created ? "the new table" : ""}
        ${objectAnchor(loaded.table, "sample")}.`,
      );
      files = [];
      preview = undefined;
    } catch (error) {
      outcome = failure(error);
    }
    transfer = undefined;
    redraw();
  }

  /** @param {DragEvent} event */
  function drop(event) {
    event.preventDefault();
    choose(event.dataTransfer?.files);
  }

  /** @param {{target: HTMLInputElement}} event */
  function pick({ target }) {
    choose(target.files);
    target.value = ""; // So that the same file can be chosen again.
  }

  function progress() {
    if (!transfer) {
      return html`<div class="actions">
        <button class="primary" ?disabled=${!files.length}>${icon("upload")}Load into the table</button>
      </div>`;
    }
    const { sent, total, cancelling } = transfer;
    return html`
      <div class="transfer">
        <progress aria-label="Upload" max=${total || 1} .value=${sent}></progress>
        <span role="status"
          >${sent < total ? `Sent ${bytes(sent)} of ${bytes(total)}` : "Checking and writing the rows…"}</span
        >
        <button type="button" @click=${() => cancelling.abort()}>Cancel</button>
      </div>
    `;
  }

  /** @param {Remote<Preview | null>} remote */
  const previewCard = (remote) =>
    card(
      {
        title: "Preview",
        hint: `The first rows of ${files[0].name}, as they will be read. The load checks every row, and stores all or none.`,
        actions:
          remote.value && !remote.error
            ? remote.value.table_exists
              ? badge("Adds to the existing table", "warn")
              : badge("Creates a new table", "good")
            : nothing,
      },
      remote.show((shown) =>
        shown
          ? grid(shown.columns, shown.rows)
          : empty(
              "No preview",
              "It needs a table name, and a file that is text or at most 60 MiB. The load works without one.",
            ),
      ),
    );

  return () => html`
    <div class="page">
      ${pageHeader("Upload", "Load CSV, JSON or Parquet files into a new or an existing table.")}
      <form class="card stack padded" @submit=${submitting(load)}>
        <label class="drop" @dragover=${(/** @type {Event} */ event) => event.preventDefault()} @drop=${drop}>
          <input class="unseen" type="file" multiple aria-label="Files" @change=${pick} />
          ${
            files.length
              ? empty(
                  files.map((file) => file.name).join(", "),
                  `${bytes(sum(files, (file) => file.size))}. Drop or click to choose others.`,
                  "checked",
                )
              : empty("Drop files here, or click to choose", "They must have the same format.", "upload")
          }
        </label>
        <div class="fields">
          ${fields.select("schema", "Schema", schemas.value ?? [])}
          ${fields.input("table", "Table", { required: true })}
          ${fields.select("format", "Format", [
            ["", "By the file's extension"],
            ["csv", "CSV"],
            ["json", "JSON"],
            ["parquet", "Parquet"],
          ])}
          ${fields.input("options", "Options", { code: true, placeholder: "header=false nullValue=n/a" })}
        </div>
        ${progress()} ${outcome}
      </form>
      ${preview ? previewCard(preview) : nothing}
    </div>
  `;
}

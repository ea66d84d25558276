import { bytes, count, millis, number } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { changesSession, statementsOf } from "../core/sql-text.js";
import { execute } from "../core/statements.js";
import { actionButton } from "../widgets/actions.js";
import { icon } from "../widgets/icons.js";
import { meter } from "../widgets/layout.js";
import { empty, failure, loading, notice } from "../widgets/states.js";
import { grid, Pager } from "../widgets/table.js";
import { downloadCsv } from "./csv.js";

/** @typedef {import("../core/statements.js").Result} Result */

/** Runs a script's statements in turn, up to the first that fails, and shows the last one's result. */
export class Run {
  busy = true;
  #cancelling = new AbortController();
  #statements;
  #position = 0;
  /** @type {View} */
  #outcome = () => empty("There is nothing to run", "Type a statement first.", "editor");

  /**
   * @param {string} script
   * @param {string} schema
   */
  constructor(script, schema) {
    this.#statements = statementsOf(script);
    void this.#runAll(schema);
  }

  cancel() {
    this.#cancelling.abort(new Error("The script was cancelled."));
  }

  view() {
    return this.busy
      ? html`<div class="result-bar" role="status">Running${this.#place()}…</div>
          ${loading()}`
      : this.#outcome();
  }

  /** @param {string} schema */
  async #runAll(schema) {
    try {
      // Otherwise the statements after a USE would act on the wrong schema.
      if (this.#statements.some(changesSession)) {
        throw new Error(
          "Nothing was run. Each statement here has a session of its own, so USE, SET and temporary objects would have no effect. Choose the schema above the editor, or use tarn sql.",
        );
      }
      for (const statement of this.#statements) {
        this.#position++;
        redraw();
        this.#outcome = resultView(
          await execute(statement, { schema, signal: this.#cancelling.signal }),
          this.#place(),
        );
      }
    } catch (error) {
      const cancelled = this.#cancelling.signal.aborted;
      this.#outcome = () =>
        html`<div class="result-bar" role="status">
            <strong>${cancelled ? "Cancelled" : "Failed"}${this.#place()}</strong>
          </div>
          ${failure(error)}`;
    }
    this.busy = false;
    redraw();
  }

  #place() {
    return this.#position && this.#statements.length > 1
      ? ` (statement ${this.#position} of ${this.#statements.length})`
      : "";
  }
}

/**
 * @param {Result} result
 * @param {string} place
 * @returns {View}
 */
function resultView(result, place) {
  const pager = new Pager(100, () => void page.reload());
  /** @type {Remote<{offset: number, rows: Cell[][]}>} */
  const page = new Remote(async () => ({
    offset: pager.offset,
    rows: await result.rows(pager.offset, pager.offset + pager.size),
  }));
  const { columns, rowCount, metrics } = result;

  /** @param {{offset: number, rows: Cell[][]}} shown */
  function rowsView({ offset, rows }) {
    if (columns.length === 1 && columns[0].name === "plan" && rowCount === 1) {
      return html`<pre class="sql">${rows[0][0]}</pre>`;
    }
    return html`${grid(columns, rows, offset)}${rowCount ? pager.controls(rowCount) : empty("No rows", "The statement ran, and no row matched.")}`;
  }

  return () => html`
    <div class="result-bar" role="status">
      <strong>${columns.length ? count(rowCount, "row") : "Done"}${place}</strong>
      <span>${millis(metrics?.total_duration_ms)}</span>
      ${
        metrics && metrics.read_files + metrics.pruned_files
          ? html`<span
                >${count(metrics.read_files, "file")} read (${bytes(metrics.read_bytes)}),
                ${number(metrics.pruned_files)} skipped</span
              >
              ${meter(metrics.pruned_files / (metrics.read_files + metrics.pruned_files))}`
          : nothing
      }
      ${columns.length ? actionButton(html`${icon("download")}Download CSV`, { key: result.id }, () => downloadCsv(result)) : nothing}
    </div>
    ${result.truncated ? notice("warn", `The result is too large for the console, so it and its CSV hold only the first ${count(rowCount, "row")}. Use tarn sql or JDBC for all of it.`) : nothing}
    ${result.warnings.map((warning) => notice("warn", warning))} ${columns.length ? page.show(rowsView) : nothing}
  `;
}

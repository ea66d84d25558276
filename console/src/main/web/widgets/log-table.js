import { html } from "../core/libraries.js";
import { debounced } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { query } from "../core/statements.js";
import { Pager, table } from "./table.js";

/** A system table that may be long, and so is filtered and paged by the server. */
export class LogTable {
  #pager = new Pager(50, () => void this.reload());
  #rows;

  /** @param {() => string} clauses the query's text from FROM to ORDER BY */
  constructor(clauses) {
    this.#rows = new Remote(() =>
      query(
        `SELECT *, count(*) OVER () AS matches ${clauses()} LIMIT ${this.#pager.size} OFFSET ${this.#pager.offset}`,
      ),
    );
  }

  reload = () => this.#rows.reload();

  /** Starts from the first page, after a pause in typing. */
  search = debounced(() => {
    this.#pager.offset = 0;
    void this.reload();
  }, 300);

  /**
   * @param {unknown} whenEmpty
   * @param {import("./table.js").Column<Row>[]} columns
   */
  view(whenEmpty, columns) {
    return this.#rows.show(
      (rows) => html`${table(rows, whenEmpty, columns)}${this.#pager.controls(Number(rows.at(0)?.matches ?? 0))}`,
    );
  }
}

import { number } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { icon } from "./icons.js";

/**
 * A heading, what to show of a row, and the cell's class.
 * @template T
 * @typedef {[string, (row: T) => unknown, ("number" | "tight" | "wide")?]} Column
 */

/**
 * @template T
 * @param {T[]} rows
 * @param {unknown} whenEmpty
 * @param {Column<T>[]} columns
 */
export function table(rows, whenEmpty, columns) {
  if (!rows.length) {
    return whenEmpty;
  }
  return html`
    <div class="scroll">
      <table>
        <thead ?hidden=${columns.every(([title]) => !title)}>
          <tr>
            ${columns.map(([title, , kind]) => html`<th scope="col" class=${kind ?? ""}>${title}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row) =>
              html`<tr>
                ${columns.map(([, cell, kind]) => html`<td class=${kind ?? ""}>${cell(row)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
  `;
}

/** @param {ResultColumn} column */
export const isNumeric = (column) => /^(\w*int|float|double|decimal.*)$/i.test(column.type_text);

/**
 * A query's rows, as they are.
 * @param {ResultColumn[]} columns
 * @param {Cell[][]} rows
 */
export function grid(columns, rows, offset = 0) {
  const kinds = columns.map((column) => (isNumeric(column) ? "number" : ""));
  return html`
    <div class="scroll grid" tabindex="0" role="group" aria-label="Rows">
      <table>
        <thead>
          <tr>
            <th class="ordinal" aria-label="Row"></th>
            ${columns.map((column, i) => html`<th scope="col" class=${kinds[i]}>${column.name} <small>${column.type_text.toLowerCase()}</small></th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row, position) => html`
              <tr>
                <th class="ordinal" scope="row">${offset + position + 1}</th>
                ${row.map((cell, i) => html`<td class=${kinds[i]} title=${cell && cell.length > 40 ? cell : nothing}>${cell ?? html`<i class="muted">null</i>`}</td>`)}
              </tr>
            `,
          )}
        </tbody>
      </table>
    </div>
  `;
}

/** Which part of a long list is on show. */
export class Pager {
  offset = 0;

  /**
   * @param {number} size
   * @param {() => void} onTurn
   */
  constructor(size, onTurn = redraw) {
    this.size = size;
    this.onTurn = onTurn;
  }

  /** @param {number} total */
  controls(total) {
    if (total <= this.size && !this.offset) {
      return nothing;
    }
    const end = Math.min(total, this.offset + this.size);
    return html`
      <nav class="pager" aria-label="Pages">
        <span>${number(this.offset + 1)}–${number(end)} of ${number(total)}</span>
        <button type="button" aria-label="Previous page" ?disabled=${!this.offset} @click=${() => this.#turn(-1)}>
          ${icon("back")}
        </button>
        <button type="button" aria-label="Next page" ?disabled=${end >= total} @click=${() => this.#turn(1)}>
          ${icon("next")}
        </button>
      </nav>
    `;
  }

  /**
   * Pages through rows that are all at hand.
   * @template T
   * @param {T[]} rows
   * @param {unknown} whenEmpty
   * @param {Column<T>[]} columns
   */
  table(rows, whenEmpty, columns) {
    return html`${table(this.slice(rows), whenEmpty, columns)}${this.controls(rows.length)}`;
  }

  /**
   * @template T
   * @param {T[]} items
   */
  slice(items) {
    this.offset = this.offset < items.length ? this.offset : 0;
    return items.slice(this.offset, this.offset + this.size);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.offset += pages * this.size;
    this.onTurn();
  }
}

import { html, live, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";

/**
 * @typedef {object} FieldOptions
 * @property {string} [hint]
 * @property {string} [placeholder]
 * @property {string} [type] of the input
 * @property {boolean} [required]
 * @property {boolean} [compact] the label is for screen readers only, as in a toolbar
 * @property {boolean} [code] the value is SQL
 * @property {string[]} [suggestions]
 */

/** Inputs that read and write the members of one object. */
export class Fields {
  static #made = 0;
  #prefix = `fields${Fields.#made++}`;
  #state;
  #onChange;

  /**
   * @param {Record<string, string>} state
   * @param {(member: string) => void} [onChange]
   */
  constructor(state, onChange) {
    this.#state = state;
    this.#onChange = onChange;
  }

  /**
   * @param {string} member
   * @param {string} label
   * @param {FieldOptions} [options]
   */
  input(member, label, options = {}) {
    const id = `${this.#prefix}-${member}`;
    const { suggestions, type = "text" } = options;
    const control = html`
      <input
        id=${id}
        type=${type}
        class=${options.code ? "code" : ""}
        autocomplete="off"
        spellcheck="false"
        min=${type === "number" ? 0 : nothing}
        placeholder=${options.placeholder ?? nothing}
        list=${suggestions ? `${id}-list` : nothing}
        ?required=${options.required}
        .value=${live(this.#state[member])}
        @input=${this.#writer(member)}
      />
      ${suggestions ? html`<datalist id="${id}-list">${suggestions.map((value) => html`<option value=${value}></option>`)}</datalist>` : nothing}
    `;
    return labelled(id, label, options, control);
  }

  /**
   * @param {string} member
   * @param {string} label
   * @param {(string | [string, string])[]} choices values, or values with their texts
   * @param {FieldOptions} [options]
   */
  select(member, label, choices, options = {}) {
    const id = `${this.#prefix}-${member}`;
    const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
    const chosen = this.#state[member];
    // What is shown must be what would be sent, even if a link has set an unknown value.
    const all = pairs.some(([value]) => value === chosen) ? pairs : [[chosen, chosen || "Choose…"], ...pairs];
    const control = html`
      <select id=${id} ?required=${options.required} @change=${this.#writer(member)}>
        ${all.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
      </select>
    `;
    return labelled(id, label, options, control);
  }

  /**
   * Text of several lines.
   * @param {string} member
   * @param {string} label
   * @param {FieldOptions} [options]
   */
  lines(member, label, options = {}) {
    const id = `${this.#prefix}-${member}`;
    return labelled(
      id,
      label,
      options,
      html`<textarea id=${id} rows="4" .value=${live(this.#state[member])} @input=${this.#writer(member)}></textarea>`,
    );
  }

  /**
   * The member is "true" or empty.
   * @param {string} member
   * @param {string} label
   */
  checkbox(member, label) {
    return html`<label class="check"
      ><input
        type="checkbox"
        .checked=${live(Boolean(this.#state[member]))}
        @change=${this.#writer(member)}
      />${label}</label
    >`;
  }

  /** @param {string} member */
  #writer(member) {
    return (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#state[member] = target.type === "checkbox" ? (target.checked ? "true" : "") : target.value;
      this.#onChange?.(member);
      redraw();
    };
  }
}

/**
 * @param {string} id
 * @param {string} label
 * @param {FieldOptions} options
 * @param {unknown} control
 */
const labelled = (id, label, { compact, hint, type }, control) => html`
  <div class="field ${type}">
    <label for=${id} class=${compact ? "unseen" : ""}>${label}</label>${control}
    ${hint ? html`<small>${hint}</small>` : nothing}
  </div>
`;

/**
 * A form's handler, in place of the browser's own request.
 * @param {() => unknown} action
 */
export const submitting = (action) => (/** @type {Event} */ event) => {
  event.preventDefault();
  action();
};

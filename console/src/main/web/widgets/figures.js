import { bytes, number } from "../core/format.js";
import { html } from "../core/libraries.js";

/**
 * Named figures, such as an operation's metrics. Those that say nothing are left out.
 * @param {Row} named
 */
export function figures(named) {
  const telling = Object.entries(named).filter(([, value]) => value && !["[]", "{}"].includes(value));
  return html`<ul class="figures">
    ${telling.map(([name, value]) => html`<li><span class="muted">${label(name)}</span> ${amount(name, value)}</li>`)}
  </ul>`;
}

/** @param {string} name in camel case or snake case */
const label = (name) =>
  name
    .replace(/[A-Z]/g, "_$&")
    .toLowerCase()
    .replace(/^(num|number_of|amount_of)_/, "")
    .replaceAll("_", " ");

/**
 * @param {string} name
 * @param {string} value
 */
function amount(name, value) {
  if (!/^\d{1,15}$/.test(value)) {
    return value;
  }
  return /bytes|size/i.test(name) ? bytes(value) : number(value);
}

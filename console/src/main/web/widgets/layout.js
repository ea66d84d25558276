import { objectLink } from "../core/address.js";
import { percent, relativeTime, timestamp } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";

/**
 * @param {unknown} title
 * @param {unknown} [summary]
 * @param {unknown} [actions]
 */
export const pageHeader = (title, summary, actions) => html`
  <header class="page-header">
    <div>
      <h1>${title}</h1>
      ${summary ? html`<p>${summary}</p>` : nothing}
    </div>
    <div class="actions">${actions}</div>
  </header>
`;

/**
 * @param {{title: string, hint?: unknown, actions?: unknown}} heading
 * @param {unknown} body
 */
export const card = ({ title, hint, actions }, body) => html`
  <section class="card" aria-label=${title}>
    <header>
      <div>
        <h2>${title}</h2>
        ${hint ? html`<p>${hint}</p>` : nothing}
      </div>
      <div class="actions">${actions}</div>
    </header>
    ${body}
  </section>
`;

/** @param {{label: string, value: unknown, note?: unknown, tone?: string}[]} figures */
export const stats = (figures) => html`
  <div class="stats">
    ${figures.map(
      ({ label, value, note, tone }) => html`
        <div class="stat ${tone}" role="group" aria-label=${label}>
          <span>${label}</span> <strong>${value}</strong> <small>${note}</small>
        </div>
      `,
    )}
  </div>
`;

/**
 * @param {unknown} text
 * @param {"" | "good" | "warn" | "bad" | "info"} [tone]
 */
export const badge = (text, tone = "") => html`<span class="badge ${tone}">${text}</span>`;

/** @param {string[]} columns */
export const columnNames = (columns) =>
  html`<span class="chips">${columns.map((column) => html`<code class="chip">${column}</code> `)}</span>`;

/** @param {string | number | undefined} share from 0 to 1; empty if unknown */
export const meter = (share) =>
  html`<span class="meter"
    ><progress aria-hidden="true" .value=${Number(share) || 0}></progress><span>${percent(share)}</span></span
  >`;

/** @param {string | number} time */
export const when = (time) => (time ? html`<time title=${timestamp(time)}>${relativeTime(time)}</time>` : "–");

/**
 * @param {string} fullName
 * @param {string} [tab]
 */
export const objectAnchor = (fullName, tab) => html`<a class="name" href=${objectLink(fullName, tab)}>${fullName}</a>`;

/** @param {[string, unknown][]} entries those without a value are left out */
export const facts = (entries) => html`
  <dl class="facts">
    ${entries
      .filter(([, value]) => value)
      .map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd>${value}</dd>`,
      )}
  </dl>
`;

/**
 * A value with a quieter line below it.
 * @param {unknown} first
 * @param {unknown} second
 */
export const twoLines = (first, second) =>
  html`<div>${first}</div>
    <div class="muted">${second}</div>`;

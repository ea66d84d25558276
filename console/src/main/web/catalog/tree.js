import { objectLink } from "../core/address.js";
import { number } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { ownName, parentName, search } from "../core/search.js";
import { icon, objectIcon } from "../widgets/icons.js";

/** A longer list is on the schema's own page, which has a filter and pages. */
const MAX_CHILDREN = 100;

/**
 * What the open branches hold, by full name; the root's is empty.
 * @type {Map<string, Remote<Matches>>}
 */
const branches = new Map();

/** @param {string} parent */
function expand(parent) {
  const known = branches.get(parent);
  const criteria = parent ? { parent, max_results: MAX_CHILDREN } : { type: "CATALOG", max_results: 10_000 };
  void known?.reload();
  branches.set(parent, known ?? new Remote(() => search(criteria)));
}

/** @param {string} name */
function toggle(name) {
  if (!branches.delete(name)) {
    expand(name);
  }
  redraw();
}

/**
 * The tree, opened down to the selected object.
 * @param {string} selected
 */
export function openTree(selected) {
  const parts = (selected || "main").split(".").slice(0, 2);
  ["", ...parts.map((_, depth) => parts.slice(0, depth + 1).join("."))].forEach(expand);

  /**
   * @param {string} parent
   * @returns {unknown}
   */
  const branch = (parent) =>
    branches.get(parent)?.show(
      ({ objects, total }) => html`
        <ul>
          ${objects.map(node)} ${total ? nothing : html`<li class="more muted">Empty</li>`}
          ${total > objects.length ? html`<li class="more"><a href=${objectLink(parent)}>All ${number(total)}…</a></li>` : nothing}
        </ul>
      `,
    );

  /** @param {Match} match */
  function node({ type, full_name: name }) {
    const opens = type === "CATALOG" || type === "SCHEMA";
    return html`
      <li>
        <div class="node">
          ${
            opens
              ? html`<button
                  class="plain"
                  aria-label="Contents of ${name}"
                  aria-expanded=${branches.has(name)}
                  @click=${() => toggle(name)}
                >
                  ${icon("next")}
                </button>`
              : nothing
          }
          <a href=${objectLink(name)} title=${name} aria-current=${name === selected ? "page" : "false"}
            >${objectIcon(type)}<span>${ownName(name)}</span></a
          >
        </div>
        ${opens && !branches.get(name)?.error ? branch(name) : nothing}
      </li>
    `;
  }

  return () =>
    html`<nav class="tree" aria-label="Catalogs">
      <a class="button" href="#/catalog">${icon("search")}Search by name or tag</a>${branch("")}
    </nav>`;
}

/**
 * Links to what holds an object.
 * @param {string} name
 * @returns {unknown}
 */
export function breadcrumbs(name) {
  const parent = parentName(name);
  return parent
    ? html`${breadcrumbs(parent)}${icon("next")}<a href=${objectLink(parent)}>${ownName(parent)}</a>`
    : html`<a href="#/catalog">Catalog</a>`;
}

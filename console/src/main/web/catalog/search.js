import { addressState, objectLink } from "../core/address.js";
import { count } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { debounced } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { ownName, search } from "../core/search.js";
import { Fields } from "../widgets/fields.js";
import { objectIcon } from "../widgets/icons.js";
import { pageHeader, when } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { Pager, table } from "../widgets/table.js";
import { tagChip } from "./tags.js";

export function searchPage() {
  const list = objectList("");
  return () => html`${pageHeader("Catalog", "Every catalog, schema, table and view that you may see.")}${list()}`;
}

/**
 * A list with filters by name and tag. The server filters and pages, so its length does not matter.
 * @param {string} parent a catalog or schema; empty for everything
 */
export function objectList(parent) {
  const state = addressState({ query: "", tag: "" });
  const pager = new Pager(50, () => void matches.reload());
  /** @type {Remote<Matches>} */
  const matches = new Remote((signal) =>
    search({ ...state, parent, offset: pager.offset, max_results: pager.size }, signal),
  );
  const fields = new Fields(
    state,
    debounced(() => {
      pager.offset = 0;
      void matches.reload();
    }, 120),
  );

  const nothingFound = () =>
    state.query || state.tag
      ? empty("Nothing matches", "Names match in part. A tag must match in whole, as key or key=value.", "search")
      : empty(
          "Nothing here yet",
          html`<a href="#/upload">Upload a file</a>, or create something in the <a href="#/sql">SQL editor</a>. What you
            have no privilege on is not listed.`,
        );

  return () => html`
    <div class="toolbar">
      ${fields.input("query", "Search by name or tag", { type: "search", compact: true, placeholder: "Search by name or tag" })}
      ${fields.input("tag", "Tag", { compact: true, placeholder: "Tag: key or key=value" })}
      ${matches.value ? html`<span class="check muted" role="status">${count(matches.value.total, "object")}</span>` : nothing}
    </div>
    <section class="card" aria-label="Objects">
      ${matches.show(
        ({ objects, total }) => html`
          ${table(objects, nothingFound(), [
            [
              "Name",
              ({ type, full_name: name }) =>
                html`${objectIcon(type)}<a class="name" href=${objectLink(name)}>${parent ? ownName(name) : name}</a>`,
            ],
            ["Tags", ({ tags }) => html`<span class="chips">${tags.map((tag) => tagChip(tag))}</span>`],
            ["Type", ({ type }) => html`<span class="muted">${type.toLowerCase()}</span>`, "tight"],
            ["Owner", ({ owner }) => owner, "tight"],
            ["Altered", ({ updated_at }) => when(updated_at), "tight"],
          ])}
          ${pager.controls(total)}
        `,
      )}
    </section>
  `;
}

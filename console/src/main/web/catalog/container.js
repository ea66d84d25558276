import { link } from "../core/address.js";
import { get, UC } from "../core/api.js";
import { html } from "../core/libraries.js";
import { isBuiltIn } from "../core/search.js";
import { kindOf } from "../core/sql-text.js";
import { grantsPanel } from "../governance/grants.js";
import { policiesPanel } from "../governance/policies.js";
import { icon } from "../widgets/icons.js";
import { objectPage } from "./object.js";
import { objectList } from "./search.js";
import { tagsPanel } from "./tags.js";

/**
 * A catalog or a schema.
 * @param {string} name
 * @param {string} tab
 */
export function containerPage(name, tab) {
  const isSchema = kindOf(name) === "SCHEMA";
  /** @type {import("./object.js").Tab<ObjectInfo>[]} */
  const tabs = [
    ["", isSchema ? "Tables" : "Schemas", () => objectList(name)],
    ["tags", "Tags", () => tagsPanel(name, [])],
    ["grants", "Grants", () => grantsPanel(kindOf(name), name)],
    ["policies", "Policies", () => policiesPanel(name)],
  ];
  return objectPage(name, tab, {
    fetch: () => get(`${UC}/${isSchema ? "schemas" : "catalogs"}/${encodeURIComponent(name)}`),
    kind: () => kindOf(name),
    tabs: () => tabs,
    actions: () =>
      isSchema && !isBuiltIn(name)
        ? html`<a class="button" href=${link(["upload"], { schema: name })}>${icon("upload")}Upload</a>`
        : undefined,
  });
}

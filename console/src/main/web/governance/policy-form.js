import { governedTags } from "../catalog/tags.js";
import { addressState } from "../core/address.js";
import { html, nothing } from "../core/libraries.js";
import { debounced } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { names } from "../core/search.js";
import { execute } from "../core/statements.js";
import { actionButton } from "../widgets/actions.js";
import { Fields, submitting } from "../widgets/fields.js";
import { card, pageHeader } from "../widgets/layout.js";
import { empty, notice } from "../widgets/states.js";
import { BLANK_POLICY, hasAge, isGuard, KINDS, statementOf, UNITS } from "./policy-draft.js";
import { previewOf } from "./policy-preview.js";

/** A policy can be saved only as it was previewed. */
export function policyFormPage() {
  const draft = addressState(BLANK_POLICY);
  const tags = new Remote(governedTags);
  const scopes = new Remote(() => names("", draft.on));
  const suggest = debounced(scopes.reload);
  /** @type {Remote<View> | undefined} */
  let preview;
  const fields = new Fields(draft, (member) => {
    preview = undefined;
    if (member === "on") {
      suggest();
    } else if (member === "tag" || member === "columnTag") {
      draft[member === "tag" ? "value" : "columnValue"] = "";
    }
  });

  /**
   * @param {["tag", "value"] | ["columnTag", "columnValue"]} members
   * @param {string} label
   * @param {string} [whenNone] what it means to choose no tag, if that is allowed
   */
  function tagChoice([key, value], label, whenNone) {
    const values = tags.value?.get(draft[key]) ?? [];
    return html`<div class="fields">
      ${fields.select(key, label, [["", whenNone ?? "Choose…"], ...(tags.value?.keys() ?? [])], { required: !whenNone })}
      ${values.length || draft[value] ? fields.select(value, `${label} value`, [["", "Any value"], ...values]) : nothing}
    </div>`;
  }

  const age = () => html`
    <div class="fields">
      ${fields.input("amount", "Age", { type: "number", required: true })}${fields.select(
        "unit",
        "Unit",
        UNITS.map((unit) => [unit, unit.toLowerCase()]),
      )}
    </div>
    ${tagChoice(["columnTag", "columnValue"], "Time column's tag")}
  `;

  const guard = () => html`
    ${fields.input("function", "Function", { required: true, code: true, placeholder: "catalog.schema.function", hint: "A SQL function that takes the tagged column." })}
    ${tagChoice(["columnTag", "columnValue"], "Column's tag", draft.kind === "ROW FILTER" ? "No column" : undefined)}
    <div class="fields">
      ${fields.input("to", "Applies to", { required: true, hint: "Users and groups, with commas" })}${fields.input("except", "Except")}
    </div>
  `;

  async function save() {
    await execute(statementOf(draft));
    location.hash = "#/policies";
    return "The policy is saved.";
  }

  const startPreview = () => (preview = new Remote(() => previewOf({ ...draft })));
  return () => html`
    <div class="page">
      ${pageHeader("New policy", "It reaches every table that has the tag, now and in the future.")}
      ${tags.value?.size === 0 ? notice("info", html`Only governed tags can drive a policy. <a href="#/tags">Create one first.</a>`) : nothing}
      <div class="columns uneven top">
        <form class="card stack padded" @submit=${submitting(startPreview)}>
          ${fields.input("name", "Name", { required: true })} ${fields.select("kind", "What it does", KINDS)}
          ${fields.input("on", "Within", { required: true, hint: "A catalog, schema or table", suggestions: scopes.value ?? [] })}
          ${tagChoice(["tag", "value"], "Table's tag", "None: every table")}
          ${hasAge(draft) ? age() : isGuard(draft) ? guard() : nothing} ${fields.input("comment", "Comment")}
          <div class="actions"><button class=${preview ? "" : "primary"}>Preview</button></div>
        </form>
        <div class="stack">
          ${card({ title: "Statement" }, html`<pre class="sql">${statementOf({ ...draft, name: draft.name || "name" })}</pre>`)}
          ${card(
            {
              title: "Preview",
              actions:
                preview?.value && !preview.error
                  ? actionButton("Save policy", { key: "save policy", style: "primary" }, save)
                  : nothing,
            },
            preview?.show((view) => view()) ??
              empty(
                "Preview before you save",
                "It shows the tables and rows that the policy would reach. Nothing changes until you save.",
                "view",
              ),
          )}
        </div>
      </div>
    </div>
  `;
}

import { link } from "../core/address.js";
import { words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { isBuiltIn, search } from "../core/search.js";
import { identifier, kindOf, literal, securable } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { confirmRemoval } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { badge, card, objectAnchor, pageHeader, twoLines } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";
import { lifecycleCard } from "./lifecycle.js";
import { policyFormPage } from "./policy-form.js";

/** @param {string} [on] */
const newPolicy = (on) =>
  html`<a class="button ${on ? "" : "primary"}" href=${link(["policies", "new"], { on })}
    >${icon("plus")}New policy</a
  >`;

/** @param {string[]} rest */
export function policiesPage([subpage]) {
  if (subpage === "new") {
    return policyFormPage();
  }
  const policies = new Remote(async () => {
    const { objects } = await search({ with_policies: "true", max_results: 1000 });
    return inTurn(objects, ({ full_name: name }) => described(`SHOW POLICIES ON ${securable(name)}`));
  });
  return () => html`
    <div class="page">
      ${pageHeader("Policies", "Rules that follow governed tags, on the catalogs, schemas and tables that you manage.", newPolicy())}
      <section class="card" aria-label="Policies">${policyTable(policies)}</section>
    </div>
  `;
}

/**
 * All that reaches a catalog, schema or table.
 * @param {string} name
 */
export function policiesPanel(name) {
  const policies = new Remote(() => described(`SHOW EFFECTIVE POLICIES ON ${securable(name)}`));
  const lifecycle = kindOf(name) === "TABLE" ? lifecycleCard(name) : undefined;
  const own = new Remote(async () => (lifecycle ? ownGuards(name) : []));
  return () => html`
    ${lifecycle?.view()}
    ${
      own.value?.length || own.error
        ? card(
            { title: "The table's own filter and masks" },
            own.show((rows) =>
              table(rows, nothing, [
                ["Kind", (row) => badge(row.kind, "info"), "tight"],
                ["Function", (row) => html`<code>${row.guard}</code>`],
                ["Columns", (row) => row.columns],
              ]),
            ),
          )
        : nothing
    }
    ${card(
      {
        title: "Effective policies",
        hint: "Those set here and above.",
        actions: isBuiltIn(name) ? nothing : newPolicy(name),
      },
      policyTable(policies, lifecycle?.reload),
    )}
  `;
}

/** @param {string} name */
function ownGuards(name) {
  const isIt = `concat_ws('.', table_catalog, table_schema, table_name) = ${literal(name)}`;
  return query(`SELECT 'Row filter' AS kind, filter_name AS guard, target_columns AS columns
      FROM system.information_schema.row_filters WHERE ${isIt}
    UNION ALL SELECT 'Column mask', mask_name, column_name FROM system.information_schema.column_masks WHERE ${isIt}`);
}

/**
 * One after another, since the server limits how many statements a person runs at once.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<Row[]>} fetch
 */
async function inTurn(items, fetch) {
  const rows = [];
  for (const item of items) {
    rows.push(...(await fetch(item)));
  }
  return rows;
}

/**
 * The listed policies, each with its terms if the person manages what it is set on.
 * @param {string} listing
 */
async function described(listing) {
  return inTurn(await query(listing), async (policy) => {
    const on = [policy.Catalog, policy.Schema, policy.Table].filter(Boolean).join(".");
    const facts = await query(`DESCRIBE POLICY ${identifier(policy["Policy Name"])} ON ${securable(on)}`).catch(
      () => [],
    );
    return [{ ...Object.fromEntries(facts.map((fact) => [fact.info_name, fact.info_value])), ...policy, on }];
  });
}

/** @param {Row} policy */
function terms(policy) {
  const clauses = [
    ["", "Age"],
    ["", "Function Name"],
    ["TO ", "To Principals"],
    ["EXCEPT ", "Except Principals"],
    ["WHEN ", "When Condition"],
    ["MATCH COLUMNS ", "Match Columns"],
  ];
  return clauses
    .filter(([, term]) => policy[term])
    .map(([keyword, term]) => html`<div><code>${keyword}${policy[term]}</code></div>`);
}

/**
 * @param {Remote<Row[]>} policies
 * @param {() => unknown} [afterDrop]
 */
function policyTable(policies, afterDrop) {
  /** @param {Row} policy */
  const drop = (policy) =>
    confirmRemoval({
      title: `Drop the policy ${policy["Policy Name"]}?`,
      verb: "Drop policy",
      warning: "It stops at once. What it hid will show, and what it held or retained may then be deleted.",
      statement: `DROP POLICY ${identifier(policy["Policy Name"])} ON ${securable(policy.on)}`,
      after: () => [policies.reload(), afterDrop?.()],
    });
  /** @param {Row} policy */
  const reach = (policy) =>
    policy.Applies &&
    badge(
      policy.Applies === "true" ? "Applies here" : "Its tags do not match",
      policy.Applies === "true" ? "good" : "",
    );
  return policies.show((rows) =>
    table(
      rows,
      empty(
        "No policies",
        "A policy deletes, archives, retains or holds rows, or filters and masks them, wherever a governed tag is.",
        "shield",
      ),
      [
        [
          "Policy",
          (policy) =>
            twoLines(html`<span class="name">${policy["Policy Name"]}</span> ${reach(policy)}`, policy.Comment),
        ],
        ["Kind", (policy) => badge(words(policy["Policy Type"]), "info"), "tight"],
        ["Set on", (policy) => objectAnchor(policy.on, "policies")],
        ["Terms", terms],
        ["", (policy) => html`<button @click=${() => drop(policy)}>Drop</button>`, "tight"],
      ],
    ),
  );
}

// What the overview and a table's health share: recommendations and actions.
import { TARN } from "../core/api.js";
import { bytes, millis, tableOf, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { statementsOf } from "../core/sql-text.js";
import { execute } from "../core/statements.js";
import { actionButton } from "../widgets/actions.js";
import { figures } from "../widgets/figures.js";
import { badge, objectAnchor, twoLines, when } from "../widgets/layout.js";

export const MAINTENANCE = `${TARN}/maintenance`;

/**
 * Runs a statement that is on show beside the button.
 * @param {string} label
 * @param {string} script
 * @param {() => Promise<unknown>} after
 */
export const applyButton = (label, script, after) =>
  actionButton(label, { key: script }, async () => {
    for (const statement of statementsOf(script)) {
      await execute(statement);
    }
    await after();
    return `Done: ${script}`;
  });

/**
 * @param {Recommendation[]} recommendations
 * @param {{named: boolean, after: () => Promise<unknown>}} options whether to name each one's table
 */
export const recommendationList = (recommendations, { named, after }) => html`
  <ul class="recommendations">
    ${recommendations.map(
      (advice) => html`
        <li>
          <div>
            <p>
              ${badge(words(advice.recommendation_type), "warn")}
              ${named ? objectAnchor(tableOf(advice), "health") : nothing}
            </p>
            <p>${advice.evidence}</p>
            <code>${advice.statement}</code>
          </div>
          ${applyButton("Apply", advice.statement, after)}
        </li>
      `,
    )}
  </ul>
`;

/** @param {Operation} action */
const succeeded = (action) => action.operation_status === "SUCCESSFUL";

/** @type {import("../widgets/table.js").Column<Operation>[]} */
export const ACTION_COLUMNS = [
  [
    "Action",
    (action) =>
      twoLines(
        badge(
          workName(action.operation_type) + (succeeded(action) ? "" : " failed"),
          succeeded(action) ? "good" : "bad",
        ),
        when(action.end_time),
      ),
    "tight",
  ],
  [
    "Reason and outcome",
    (action) =>
      html`<p>${withoutCode(action.reason)}</p>
        ${figures({ ...action.operation_metrics, additional_reason: "" })}`,
    "wide",
  ],
  [
    "Read by a query",
    (action) =>
      change(
        bytes,
        action.bytes_per_query_before,
        action.predicted_bytes_per_query_after,
        action.measured_bytes_per_query_after,
      ),
    "number",
  ],
  [
    "Query time",
    (action) => change(millis, action.query_ms_before, action.predicted_query_ms_after, action.measured_query_ms_after),
    "number",
  ],
];

/**
 * @param {(amount: number | undefined) => string} format
 * @param {number | undefined} before
 * @param {number | undefined} predicted
 * @param {number | undefined} measured
 */
function change(format, before, predicted, measured) {
  if (before === undefined) {
    return html`<span class="muted">–</span>`;
  }
  return twoLines(
    `${format(before)} → ${measured === undefined ? "not yet measured" : format(measured)}`,
    `predicted ${format(predicted)}`,
  );
}

/** @param {string} reason */
export const withoutCode = (reason) => reason.replace(/^[A-Z_]+: /, "");

/** @param {string} type */
export const workName = (type) => (type === "AUTO_CLUSTERING_COLUMN_SELECTION" ? "Choice of keys" : words(type));

import { addressState } from "../core/address.js";
import { mapOf, timestamp, words } from "../core/format.js";
import { html } from "../core/libraries.js";
import { allOf, literal, mentions } from "../core/sql-text.js";
import { openDialog } from "../widgets/dialog.js";
import { Fields } from "../widgets/fields.js";
import { badge, facts, pageHeader } from "../widgets/layout.js";
import { LogTable } from "../widgets/log-table.js";
import { empty } from "../widgets/states.js";

export function auditPage() {
  const state = addressState({ text: "", user: "", outcome: "", from: "", to: "", system: "" });
  const log = new LogTable(() => {
    const condition = allOf([
      ...state.text
        .split(/\s+/)
        .map(
          (word) =>
            word &&
            mentions(
              ["action_name", "object_name", "user_name", "old_value", "new_value", "CAST(request_params AS STRING)"],
              word,
            ),
        ),
      state.user && mentions(["user_name"], state.user),
      state.outcome && `outcome = ${literal(state.outcome)}`,
      state.from && `event_date >= DATE ${literal(state.from)}`,
      state.to && `event_date <= DATE ${literal(state.to)}`,
      !state.system && "NOT (startswith(object_name, 'system.') AND outcome <> 'DENIED')",
    ]);
    return `FROM system.access.audit WHERE ${condition} ORDER BY event_time DESC`;
  });
  const fields = new Fields(state, log.search);

  /** @param {string} value */
  const code = (value) => value && html`<pre class="sql value">${JSON.stringify(JSON.parse(value), null, 2)}</pre>`;

  /** @param {Row} event */
  const inspect = (event) =>
    openDialog({
      title: event.action_name,
      body: () =>
        facts([
          ["Time", timestamp(event.event_time)],
          ["User", event.user_name],
          ["Object", event.object_name],
          ["Outcome", words(event.outcome)],
          ["Old value", code(event.old_value)],
          ["New value", code(event.new_value)],
          ...Object.entries(mapOf(event.request_params)),
          ["Request", event.request_id],
        ]),
    });

  return () => html`
    <div class="page">
      ${pageHeader("Audit log", "Every change, every refusal and every read of a table, as far as you may see them.")}
      <div class="toolbar">
        ${fields.input("text", "Search", { type: "search", placeholder: "An action, object or value" })}
        ${fields.input("user", "User")}
        ${fields.select("outcome", "Outcome", [
          ["", "Any"],
          ["SUCCESS", "Success"],
          ["DENIED", "Denied"],
          ["FAILED", "Failed"],
        ])}
        ${fields.input("from", "From", { type: "date" })} ${fields.input("to", "To", { type: "date" })}
        ${fields.checkbox("system", "With system tables")}
      </div>
      <section class="card" aria-label="Events">
        ${log.view(empty("No events match", "Loosen the filters.", "log"), [
          ["Time", (event) => timestamp(event.event_time), "tight"],
          ["User", (event) => event.user_name || html`<span class="muted">Not signed in</span>`],
          ["Action", (event) => html`<code>${event.action_name}</code>`],
          ["Object", (event) => event.object_name, "wide"],
          ["Outcome", (event) => badge(words(event.outcome), event.outcome === "SUCCESS" ? "good" : "bad"), "tight"],
          ["", (event) => html`<button @click=${() => inspect(event)}>Details</button>`, "tight"],
        ])}
      </section>
    </div>
  `;
}

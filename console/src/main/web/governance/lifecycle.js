import { get, post, TARN } from "../core/api.js";
import { bytes, count, number, timestamp, words } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { MAINTENANCE } from "../health/maintenance.js";
import { toast } from "../widgets/actions.js";
import { openDialog } from "../widgets/dialog.js";
import { badge, card, facts, when } from "../widgets/layout.js";
import { notice } from "../widgets/states.js";
import { table } from "../widgets/table.js";

export const LIFECYCLE = `${TARN}/lifecycle`;

/** @type {Record<string, "" | "good" | "warn" | "bad" | "info">} */
export const STATUS_TONES = {
  NOT_COMPLIANT: "bad",
  GRACE_PERIOD: "warn",
  LEGAL_HOLD: "info",
  COMPLIANT: "good",
  NOT_COVERED: "",
};

/** @param {string} status */
export const statusBadge = (status) => badge(words(status), STATUS_TONES[status]);

/** @param {string} name */
const tablePath = (name) => `${LIFECYCLE}/tables/${encodeURIComponent(name)}`;

/**
 * Shows what is due, and then runs it without waiting for the grace period.
 * @param {string} name
 * @param {() => Promise<unknown>} after
 */
export function enforceNow(name, after) {
  /** @type {Remote<LifecyclePreview["tables"][number]>} */
  const due = new Remote(() => get(`${tablePath(name)}/preview`));
  openDialog({
    title: `Enforce the policies of ${name} now?`,
    verb: "Enforce now",
    dangerous: true,
    body: () =>
      due.show(({ deleted, archived }) =>
        notice(
          "warn",
          `${count(deleted?.rows, "row")} will be deleted and ${number(archived?.rows)} archived, without waiting for any grace period. Other maintenance that is due runs too.`,
        ),
      ),
    submit: async () => {
      /** @type {{decisions: Decision[]}} */
      const { decisions } = await post(`${MAINTENANCE}/passes`, { securable_type: "TABLE", securable_name: name });
      await after();
      const failed = decisions.find(({ decision }) => decision === "FAILED");
      toast(failed?.reason ?? "The policies are enforced.", Boolean(failed));
    },
  });
}

/** @param {LifecycleSource} source */
const sourceText = ({ origin, policy_name: policy }) =>
  policy ? `policy ${policy} on ${origin}` : "the table's own rule";

/**
 * How long one table's rows live, and what has been removed.
 * @param {string} name
 */
export function lifecycleCard(name) {
  /** @type {Remote<Lifecycle>} */
  const lifecycle = new Remote(() => get(tablePath(name)));
  /** @type {Remote<{removals: Removal[]}>} */
  const removed = new Remote(() => get(`${tablePath(name)}/removals`));
  const reload = () => Promise.all([lifecycle.reload(), removed.reload()]);

  /** @param {Lifecycle} now */
  const details = ({ storage, ...now }) => html`
    ${[...now.problems, ...now.conflicts].map((problem) => notice("warn", problem))}
    <div class="body">
      ${facts([
        ["Status", statusBadge(now.status)],
        ...now.rules.map(
          (rule) =>
            /** @type {[string, unknown]} */ ([
              `${words(rule.effect)} rows`,
              html`${rule.amount} ${rule.unit.toLowerCase()} after <code>${rule.column}</code>, by
                ${sourceText(rule.source)}`,
            ]),
        ),
        ["Legal hold", now.legal_holds.map(sourceText).join(", ")],
        ["Grace period ends", now.grace_period_ends_at && timestamp(now.grace_period_ends_at)],
        ["Oldest row on disk", storage?.oldest_row_on_disk && timestamp(storage.oldest_row_on_disk)],
        ["Bytes gone by", storage?.bytes_gone_by && timestamp(storage.bytes_gone_by)],
        ["Clones that hold removed rows", now.clones_holding_rows.join(", ")],
        ["Stored", storage && `${bytes(storage.hot.bytes)} hot, ${bytes(storage.archive.bytes)} archived`],
      ])}
    </div>
    ${table(removed.value?.removals.toReversed() ?? [], nothing, [
      ["Removal", (removal) => words(removal.removal_type)],
      ["When", (removal) => html`${when(removal.deleted_at)} by ${removal.deleted_by}`],
      ["Rule", (removal) => removal.policy],
      ["Rows", (removal) => number(removal.row_count), "number"],
      ["Status", (removal) => badge(words(removal.status), removal.status === "REMOVED" ? "good" : "warn"), "tight"],
    ])}
  `;

  const canRun = () => lifecycle.value?.rules.length && lifecycle.value.status !== "LEGAL_HOLD";
  return {
    reload,
    view: () =>
      card(
        {
          title: "Life cycle",
          actions: canRun() ? html`<button @click=${() => enforceNow(name, reload)}>Enforce now…</button>` : nothing,
        },
        lifecycle.show(details),
      ),
  };
}

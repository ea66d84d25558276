import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { session } from "../core/session.js";
import { identifier } from "../core/sql-text.js";
import { execute, query } from "../core/statements.js";
import { actionButton } from "../widgets/actions.js";
import { openDialog } from "../widgets/dialog.js";
import { Fields } from "../widgets/fields.js";
import { empty } from "../widgets/states.js";
import { table } from "../widgets/table.js";

const KINDS = /** @type {const} */ (["USER", "GROUP"]);

/** @param {"USER" | "GROUP"} kind */
export const principals = async (kind) => (await query(`SHOW ${kind}S`)).map((row) => row.name);

/** Users and groups, for a list of suggestions. */
export const everyone = async () => (await Promise.all(KINDS.map(principals))).flat();

/** @param {string} group */
export function editMembers(group) {
  const form = { member: "" };
  const fields = new Fields(form);
  const candidates = new Remote(() => Promise.all(KINDS.map(principals)));
  const members = new Remote(async () => {
    const lists = await Promise.all(KINDS.map((kind) => query(`SHOW ${kind}S IN GROUP ${identifier(group)}`)));
    return lists.flatMap((rows, i) =>
      rows.map((row) => ({ name: row.name, kind: KINDS[i], direct: row.directMember === "true" })),
    );
  });
  const editable = session.managesMetastore && group !== "account users";

  /**
   * @param {string} label
   * @param {() => string} change
   */
  const button = (label, change) =>
    actionButton(label, { key: change() }, async () => {
      await execute(`ALTER GROUP ${identifier(group)} ${change()}`);
      form.member = "";
      await members.reload();
    });

  const adding = () =>
    `ADD ${candidates.value?.[1].includes(form.member) ? "GROUP" : "USER"} ${identifier(form.member)}`;
  openDialog({
    title: `Members of ${group}`,
    body: () => html`
      ${
        editable
          ? html`<div class="toolbar">
              <div class="grow">${fields.select("member", "Add a user or group", candidates.value?.flat() ?? [])}</div>
              ${form.member ? button("Add", adding) : nothing}
            </div>`
          : nothing
      }
      ${members.show((rows) =>
        table(rows, empty("No members", undefined, "person"), [
          ["Member", ({ name }) => name],
          ["Kind", ({ kind, direct }) => kind.toLowerCase() + (direct ? "" : ", through a group")],
          [
            "",
            ({ kind, name, direct }) =>
              editable && direct ? button("Remove", () => `REMOVE ${kind} ${identifier(name)}`) : nothing,
            "tight",
          ],
        ]),
      )}
    `,
  });
}

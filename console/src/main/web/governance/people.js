import { timestamp } from "../core/format.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { session } from "../core/session.js";
import { identifier, literal } from "../core/sql-text.js";
import { execute, query } from "../core/statements.js";
import { copyButton } from "../widgets/actions.js";
import { confirmRemoval, openDialog, statementDialog } from "../widgets/dialog.js";
import { Fields } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { badge, card, pageHeader, when } from "../widgets/layout.js";
import { empty, notice } from "../widgets/states.js";
import { Pager } from "../widgets/table.js";
import { editMembers, principals } from "./members.js";

export function peoplePage() {
  const users = new Remote(() => principals("USER"));
  const groups = new Remote(() => principals("GROUP"));
  const tokens = new Remote(() => query("SHOW TOKENS"));
  const [userPages, groupPages, tokenPages] = [new Pager(10), new Pager(10), new Pager(25)];
  const refresh = () => [users, groups, tokens].forEach((remote) => void remote.reload());

  /** @param {"user" | "group"} kind */
  function create(kind) {
    const form = { name: "" };
    const fields = new Fields(form);
    statementDialog({
      title: `New ${kind}`,
      verb: `Create ${kind}`,
      done: `The ${kind} is created.`,
      after: refresh,
      body: () => fields.input("name", "Name", { required: true }),
      statement: () => `CREATE ${kind.toUpperCase()} ${identifier(form.name.trim())}`,
    });
  }

  /**
   * @param {"user" | "group"} kind
   * @param {string} name
   */
  const drop = (kind, name) =>
    confirmRemoval({
      title: `Drop the ${kind} ${name}?`,
      verb: `Drop ${kind}`,
      warning:
        kind === "user"
          ? "Their tokens stop working, and their grants go."
          : "Its members lose what was granted to it.",
      statement: `DROP ${kind.toUpperCase()} ${identifier(name)}`,
      after: refresh,
    });

  /** @param {string} user */
  function createToken(user) {
    const form = { user, days: "90", comment: "" };
    const fields = new Fields(form);
    openDialog({
      title: "New token",
      verb: "Create token",
      body: () => html`
        ${fields.select("user", "For", session.managesMetastore ? (users.value ?? []) : [])}
        <div class="fields">
          ${fields.input("comment", "Comment")}
          ${fields.input("days", "Expires in days", { type: "number", hint: "Empty for never" })}
        </div>
      `,
      submit: async () => {
        const expiry = form.days && ` EXPIRES IN ${Number(form.days)} DAYS`;
        const result = await execute(
          `CREATE TOKEN FOR USER ${identifier(form.user)}${expiry}${form.comment && ` COMMENT ${literal(form.comment)}`}`,
        );
        const [{ token }] = await result.records();
        void tokens.reload();
        openDialog({
          title: `Token for ${form.user}`,
          body: () =>
            html`${notice("warn", "Copy it now. Only its hash is stored, so it cannot be shown again.")}
              <pre class="sql" aria-label="Token">${token}</pre>
              ${copyButton("Copy token", () => token)}`,
        });
      },
    });
  }

  /** @param {Row} token */
  const revoke = (token) =>
    confirmRemoval({
      title: `Revoke this token of ${token.user_name}?`,
      verb: "Revoke token",
      warning: "Whatever uses it is refused from its next request.",
      statement: `REVOKE TOKEN ${literal(token.token_id)}`,
      after: refresh,
    });

  /** @param {unknown} controls */
  const ifManager = (controls) => (session.managesMetastore ? controls : nothing);

  return () => html`
    <div class="page">
      ${pageHeader("Users and tokens", "Who may sign in, the groups that they are in, and the tokens that they hold.")}
      <div class="columns">
        ${card(
          {
            title: "Users",
            actions: ifManager(html`<button @click=${() => create("user")}>${icon("plus")}New user</button>`),
          },
          users.show((rows) =>
            userPages.table(rows, empty("No users"), [
              [
                "Name",
                (name) =>
                  html`<span class="name">${name}</span> ${name === session.user ? badge("You", "info") : nothing}`,
              ],
              [
                "",
                (name) =>
                  ifManager(
                    html`<button @click=${() => createToken(name)}>Give a token</button>
                      <button ?disabled=${name === session.user} @click=${() => drop("user", name)}>Drop</button>`,
                  ),
                "tight",
              ],
            ]),
          ),
        )}
        ${card(
          {
            title: "Groups",
            actions: ifManager(html`<button @click=${() => create("group")}>${icon("plus")}New group</button>`),
          },
          groups.show((rows) =>
            groupPages.table(
              rows,
              empty("No groups", "Grant to a group, and its members have the privilege.", "person"),
              [
                ["Name", (name) => html`<span class="name">${name}</span>`],
                [
                  "",
                  (name) =>
                    html`<button @click=${() => editMembers(name)}>Members</button>
                      ${ifManager(html`<button ?disabled=${name === "account users"} @click=${() => drop("group", name)}>Drop</button>`)}`,
                  "tight",
                ],
              ],
            ),
          ),
        )}
      </div>
      ${card(
        {
          title: "Tokens",
          hint: "A token signs in to the console, REST and JDBC.",
          actions: html`<button @click=${() => createToken(session.user)}>${icon("plus")}New token</button>`,
        },
        tokens.show((rows) =>
          tokenPages.table(
            rows,
            empty(
              "No tokens",
              "The administrator's first token is in the server's data directory, and is not listed.",
              "key",
            ),
            [
              ["User", (row) => html`<span class="name">${row.user_name}</span>`],
              ["Comment", (row) => row.comment],
              ["Id", (row) => html`<code>${row.token_id}</code>`],
              ["Created", (row) => html`${when(row.created_at)} by ${row.created_by}`],
              [
                "Expires",
                (row) =>
                  row.expired === "true"
                    ? badge("Expired", "bad")
                    : row.expires_at
                      ? timestamp(row.expires_at)
                      : "Never",
              ],
              ["", (row) => html`<button @click=${() => revoke(row)}>Revoke</button>`, "tight"],
            ],
          ),
        ),
      )}
    </div>
  `;
}

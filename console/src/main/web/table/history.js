import { editorLink } from "../core/address.js";
import { mapOf } from "../core/format.js";
import { html } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { qualified, readableName } from "../core/sql-text.js";
import { query } from "../core/statements.js";
import { figures } from "../widgets/figures.js";
import { badge, card, when } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { Pager } from "../widgets/table.js";

const MAX_VERSIONS = 500;

/** @param {string} name */
export function historyPanel(name) {
  const versions = new Remote(() => query(`DESCRIBE HISTORY ${qualified(name)} LIMIT ${MAX_VERSIONS}`));
  const pager = new Pager(25);
  /** @param {Row} row */
  const timeTravel = (row) =>
    editorLink(`SELECT *\nFROM ${readableName(name)} VERSION AS OF ${row.version}\nLIMIT 100`);
  return () =>
    card(
      { title: "History", hint: `The newest ${MAX_VERSIONS} versions at most.` },
      versions.show((rows) =>
        pager.table(rows, empty("No history"), [
          ["Version", (row) => row.version, "tight"],
          ["When", (row) => when(row.timestamp), "tight"],
          ["Who", (row) => row.userName, "tight"],
          ["Operation", (row) => badge(row.operation), "tight"],
          ["Parameters", (row) => figures(mapOf(row.operationParameters))],
          ["Metrics", (row) => figures(mapOf(row.operationMetrics))],
          ["", (row) => html`<a href=${timeTravel(row)} aria-label="Query version ${row.version}">Query</a>`, "tight"],
        ]),
      ),
    );
}

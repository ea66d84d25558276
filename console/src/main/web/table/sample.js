import { html } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { qualified } from "../core/sql-text.js";
import { execute, OWN_MARK } from "../core/statements.js";
import { card } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { grid } from "../widgets/table.js";

const SAMPLE_ROWS = 100;

/** @param {string} name */
export function samplePanel(name) {
  const sample = new Remote(async () => {
    const result = await execute(`${OWN_MARK} SELECT * FROM ${qualified(name)} LIMIT ${SAMPLE_ROWS}`);
    return { columns: result.columns, rows: await result.rows() };
  });
  return () =>
    card(
      { title: "Sample rows", hint: `Up to ${SAMPLE_ROWS} rows, after any row filter and masks that apply to you.` },
      sample.show(({ columns, rows }) =>
        rows.length
          ? grid(columns, rows)
          : empty("No rows", html`<a href="#/upload">Upload a file</a>, or insert rows with SQL.`),
      ),
    );
}

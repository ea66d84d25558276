import { addressState, editorLink } from "../core/address.js";
import { html, nothing } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { names } from "../core/search.js";
import { DEFAULT_SCHEMA } from "../core/statements.js";
import { copyButton } from "../widgets/actions.js";
import { Fields } from "../widgets/fields.js";
import { icon } from "../widgets/icons.js";
import { pageHeader } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { CodeEditor } from "./code-editor.js";
import { completer } from "./completion.js";
import { Run } from "./run.js";

const DRAFT = "tarn.draft";

/**
 * The latest run. It goes on, and its result stays, while the person looks at other pages.
 * @type {Run | undefined}
 */
let run;

export function editorPage() {
  const state = addressState({ sql: "", schema: DEFAULT_SCHEMA });
  if (state.sql && state.sql !== sessionStorage.getItem(DRAFT) && !run?.busy) {
    run = undefined;
  }
  const schemas = new Remote(() => names("SCHEMA"));
  const fields = new Fields(state);
  const editor = new CodeEditor({
    text: state.sql || (sessionStorage.getItem(DRAFT) ?? ""),
    completer: completer(() => state.schema),
    onRun: start,
    onChange: () => {
      sessionStorage.setItem(DRAFT, editor.text);
      // What is typed may be private, so it enters the address only through "Copy link".
      state.sql &&= "";
    },
  });

  function start() {
    if (!run?.busy) {
      run = new Run(editor.selection || editor.text, state.schema);
    }
  }

  const shareLink = () =>
    new URL(`${editorLink(editor.text || " ")}&schema=${encodeURIComponent(state.schema)}`, location.href).href;

  return () => html`
    <div class="page">
      ${pageHeader("SQL editor", undefined, html`<a class="button" href="#/history">${icon("history")}Query history</a>${copyButton("Copy link", shareLink)}`)}
      <section class="card" aria-label="Editor">
        <div class="toolbar editor-bar">
          <button class="primary" ?disabled=${run?.busy} @click=${start}>${icon("play")}Run</button>
          ${run?.busy ? html`<button @click=${() => run?.cancel()}>${icon("stop")}Cancel</button>` : nothing}
          ${fields.select("schema", "Current schema", schemas.value ?? [], { compact: true })}
          <span class="check muted"><kbd>Ctrl Enter</kbd> runs <kbd>Ctrl Space</kbd> completes</span>
        </div>
        ${editor.element}
      </section>
      <section class="card" aria-label="Result">
        ${run?.view() ?? empty("Results appear here", "With the files that the statement read and skipped. If text is selected, only that runs.", "editor")}
      </section>
    </div>
  `;
}

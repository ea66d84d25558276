import { html, keyed, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { execute } from "../core/statements.js";
import { toast } from "./actions.js";
import { submitting } from "./fields.js";
import { icon } from "./icons.js";
import { failure } from "./states.js";

/**
 * @typedef {object} Dialog
 * @property {string} title
 * @property {View} body
 * @property {string} [verb] of the button that submits it; without one, it only informs
 * @property {boolean} [dangerous]
 * @property {() => Promise<unknown>} [submit] the dialog stays open, with the error, if this fails
 */

/** @type {(Dialog & {busy?: boolean, error?: unknown}) | undefined} */
let current;

/** @param {Dialog} dialog */
export function openDialog(dialog) {
  current = dialog;
  redraw();
  queueMicrotask(() => {
    const element = document.querySelector("dialog");
    element?.showModal();
    /** @type {HTMLElement | null | undefined} */ (element?.querySelector("input, select"))?.focus();
  });
}

export function closeDialog() {
  // Closing it before it goes gives the focus back to what opened it.
  document.querySelector("dialog")?.close();
  current = undefined;
  redraw();
}

/**
 * A form that makes one statement, shows it, and runs it when the person agrees.
 * @param {Omit<Dialog, "submit"> & {statement: () => string, done: string, after: () => unknown}} form
 */
export function statementDialog({ statement, done, after, body, ...dialog }) {
  openDialog({
    ...dialog,
    body: () =>
      html`${body()}
        <pre class="sql">${statement()}</pre>`,
    submit: async () => {
      await execute(statement());
      toast(done);
      after();
    },
  });
}

/**
 * Asks before a statement that takes something away.
 * @param {{title: string, verb: string, warning: string, statement: string, after: () => unknown}} removal
 */
export function confirmRemoval({ warning, statement, ...dialog }) {
  statementDialog({
    ...dialog,
    dangerous: true,
    done: "Done.",
    body: () => html`<p>${warning}</p>`,
    statement: () => statement,
  });
}

export function dialogView() {
  const dialog = current;
  if (!dialog) {
    return nothing;
  }
  const submit = async () => {
    dialog.busy = true;
    redraw();
    try {
      await dialog.submit?.();
      if (current === dialog) {
        closeDialog();
      }
    } catch (error) {
      Object.assign(dialog, { error, busy: false });
      redraw();
    }
  };
  return keyed(
    dialog,
    html`
      <dialog aria-label=${dialog.title} @cancel=${closeDialog}>
        <form @submit=${submitting(submit)}>
          <header>
            <h2>${dialog.title}</h2>
            <button type="button" class="plain" aria-label="Close" @click=${closeDialog}>${icon("close")}</button>
          </header>
          <div class="stack">${dialog.body()}${dialog.error ? failure(dialog.error) : nothing}</div>
          ${
            dialog.verb
              ? html`<footer>
                  <button type="button" @click=${closeDialog}>Cancel</button>
                  <button class=${dialog.dangerous ? "danger" : "primary"} ?disabled=${dialog.busy}>
                    ${dialog.verb}
                  </button>
                </footer>`
              : nothing
          }
        </form>
      </dialog>
    `,
  );
}

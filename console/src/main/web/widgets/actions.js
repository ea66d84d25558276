import { html } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { icon } from "./icons.js";
import { messageOf } from "./states.js";

const TOAST_MILLIS = 5000;

/** @type {Set<{text: string, failed: boolean}>} */
const toasts = new Set();
/** @type {Set<string>} */
const running = new Set();

/**
 * Tells of an outcome. A failure stays until it is dismissed.
 * @param {string} text
 */
export function toast(text, failed = false) {
  const shown = { text, failed };
  toasts.add(shown);
  redraw();
  if (!failed) {
    setTimeout(() => dismiss(shown), TOAST_MILLIS);
  }
}

/** @param {{text: string, failed: boolean}} shown */
function dismiss(shown) {
  toasts.delete(shown);
  redraw();
}

export const toastsView = () => html`
  <div class="toasts" aria-live="polite">
    ${[...toasts].map(
      (shown) => html`
        <div class="toast ${shown.failed ? "bad" : "good"}">
          ${icon(shown.failed ? "alert" : "checked")}<span>${shown.text}</span>
          <button class="plain" aria-label="Dismiss" @click=${() => dismiss(shown)}>${icon("close")}</button>
        </div>
      `,
    )}
  </div>
`;

/**
 * A button that is busy while its work runs, and reports how that ended.
 * @param {unknown} label
 * @param {{key: string, style?: string}} options the key names the work, so that it cannot run twice at once
 * @param {() => Promise<string | void>} work gives what to say when it is done
 */
export function actionButton(label, { key, style = "" }, work) {
  const run = async () => {
    running.add(key);
    redraw();
    try {
      const outcome = await work();
      if (outcome) {
        toast(outcome);
      }
    } catch (error) {
      toast(messageOf(error), true);
    }
    running.delete(key);
    redraw();
  };
  return html`<button
    type="button"
    class=${style}
    ?disabled=${running.has(key)}
    aria-busy=${running.has(key)}
    @click=${run}
  >
    ${label}
  </button>`;
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export const copyButton = (label, text) =>
  actionButton(label, { key: label }, async () => {
    if (!isSecureContext) {
      throw new Error("Browsers let a page copy only over HTTPS. Select the text and copy it.");
    }
    await navigator.clipboard.writeText(text());
    return "Copied.";
  });

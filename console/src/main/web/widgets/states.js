import { ApiError } from "../core/api.js";
import { html, nothing } from "../core/libraries.js";
import { icon } from "./icons.js";

export const loading = () =>
  html`<div class="loading" role="status" aria-busy="true" aria-label="Loading"><i></i><i></i><i></i></div>`;

/**
 * Says what would be here, and how to get it.
 * @param {string} title
 * @param {unknown} [advice]
 * @param {import("./icons.js").IconName} [picture]
 */
export const empty = (title, advice, picture = "table") => html`
  <div class="empty">
    ${icon(picture)}<strong>${title}</strong>
    <p>${advice}</p>
  </div>
`;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function failure(error, retry) {
  const errorClass = error instanceof ApiError ? error.errorClass : undefined;
  const refused = errorClass === "INSUFFICIENT_PERMISSIONS";
  return html`
    <div class="notice ${refused ? "" : "bad"}" role="alert">
      ${icon(refused ? "lock" : "alert")}
      <div>
        ${errorClass ? html`<strong>${refused ? "You do not have access" : errorClass}</strong>` : nothing}
        <p>${messageOf(error)}</p>
      </div>
      ${retry && !refused ? html`<button type="button" @click=${retry}>Try again</button>` : nothing}
    </div>
  `;
}

/**
 * @param {"good" | "warn" | "info"} tone
 * @param {unknown} content
 */
export const notice = (tone, content) =>
  html`<div class="notice ${tone}" role="status">
    ${icon(tone === "good" ? "checked" : "alert")}
    <div>${content}</div>
  </div>`;

import { html } from "../core/libraries.js";

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  overview: "M2.5 2.5h4.5v6h-4.5zM9 2.5h4.5v3H9zM9 7.5h4.5v6H9zM2.5 10.5H7v3H2.5z",
  catalog: "M3 4c0-2.4 10-2.4 10 0s-10 2.4-10 0v8c0 2.4 10 2.4 10 0V4M3 8c0 2.4 10 2.4 10 0",
  schema: "M2 3.5h4l1.5 2H14v7H2z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  view: "M1.5 8c3-6 10-6 13 0-3 6-10 6-13 0zM6.3 8a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 1 0-3.4 0",
  editor: "M3 4.5 6.5 8 3 11.5M8.5 12H13",
  history: "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 4.8V8l2.2 1.5",
  upload: "M8 10.5v-8M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M5 7.5l3 3 3-3M2.5 10.5v3h11v-3",
  person: "M5.5 5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M3 13.5c0-5 10-5 10 0",
  key: "M2 10.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M7.2 8.3 13 2.5M11 4.5l2 2",
  tag: "M2.5 2.5H8L14 8.5 8.5 14l-6-6zM5.4 5.4h.2",
  shield: "M8 2 3 3.8V8c0 3 2.2 4.9 5 6 2.8-1.1 5-3 5-6V3.8z",
  checked: "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M5.5 8.2l1.8 1.8 3.2-3.7",
  log: "M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M10.3 10.3l3.2 3.2",
  alert: "M8 2.3 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
  lock: "M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  play: "M4.5 3v10l8-5z",
  stop: "M4 4h8v8H4z",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  next: "M6 3.5 10.5 8 6 12.5",
  back: "M10 3.5 5.5 8l4.5 4.5",
  arrow: "M2.5 8h11M9.5 4l4 4-4 4",
  theme: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  keyboard: "M1.5 4h13v8h-13zM4 6.7h.5M7.7 6.7h.5M11.5 6.7h.5M5 9.5h6",
  leave: "M6.5 2.5h-4v11h4M6.5 8h7M10.5 5l3 3-3 3",
  spark: "M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/** @param {Match["type"]} type */
export const objectIcon = (type) => icon(/** @type {IconName} */ (type.toLowerCase()));

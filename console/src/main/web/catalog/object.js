import { objectLink } from "../core/address.js";
import { words } from "../core/format.js";
import { html } from "../core/libraries.js";
import { Remote } from "../core/remote.js";
import { ownName } from "../core/search.js";
import { badge, pageHeader } from "../widgets/layout.js";
import { empty } from "../widgets/states.js";
import { breadcrumbs } from "./tree.js";

/**
 * The last part of its address, its title, and how it opens.
 * @template T
 * @typedef {[string, string, (info: T) => View]} Tab
 */

/**
 * Kept so that the heading stands still while another tab opens.
 * @type {{name: string, info: unknown} | undefined}
 */
let last;

/**
 * The frame of an object's page: its heading and its tabs.
 * @template {ObjectInfo} T
 * @param {string} name
 * @param {string} selected
 * @param {{fetch: () => Promise<T>, kind: (info: T) => string, tabs: (info: T) => Tab<T>[], actions: (info: T) => unknown}} parts
 */
export function objectPage(name, selected, { fetch, kind, tabs, actions }) {
  /** @type {View | undefined} */
  let panel;
  const object = new Remote(async () => {
    const info = await fetch();
    last = { name, info };
    const open = tabs(info).find(([path]) => path === selected)?.[2];
    panel = open?.(info) ?? (() => empty("There is no such tab", "Choose one of those above.", "search"));
    return info;
  });
  object.value = last?.name === name ? /** @type {T} */ (last.info) : undefined;

  return () => html`
    <nav class="breadcrumbs" aria-label="Breadcrumbs">${breadcrumbs(name)}</nav>
    ${object.show(
      (info) => html`
        ${pageHeader(html`${ownName(name)} ${badge(words(kind(info)))}`, [info.comment, `Owner: ${info.owner}`].filter(Boolean).join(" · "), actions(info))}
        <nav class="tabs" aria-label="Tabs">
          ${tabs(info).map(([path, title]) => html`<a href=${objectLink(name, path)} aria-current=${path === selected ? "page" : "false"}>${title}</a>`)}
        </nav>
        ${panel?.()}
      `,
    )}
  `;
}

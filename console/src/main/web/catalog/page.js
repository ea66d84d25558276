import { html } from "../core/libraries.js";
import { tablePage } from "../table/page.js";
import { containerPage } from "./container.js";
import { searchPage } from "./search.js";
import { openTree } from "./tree.js";

/** @param {string[]} rest the object's full name and its tab, if any */
export function catalogPage([name = "", tab = ""]) {
  const tree = openTree(name);
  const detail = name ? (name.split(".").length < 3 ? containerPage : tablePage)(name, tab) : searchPage();
  return () => html`
    <div class="explorer">
      ${tree()}
      <div class="detail"><div class="page">${detail()}</div></div>
    </div>
  `;
}

import { guard, html, live } from "../core/libraries.js";
import { tablePage } from "../table/page.js";
import { containerPage } from "./container.js";
import { searchPage } from "./search.js";
import { openTree } from "./tree.js";

/** @param {string[]} rest the object's full name and its tab, if any */
export function catalogPage([written = "", tab = ""]) {
  const name = written.toLowerCase();
  const tree = openTree(name);
  const detail = name ? (name.split(".").length < 3 ? containerPage : tablePage)(name, tab) : searchPage();
  return () => html`
    <div class="explorer">
      ${tree()}
      <div class="detail" .scrollTop=${guard([detail], () => live(0))}><div class="page">${detail()}</div></div>
    </div>
  `;
}

import { currentAddress, link } from "../core/address.js";
import { html } from "../core/libraries.js";
import { session, signOut } from "../core/session.js";
import { theme, toggleTheme } from "../core/theme.js";
import { icon } from "../widgets/icons.js";
import { openFinder } from "./finder.js";
import { SECTIONS } from "./sections.js";
import { showShortcuts } from "./shortcuts.js";

const GROUPS = [...new Set(SECTIONS.map((section) => section.group))];

export function navigation() {
  const [here = ""] = currentAddress().path;
  /** @param {import("./sections.js").Section} section */
  const item = (section) => html`
    <a href=${link([section.path])} aria-current=${section.path === here ? "page" : "false"} title=${section.title}
      >${icon(section.icon)}<span>${section.title}</span></a
    >
  `;
  const otherTheme = `Switch to the ${theme() === "dark" ? "light" : "dark"} theme`;
  return html`
    <aside class="sidebar">
      <a class="brand" href="#/"><img src="/console/logo.svg" alt="" /><span>Tarn</span></a>
      <button class="find" aria-label="Find anything" @click=${openFinder}>
        ${icon("search")}<span>Find…</span><kbd>/</kbd>
      </button>
      <nav aria-label="Main">
        ${GROUPS.map(
          (group) =>
            html`<p>${group}</p>
              ${SECTIONS.filter((section) => section.group === group).map(item)}`,
        )}
      </nav>
      <footer>
        <span class="user" title=${session.user}>${session.user}</span>
        <button class="plain" aria-label="Keyboard shortcuts" title="Keyboard shortcuts" @click=${showShortcuts}>
          ${icon("keyboard")}
        </button>
        <button class="plain" aria-label=${otherTheme} title=${otherTheme} @click=${toggleTheme}>
          ${icon("theme")}
        </button>
        <button class="plain" aria-label="Sign out" title="Sign out" @click=${signOut}>${icon("leave")}</button>
      </footer>
    </aside>
  `;
}

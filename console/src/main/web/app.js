import { currentAddress } from "./core/address.js";
import { html, keyed, render } from "./core/libraries.js";
import { drawWith, redraw } from "./core/redraw.js";
import { resume, session } from "./core/session.js";
import { navigation } from "./shell/navigation.js";
import { SECTIONS } from "./shell/sections.js";
import { handleShortcut } from "./shell/shortcuts.js";
import { signInView } from "./shell/sign-in.js";
import { toastsView } from "./widgets/actions.js";
import { closeDialog, dialogView } from "./widgets/dialog.js";
import { empty } from "./widgets/states.js";

/** @type {{key: unknown, view: View} | undefined} */
let page;

const notFound = () => empty("There is no such page", html`Go to the <a href="#/">overview</a>.`, "search");

function openPage() {
  const [first = "", ...rest] = currentAddress().path;
  const section = SECTIONS.find(({ path }) => path === first);
  document.title = [rest[0], section?.title, "Tarn"].filter(Boolean).join(" · ");
  const view = section?.open(rest) ?? notFound;
  // Within the catalog the elements stay, and with them the tree's scroll position and the focus.
  return { key: first === "catalog" ? first : view, view };
}

function signedInView() {
  page ??= openPage();
  return html`
    <button class="skip" @click=${() => document.querySelector("main")?.focus()}>Skip to the page</button>
    ${navigation()} ${keyed(page.key, html`<main tabindex="-1">${page.view()}</main>`)} ${dialogView()} ${toastsView()}
  `;
}

addEventListener("hashchange", () => {
  page = undefined;
  closeDialog();
  redraw();
});
addEventListener("keydown", (event) => session.user && handleShortcut(event));

await resume();
drawWith(() => render(session.user ? signedInView() : signInView(), document.body));

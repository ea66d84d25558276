import { link } from "../core/address.js";
import { html } from "../core/libraries.js";
import { openDialog } from "../widgets/dialog.js";
import { openFinder } from "./finder.js";
import { SECTIONS } from "./sections.js";

let previousKey = "";

/** @param {KeyboardEvent} event */
export function handleShortcut(event) {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  const modified = event.ctrlKey || event.metaKey;
  const section = previousKey === "g" && SECTIONS.find(({ key }) => key === event.key);
  previousKey = typing ? "" : event.key;
  if (modified ? event.key === "k" : !typing && event.key === "/") {
    event.preventDefault();
    openFinder();
  } else if (typing || modified || event.altKey) {
    return;
  } else if (event.key === "?") {
    showShortcuts();
  } else if (section) {
    event.preventDefault();
    location.hash = link([section.path]);
  }
}

export function showShortcuts() {
  const shortcuts = [
    ["Find a table or a page", "/"],
    ["Run the editor's text, or its selection", "Ctrl", "Enter"],
    ["Complete a name in the editor", "Ctrl", "Space"],
    ["Leave the editor, or close a dialog", "Esc"],
    ...SECTIONS.map(({ title, key }) => [title, "g", key]),
  ];
  openDialog({
    title: "Keyboard shortcuts",
    body: () =>
      html`<ul class="shortcuts">
        ${shortcuts.map(([what, ...keys]) => html`<li><span>${what}</span>${keys.map((key) => html`<kbd>${key}</kbd>`)}</li>`)}
      </ul>`,
  });
}

import { link, objectLink } from "../core/address.js";
import { html, nothing } from "../core/libraries.js";
import { redraw } from "../core/redraw.js";
import { Remote } from "../core/remote.js";
import { search } from "../core/search.js";
import { closeDialog, openDialog } from "../widgets/dialog.js";
import { icon, objectIcon } from "../widgets/icons.js";
import { empty, failure } from "../widgets/states.js";
import { SECTIONS } from "./sections.js";

/** Jumps to a table or a page from anywhere, by the keyboard alone. */
export function openFinder() {
  let text = "";
  let chosen = 0;
  const matches = new Remote((signal) => search({ query: text, max_results: 8 }, signal));
  let answered = Promise.resolve();

  const choices = () => [
    ...(text ? (matches.value?.objects ?? []) : []).map(({ type, full_name }) => ({
      picture: objectIcon(type),
      title: full_name,
      href: objectLink(full_name),
    })),
    ...SECTIONS.filter(({ title }) => title.toLowerCase().includes(text.toLowerCase())).map((section) => ({
      picture: icon(section.icon),
      title: section.title,
      href: link([section.path]),
    })),
  ];

  /** @param {{target: HTMLInputElement}} event */
  function retype({ target }) {
    text = target.value.trim();
    chosen = 0;
    answered = matches.reload();
  }

  /** @param {KeyboardEvent} event */
  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      chosen = Math.max(0, Math.min(choices().length - 1, chosen + step));
      redraw();
    } else if (event.key === "Enter") {
      event.preventDefault();
      await answered;
      const choice = choices().at(chosen);
      if (choice) {
        closeDialog();
        location.hash = choice.href;
      }
    }
  }

  openDialog({
    title: "Find",
    body: () => html`
      <input
        role="combobox"
        aria-label="Name or tag"
        aria-expanded="true"
        aria-controls="found"
        aria-activedescendant="found${chosen}"
        placeholder="A table, a tag or a page"
        @input=${retype}
        @keydown=${press}
      />
      ${matches.error ? failure(matches.error) : nothing}
      <div id="found" class="choices" role="listbox" aria-label="Matches">
        ${choices().map(
          ({ picture, title, href }, i) =>
            html`<a id="found${i}" role="option" aria-selected=${i === chosen} href=${href} @click=${closeDialog}
              >${picture}<span>${title}</span></a
            >`,
        )}
      </div>
      ${choices().length || matches.busy ? nothing : empty("Nothing matches", "Try a part of a name, or a tag.", "search")}
    `,
  });
}

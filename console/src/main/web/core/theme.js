import { redraw } from "./redraw.js";

const KEY = "tarn.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** The person's choice, or else the system's. */
export const theme = () => localStorage.getItem(KEY) ?? (systemIsDark.matches ? "dark" : "light");

export function toggleTheme() {
  localStorage.setItem(KEY, theme() === "dark" ? "light" : "dark");
  applyTheme();
}

function applyTheme() {
  document.documentElement.dataset.theme = theme();
  redraw();
}

/** The theme's colours, for what is drawn on a canvas. */
export function palette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    text: colour("text"),
    muted: colour("muted"),
    line: colour("line"),
    surface: colour("surface"),
    accent: colour("chart-main"),
    highlight: colour("chart-highlight"),
    quiet: colour("chart-quiet"),
    second: colour("chart-second"),
    font: style.fontFamily,
  };
}

systemIsDark.addEventListener("change", applyTheme);
applyTheme();

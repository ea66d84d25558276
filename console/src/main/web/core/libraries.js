// The build unpacks the libraries under /console/lib; see pom.xml.
export { html, nothing, render, svg } from "/console/lib/lit-html/lit-html.js";
export { guard } from "/console/lib/lit-html/directives/guard.js";
export { keyed } from "/console/lib/lit-html/directives/keyed.js";
export { live } from "/console/lib/lit-html/directives/live.js";

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/**
 * Loads a library that defines a global, once, and only when a page needs it.
 * @param {string} path
 */
export function loadScript(path) {
  const loading =
    scripts.get(path) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `/console/lib/${path}`;
      script.onload = resolve;
      script.onerror = () => {
        scripts.delete(path);
        reject(new Error(`The server did not send ${path}.`));
      };
      document.head.append(script);
    });
  scripts.set(path, loading);
  return loading;
}
